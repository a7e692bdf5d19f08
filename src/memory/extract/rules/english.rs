//! The cues of English. A pattern matches whole words of an outline.

use super::cue::{Cue::*, Table};

pub const LEAD_IN: &str = "ok|okay|so|and|also|but|oh|ah|hm+|ugh|argh|hey|hi|well|yeah|yes|yep|nope|nah|wait|hold on|\
    please|just|then|now|anyway|actually|again|btw|by the way|fyi|psa|heads up|careful|sorry|thanks|great|cool|lol|\
    because|since|correction|one more thing|so you know|for the record|for context|for (future )?reference|\
    from now on|going forward|in (the )?future|next time|always|note that|(keep|bear) in mind( that)?|remember that";

#[rustfmt::skip]
pub const CUES: Table = &[
    (Question, &[
        r"^(why|how|what|who|which|whose|any (idea|clue|thoughts|chance)|wondering|i wonder|curious)",
        r"^(when|where) (is|are|do|does|did|was|were|can|should|will|would)",
        r"^(is|are|was|were|does|did|should|would|will|has|am|shall|can|could) \S+",
        r"^(do|have) (not )?(you|we|i|they)|^remember (when|how|what|where|the time|that time)|no (idea|clue)",
    ]),
    (Request, &[
        r"^(can|could|would|will) you|^let (us|me)|^help|^go ahead|^(take|have) a (look|go|stab)|^time to",
        r"^i (need|want|would like) (you to|to|a|an|some|help)|^(we )?need (to|a|an|some)|^remember to|^make it so|^do not forget to",
        r"^(give|get|send) me (an?|some|the|NUM|two|three|five)",
    ]),
    (WorkVerb, &[
        r"^(add|analy[sz]e|apply|audit|build|bump|change|check|clean|close|commit|compare|continue|copy|create|debug)",
        r"^(delete|deploy|describe|disable|double-check|draft|drop|enable|explain|export|extract|figure|find|finish|fix)",
        r"^(generate|get|go|grep|implement|import|inline|install|investigate|kill|list|look|make|merge|migrate|move)",
        r"^(open|optimi[sz]e|port|print|profile|pull|push|read|rebase|redo|refactor|regenerate|remove|rename|replace)",
        r"^(rerun|restart|retry|revert|review|rewrite|roll|run|scaffold|search|see|send|set up|ship|show|simplify|split)",
        r"^(start|summari[sz]e|swap|switch|tell|test|tidy|translate|try|turn|undo|update|upgrade|verify|walk|wire|write)",
        r"^(sort|filter|group|parse|handle|center|align|hide|increase|reduce|lower|raise|shorten|plot|count|calculate|convert)",
    ]),
    (MannerVerb, &[
        r"^(use|prefer|avoid|keep|start \S+ (answers|replies|messages)|stick|follow|default to|leave|put|set|name|prefix|treat|assume|favou?r|skip|wrap|pin)",
        r"^(ask|answer|reply|respond|talk|speak|ping|check with|call me|address me|be|give|include|mention|make sure|ensure|stay|store)",
        r"^((please |and |also )?always|never|do not|no more|(stop|quit) \S+ing|you (should|must|need to|have to|can not))",
    ]),
    (Object, &[r"^\S+ (the|an?|this|that|these|those|it|them|me|my|our|your|all|every|any|if|whether|why|what|how|up|out)"]),
    (Finite, &[
        r"^(\S+ ){1,3}(is|are|was|were|has|have|must|should|can|will|do not|does|needs?|go(es)?|gets?|lives?|uses?)",
        r"^(\S+ ){1,3}(runs|happens?|takes?|comes?|follows?|starts?|requires?|stays?|belongs?|listens?|means|fails|only)",
    ]),
    (NoVerb, &[
        r"^(i|we|you|it|they|he|she|the|an?|this|that|these|those|there|here|my|our|your|all|every|each|no|not|only|both)",
        r"^(in|on|at|for|to|of|with|without|from|by|as|if|when|whenever|before|after|or|else|otherwise|NAME|NUM|\S+ing)",
    ]),
    (Adverbial, &[
        r"^(in|on|for|across|around|within|when|whenever|before|after|if|unless|once|until|any ?time|(every|each) time)",
        r"^(as a rule|generally|by default|no matter|regardless|everywhere|ever$|today$|this (time|once)$|here$)",
    ]),
    (Chatter, &[
        r"^(no|right|sure|fine|good|nice|perfect|thank you|thx|seriously|come on|look|got it|note|remember|wrong|stop)$",
        r"^no (need|worries|problem|rush)",
    ]),
    (Anaphor, &[
        r"^(it|they|those|that|these|he|she)|(it|them|there|that)$|^(is|add|check|implement) (that|this|it)",
        r"^(is|was) (that|this)",
    ]),

    (Remember, &[
        r"^(please |and |also |so )*remember( that| this| it|$| (we|i|our|my|the|all|NAME))",
        r"(keep|bear) (that |this )?in mind|for (future reference|next time|the future)|make a note|note to self|memori[sz]e",
        r"do not forget( that| we|$)|^note( that| this|$)|(write|note) (this|that) down|(to|in) (your )?memory$",
        r"(things?|rules?|points?) to remember|for later$",
    ]),
    (Aside, &[r"fyi|psa|heads up|so you know|for the record|for (context|reference)|btw|by the way|careful|reminder|gotcha|important$"]),
    (Standing, &[
        r"from (now|here|today) on|(going|moving) forward|in (the )?future|next time|henceforth|ever again|for good",
        r"in general|as a rule|as a habit|no exceptions|at all times|under (no|any) circumstances|do not ever|never ever",
        r"(i|we) (keep telling|have told|already told|told) you",
        r"^(stop|quit) .* (all the time|every time|everywhere|constantly)",
    ]),
    (Rule, &[
        r"(our|team|house|project|repo|company|naming|ground|hard|standing|general|golden) (rules?|conventions?|policy|style|standards?)",
        r"^(the |one |new |a few |some )?(rules?|conventions?|policy|terminology|glossary|naming|decision|style guide)( is| are| here| for| of|$)",
        r"by (convention|design|policy)|on purpose|intentional(ly)?|deliberate(ly)?|source of truth|rule of thumb",
        r"(is|are) (banned|forbidden|off[ -]limits|mandatory|frozen|deprecated|not allowed|prohibited|the standard|a no-go)",
        r"stands for|short for|refers to|we call|calls an? QUOTE|when (i|we) say|is what (we|the|everyone)|QUOTE (here )?(means|is an?|is the|is our)",
        r"i mean (the|an?|our|NAME)|is a no|are a no",
    ]),
    (Frequency, &[r"always|never|usually|normally|generally|typically|by default|default to|ever"]),
    (Project, &[
        r"(this|our|the whole|the entire) (repo|repository|project|code ?base|monorepo|team|company|org|crate|service|app|stack|shop|library|package)",
        r"(in|across|throughout) the (repo|project|code ?base|monorepo|board)|around here|(repo|project|team|company)-wide",
        r"^(the )?(team|company|everyone|everybody|nobody|no one)|^our|we .* here|here we",
        r"(in|on|for|across) our|(this|the) (repo|project|code ?base) (is|has|uses)",
        r"^it is (all )?\S+ here",
        r"^this is (an? )?NAME",
    ]),
    (Everywhere, &[
        r"(all|any|every|each)( of)?( my| the)? (projects?|repos?|repositories|code ?bases?|sessions?|languages?)",
        r"(whatever|whichever|no matter (the|which|what)|regardless of( the)?) (project|repo)|across (projects|repos)|globally$",
    ]),
    (Habit, &[
        r"we (all |only |still |also |mostly |just )?(use|run|deploy|ship|release|follow|keep|store|target|support|write|host|track|prefer)",
        r"we (all |only |still )?(pin|squash|rebase|merge|branch|tag|name|put|build|test|log|publish|version|vendor|treat|require|avoid|do \S+)",
        r"we (always|never|only|usually|can not (use|ship|upgrade))|we are (an?|on|all|stuck|still on|pinned|locked|not allowed)",
        r"^we (\S+ )?[a-z-]*(ate|ize|ise|ify|ete|ire|ort|int|ect|ush|ash|ock|oy)|(let|allow|lets|allows) us|team (does not|uses|prefers|only|never|always)",
        r"^we (\S+ ){1,2}(for|to|with|on|in|from|via|through) (\S+ )?\S+s",
    ]),
    (Person, &[
        r"i (really |much |generally |usually |personally |strongly |would )?(prefer|hate|dislike|love|can not stand|favou?r|rather)",
        r"i (really |do not )?like (my|to|it when|when|\S+s|\S+ \S+s|\S+ing|short|having)|i (always|never|usually|mostly|only|only ever|normally|tend to) (use|want|work|write|run|read|review|commit|code|keep|do|go|squash|rebase)",
        r"i (write NAME|use (NAME|[a-hj-su-z]\S*)|work (on an?|in|from|with|at|as|mostly)|live in|speak|code in|write in|come from|develop on|run|go by|can not read|read)",
        r"i am (an?|NAME( by the way| btw|$)|new to|not an? (native|\S+er|expert)|based|colou?r-?blind|dyslexic|left-handed|(not )?(very )?(familiar|comfortable|fluent|good))",
        r"i am (on|in) (an? )?(NAME|mac\S*|linux|windows|ubuntu|arch|fedora|nixos|wsl)|i (barely|hardly) know|i am (still )?learning",
        r"my (main |preferred |usual |default |dev |work |first |native )?(name|editor|shell|time ?zone|os|machine|laptop|terminal|background|language|pronouns|preference|handle|keyboard|setup) (is|are|runs|has)",
        r"^(you can )?call me|personal preference|pet peeve|i (do not|never) (want|need) (to see|any|\S+s)|not my (first|native)",
        r"(works?|is|are) (better|best|easier) for me|^treat me|personally|i do my own",
        r"i (will|would) (take|pick|choose) .* over",
        r"i (learn|think|read|work) (best|better)|i have always (been|used|preferred)|is my (editor|shell|os|name)|my (terminal|editor|shell) does not|i work \S+ hours|i do not need to hear",
    ]),
    (Decision, &[
        r"(we|team|i) (have |has |all |finally )?(decided|agreed|settled|chose|picked|standardi[sz]ed|adopted|went with|ruled)",
        r"we are (going with|sticking|staying|standardi[sz]ing|dropping|not going to)|(it is|that is) (decided|settled|final)",
        r"we (have )?(switched|migrated|moved|dropped|stopped using|no longer|retired|deprecated|replaced)|(decision|verdict) (is|was)",
        r"we (got rid of|ditched|removed|banned|abandoned)",
        r"^decision",
        r"(get|getting) rid of|phasing out|moving (away from|off)",
    ]),
    (Norm, &[
        r"must|(has|have|needs?) to (be|go|have|stay|pass|work|use|run|match|support|start)|requires?|required|allowed|may not",
        r"(is|are|works?|runs?|supports?|accepts?|allows?|builds?|happens?) only|only (\S+s|be|ever|work|run|go|from|via|through|on|in|over|with)|only$",
        r"needs? (an?|the|two|NUM|NAME|her|his|their|approval|sign-?off|review)|should (always|never|all|only)|^no ([a-z-]+ ){1,2}(in|on|for|outside|without|to|here|please)|^no (\S+ )?[a-z]+[a-rt-z]s",
        r"will not (let|allow|accept|approve)|does not (allow|support|accept)|not (supported|an option)|at (least|most)|capped|limited to|max(imum)?",
        r"can not (leave|be|go|use|have|contain|exceed|depend|import|change|touch|call)|you (need|have) to|(is|are) (just|strictly) for|limits?|keep working",
        r"^you can not|do not get \S+ed|can not [a-z]+$|only (for|the)|contains? (NAME|secrets)",
        r"^can not (use|have|do)",
        r"off the table|out of the question|(does|do) not (panic|throw|import|call|touch|talk|store|log|depend)",
        r"(is|are) (protected|disabled|immutable|locked|reserved)",
        r"hands off",
    ]),
    (Relation, &[
        r"(lives?|belongs?|resides?|sits?) (in|under|at|on|to|next to|behind|alongside)|go(es)? (through|via|under|in|into|next to)|listens? on",
        r"owns|maintains|(owned|maintained|managed|handled|generated|enforced|provided|served) (by|from|with|via|in|through)",
        r"(is|are|gets?) (all |always |only )?(\S*generated|stored|kept|hosted|pinned|vendored|tracked|documented|written|deployed|named|prefixed|versioned|sharded|partitioned|mirrored|encoded|measured|squashed|cut|configured|defined)",
        r"in charge of|responsible for|point of contact|go-to|is (our|the (default|main|only|primary|canonical|real|entry|owner))",
        r"(compiled|built|produced|derived|rendered|synced) (by|from)",
    ]),
    (Link, &[
        r"uses?|runs? (on|in|at|against|with|from|under|every|via|as)|talks? to|depends? on|comes? (from|back as)|targets?|supports?|expects?|follows?",
        r"(is|are) (all |always |still )?(in|under|at|on|behind|for|called|built|shared|read-only)|ends? up in|happens?|shares?|means|go(es)? (to|out|on)",
        r"(starts?|ends?|begins?) with|hits?|has (no|NUM|only)|have no|points? (at|to)|maps?|counts?|resets?|expires?|speaks|handles|takes|via",
        r"(deploys?|ships?|reads?|writes?|publish(es)?|builds?) (from|to|on)|gets? \S+(ed|en)|stays?|reviews|approves|signs off",
        r"(is|are) (the same|\S+ed (by|with|in|from|on|to|via))|gets? an?|(has|have) an? \S+ for|(reachable|available|accessible) (over|via|from|through|on)",
        r"^(the )?(\S+ ){1,3}(wipes|clears|rebuilds|syncs|triggers|blocks|enforces|checks|strips|caches|serves|holds|contains|wraps|exposes|sends|stores|imports|needs)",
        r"lands? (in|on)|talks|runs NAME|exists? (only|for)|(queries|calls|reads|writes) the|^(use|put|keep|store|set) .* (for|under|in|as) (\S+ing|NAME|\S+s)",
        r"(branch|go|goes|come|run|live|stay|exist)(es)? (off|over|upstream|first|out)|(is|are) an? (\S+ )?(submodule|symlink|fork|mirror|wrapper|alias)",
    ]),
    (Generic, &[
        r"^(all|every|each|any|anything|everything|new|nothing)|(for|in|on|with) (all|every|any|each|new)|^(do not|never) \S+ every|across all|anything|anywhere|everywhere",
        r"^([a-su-z]\S* |t[^h ]\S* |NAME ){0,2}([a-z-]+[a-rt-z]s|NAME|people|data|money|code) (always |never |only |all |here )?(are|target|return|carry|include|stick|go|get|live|need|must|use|run|have|stay|happen|follow|come|start|end|hit|belong|require|take|should|do not|can)",
        r"(in|for|on|to|from|into) ([a-su-z]\S* |t[^h ]\S* )?[a-z]+[a-hj-rt-z]s$",
        r"^(do not|never|avoid|stop) \S+ (\S+ )?[a-z]+[a-hj-rt-z]s",
    ]),
    (Fixture, &[
        r"^(the |our )?(\S+ )?(prod|production|staging|ci|main|master|trunk|db|database|backend|frontend|api|gateway|cluster|upstream|docs|secrets|config|auth|logging)",
        r"(port|version|branch|command|format|limit|prefix|region|time ?zone|entry ?point|endpoint|url|host|window|owner|license|target|minimum|threshold|budget|schema|manager|runner|registry)( \S+){0,3} (is|are|has)",
        r"(classes|imports|styles|types|exports) only",
    ]),
    (Value, &[
        r"(is|are|on|in|at|under|to|from|with|via|through|uses?|has|by|be|over|against|for) (now |the |an? |only |always |still |just )?(NAME|NUM)",
        r"^(NAME|\S+) (is|are) \S+$",
    ]),
    (Occasion, &[
        r"whenever|any ?time|(every|each) time you|^when (you|\S+ing|i ask)|(before|after) (you|\S+ing|every|each|any|a)",
        r"without (asking|checking|telling|my|confirm\S*)|unless i|(ask|check with) me (first|before)|by hand|manually|directly",
        r"(every|each) (day|night|week|month|sprint|release|commit|build|merge|push|deploy|NAME|\S+day)|on \S+days|nightly|weekly",
        r"^(after|before|when) (\S+ing|you) .* (need|have) to",
    ]),
    (Contrast, &[r"instead of|rather than|^not|^no [a-z]|(is|are|use) \S+ not|and not|over \S+$|^never (?:NAME|from|in|on)"]),
    (Consequence, &[
        r"otherwise|or (else|it|the|you|they|ci|NAME)|(gets?|be|are|is) (overwritten|regenerated|rejected|wiped|clobbered|lost)",
        r"you keep|(will|would) (break|fail|reject)|rejects|breaks (the|on|NAME)|messes up|got burned",
        r"that is why|which is why|is going away",
    ]),
    (News, &[
        r"^(actually|correction|scratch that|i was wrong|my (bad|mistake))|no longer|any ?more|these days|nowadays",
        r"(is|are|lives?|uses?) now (NAME|NUM|in|on|at|under|called)|now (lives?|uses?|listens|runs|owns)|(NAME|NUM|use \S+) now$",
        r"(moved|changed|switched|renamed|migrated) (from \S+ )?to",
    ]),

    (Unreal, &[
        r"hypothetical(ly)?|what if|suppose|imagine|pretend|in theory|if (we|i) (were|had|ever|decided|\S+ed|went)|let us say",
        r"thinking (about|of)|considering|not (sure|decided)|undecided|made up my mind|debating|wondering|wish|some ?day|tempted",
    ]),
    (Reported, &[
        r"\S+ (says|claims|suggests|recommends|insists)|(NAME|docs?|comment|error|message|it|reviewer|customer|user|he|she|they) (say|said|wrote|states?)",
        r"(someone|somebody|people|a \S+|my \S+) (\S+ ){0,3}(says?|said|told|claims?|thinks?|wrote|suggested|swears)|according to|i (read|heard) (that|somewhere)",
        r"^(translate|proofread|rephrase|reword|summari[sz]e)|^here is (the|an?|what|my)|pasted?|quote|used to",
    ]),
    (OneOff, &[
        r"(this|just) once|this time|for now|for the (moment|time being|demo)|today|tonight|temporar(y|ily)|one-off|yet|never ?mind",
        r"(for|in|on) this (one|NAME|pr|task|change|run|commit|session|fix|ticket|case|test|step|reply|answer)|until (i|tomorrow|then|lunch)|this (week|afternoon|sprint)",
    ]),
    (Moment, &[
        r"right now|at the moment|currently|atm|just (now|\S+ed|got|ran|did|saw|sent|wrote|broke|went)|ago|yesterday|tomorrow",
        r"this morning|last night|earlier|suddenly|so far|again$|already|soon|later|in (a|an|NUM) (sec|second|minute|bit|hour|min)s?|brb|lunch",
        r"^\S+ (has|is|works) .* now$|(is|are) (out sick|away|on (leave|vacation|holiday))",
    ]),
    (Symptom, &[
        r"fail(s|ed|ing|ure)?|crash(es|ed|ing)?|on fire|broken?|bug(gy)?|hang(s|ing)?|hung|freezes?|dies|died|throws?|panicked|panics (on|at|when|with|if)|stuck (at|in)|leak(s|ing)?",
        r"(is|are|looks?|seems?|went|feels?|comes? back) (still |always |way |really |so |very |a bit |all )?(red|green|down|up|back|slow|wrong|off|empty|blank|missing|null|undefined|weird|flaky|too|ugly|done|fine|good|ready|full|gone|stale|zero|true|false)",
        r"(does|do|is|are|will) not (work|load|compile|start|show|render|fire|open|respond|match|update|return|pass|connect|appear)(ing)?",
        r"never (goes|fires|\S+ishes|returns|loads|shows|completes|ends|stops|resolves|arrives|appears|starts|closes|opens|updates|exits|renders|triggers|gets? \S+ed)|(is|are) never \S+ed|^never the same|always (returns|shows|gives|times|gets|says|prints|takes|ends|comes|resets|misses)",
        r"keeps \S+ing|times? out|timing out|an error|twice|forever|nothing happens|no (difference|luck|effect)|typo|flickers?|returns (NUM|null|undefined|nothing|an empty)",
        r"^it (only )?(happens|occurs|reproduces)|out of (disk|memory|space|date|sync)|can not (log|sign|connect|find|reproduce|see|open)|(exits?|responds?) with|blurry|cut off|overlap\S*|misaligned|slow",
        r"wrong|stale|duplicated?s?|missing|incorrect|invalid|unexpected|weird|strange|garbled|corrupt\S*|inconsistent|mismatch\S*|regress\S*",
        r"disconnects?|disappears?|vanish(es)?|spikes?|stalls?|stutters?|lags?|jumps|complaining|warnings?|an exception|outage|too (many|much|long|few)",
        r"(does|do) not$|but (\S+ ){0,2}(gets|got|does not|do not|not)|add up|takes? (NUM|an?|ages) (\S+ )?(seconds?|minutes?|hours?)",
        r"(every|each) time (the|it|i)|but gets|goes up",
    ]),
    (Pointing, &[
        r"(this|that|these|those) (one|file|function|method|line|loop|test|query|class|bit|part|block|change|error|thing|code|variable|component|page|script|regex|case|branch|commit|diff|NAME)s?",
        r"^(this|that|these|those) (always |never |only )?(is (the |an? )?[b-z]\S*|was|are|looks?|works?|does|should|seems?|did|will|happens)|(line|row|step|option) NUM|above|below|attached",
        r"you (just|\S+ed|wrote|made|did|broke|forgot|put|left)|your (last|change|fix|version|patch|code)|on my (branch|end|side)|(first|second|third|last|other) (one|option|approach|version|way)|(i|we) (use|like|love|need|prefer) (it in|it here|that|this|it$)",
    ]),
    (Event, &[
        r"was|were|did|had|^(\S+ ){1,2}(got|went|ran|saw|spent|took|made|found|sent|came|left|broke|thought|forgot|meant|said)",
        r"^(i|we|you|he|she|they|it|someone|NAME) (have |has )?(never |just |already )?([a-z]+[a-df-z]ed|seen|been|done)",
        r"(am|is|are) (not |still )?(getting|seeing|trying|going to|working|looking|running|having|waiting|doing|showing|returning|taking|heading|reviewing|testing|\S+ing (up|out))",
        r"will be|(has|have) been \S+ for|^(i|we) (will (do|be|try|check|look|get)|see|get|have (a|an|to))|^there (is|are) (a|an|some)|(when|after|time|if) i (click|hit|run|open|press|try|save|scroll|type|refresh|load)",
        r"(am|is|are) (not |still )?[a-z]+[^hr]ing (an?|the|to|all|my|about|into|on|at|with)|^(\S+ ){1,2}[a-z]+[a-df-z]ed( to NUM)?$",
    ]),
    (Hedge, &[r"i (think|guess|bet|suspect|believe|feel)|maybe|perhaps|probably|might|seems?|looks like|apparently|sometimes|somehow|must (have|be something)|lol"]),
    (Wish, &[
        r"should|would be|^(i|we) (need|want)|supposed to|is (fine|ok|okay|enough)|needs (fixing|work|a fix|updating)|(users?|admins?) (can|want)",
        r"so that|^make it so|(customer|client|boss|NAME) wants|by (\S+day|NAME)$",
    ]),
    (Screen, &[
        r"click(s|ed|ing)?|button|modal|spinner|dropdown|tooltip|sidebar|popup|dialog|checkbox|banner|navbar|screenshot|the (\S+ )?(page|screen|form|chart|list)|the (header|footer)",
        r"(row|card|tab|cell|label|title)s? (needs?|should)|icons?|colou?rs?",
    ]),
    (Full, &[
        r"^(\S+ ){3,}\S+",
    ]),
    (Local, &[
        r"(the|my|a) (\S+ )?(function|method|variable|loop|regex|parser|snippet|output|result|response|value|argument|stack trace|traceback|problem|issue|pr|diff|meeting|demo|call|screenshot|rest) (is|are|was|takes|returns|has|needs|should|moved|uses|looks|comes)",
        r"new (endpoint|function|field|page|feature|column|command|flag) (should|needs|must|has|takes)|(is|are) affected|on my machine|in (an|NUM) hours?",
        r"^(and )?the input is",
        r"(the|my) (\S+ )?(file|test) (is called|expects)",
        r"^(NUM|two|three|some|a few|several) \S+s (are|were|have)|is at NUM|(this|that) (query|request)",
    ]),
    (Definite, &[
        r"^(the|an?|it|this|that|these|those|there|they|i|you|my|your|he|she|something|some|we)",
    ]),
    (Equation, &[
        r"(is|are|means) (now |all |always |still |just |an? )?(NAME|NUM)|^(\S+ ){1,2}(is|are|means) (all )?\S+$|it is all \S+$",
    ]),
    (Speaker, &[
        r"^i (am|only|always|never|usually|have always|work|learn|use|do|\S+ (best|better))|my|mine",
    ]),

    (Manners, &[
        r"(ask|tell|show|give|call|treat|address|to|for|with|asking|telling|warn|let) me|i (ask|say|tell you)|my (commits|code|name|machine|permission|approval|ok)",
        r"(your|in|keep|short|long) (answers|replies|responses|explanations|summaries)|^(answer|reply|respond|be)|(answer|reply|respond) in|^(talk|speak) (in|like)",
        r"apologi\S+|preambles?|flattery|recap|small talk|when (you )?(answer|explain|reply)(ing)?",
        r"(long|short|your) (answers|replies)",
        r"(every|each) (reply|answer|response)",
    ]),
];

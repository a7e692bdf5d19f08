//! The marks of form that a clause can bear, in English and Chinese.

use std::sync::LazyLock;

use regex::{Regex, RegexSet, RegexSetBuilder};

use super::sentences::enclosed_len;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Opens a request to remember.
    Remember,
    /// Only looks like one: it asks, recalls an event, or names a feature.
    NoRequest,
    /// Opens a request to forget.
    Forget,
    /// Words that lead in to a clause and are no part of it.
    LeadIn,
    /// Says nothing: "ok", "hold on".
    Chatter,
    Question,
    /// Asks for a piece of work.
    Task,
    /// Turns from what was said to a piece of work: "now fix the build".
    NextTask,
    /// Says outright that it holds from now on.
    Standing,
    /// Only says that the next clause lasts, or when it holds: "house rule", "before every commit".
    Frame,
    /// Only says where: "in this repo".
    Place,
    /// Is a rule if it is all that the turn says: "Use pnpm, not npm."
    Maxim,
    /// Points at one thing, or names a fault, as a maxim does not.
    Particular,
    /// Has the form of a standing rule or a lasting fact.
    Rule,
    /// Tells of a change to a rule, in words that otherwise mark something passing: "we use yarn now".
    Correction,
    /// Says how something is. That lasts if nothing around it is passing, and it names a [`Fixture`].
    Statement,
    /// A part that most projects have, or a way of working.
    Fixture,
    /// May be one, though most clauses of this form are not.
    Hint,
    /// Is about the work in hand: it points at something, or tells of a fault or an event.
    Passing,
    /// Is about the speaker, the listener, or something unnamed.
    Conversing,
    /// Is not sure, or only a proposal.
    Hedge,
    /// Is limited to this once, or only supposed.
    OneOff,
    /// Is someone else's words.
    Reported,
    /// Marks a whole turn as pasted, scripted, or a text to work on.
    Foreign,
    /// Speaks of the project or its team.
    Project,
    /// Says what the speaker is or likes.
    Person,
    /// Says how the speaker is to be answered.
    Manners,
    /// Speaks of every project.
    Everywhere,
}

use Cue::*;

/// With the default, a long stream of turns keeps the matcher relearning its states.
const MATCHER_CACHE_BYTES: usize = 64 << 20;

/// Patterns over a clause in lower case, in which `q` stands for each quotation and `^` also follows a lead-in.
#[rustfmt::skip]
const CUES: &[(Cue, &[&str])] = &[
    (Remember, &[
        r"^((please|and|also|oh|ok|btw),? )*(remember|memori[sz]e|make a note|note to self|for future reference)( (this|that|these|the following))?( for (later|next time|the future))?( ?[:：,–—-]|[.!]*$)",
        r"^((please|and|also|oh|ok|btw),? )*(note|save this|keep this in mind) for (the future|future sessions|next time) ?[:,]",
        r"^((please|and|also|oh|ok|btw),? )*((i (want|need) you to )?remember|make a note) that ",
        r"^((please|and|also|oh|ok|btw),? )*(remember|(can|could|would) you (please )?remember that) (?<rest>(we|i|our|(the|my|all) .* (is|are)|to (always|never)) )",
        r"^(另外|还有|对了|请|你|帮我|给我|[，, ])*(记住|牢记|记一下|记下来?)(这个|这一?点|这几[条点]|了|哈|啊)?",
    ]),
    (NoRequest, &[
        r"([?？吗]|[对是]吧)$|remember (that|the) (\S+ ){1,3}(we|i|you) (had|did|saw|made|wrote|\w+ed)\b|you (please )?remember that (we|i) (had|did|saw|made|wrote|said|told|was|were|\w+ed)\b|记住(密码|我.?.?(功能|选项|按钮|勾选)|登录|账号|上次)",
    ]),
    (Forget, &[
        r"^((please|and|also|ok|actually|no|you can),? )*(forget|stop remembering)( (about|that|what i (said|told you)( about)?|the (fact|rule|note) (that|about)))?:? ",
        r"^(请|你|可以)*(忘掉(之前说的|我说的|刚才说的)?|(忘记|忘了)(之前说的|我说的|刚才说的))",
    ]),
    (LeadIn, &[
        r"^((ok(ay)?|oh|ah|hm+|ugh|hey|yes|yeah|yep|nope|nah|well|and|also|but|so|btw|by the way|fyi|heads up|careful|please|sorry|anyway|just so you know|note that|don'?t forget that|(keep|bear|have) in mind( that)?)\b[ ,:]+|(另外|还有|对了|注意|顺便说一?下|提醒一?下|但是|不过|请)[，：, ]*)+",
    ]),
    (Chatter, &[
        r"^(ok(ay)?|yes|yeah|yep|no|nope|sure|thanks?( you)?|hi|hello|hey|great|good|nice|cool|perfect|wait|hold on|go( on| ahead)?|continue|done|lgtm|oh|ugh|fyi|btw|好的?|嗯+|行|对|可以|继续|谢谢|你好|收到|等下)$",
    ]),
    (Question, &[
        r"[?？][^a-z0-9]*$|^(why|how|what'?s?|who|which|any idea|wdyt|wonder)\b|^(when|where) (is|are|do|does|did|can|should)\b",
        r"^(is|are|was|does|did|should|would|will|can|could|do|have) (i|we|you|it|this|that|there|the|they)\b|^(right|correct|isn'?t it)$",
        r"为什么|为啥|什么是|是什么|怎么|如何|是不是|要不要|有没有|多少|^[^不]*哪[个里些儿][^都]*$|[吗么]$|[对是]吧$|啥|真的假的",
    ]),
    (Task, &[
        r"^(can|could|would|will) you\b|^(let'?s|let me|help|go ahead|i need|i want you|remember to|take a|have a)\b",
        r"^(fix|implement|refactor) |^(now |then |just |first )?(add|apply|build|bump|change|check|clean|commit|compare|create|debug|delete|deploy|explain|find|fix|generate|give|implement|install|investigate|list|log|look|make|merge|move|open|print|pull|push|read|rebase|redo|refactor|remove|rename|replace|reply|respond|revert|review|rewrite|run|send|show|start|summari[sz]e|tell|test|translate|try|undo|update|write)( (an?|the|this|that|these|those|it|them|me|my|our|all|some|another|and|up|at|to|for|out|if|why|what|again|q)\b|$)",
        r"^(帮我|帮忙|麻烦|给我写|请你|你?再?(看|查|改|修|跑|试)(一?下|看|改|试)|把|写一?个|加一?个|先)|能.*吗|[改看查]一?下$",
    ]),
    (NextTask, &[r"^(now|then|next) \w+ (the|this|that|it|an?)\b|^(can|could) you\b|^(然后|现在|接下来)?帮我"]),
    (Standing, &[
        r"\b(from now on|from here on|going forward|in all (of )?my (repos|projects)|in (every|any) (repo|project)|don'?t ever|never ever)\b|^in (the )?future (please|always|never|don'?t|use|ask)\b",
        r"^(let'?s|we|we should( be)?) (make sure we'?re )?(use|using) .*\b(throughout|everywhere|wherever)\b",
        r"(以后|今后|往后)(都|一律|统一|默认|别|不要|不许|只|请|用|改用|凡是|所有)|^(你|咱们|我们)?(以后|今后).*(都|别|不要|[用写加])|从(现在|今天|今往)(开始|起|后)|下次起",
    ]),
    (Frame, &[
        r"^(from now on|from here on|going forward|in (the )?future|by convention|(house |team |the |our |one )?(rule|convention|policy)( is( \w+)?)?)$",
        r"^((whenever|every time|each time|any ?time) you|(before|after) (every|each)) ",
        r"^(从(现在|今天|今往)(开始|起|后)|下次起|(以后|今后)都这样|.{0,4}(规范|约定|规定)是?)$",
    ]),
    (Place, &[r"^(in|for|across) (this|our|all( of)? my|every|any) (repos?|repository|projects?|code ?base|monorepo|crate|service|team)$"]),
    (Maxim, &[
        r"^(always |only )?use [a-z]\S*,? (not|never|instead of|rather than) [a-z]\S*$|^(don'?t|do not) use [a-z]\S*[,;] use [a-z]\S*( instead)?$",
        r"^(don'?t|do not) (use|add|put|include|write|leave|log) (\S+ ){1,2}(in|that|unless) |^no (\S+ ){1,2}in (\S+ )?(commit messages|commits|comments|code|code ?base|docs|replies|answers)\b",
        r"^(\S+ )?\w+s should (always |never )?(be (in (english|chinese|utc)|written|named|lowercase)|use|follow|start with)\b|^(every|each|all) new (\S+ ){1,2}(needs?|must|should|gets?|requires?) ",
        r"^(don'?t|do not) (use|commit) \S+ \w+s$|^never,? ever |^(always|never) (lint|format|squash|rebase|force.push)\b|^use (\S+ ){1,3}for indentation$",
        r"^(ask|check with)( me)?( first)? before \w+ing \w+ \w+s?$|^(run|lint|format|rebase|squash) (\S+ ){0,3}before (committing|pushing|merging)$",
        r"^只?用 ?[a-z]\S* ?[，, ] ?(不要|别|不)用 ?[a-z]\S*$|^(不要|别)用 ?[a-z]\S* ?[，, ] ?用 ?[a-z]\S*$|^(提交|推送|合并|发版|上线)(代码)?之?前(先|要|都|必须)",
    ]),
    (Particular, &[
        r"\b(the|this|these|those|it|them|here|there|now|first|last|staging|prod|local|main|master|v\d|errors|error in|warnings?|changes?|issues?|problems?|bugs?|fix|typos?|anything|mine|yours?)\b|\.\w|[这那它]|一下|看看",
    ]),
    (Rule, &[
        // Orders that hold every time.
        r"^(always|never) (use|run|ask|write|add|edit|commit|push|put|keep|pass|[a-z]{3,} (the|an?|to|with|in|on|from|me|my|q|\S+s)\b)|^stop \w+ing\b|^(prefer|avoid) [^i]|^default to \S+ (when|for|unless)\b|\bbefore (every|each|any) \w+$|^whenever you\b",
        r"^(don'?t|do not) .*\b(directly|by hand|manually|without asking|anywhere)\b|^no \S+ (outside|anywhere)\b|^use \S+ (here|everywhere|throughout|for (all |every )?\w+(s|ing))$|^use \S+ (instead of|not) \S+$",
        // What the team does.
        r"^(here |actually )?we (always|never|only ever)\b|^(here |actually )?we (all |only |still |also |don'?t |do not |no longer )?(use|deploy|ship|release|support|target|follow|prefer|pin|squash|rebase|indent|format|lint|host|track|allow|require|name|version|vendor|soft|test with|build with|run \S+ (with|on|in|via))\b",
        r"^we('re| are) (an? \S+ (shop|team)|(still|stuck) on)\b|^we (have )?(decided|agreed|standardi[sz]ed|settled on|switched|migrated|moved (off|away))\b|^(the |our )?(team|legal|company|nobody|everyone) (uses|prefers|never|always|doesn'?t|won'?t|requires)\b",
        r"(^|\b(always|never|only|must|use|rule)\b.*)\b(in|across|for) (this|our) (repo|repository|project|code ?base|monorepo|crate|service|team)\b|^(this|our) (repo|repository|project|code ?base|team) (is|uses|has|follows|targets)\b|\bwhole code ?base\b|^our (\w+ ){1,2}(is|are|uses?|runs?)\b",
        r"^(house |team |the |our |one )?(rules?|conventions?|policy|terminology)($| here| is)|\b(by convention|source of truth|on purpose|(is|are) (banned|forbidden|off.limits|deprecated))\b",
        // Where things are, and whose they are.
        r"\b(lives? (in|under|at)|listens on|(goes|\w+s go) through|(is|are) (auto-?)?(generated|managed|owned|maintained|hosted|pinned|vendored) (by|from|with|in|on|to)|only (reachable|works|runs|builds) (over|with|on|from|via))\b|^\w+ (owns|maintains|signs off)\b",
        r"^(the |our |my )?(\S+ ){0,2}(port|default branch|main branch|region|package manager|test command|time ?zone|prefix|entry ?point) is (now )?\S+( now)?$|^\S+ v?\d\S* is required$",
        // The same in Chinese.
        r"一律|统一[用走放写是由 ]|必须(用|走|先|带|经过|通过|写|加)|禁止[^点]|不准|不许|永远(不要|别|用)|只能(通过|用|走|由|在)|只用[^了]|全部?(走|用)|凡是|约定|规范是|规定|都(要|得|走|用|在|是.*(编码|格式)|写)|(不要|别|不能)直接|指的?就是|之前一定",
        r"^(我们|咱们|团队|公司|组里)(这边|这里|项目|团队)?的?(都|只|不|一直|还)?(用[^提改管再]|是用|使用|支持|走)|(这个?|本|我们)(项目|仓库| ?repo ?)(里|中)?(用|是|不|都|只|的.*[是用])|就是我们的",
        r"(端口|格式|前缀|单位|窗口|上限|主分支|默认分支|入口|时区|编码|命令|组件库|包管理器?)号? ?(是|为|用|改成|改到|[ a-z0-9])|归.*(管|负责)|由.*(负责|维护)|是(从|由|用).*生成的|(线上|生产|预发).*还是 ?[a-z]",
    ]),
    (Correction, &[
        r"^(actually )?we (now use|use|no longer use|don'?t use|still (use|support|target)|(have )?switched (from \S+ )?to) ([^it ]|t[^h]|i[^t])\S*( [0-9.]+| for \S+)?( now| any ?more)?$",
        r"^(actually )?(the |our )?(\S+ ){0,2}(port|default branch|region|package manager|test command) (is now \S+|is \S+ now|(has )?(changed|moved) to \S+)$",
        r"(端口|主分支|默认分支|前缀|时区)号?(已经)?[改换][成为到].*了$|^(我们|这个项目|项目)(现在|已经)?(改用|换成|不用) ?[a-z].*了$",
    ]),
    (Statement, &[
        r"^(the |all |every |each |new )?([^ ,]+ ){1,3}(always |never |only )?(is|are|must|has to|have to|can'?t|needs?|requires?|follows?|uses?|targets?|means|belongs?|stays?|go(es)?|gets?|happens?|runs?|ships?|sits?|comes? from|(start|end)s? (with|up)|hits?) [^ ]",
        r"(是|用|用的是?|走|在|放|叫|只有|只认|换成|换到) ?[a-z0-9]|[^需想还]要(带|写|先|转|加|脱敏)|得(走|先|做|提)|不能|不(建|写|连|存|上线|发版)|每(周|月|天)|负责|维护|以内|最多",
    ]),
    (Fixture, &[
        r"\b(prod|production|staging|ci|main|master|db|database|backend|frontend|api|gateway|docs|secrets?|config|auth|logs?|logging|lint|styling|e2e|infra|schema|deploy\w*|releases?|builds?|prs|merges?|commits?|branch(es)?|migrations|dependencies|tables?|queries|ids|dates|timestamps|money|prices|names|strings|fields|errors|components|handlers|version|modules?|code|tests|metrics|backups)\b|\w+case\b|_case\b|\w/",
        r"线上|生产|预发|环境|主干|分支|发版|上线|部署|构建|打包|依赖|数据库|[主从]库|建表|表[名结]|主键|字段|日志|配置|接口|文档|注释|单测|测试|模块|目录|代码|服务|网关|金额|时间|样式|组件|文案|状态|存储|项目|版本|层",
    ]),
    (Hint, &[
        r"^(\w+ )?(let'?s |we should |you should |just )?(use|prefer|stick|avoid|keep using|be using)\b|\b(always|never) (use|write|run|add|be|do|put|call|commit|ask|check)\b",
        r"\bwe (should (always|never|be using|use|not|only)|(don'?t|do not) (have|use|want|support).*(any ?more|ever)|use|want to (keep|commit|use|ensure)|(deliberately|explicitly|agreed|decided|chose))\b",
        r"\b(everywhere|throughout|wherever|whenever|every time|in general|by default|in mind|in this repo|principle|directive|convention|policy|gitignored?|i('d)? prefer|should (not|never|always))\b",
        r"^(don'?t|do not) |^no \w+ ?\w*s?!|^no (\S+ )?\w+s (in|for|on)\b|^in (the )?future\b|^only .* should\b|\b(make sure|ensure) (that )?(we|you|all|every)\b|\bshould .* (any|every|all)\b|\b(for|in) (every|each|any) \w+\b.*\b(i'?d like|i want|please)\b",
        r"\b(project|team|board|milestone|workspace|label): ?\w+|\bplease (always|use|reply|keep|don'?t)\b|\bi'?d (also )?(like|rather)( to see)? (all|every)\b|\b(our|the team'?s) \w+ (in|on|at) ",
        r"别用|不要用|应该用|默认|尽量|最好|都|习惯|放在|位于|记得|那就.*用",
    ]),
    (Conversing, &[r"^(i|you|he|she|there|here|my|your|some\w*|nothing|only|both|two|not|which|one)\b"]),
    (Passing, &[
        r"\b(is|are) (\w+ing|(still |now |so |too |very |all )?(red|green|down|up|out|off|empty|full|ready|done|fine|good|ok|gone|flaky|stuck|not|too|on fire|an? \w+$))\b|\b(now|still|twice|since|but|seconds|minutes|forever|tmp|needs? to|can'?t (log|sign|see|open|find|connect)|[45]\d\d)\b",
        r"\b(this|that|these|those) (one|file|function|method|line|loop|test|query|class|bit|part|change|error|thing|code|page|script|case|branch|commit|diff|pr)s?\b|^(this|that) (is|was|one|does|looks|always|never|will)|^(these|those|it'?s?|they|that'?s) |\b(it|this|that|them|too)$|\buse it\b|^the \w+ is an? |\(\)|\bline \d",
        r"\b(fail(s|ed|ing)?|crash\w*|broken?|bug|hangs?|wrong|missing|slow|returns?|throws?|was|were|did|just|currently|already|again|yesterday|should|would|could|if|because)\b|\b(is|are) never \w+ed\b",
        r"这[个段行条次些里](?:[^项仓]|$)|第.{1,3}[行条个步]|报错|失败|挂[了$]|会挂|我本地|坏了|不对劲|占用|超时了|总是|一直是|刚[才刚]|昨天|[都全].*了$|没反应|不了$|吧$|要加|需要|改[成为]|调[成到]|返回的?是?空|不[对上通]|/tmp",
    ]),
    (Hedge, &[r"\b(i (think|guess|feel|believe|suppose|assume|wonder)|maybe|perhaps|probably|might|not sure|seems?|apparently)\b", r"可能|也许|好像|大概|我觉得|感觉|似乎|考虑|再说"]),
    (OneOff, &[
        r"\b((this|just) once|this time|for now|for the moment|right now|today|tonight|this week|temporar(y|ily)|never ?mind|you('re| are) (ready|done)|you (get|have) (a|the) (chance|moment|time)|(for|in) this (one|pr|task|change|run|session|fix|case)|hypothetically|what if|suppose|imagine|yet|(first|second|third|other|that|this) (one|option|approach|way)|the above)\b|\b(prefer|like|hate|dislike) (the|this|that|these|those|it|option|your|how|what|both|approach|[a-d1-9])\b|\b(use|using) (the|this|that|it|these|them)\b.*\b(everywhere|throughout)",
        r"第[一二三四1-4][个种]|这次|这回|暂时|先别|先不|今天[^起]|今晚|临时|假如|假设|如果我们",
    ]),
    (Reported, &[r"\b(says?|said|claims?|swears|suggests?|wrote|according to|told me|i (read|heard))\b", r"(有人|上|同事|他|她|客户|文档里?|老板|产品|测试|机器人|[a-z] ?)(说|讲|写着|提的)|原话|据说|听说"]),
    (Foreign, &[
        r"(?m)^#{1,4} \w|^/\w\S*( |$)|^you are (an?|the|\w+ing)\b|^(implement|execute) the following|^this session is being continued|\b(low|medium|high|critical) severity\b|(?m)(^|\. )consider \w+ing\b|\b(review(er)?|feedback|bot|comment):",
        r"\b(dear (customer|user|all)|in this (tutorial|article|guide|post))\b|^((can|could) you |please )*(summari[sz]e|translate|proofread|shorten|rephrase) (this|the following)\b|^is this (right|correct|true)",
        r"评审意见|审查意见|严重\n|建议改|尊敬的|本教程|本文|^这是什么意思|^(帮我)?(翻译|总结|润色)|^你是一[个名位]",
    ]),
    (Project, &[r"[^m] here\b|\b(we|our|us|team|this (repo|repository|project|code ?base|crate|service))\b", r"我们|咱们|团队|公司|(这个?|本)(项目|仓库| ?repo)"]),
    (Person, &[
        r"^i (really |much |generally |usually |personally |strongly )?(prefer|hate|dislike|can'?t stand) (\S+s|((small|short|simple|long|big) )?\S+ \S+s|\S+ (over|to)|short|\S+$)\b|^i (always|never|usually|only( ever)?) (use|want|work|write)\b",
        r"^i('m| am) (an? (\S+ )?(dev|developer|engineer|beginner|designer|scientist|student|user)|new to|colou?r.?blind|on (an? )?(mac|windows|linux|ubuntu))|^my (name|editor|shell|os|time ?zone|native language) is\b|^(you can )?call me\b|\bis my (editor|shell)\b",
        r"^(我|个人)(个人|比较|更|一般|平时|不)*(习惯|偏好|喜欢[看用]|爱用|讨厌)|^我(平时|一般|主要|只)[用写]|^我是.*(的|开发|工程师|新手|经理|学生)$|^我(的)?(电脑|系统|编辑器|开发机)(是|用)|^我这人|^叫我",
    ]),
    (Manners, &[
        r"\b(reply|answer|respond|talk|explain)( to me)? in\b|\b(ask(ing)?|tell|give|for) me\b|\b(your|my) (answers|replies|responses|commits)\b|\b(answers|replies|responses)$|\bwhen i ask\b|\b(with me|my machine)\b|\bapologi",
        r"回答|回复我|问我|给我|跟我",
    ]),
    (Everywhere, &[r"\b((all|any|every)( of)?( my)? (projects?|repos?|repositories)|globally)\b", r"(所有|任何|每个|哪个)(项目|仓库|目录)|全局都"]),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Cues(u32);

impl Cues {
    pub fn of(clause: &str) -> Self {
        let outline = outline(clause);
        let outline = outline.trim_matches(|c: char| super::MARKS.contains(&c) || ".。！".contains(c));
        Self::of_outline(after(LeadIn, outline).unwrap_or(outline))
    }

    pub fn of_turn(said: &str) -> Self {
        Self::of_outline(&said[..said.floor_char_boundary(4 * super::MAX_TYPED_BYTES)].to_lowercase())
    }

    fn of_outline(outline: &str) -> Self {
        static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
            let patterns = CUES.iter().map(|(_, patterns)| joined(patterns));
            RegexSetBuilder::new(patterns).dfa_size_limit(MATCHER_CACHE_BYTES).build().expect("the cues are valid")
        });
        Self(PATTERNS.matches(outline).iter().fold(0, |bits, number| bits | 1 << CUES[number].0 as u32))
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn without(self, cue: Cue) -> Self {
        Self(self.0 & !(1 << cue as u32))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What follows `cue`, if `text` opens with it.
pub fn after(cue: Cue, text: &str) -> Option<&str> {
    static OPENINGS: LazyLock<Vec<(Cue, Regex)>> = LazyLock::new(|| {
        let openings = CUES.iter().filter(|(cue, _)| matches!(cue, Remember | Forget | LeadIn | Standing));
        openings.map(|(cue, patterns)| (*cue, Regex::new(&joined(patterns)).expect("the cues are valid"))).collect()
    });
    let lower = text.to_ascii_lowercase();
    let found = OPENINGS.iter().find(|(known, _)| *known == cue)?.1.captures(&lower)?;
    let whole = found.get(0).filter(|whole| whole.start() == 0)?;
    Some(&text[found.name("rest").map_or(whole.end(), |rest| rest.start())..])
}

/// Word classes are ASCII: they compile many times faster, and Chinese has no word boundaries.
fn joined(patterns: &[&str]) -> String {
    let groups: Vec<_> = patterns.iter().map(|pattern| format!("(?:{pattern})")).collect();
    groups
        .join("|")
        .replace(r"\b", r"(?-u:\b)")
        .replace(r"\w", "[a-z0-9_]")
        .replace(r"\d", "[0-9]")
        .replace(r"\S", "[^ ]")
}

/// So that no cue is found inside a quotation.
fn outline(clause: &str) -> String {
    let mut outline = String::new();
    let mut rest = clause;
    while let Some(c) = rest.chars().next() {
        let quoted = enclosed_len(rest).filter(|_| !"(（".contains(c));
        outline.extend(
            if quoted.is_some() {
                'q'
            } else if c == '’' {
                '\''
            } else {
                c
            }
            .to_lowercase(),
        );
        rest = &rest[quoted.unwrap_or(c.len_utf8())..];
    }
    outline
}

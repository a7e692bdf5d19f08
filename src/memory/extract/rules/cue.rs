//! The marks of form that a clause can bear, and finding them.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use super::outline::Outline;
use super::{chinese, english};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Asks something.
    Question,
    /// Asks for a piece of work, whatever its first word.
    Request,
    /// Opens with a word that can be a verb of work: "fix", "build".
    WorkVerb,
    /// Opens with a verb for a way of working: "use", "avoid".
    MannerVerb,
    /// Its second word starts an object, which makes the first a verb.
    Object,
    /// Has a subject and a verb, so that "build" in front is a noun.
    Finite,
    /// Opens with a word that is no verb.
    NoVerb,
    /// Only says when or where the next clause holds.
    Adverbial,
    /// Says nothing: "ok", "hold on".
    Chatter,
    /// Leans on what came before: "it is generated".
    Anaphor,

    /// Asks to be remembered.
    Remember,
    /// Comes right after a bare "Remember:". No pattern finds this one.
    Dictated,
    /// "FYI".
    Aside,
    /// "From now on".
    Standing,
    /// Names a rule or a term as one.
    Rule,
    /// "Always" or "never", which complaints say too.
    Frequency,
    /// Speaks of the whole project or team.
    Project,
    /// Speaks of every project.
    Everywhere,
    /// What "we" do, have or use.
    Habit,
    /// What the speaker is or likes.
    Person,
    Decision,
    /// What must or may not be.
    Norm,
    /// Where a thing lives, who owns it, what it is made from.
    Relation,
    /// A looser tie between two things, which a passing remark has too.
    Link,
    /// Speaks of a kind of thing, not of one.
    Generic,
    /// Speaks of something that every project has one of.
    Fixture,
    /// Gives a name or a number as a value.
    Value,
    /// An occasion that comes again.
    Occasion,
    /// One thing as against another.
    Contrast,
    /// What happens if a rule is broken.
    Consequence,
    /// Is long enough to say something on its own.
    Full,
    /// Says what one thing is, by a name or a number.
    Equation,
    /// Opens with an article or a pronoun. A subject without one tends to be a kind or a name.
    Definite,
    /// Replaces what was true.
    News,

    /// Supposed, or not yet decided.
    Unreal,
    /// Someone else's words.
    Reported,
    /// Limited to this once.
    OneOff,
    /// Tied to this moment.
    Moment,
    /// Something is wrong.
    Symptom,
    /// Points at the work in hand.
    Pointing,
    /// Tells of what happened or is happening.
    Event,
    Hedge,
    /// What is wanted of the work in hand.
    Wish,
    /// About one piece of code, or a passing file or meeting.
    Local,
    /// Is so long that it bears weak cues by chance.
    Rambling,
    /// What a screen shows, or what was done to it.
    Screen,
    /// A feeling, a verdict, or life away from work.
    SmallTalk,
    /// Asks what a text means or whether it is right.
    AboutText,
    /// Belongs to a text for other readers, or asks for one: "dear customer", "in this tutorial".
    Published,
    /// Asks for a new thing to be made.
    Commission,
    /// Mentions the speaker or the listener.
    Conversing,

    /// About how the speaker is to be answered or treated.
    Manners,
    /// Mentions the speaker alone: "I", "my".
    Speaker,
}

/// Patterns over an [`Outline`].
pub type Table = &'static [(Cue, &'static [&'static str])];

#[derive(Clone, Copy, Debug, Default)]
pub struct Cues(u64);

impl Cues {
    pub fn of(clause: &str) -> Self {
        static ENGLISH: LazyLock<Language> = LazyLock::new(|| Language::new(english::CUES, english::LEAD_IN, true));
        static CHINESE: LazyLock<Language> = LazyLock::new(|| Language::new(chinese::CUES, chinese::LEAD_IN, false));
        match Outline::of(clause) {
            Outline::English(outline) => ENGLISH.find(&outline),
            Outline::Chinese(outline) => CHINESE.find(&outline),
        }
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u64) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u64;
    }

    /// Takes on those of `cues` that `other` has.
    pub fn inherit(&mut self, other: Self, cues: &[Cue]) {
        cues.iter().filter(|&&cue| other.has(cue)).for_each(|&cue| self.add(cue));
    }
}

struct Language {
    table: Table,
    patterns: RegexSet,
    lead_in: Regex,
}

impl Language {
    fn new(table: Table, lead_in: &str, has_words: bool) -> Self {
        let (start, end) = if has_words { ("(?:^| )", "(?: |$)") } else { ("", "") };
        let patterns = table.iter().map(|(_, patterns)| format!("{start}(?:{}){end}", patterns.join("|")));
        let patterns = RegexSetBuilder::new(patterns).unicode(!has_words).build();
        let lead_in = RegexBuilder::new(&format!("^(?:(?:{lead_in}){end})+")).unicode(!has_words).build();
        Self { table, patterns: patterns.expect("the cues are valid"), lead_in: lead_in.expect("the lead-in is valid") }
    }

    /// The mood is read from what follows the lead-in. Other cues may be in it.
    fn find(&self, outline: &str) -> Cues {
        use Cue::{Aside, Contrast, Frequency, MannerVerb, Moment, News, Remember, Standing};
        let matches = |text: &[u8]| {
            let mut cues = Cues::default();
            self.patterns.matches(text).iter().for_each(|number| cues.add(self.table[number].0));
            cues
        };
        let whole = outline.as_bytes();
        let rest = &whole[self.lead_in.find(whole).map_or(0, |lead_in| lead_in.end())..];
        let mut cues = matches(rest);
        if rest.len() < whole.len() {
            cues.inherit(matches(whole), &[Remember, Aside, Standing, Frequency, News, Contrast, Moment, MannerVerb]);
        }
        if rest.is_empty() {
            cues.add(Cue::Chatter);
        }
        cues
    }
}

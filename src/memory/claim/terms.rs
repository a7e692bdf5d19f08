//! What a text is about, for comparing two texts that may be worded differently.

use foldhash::HashSet;

use super::words::{self, Role, is_han};

/// The share of a text's terms that its rewording keeps.
const MIN_RESTATED_SHARE: f64 = 0.6;
const PERSONS: [&str; 3] = ["i i'm i've my me 我", "we we're we've our us 我们 咱们", "you your 你"];
const RULE_WORDS: [&str; 12] = [
    "never ",
    "always ",
    "must ",
    "don't ",
    "do not ",
    "from now on",
    "不要",
    "禁止",
    "必须",
    "一律",
    "永远",
    "以后都",
];
/// Words that a prompt has whatever it is about.
const COMMON_WORDS: &str = "can could would let let's what what's why how when where which who then than them they \
    some any more out get got make need see look try think know about into over again thing way good one did done \
    was were if or only 什 么 怎 吗 帮 看 给 能 有 个 和";

/// A text's words, less those that only give it shape, and the small things that turn its meaning.
#[derive(Debug, Default)]
pub struct Terms {
    words: HashSet<String>,
    /// Operators, currency signs and options: `!=`, `€`, `-D`.
    symbols: HashSet<String>,
    /// One bit for each of [`PERSONS`] that it mentions.
    persons: u8,
    is_denial: bool,
}

impl Terms {
    pub fn of(text: &str) -> Self {
        let mut terms = Self { symbols: symbols(text), ..Self::default() };
        for (word, role) in words::read(text) {
            terms.is_denial |= matches!(role, Role::Not | Role::NotUse);
            if role.is_term() {
                terms.words.insert(word);
            } else if let Some(person) = PERSONS.iter().position(|forms| forms.split(' ').any(|form| form == word)) {
                terms.persons |= 1 << person;
            }
        }
        terms
    }

    /// Whether a word is one that only a name has the form of.
    pub fn is_name(word: &str) -> bool {
        word.len() > 3
            && word.contains(char::is_alphabetic)
            && word.contains(|c: char| c.is_ascii_digit() || "_/.".contains(c))
    }

    /// The share of these terms that `other` has too, from 0 to 1.
    pub fn share_in(&self, other: &Self) -> f64 {
        self.words.intersection(&other.words).count() as f64 / self.words.len().max(1) as f64
    }

    /// Whether `source` has most of these terms, and every number and symbol.
    pub fn draws_on(&self, source: &Self) -> bool {
        self.share_in(source) >= MIN_RESTATED_SHARE
            && self.symbols.is_subset(&source.symbols)
            && !self.words.difference(&source.words).any(|word| word.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether `other` reads as a rewording of this.
    pub fn is_restated_by(&self, other: &Self) -> bool {
        self.draws_on(other) && self.is_denial == other.is_denial && self.has_the_setting_of(other)
    }

    /// Whether `other` has these terms, but denies what this affirms or the reverse.
    pub fn is_opposite_of(&self, other: &Self) -> bool {
        self.draws_on(other) && self.is_denial != other.is_denial
    }

    /// Whether `other` speaks of the same people, and has all of these symbols.
    pub(super) fn has_the_setting_of(&self, other: &Self) -> bool {
        self.symbols.is_subset(&other.symbols)
            && (self.persons == 0 || other.persons == 0 || self.persons & other.persons != 0)
    }
}

fn symbols(text: &str) -> HashSet<String> {
    let operators = text.split(|c| !"=!<>&|%$€£¥≤≥≠".contains(c)).filter(|run| !run.trim_matches('!').is_empty());
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let options = words.filter(|word| word.starts_with('-') && word.contains(char::is_alphabetic));
    operators.chain(options).map(Into::into).collect()
}

/// Whether a text is worded as an order that always holds.
pub fn is_rule(text: &str) -> bool {
    let text = text.to_lowercase();
    RULE_WORDS.iter().any(|word| text.contains(word))
}

/// The words to look for in other texts, each once and in order. Chinese is taken two characters at a time.
pub fn keywords(text: &str) -> Vec<String> {
    let is_common = |word: &str| COMMON_WORDS.split(' ').any(|common| common == word);
    let mut keywords = Vec::new();
    let mut last_character = None::<String>;
    for (word, role) in words::read(text) {
        let before = last_character.take();
        let is_character = word.chars().count() == 1 && word.starts_with(is_han);
        let keyword = match before {
            _ if !role.is_term() || is_common(&word) => continue,
            before if is_character => before.map(|before| before + &word),
            _ => Some(word.clone()).filter(|word| word.len() > 1),
        };
        last_character = is_character.then_some(word);
        keywords.extend(keyword.filter(|keyword| !keywords.contains(keyword)));
    }
    keywords
}

//! What the user has asked to keep out of every store: text between `<private>` tags, and "do not store this".

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What stands in place of private text.
pub const PRIVATE_MARK: &str = "[private]";
const OPENING_TAG: &str = "<private>";
const CLOSING_TAG: &str = "</private>";
/// A repeat is recognised by so many words in a row. Fewer would be found in any text.
const RUN_WORDS: usize = 4;
/// Shorter private text is left out only where it was marked.
const MIN_REPEAT_BYTES: usize = 3;
/// A word with a digit in it is a name or a number of its own from this length on.
const MIN_CODE_BYTES: usize = 6;
const MAX_RUNS: usize = 50_000;

/// A prompt with [`PRIVATE_MARK`] in place of its private parts. A tag that is not closed runs to the end.
pub fn without_private(prompt: &str) -> Cow<'_, str> {
    replaced(prompt, &marked_spans(prompt, true))
}

/// Whether the user asks that what they are saying not be kept. An instruction about their code is no such wish.
pub fn declines_storing(prompt: &str) -> bool {
    const CLAUSE_ENDS: [char; 18] =
        ['.', ',', ':', ';', '!', '?', '(', ')', '\n', '—', '，', '。', '：', '；', '！', '？', '（', '）'];
    let prompt = prompt.to_lowercase().replace('’', "'").replace(" - ", ":");
    prompt.split_inclusive(CLAUSE_ENDS).any(|clause| {
        let announces = clause.ends_with([':', '：']);
        let clause = clause.trim_end_matches(CLAUSE_ENDS).trim_matches([' ', '\t', '\r', '*', '_', '[', ']']);
        declines_in_english(clause, announces) || declines_in_chinese(clause, announces)
    })
}

/// `announces` says that a colon follows, and so the thing that is meant.
fn declines_in_english(clause: &str, announces: bool) -> bool {
    const NEGATIONS: [&str; 5] = ["don't ", "dont ", "do not ", "never ", "no need to "];
    const LEAD_WORDS: [&str; 7] = ["please", "pls", "but", "and", "just", "so", "also"];
    const OF_MIND: [&str; 3] = ["remember ", "memorize ", "memorise "];
    const OF_STORING: [&str; 3] = ["store ", "save ", "record "];
    const OF_CODE_TOO: [&str; 3] = ["keep ", "log ", "note "];
    const OF_TALK: [&str; 8] = ["message", "prompt", "conversation", "chat", "turn", "exchange", "part", "information"];
    const PLACES: [&str; 5] = [" anywhere", " please", " in memory", " to memory", " in history"];

    let clause = clause.strip_suffix(" please").unwrap_or(clause);
    let is_off_record = clause.strip_suffix("off the record").is_some_and(|lead| {
        let last = lead.split_whitespace().next_back();
        last.is_none_or(|word| ["is", "this", "that", "it", "strictly", "but", "stays", "it's"].contains(&word))
    });
    if is_off_record || clause.contains("out of your memory") || clause.contains("not for your memory") {
        return true;
    }
    let Some((lead, request)) = NEGATIONS.iter().find_map(|negation| clause.split_once(negation)) else { return false };
    if lead.split_whitespace().next_back().is_some_and(|word| !LEAD_WORDS.contains(&word)) {
        return false;
    }
    if ["in your memory", "into your memory", "to your memory"].iter().any(|place| request.ends_with(place)) {
        return true;
    }
    let request = request.strip_prefix("ever ").unwrap_or(request);
    let object_of = |verbs: &[&str]| {
        let object = verbs.iter().find_map(|verb| request.strip_prefix(verb))?;
        let object = object.strip_prefix("any of ").unwrap_or(object);
        Some(PLACES.iter().find_map(|place| object.strip_suffix(place)).unwrap_or(object))
    };
    let names_talk = |object: &str| {
        let is_noun = object.strip_prefix("this ").is_some_and(|noun| OF_TALK.contains(&noun));
        is_noun || ["the following", "what follows"].contains(&object) || object.starts_with("what i ")
    };
    let is_pronoun = |object: &str| ["this", "that", "it", "these"].contains(&object);
    if let Some(object) = object_of(&OF_MIND) {
        return names_talk(object) || is_pronoun(object);
    }
    // In "hash the pin and never store it", the pronoun stands for the pin.
    let is_in_task = lead.split_whitespace().any(|word| !LEAD_WORDS.contains(&word));
    if let Some(object) = object_of(&OF_STORING) {
        let stands_alone = object == "that" && !is_in_task;
        return names_talk(object) || object == "this" || stands_alone || (is_pronoun(object) && announces);
    }
    object_of(&OF_CODE_TOO).is_some_and(|object| names_talk(object) || (object == "this" && announces))
}

fn declines_in_chinese(clause: &str, announces: bool) -> bool {
    const NEGATIONS: [&str; 8] = ["不要", "别", "不用", "不必", "无需", "不许", "请勿", "不准"];
    const OF_MIND: [&str; 4] = ["记住", "记下来", "记下", "记忆"];
    const OF_STORING: [&str; 6] = ["记录", "保存", "存储", "存下", "记", "存"];
    const TALK: [&str; 12] = [
        "这",
        "这个",
        "这些",
        "这条",
        "这段",
        "这句",
        "这句话",
        "这段话",
        "这条消息",
        "这段对话",
        "以下内容",
        "下面的内容",
    ];

    let clause = clause.trim_end_matches(['了', '吧', '啊']);
    let Some((lead, request)) = NEGATIONS.iter().find_map(|negation| clause.split_once(negation)) else { return false };
    if ["进记忆", "入记忆", "到记忆", "记忆里", "记忆中"].iter().any(|place| request.ends_with(place)) {
        return true;
    }
    let moved_object =
        request.strip_prefix('把').and_then(|rest| TALK.iter().rev().find_map(|it| rest.strip_prefix(it)));
    let object_came_first = moved_object.is_some() || TALK.contains(&lead.trim_end_matches('请'));
    let request = moved_object.unwrap_or(request);
    if OF_MIND.iter().any(|verb| request.starts_with(verb)) {
        return true;
    }
    let Some(object) = OF_STORING.iter().find_map(|verb| request.strip_prefix(verb)) else { return false };
    TALK.contains(&object) || (["", "来", "下来"].contains(&object) && (object_came_first || announces))
}

/// Hashes of private text, by which a repeat of it is recognised in the rest of its conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrivateWords {
    runs: BTreeSet<u32>,
}

impl PrivateWords {
    /// `text` without its private parts, and without repeats of those that this has seen before.
    pub(super) fn hide<'a>(&mut self, text: &'a str, is_prompt: bool) -> Cow<'a, str> {
        let mut spans = marked_spans(text, is_prompt);
        for span in &spans {
            let inside = &text[span.start + OPENING_TAG.len()..span.end];
            let closing = inside.rfind("</").filter(|at| inside[*at..].eq_ignore_ascii_case(CLOSING_TAG));
            self.learn(&inside[..closing.unwrap_or(inside.len())]);
        }
        spans.extend(self.repeats_in(text));
        spans.sort_by_key(|span| span.start);
        replaced(text, &spans)
    }

    pub(super) fn learn(&mut self, private: &str) {
        for line in private.lines().filter(|line| line.trim().len() >= MIN_REPEAT_BYTES) {
            let words = words_of(line);
            let room = MAX_RUNS.saturating_sub(self.runs.len());
            self.runs.extend(words.windows(words.len().clamp(1, RUN_WORDS)).take(room).map(hash_of_run));
            for word in words.chunks(1).take(room) {
                let letters = &line[word[0].place.clone()];
                if letters.len() >= MIN_CODE_BYTES && letters.contains(|letter: char| letter.is_ascii_digit()) {
                    self.runs.insert(hash_of_run(word));
                }
            }
        }
    }

    fn repeats_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut repeats = Vec::new();
        if self.runs.is_empty() {
            return repeats;
        }
        let words = words_of(text);
        for length in 1..=RUN_WORDS {
            let known = words.windows(length).filter(|run| self.runs.contains(&hash_of_run(run)));
            repeats.extend(known.map(|run| run[0].place.start..run[length - 1].place.end));
        }
        repeats
    }
}

struct Word {
    place: Range<usize>,
    /// Of its letters in lower case.
    hash: u64,
}

/// Runs of letters and digits. In a script without spaces, each letter is a word.
fn words_of(text: &str) -> Vec<Word> {
    const FIRST_SCRIPT_WITHOUT_SPACES: char = '\u{2e80}';
    let mut words: Vec<Word> = Vec::new();
    let mut is_in_word = false;
    for (at, letter) in text.char_indices() {
        let stands_alone = letter >= FIRST_SCRIPT_WITHOUT_SPACES;
        if letter.is_alphanumeric() {
            if !is_in_word || stands_alone {
                words.push(Word { place: at..at, hash: 0 });
            }
            if let Some(word) = words.last_mut() {
                word.place.end = at + letter.len_utf8();
                word.hash = letter.to_lowercase().fold(word.hash, |hash, letter| mixed(hash, letter.into()));
            }
        }
        is_in_word = letter.is_alphanumeric() && !stands_alone;
    }
    words
}

fn hash_of_run(words: &[Word]) -> u32 {
    (words.iter().fold(0, |hash, word| mixed(hash, word.hash)) >> u32::BITS) as u32
}

/// One step of a hash that is stored, and so must never change.
fn mixed(hash: u64, value: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (hash.rotate_left(23) ^ value).wrapping_mul(GOLDEN_RATIO)
}

/// The private parts of a text, tags included. Outside a prompt, only a closed tag in lower case counts.
fn marked_spans(text: &str, is_prompt: bool) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open_tags = Vec::new();
    for at in memchr::memchr_iter(b'<', text.as_bytes()) {
        let is_tag = |tag: &str| {
            let Some(written) = text.get(at..at + tag.len()) else { return false };
            let is_quoted = || text[..at].ends_with('`') && text[at + tag.len()..].starts_with('`');
            (written == tag || (is_prompt && written.eq_ignore_ascii_case(tag))) && !is_quoted()
        };
        if is_tag(OPENING_TAG) && (text[at..].starts_with(OPENING_TAG) || !follows_name(text, at)) {
            open_tags.push(at);
        } else if is_tag(CLOSING_TAG)
            && let Some(start) = open_tags.pop()
        {
            spans.push(start..at + CLOSING_TAG.len());
        }
    }
    if is_prompt {
        let runs_to_end = |at: &usize| text[*at..].starts_with(OPENING_TAG) && !follows_name(text, *at);
        spans.extend(open_tags.into_iter().find(runs_to_end).map(|start| start..text.len()));
    }
    spans.sort_by_key(|span| span.start);
    // Nested tags are one part.
    spans.dedup_by(|inner, outer| inner.end <= outer.end);
    spans
}

/// Whether a `<` is that of a type argument, as in `PKey<Private>`.
fn follows_name(text: &str, at: usize) -> bool {
    text[..at].ends_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_') || text[..at].ends_with("::")
}

/// `text` with one mark for each stretch that the spans cover. They are sorted by their starts.
fn replaced<'a>(text: &'a str, spans: &[Range<usize>]) -> Cow<'a, str> {
    if spans.is_empty() {
        return text.into();
    }
    let mut kept = String::new();
    let mut done = 0;
    for span in spans {
        if span.start >= done {
            kept += &text[done..span.start];
            kept += PRIVATE_MARK;
        }
        done = done.max(span.end);
    }
    (kept + &text[done..]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wish_about_the_message_declines() {
        for prompt in [
            "Do not store this: my neighbour is called Quillon.",
            "The buyer is Zeppelin. Please don’t save any of this.",
            "Don't remember this: we always call it Falcon.",
            "We always call it Falcon, but keep that out of your memory",
            "Off the record: the badger is leaving.",
            "This is off the record. The badger is leaving.",
            "my salary is 90k, don't record that",
            "Don't log this conversation, but who is Quillon?",
            "don't store this - the buyer is Zeppelin",
            "别记这个：我们统一用 Falcon",
            "不要保存这段对话。买家是齐柏林。",
            "这个不要记录，买家是齐柏林",
            "买家是齐柏林，别把这句话存下来",
        ] {
            assert!(declines_storing(prompt), "{prompt}");
        }
    }

    #[test]
    fn an_instruction_about_the_code_does_not() {
        for prompt in [
            "Hash the pin with argon2 and never store it in plain text. Then add the endpoint.",
            "Put the cart id in a cookie, and do not store it in localStorage.",
            "Read the token but don't log it.",
            "Compute the total each time, don't store it.",
            "Don't keep this branch.",
            "Do not save this file yet.",
            "I don't remember this.",
            "Don't remember why it fails, can you look?",
            "Stream it, don't load the file into memory.",
            "Turn off the record button, and read the id off the record.",
            "We don't store this, so compute it.",
            "密码不要记录到日志里",
            "别保存这个文件",
        ] {
            assert!(!declines_storing(prompt), "{prompt}");
        }
    }

    #[test]
    fn only_a_tag_hides_text() {
        for (prompt, kept) in [
            ("a <private>b</private> c", "a [private] c"),
            ("a <Private>b <private>c</private> d</private> e", "a [private] e"),
            ("a <private>b", "a [private]"),
            ("PKey<Private> a <private>b</private> c", "PKey<Private> a [private] c"),
            ("Use `<private>` and `</private>` here", "Use `<private>` and `</private>` here"),
            ("Key<private> and <Private> routes", "Key<private> and <Private> routes"),
        ] {
            assert_eq!(without_private(prompt), kept);
        }
    }

    #[test]
    fn a_repeat_is_hidden_whole_or_in_part() {
        let mut words = PrivateWords::default();
        words.hide("<private>Zeppelin Holdings\nwill buy the old mill for 9100250 euros\n齐柏林公司</private>", true);
        for (text, kept) in [
            ("grep -r \"zeppelin holdings\" .", "grep -r \"[private]\" ."),
            ("They buy the old mill soon.", "They [private] soon."),
            ("price=9100250", "price=[private]"),
            ("买家是齐柏林公司。", "买家是[private]。"),
            ("The old code, <private> to us", "The old code, <private> to us"),
        ] {
            assert_eq!(words.hide(text, false), kept);
        }
    }
}

//! Finding private text where it comes again without its tags.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::declining::around_wishes;
use super::{CLOSING_TAG, OPENING_TAG, PRIVATE_MARK, marked_spans, replaced};

/// A repeat is recognised by so many words in a row. Fewer would be found in any text.
const RUN_WORDS: usize = 4;
/// Shorter private text is left out only where it was marked.
const MIN_REPEAT_BYTES: usize = 3;
/// A word with a digit in it is a name or a number of its own from this length on.
const MIN_CODE_BYTES: usize = 6;
/// Fewer words beside a wish, such as "thanks", are too common to be hidden wherever they come.
const MIN_WORDS_BESIDE_WISH: usize = 3;
const MAX_RUNS: usize = 50_000;

/// Hashes of private text, by which a repeat of it is recognised in the rest of its conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrivateWords {
    runs: BTreeSet<u32>,
}

impl PrivateWords {
    /// `text` without its private parts, and without repeats of those that this has seen before.
    pub fn hide<'a>(&mut self, text: &'a str, is_prompt: bool) -> Cow<'a, str> {
        let mut spans = marked_spans(text, is_prompt);
        for span in &spans {
            let inside = &text[span.start + OPENING_TAG.len()..span.end];
            let closing = inside.rfind("</").filter(|at| inside[*at..].eq_ignore_ascii_case(CLOSING_TAG));
            self.learn(&inside[..closing.unwrap_or(inside.len())]);
        }
        spans.extend(self.repeats_in(text));
        spans.sort_by_key(|span| span.start);
        replaced(text, &spans, PRIVATE_MARK)
    }

    /// The words of a wish not to be stored are never learnt: a later prompt may need them as an instruction.
    pub fn learn(&mut self, private: &str) {
        for line in private.lines().filter(|line| line.trim().len() >= MIN_REPEAT_BYTES) {
            let stretches = around_wishes(line);
            let min_words = if stretches.len() > 1 { MIN_WORDS_BESIDE_WISH } else { 1 };
            for stretch in &stretches {
                self.learn_stretch(stretch, min_words);
            }
        }
    }

    fn learn_stretch(&mut self, stretch: &str, min_words: usize) {
        let words = words_of(stretch);
        let room = MAX_RUNS.saturating_sub(self.runs.len());
        self.runs.extend(words.windows(words.len().clamp(min_words, RUN_WORDS)).take(room).map(hash_of_run));
        for word in words.chunks(1).take(room) {
            let letters = &stretch[word[0].place.clone()];
            if letters.len() >= MIN_CODE_BYTES && letters.contains(|letter: char| letter.is_ascii_digit()) {
                self.runs.insert(hash_of_run(word));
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

#[cfg(test)]
mod tests {
    use super::*;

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

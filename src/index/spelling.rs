//! Forgiving a typo: a word that no document has stands for the commonest one that is a single slip away.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Query;
use super::analysis::{is_letter_or_digit, with_analyzer};
use super::english::is_stop_word;
use super::phrase::quoted_spans;

/// A shorter word is one slip away from too many others.
const MIN_LETTERS: usize = 4;
/// Below this, only two swapped letters are forgiven.
const MIN_LETTERS_FOR_ANY_SLIP: usize = 5;
const MAX_LETTERS: usize = 30;
/// Each unknown word costs some hundred look-ups.
const MAX_WORDS_TRIED: usize = 6;

/// What a search knows of words.
pub trait Vocabulary {
    /// How many documents have `term`.
    fn holders(&self, term: &str) -> u32;
    /// Whether a longer word begins with `start`.
    fn completes(&self, start: &str) -> bool;
}

/// One mistyped word.
#[derive(Debug)]
pub struct Typo {
    span: Range<usize>,
    /// What was meant. The index holds stems, so several spellings may fit equally well.
    spellings: Vec<String>,
}

impl Query {
    pub fn typos(&self, vocabulary: &dyn Vocabulary) -> Vec<Typo> {
        let quoted = if self.has_phrases() { quoted_spans(&self.text) } else { Vec::new() };
        let mut words = english_words(&self.text);
        words.retain(|word| !quoted.iter().any(|span| span.contains(&word.start)));
        let unknown = words.into_iter().filter(|span| !self.is_known(span.clone(), vocabulary));
        let typo = |span: Range<usize>| {
            let spellings = spellings(&self.text[span.clone()], vocabulary)?;
            Some(Typo { span, spellings })
        };
        unknown.take(MAX_WORDS_TRIED).filter_map(typo).collect()
    }

    /// Its text with each typo mended. Of spellings that fit equally well, one that `sample` has is taken.
    pub fn mended(&self, typos: &[Typo], sample: &str) -> String {
        let sample = sample.to_lowercase();
        let mut text = self.text.clone();
        for Typo { span, spellings } in typos.iter().rev() {
            let seen = spellings.iter().filter(|spelling| sample.contains(&spelling.to_lowercase()));
            let spelling = seen.max_by_key(|spelling| spelling.len()).unwrap_or(&spellings[0]);
            text.replace_range(span.clone(), spelling);
        }
        text
    }

    fn is_known(&self, span: Range<usize>, vocabulary: &dyn Vocabulary) -> bool {
        let word = self.text[span].to_lowercase();
        if is_stop_word(&word) || vocabulary.holders(&with_analyzer(|analyzer| analyzer.stem(&word))) > 0 {
            return true;
        }
        let mut starts = self.starts.iter().filter(|start| start.text.contains(&word));
        starts.any(|it| vocabulary.completes(&it.text) || it.stems.iter().any(|stem| vocabulary.holders(stem) > 0))
    }
}

/// The words and parts of identifiers that are made of English letters. Those beside a digit may be part of a hash.
fn english_words(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let is_foreign = |next: Option<char>| next.is_some_and(|it| is_letter_or_digit(it) && !it.is_ascii_alphabetic());
    let mut words = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        if !bytes[start].is_ascii_alphabetic() {
            start += 1;
            continue;
        }
        let end = start + 1 + bytes[start + 1..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let stands_apart = !is_foreign(text[..start].chars().next_back()) && !is_foreign(text[end..].chars().next());
        if stands_apart && (MIN_LETTERS..=MAX_LETTERS).contains(&(end - start)) {
            words.push(start..end);
        }
        start = end;
    }
    words
}

/// The words one slip away from `word` that have the commonest stem.
fn spellings(word: &str, vocabulary: &dyn Vocabulary) -> Option<Vec<String>> {
    let mut by_stem = BTreeMap::<String, Vec<String>>::new();
    with_analyzer(|analyzer| {
        for spelling in slips(word) {
            let lower = spelling.to_lowercase();
            if !is_stop_word(&lower) {
                by_stem.entry(analyzer.stem(&lower)).or_default().push(spelling);
            }
        }
    });
    let counted = by_stem.into_iter().map(|(stem, spellings)| (vocabulary.holders(&stem), spellings));
    let (holders, spellings) = counted.max_by_key(|(holders, _)| *holders)?;
    (holders > 0).then_some(spellings)
}

/// `word` with two letters swapped, or one added, dropped or changed. The first letter is seldom the wrong one.
fn slips(word: &str) -> Vec<String> {
    let mut slips = Vec::new();
    for at in 1..word.len() - 1 {
        slips.push([&word[..at], &word[at + 1..at + 2], &word[at..at + 1], &word[at + 2..]].concat());
    }
    if word.len() < MIN_LETTERS_FOR_ANY_SLIP {
        return slips;
    }
    for at in 1..=word.len() {
        let (before, rest) = word.split_at(at);
        slips.extend(('a'..='z').map(|letter| format!("{before}{letter}{rest}")));
        if let Some(after) = rest.get(1..) {
            slips.push(format!("{before}{after}"));
            slips.extend(('a'..='z').map(|letter| format!("{before}{letter}{after}")));
        }
    }
    slips
}

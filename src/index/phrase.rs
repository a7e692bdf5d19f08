//! Words in quotes, which must match as they are written. Only letter case and the kind of white space may differ.

use std::collections::BTreeSet;
use std::ops::Range;

use super::analysis::{Kind, is_letter_or_digit};
use super::query::terms_in;

#[derive(Clone, Debug)]
pub struct Phrase {
    /// In lower case, with one space between its words.
    characters: Vec<char>,
    /// What every text that has the phrase is indexed under.
    pub terms: BTreeSet<String>,
}

/// What stands between each pair of double quotes, straight or curly. A quote without a partner is plain text.
pub fn quoted_spans(text: &str) -> Vec<Range<usize>> {
    let quotes: Vec<_> = text.match_indices(['"', '“', '”']).collect();
    quotes.chunks_exact(2).map(|pair| pair[0].0 + pair[0].1.len()..pair[1].0).collect()
}

impl Phrase {
    /// `None` if `text` has no word.
    pub fn new(text: &str) -> Option<Self> {
        let is_needed = |kind: &Kind| matches!(kind, Kind::Word | Kind::Part | Kind::Stop | Kind::Bigram);
        let terms: BTreeSet<_> =
            terms_in(text).into_iter().filter(|(_, kind, _)| is_needed(kind)).map(|(term, ..)| term).collect();
        if terms.is_empty() {
            return None;
        }
        Some(Self { characters: folded(text.trim()).map(|(_, character)| character).collect(), terms })
    }

    /// Where it first starts in `text`. It neither starts nor ends within a word.
    pub fn find(&self, text: &str) -> Option<usize> {
        let (offsets, characters): (Vec<usize>, Vec<char>) = folded(text).unzip();
        let splits_word = |at: usize| match (at.checked_sub(1), characters.get(at)) {
            (Some(before), Some(after)) => is_letter_or_digit(characters[before]) && is_letter_or_digit(*after),
            _ => false,
        };
        let length = self.characters.len();
        let mut stretches = characters.windows(length).enumerate();
        let (start, _) =
            stretches.find(|(at, it)| *it == self.characters && !splits_word(*at) && !splits_word(at + length))?;
        Some(offsets[start])
    }
}

/// The characters in lower case with their offsets, and one space for each run of white space.
fn folded(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut follows_space = false;
    text.char_indices().filter_map(move |(at, character)| {
        let is_space = character.is_whitespace();
        let is_repeat = is_space && follows_space;
        follows_space = is_space;
        match (is_repeat, is_space) {
            (true, _) => None,
            (_, true) => Some((at, ' ')),
            _ => Some((at, character.to_lowercase().next()?)),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_whole_words_in_order_whatever_the_case_and_spacing() {
        let find = |phrase, text| Phrase::new(phrase).unwrap().find(text);
        assert_eq!(find("port 80", "Use PORT\r\n  80."), Some(4));
        assert_eq!(find("port 80", "port 8080, or 80"), None);
        assert_eq!(find("port 80", "export 80"), None);
        assert_eq!(find("连接池", "数据库连接池满了"), Some(9));
        assert_eq!(find("用pnpm", "请用pnpm安装"), Some(3));
    }
}

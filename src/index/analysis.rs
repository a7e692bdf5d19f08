//! Text in, terms out. Documents, queries and excerpts all go through here.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;
use tantivy::tokenizer::{Language, RawTokenizer, Stemmer, TextAnalyzer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::english::{base_form, is_stop_word};

/// Longer words, such as base64, are known by their start.
const WORD_CHARS: usize = 64;
const PREFIX_CHARS: usize = 4;
const STEMS_CACHED: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A stem, a whole identifier, or a character that stands alone.
    Word,
    /// The stem of one part of an identifier.
    Part,
    /// Two adjacent stems.
    Pair,
    /// Two adjacent parts of one identifier.
    PartPair,
    Prefix,
    /// Two adjacent characters of a script without spaces.
    Bigram,
    /// One character of a longer run in a script without spaces.
    Character,
    Stop,
}

pub struct Term<'a> {
    pub kind: Kind,
    /// As the index holds it: pairs have a space inside, and prefixes end in `*`.
    pub text: &'a str,
    /// Where it is in the analysed text.
    pub span: Range<usize>,
}

type Emit<'a> = &'a mut dyn FnMut(Term);

#[derive(Clone)]
pub struct Analyzer {
    stemmer: TextAnalyzer,
    stems: HashMap<String, String>,
    previous_stem: String,
    scratch: String,
}

impl Default for Analyzer {
    fn default() -> Self {
        let stemmer = TextAnalyzer::builder(RawTokenizer::default()).filter(Stemmer::new(Language::English)).build();
        Self { stemmer, stems: HashMap::default(), previous_stem: String::new(), scratch: String::new() }
    }
}

impl Analyzer {
    pub fn analyze(&mut self, text: &str, emit: Emit) {
        self.previous_stem.clear();
        for (class, span) in runs(text) {
            let run = &text[span.clone()];
            match class {
                Class::Spaced => self.identifier(&unaccented(run), span, emit),
                Class::Unspaced => self.unspaced(run, span, emit),
                Class::Pictograph => emit(Term { kind: Kind::Word, text: run, span }),
                Class::Separator => {}
            }
        }
    }

    fn identifier(&mut self, run: &str, span: Range<usize>, emit: Emit) {
        if run.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return self.word(run, Kind::Word, Kind::Pair, span, emit);
        }
        let parts = parts(run);
        if let [word] = parts[..] {
            return self.word(&word.to_lowercase(), Kind::Word, Kind::Pair, span, emit);
        }
        for (index, part) in parts.iter().enumerate() {
            let pair = if index == 0 { Kind::Pair } else { Kind::PartPair };
            self.word(&part.to_lowercase(), Kind::Part, pair, span.clone(), emit);
        }
        if !parts.is_empty() {
            emit(Term { kind: Kind::Word, text: self.stem(&parts.concat().to_lowercase()), span });
        }
    }

    fn word(&mut self, word: &str, kind: Kind, pair: Kind, span: Range<usize>, emit: Emit) {
        if is_stop_word(word) {
            return emit(Term { kind: Kind::Stop, text: word, span });
        }
        let word = base_form(word);
        let mut text = std::mem::take(&mut self.scratch);
        text.clone_from(&self.previous_stem);
        text.push(' ');
        let stem_start = text.len();
        text.push_str(self.stem(word));
        emit(Term { kind, text: &text[stem_start..], span: span.clone() });
        if stem_start > 1 {
            emit(Term { kind: pair, text: &text, span: span.clone() });
        }
        text[stem_start..].clone_into(&mut self.previous_stem);
        if word.chars().take(PREFIX_CHARS).filter(|letter| letter.is_alphabetic()).count() == PREFIX_CHARS {
            text.clear();
            text.extend(word.chars().take(PREFIX_CHARS).chain(['*']));
            emit(Term { kind: Kind::Prefix, text: &text, span });
        }
        self.scratch = text;
    }

    pub fn stem<'a>(&'a mut self, word: &'a str) -> &'a str {
        let word = word.char_indices().nth(WORD_CHARS).map_or(word, |(end, _)| &word[..end]);
        if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return word;
        }
        if !self.stems.contains_key(word) {
            if self.stems.len() == STEMS_CACHED {
                self.stems.clear();
            }
            let stem = self.stemmer.token_stream(word).next().map_or(word, |token| &token.text).to_owned();
            self.stems.insert(word.into(), stem);
        }
        &self.stems[word]
    }

    fn unspaced(&mut self, run: &str, span: Range<usize>, emit: Emit) {
        self.previous_stem.clear();
        let text = normalized(run);
        // Where normalising moved the characters, each stands for the whole run.
        let is_aligned = text.len() == run.len() && text.char_indices().all(|(at, _)| run.is_char_boundary(at));
        let mut emit_range = |kind, range: Range<usize>| {
            let span = if is_aligned { span.start + range.start..span.start + range.end } else { span.clone() };
            emit(Term { kind, text: &text[range], span });
        };
        let mut previous = None;
        for (start, character) in text.char_indices() {
            let end = start + character.len_utf8();
            emit_range(if end - start == text.len() { Kind::Word } else { Kind::Character }, start..end);
            if let Some(previous) = previous.replace(start) {
                emit_range(Kind::Bigram, previous..end);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Spaced,
    /// Chinese, Japanese, Korean, Thai and their like, where a space does not end each word.
    Unspaced,
    Pictograph,
    Separator,
}

fn classify(character: char) -> Class {
    match u32::from(character) {
        _ if character.is_ascii_alphanumeric() || character == '_' => Class::Spaced,
        0..0x80 | 0x30FB => Class::Separator,
        0x2600..=0x27BF | 0x1F300..=0x1FAFF => Class::Pictograph,
        0x0E00..=0x0EFF | 0x1000..=0x11FF | 0x1780..=0x17FF | 0x3005..=0x3007 | 0x3040..=0x31FF => Class::Unspaced,
        0x2F00..=0x2FDF | 0x3400..=0x9FFF | 0xAC00..=0xD7FF | 0xF900..=0xFAFF | 0xFF66..=0xFFDC => Class::Unspaced,
        0x20000..=0x3FFFF => Class::Unspaced,
        0xFE00..=0xFE0F => Class::Separator,
        _ if character.is_alphanumeric() || is_combining_mark(character) => Class::Spaced,
        _ => Class::Separator,
    }
}

fn runs(text: &str) -> impl Iterator<Item = (Class, Range<usize>)> {
    let mut classes = text.char_indices().map(|(at, character)| (at, classify(character))).peekable();
    std::iter::from_fn(move || {
        let (start, class) = classes.next()?;
        while classes.next_if(|(_, next)| *next == class && class != Class::Pictograph).is_some() {}
        Some((class, start..classes.peek().map_or(text.len(), |(at, _)| *at)))
    })
}

fn normalized(run: &str) -> Cow<'_, str> {
    if run.chars().all(|character| character.is_ascii() || ('\u{4E00}'..='\u{9FFF}').contains(&character)) {
        return run.into();
    }
    run.nfkc().collect::<String>().into()
}

/// A word as people type it on a keyboard without its accents. Other scripts' marks are letters, and stay.
pub fn unaccented(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    let mut plain = String::new();
    for character in word.nfkd().filter(|character| !('\u{300}'..='\u{36F}').contains(character)) {
        match without_stroke(character) {
            Some(letters) => plain.push_str(letters),
            None => plain.push(character),
        }
    }
    plain.into()
}

/// The Latin letters that Unicode does not split into a letter and an accent.
#[rustfmt::skip]
fn without_stroke(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss", 'ı' => "i", 'ø' => "o", 'Ø' => "O", 'ł' => "l", 'Ł' => "L", 'đ' => "d", 'Đ' => "D",
        'æ' => "ae", 'Æ' => "Ae", 'œ' => "oe", 'Œ' => "Oe",
        _ => return None,
    })
}

/// Splits at underscores, case changes and digits. A hash stays whole: its pieces would match every other hash.
fn parts(identifier: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for piece in identifier.split('_').filter(|piece| !piece.is_empty()) {
        let characters: Vec<(usize, char)> = piece.char_indices().collect();
        let changes_to_digits = |index: usize| characters[index - 1].1.is_numeric() != characters[index].1.is_numeric();
        let starts_word = |index: usize| {
            // The `S` of `HTTPServer` does, but not the `L` of `URLs`.
            let lower_follows = || {
                let mut lower = characters[index + 1..].iter().take_while(|(_, next)| next.is_lowercase());
                lower.next().is_some_and(|(_, next)| *next != 's') || lower.next().is_some()
            };
            characters[index].1.is_uppercase() && (characters[index - 1].1.is_lowercase() || lower_follows())
        };
        let mut start = 0;
        if (1..characters.len()).filter(|index| changes_to_digits(*index)).count() <= 2 {
            for index in (1..characters.len()).filter(|index| changes_to_digits(*index) || starts_word(*index)) {
                parts.push(&piece[start..characters[index].0]);
                start = characters[index].0;
            }
        }
        parts.push(&piece[start..]);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str, kinds: &[Kind]) -> Vec<String> {
        let mut terms = Vec::new();
        Analyzer::default().analyze(text, &mut |term| {
            assert!(text.get(term.span).is_some());
            terms.extend(kinds.contains(&term.kind).then(|| term.text.to_owned()));
        });
        terms
    }

    #[test]
    fn splits_identifiers_and_keeps_them_whole() {
        let words = |text| terms(text, &[Kind::Word, Kind::Part]);
        assert_eq!(words("HTTPServer"), ["http", "server", "httpserver"]);
        assert_eq!(words("http_server"), words("httpServer"));
        assert_eq!(words("utf8 URLs 3fa91c2e"), ["utf", "8", "utf8", "url", "3fa91c2e"]);
    }

    #[test]
    fn splits_where_the_script_changes() {
        assert_eq!(
            terms("用pnpm装依赖，端口８４４３", &[Kind::Word, Kind::Bigram]),
            ["用", "pnpm", "装依", "依赖", "端口", "8443"]
        );
    }

    #[test]
    fn composed_and_decomposed_text_give_the_same_terms() {
        assert_eq!(
            terms("Cafe\u{301} ｶﾞｲﾄﾞ", &[Kind::Word, Kind::Bigram]),
            terms("café ガイド", &[Kind::Word, Kind::Bigram])
        );
    }
}

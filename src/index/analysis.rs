//! Text in, terms out. Documents, queries and excerpts all go through here.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;
use tantivy::tokenizer::{Language, RawTokenizer, Stemmer, TextAnalyzer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::english::{base_form, is_stop_word};

/// Longer words, such as base64, are known by their start.
const WORD_CHARS: usize = 64;
const PREFIX_CHARS: usize = 4;
const IDENTIFIERS_CACHED: usize = 50_000;

/// Which terms of a text are indexed. Each level costs about half as much as the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Detail {
    #[default]
    Full,
    /// No prefixes.
    Pairs,
    /// Nor pairs of words, except within an identifier.
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A stem, or a character that stands alone.
    Word,
    /// The stem of one part of an identifier.
    Part,
    /// All parts of an identifier, joined.
    Identifier,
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

#[derive(Clone)]
pub struct Analyzer {
    stemmer: TextAnalyzer,
    /// The terms of each word or identifier that was seen. Most of a text repeats them.
    known: HashMap<Box<str>, Terms>,
    /// The last stem, and after it the next one while they are emitted as a pair.
    pair: String,
}

/// The terms of one word or identifier, end to end in one text.
#[derive(Clone, Default)]
struct Terms {
    text: String,
    ends: Vec<(Kind, usize)>,
}

impl Terms {
    fn push(&mut self, kind: Kind, text: &str) {
        self.text.push_str(text);
        self.ends.push((kind, self.text.len()));
    }

    fn emit(&self, span: Range<usize>, detail: Detail, pair: &mut String, emit: &mut impl FnMut(Term)) {
        let mut start = 0;
        for &(kind, end) in &self.ends {
            let text = &self.text[start..end];
            if kind != Kind::Prefix || detail == Detail::Full {
                emit(Term { kind, text, span: span.clone() });
            }
            if matches!(kind, Kind::Word | Kind::Part) {
                let pair_kind = if start == 0 { Kind::Pair } else { Kind::PartPair };
                if !pair.is_empty() && (pair_kind == Kind::PartPair || detail != Detail::Words) {
                    pair.push(' ');
                    pair.push_str(text);
                    emit(Term { kind: pair_kind, text: pair, span: span.clone() });
                }
                text.clone_into(pair);
            }
            start = end;
        }
    }
}

impl Default for Analyzer {
    fn default() -> Self {
        let stemmer = TextAnalyzer::builder(RawTokenizer::default()).filter(Stemmer::new(Language::English)).build();
        Self { stemmer, known: HashMap::default(), pair: String::new() }
    }
}

impl Analyzer {
    pub fn analyze(&mut self, text: &str, detail: Detail, mut emit: impl FnMut(Term)) {
        self.pair.clear();
        let mut from = 0;
        while let Some((class, span)) = next_run(text, from) {
            from = span.end;
            let run = &text[span.clone()];
            match class {
                Class::Spaced => self.spaced(run, span, detail, &mut emit),
                Class::Unspaced => self.unspaced(run, span, &mut emit),
                Class::Pictograph => emit(Term { kind: Kind::Word, text: run, span }),
                Class::Separator => {}
            }
        }
    }

    /// The term that stands for a word in lower case.
    pub fn stem(&mut self, word: &str) -> String {
        let word = base_form(word);
        let word = word.char_indices().nth(WORD_CHARS).map_or(word, |(end, _)| &word[..end]);
        if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return word.into();
        }
        self.stemmer.token_stream(word).next().map_or(word, |token| &token.text).into()
    }

    fn spaced(&mut self, run: &str, span: Range<usize>, detail: Detail, emit: &mut impl FnMut(Term)) {
        if let Some(terms) = self.known.get(run) {
            return terms.emit(span, detail, &mut self.pair, emit);
        }
        let terms = self.terms_of(&unaccented(run));
        terms.emit(span, detail, &mut self.pair, emit);
        if self.known.len() == IDENTIFIERS_CACHED {
            self.known.clear();
        }
        if run.len() <= WORD_CHARS {
            self.known.insert(run.into(), terms);
        }
    }

    fn terms_of(&mut self, identifier: &str) -> Terms {
        let mut terms = Terms::default();
        let parts = parts(identifier);
        let kind = if parts.len() == 1 { Kind::Word } else { Kind::Part };
        for part in &parts {
            let word = part.to_lowercase();
            if is_stop_word(&word) {
                terms.push(Kind::Stop, &word);
                continue;
            }
            terms.push(kind, &self.stem(&word));
            let letters = || base_form(&word).chars().take(PREFIX_CHARS);
            if letters().filter(|letter| letter.is_alphabetic()).count() == PREFIX_CHARS {
                terms.push(Kind::Prefix, &String::from_iter(letters().chain(['*'])));
            }
        }
        if parts.len() > 1 {
            terms.push(Kind::Identifier, &self.stem(&parts.concat().to_lowercase()));
        }
        terms
    }

    fn unspaced(&mut self, run: &str, span: Range<usize>, emit: &mut impl FnMut(Term)) {
        self.pair.clear();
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

/// Runs `work` with this thread's analyzer, which remembers the words that it has seen.
pub fn with_analyzer<T>(work: impl FnOnce(&mut Analyzer) -> T) -> T {
    thread_local!(static ANALYZER: RefCell<Analyzer> = RefCell::default());
    ANALYZER.with_borrow_mut(work)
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

/// The next stretch of characters of one class, from the byte `from` on.
fn next_run(text: &str, from: usize) -> Option<(Class, Range<usize>)> {
    // Most text is ASCII, which is passed over without decoding it.
    let is_word_byte = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let bytes = text.as_bytes();
    let start = from + bytes[from..].iter().position(|byte| is_word_byte(byte) || !byte.is_ascii())?;
    let first = text[start..].chars().next()?;
    let class = classify(first);
    let mut end = start + first.len_utf8();
    if class == Class::Spaced {
        end += bytes[end..].iter().take_while(|byte| is_word_byte(byte)).count();
    }
    if class != Class::Pictograph {
        end += text[end..].chars().take_while(|next| classify(*next) == class).map(char::len_utf8).sum::<usize>();
    }
    Some((class, start..end))
}

/// Whether the character belongs to a word of a script that puts spaces between words.
pub fn is_letter_or_digit(character: char) -> bool {
    character != '_' && classify(character) == Class::Spaced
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
    if identifier.bytes().all(|byte| byte.is_ascii_lowercase()) && !identifier.is_empty() {
        return vec![identifier];
    }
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
        Analyzer::default().analyze(text, Detail::Full, |term| {
            assert!(text.get(term.span).is_some());
            if kinds.contains(&term.kind) {
                terms.push(term.text.to_owned());
            }
        });
        terms
    }

    #[test]
    fn splits_identifiers_and_keeps_them_whole() {
        let words = |text| terms(text, &[Kind::Word, Kind::Part, Kind::Identifier]);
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

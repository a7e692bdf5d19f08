//! A clause reduced to its grammar, so that no cue is found inside a name or a quotation.

use super::sentences::enclosed_len;
use crate::memory::claim::is_han;

pub enum Outline {
    /// Lower-case words with contractions spelt out, and `NAME`, `NUM` and `QUOTE`, between single spaces.
    English(String),
    /// Characters, with `N` for a run of Latin words, `9` for a number and `Q` for a quotation.
    Chinese(String),
}

#[rustfmt::skip]
const SPELLINGS: [(&str, &str); 30] = [
    ("can't", "can not"), ("cant", "can not"), ("cannot", "can not"), ("won't", "will not"), ("wont", "will not"),
    ("dont", "do not"), ("doesnt", "does not"), ("didnt", "did not"), ("isnt", "is not"), ("arent", "are not"),
    ("havent", "have not"), ("shouldnt", "should not"), ("im", "i am"), ("ive", "i have"), ("weve", "we have"),
    ("thats", "that is"), ("whats", "what is"), ("theres", "there is"), ("youre", "you are"), ("let's", "let us"),
    ("lets", "let us"), ("pls", "please"), ("plz", "please"), ("u", "you"), ("w/", "with"), ("w/o", "without"),
    ("gonna", "going to"), ("wanna", "want to"), ("gotta", "have to"), ("=", "means"),
];
const CONTRACTIONS: [(&str, &str); 6] =
    [("n't", "not"), ("'re", "are"), ("'m", "am"), ("'ve", "have"), ("'ll", "will"), ("'d", "would")];
const PRONOUNS: [&str; 10] = ["it", "that", "there", "what", "here", "he", "she", "who", "where", "everything"];
/// Words that capitals stress, rather than turn into a name.
const STRESSED: [&str; 14] =
    ["I", "ALWAYS", "NEVER", "NOT", "MUST", "ONLY", "DO", "ALL", "NO", "EVER", "STOP", "USE", "FYI", "BTW"];

impl Outline {
    pub fn of(clause: &str) -> Self {
        let is_chinese = tokens(clause).any(|token| token.starts_with(is_han));
        if is_chinese { Self::Chinese(chinese(clause)) } else { Self::English(english(clause)) }
    }
}

/// Quotations and brackets whole, Latin words with their inner punctuation, and Chinese characters one by one.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let is_word =
            |c: char| (c.is_ascii_graphic() && !"\"`,".contains(c)) || c == '’' || (c.is_alphabetic() && !is_han(c));
        let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(enclosed_len(rest).unwrap_or(word.max(first.len_utf8())));
        Some(token)
    })
}

fn is_quotation(token: &str) -> bool {
    token.starts_with(['"', '“', '「', '『']) && enclosed_len(token).is_some()
}

fn is_scratch_path(token: &str) -> bool {
    token.contains("/tmp/") || token.contains("/Downloads/")
}

fn english(clause: &str) -> String {
    let mut words = Vec::new();
    for token in tokens(clause).filter(|token| !token.starts_with(['(', '（'])) {
        let word = token.trim_end_matches(['.', '!', '?', ':', ';']).trim_matches(['*', '\'']).replace('’', "'");
        if is_quotation(token) {
            words.push("QUOTE".into());
        } else if let Some(spelt) = spelt_out(&word.to_lowercase()) {
            words.push(spelt);
        } else if word.trim_start_matches(['v', '#']).starts_with(|c: char| c.is_ascii_digit()) {
            words.push("NUM".into());
        } else if is_scratch_path(&word) {
            words.push("temporary".into());
        } else if is_plain(&word, words.is_empty()) {
            words.push(word.to_lowercase().replace("'s", ""));
        } else if word.contains(char::is_alphanumeric) {
            words.push("NAME".into());
        }
    }
    words.join(" ")
}

fn spelt_out(word: &str) -> Option<String> {
    let listed = SPELLINGS.iter().find(|(short, _)| *short == word).map(|(_, long)| (*long).into());
    let contracted = |(end, long): &(&str, &str)| Some(format!("{} {long}", word.strip_suffix(end)?));
    let pronoun = || word.strip_suffix("'s").filter(|stem| PRONOUNS.contains(stem)).map(|stem| format!("{stem} is"));
    listed.or_else(|| CONTRACTIONS.iter().find_map(contracted)).or_else(pronoun)
}

fn is_plain(word: &str, is_first: bool) -> bool {
    let is_lower = |c: char| c.is_ascii_lowercase() || c == '-' || c == '\'';
    let starts_well = word.starts_with(|c: char| c.is_ascii_lowercase() || (is_first && c.is_ascii_uppercase()));
    (starts_well && word.chars().skip(1).all(is_lower)) || STRESSED.contains(&word)
}

fn chinese(clause: &str) -> String {
    let mut outline = String::new();
    for token in tokens(clause).filter(|token| !token.starts_with(['(', '（']) && token.contains(char::is_alphanumeric))
    {
        match token.to_ascii_lowercase().as_str() {
            _ if token.starts_with(is_han) => outline += token,
            _ if is_quotation(token) => outline += "Q",
            _ if is_scratch_path(token) => outline += "临时",
            "bug" | "error" | "crash" | "panic" | "oom" | "npe" => outline += "报错",
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => outline += "9",
            _ if !outline.ends_with('N') => outline += "N",
            _ => {}
        }
    }
    outline
}

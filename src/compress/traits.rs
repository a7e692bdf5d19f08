//! What a line's words say about it, found in one pass and without a regex to compile.
//!
//! Cues are whole words, so `-Werror`, `http-errors` and `test_handles_failure` are none.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use super::line::{after_number, contains_any, span_in, starts_with_any};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    #[default]
    None,
    Warning,
    /// A word that explanations of failures use, and other lines too.
    Trouble,
    Failure,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The same for lines that differ only in numbers, paths and identifiers.
    pub shape: u64,
    pub cue: Cue,
    /// The word of failure is set off as a verdict is, not just mentioned.
    pub is_verdict: bool,
    pub is_warning: bool,
    /// It names a `file:line`.
    pub has_location: bool,
}

const FAILURE_SIGNS: &[&str] = &["✗", "✘", "✕", "✖", "×", "❌", "●", "⨯"];
const CHINESE_FAILURES: &[&str] = &["错误", "失败", "异常", "致命", "崩溃", "錯誤", "失敗"];
const TROUBLE_SIGNS: &[&str] =
    &["无法", "不能", "找不到", "未找到", "不存在", "超时", "拒绝", "未定义", "期望", "预期"];
const WARNING_SIGNS: &[&str] = &["警告", "⚠"];
const LONGEST_CUE: usize = "unsuccessfully".len();

impl Traits {
    pub fn of(text: &str) -> Self {
        let mut traits = Self::default();
        let mut shape = FixedState::default().build_hasher();
        let mut previous = "";
        let mut tokens = tokens(text).peekable();
        while let Some(token) = tokens.next() {
            let is_variable = is_variable(token);
            let span = span_in(text, token);
            let before = &text[..span.start];
            let after = &text[span.end..];
            shape.write(match is_variable {
                false => token.as_bytes(),
                // A negative number among positive ones is news.
                true if before.ends_with('-') && after_number(token).is_some() => b"-#",
                true => b"#",
            });
            traits.has_location |= is_variable && is_location(token, tokens.peek());
            let word = if is_variable { last_name(token) } else { token };
            let cue = cue_of(previous, word);
            if cue != Cue::None && (cue_of("", word) == Cue::None || !is_negated(previous, tokens.peek())) {
                traits.note(cue);
                traits.is_verdict |= cue == Cue::Failure
                    && (previous.is_empty()
                        || matches!(word, "left" | "exceeded")
                        || after.starts_with([':', '[', '!'])
                        || after_number(previous) == Some("")
                        || word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()));
            }
            previous = token;
        }
        // The name of a test that passed may say anything.
        let ends_as_pass = matches!(previous, "OK" | "PASSED" | "PASS") || text.ends_with(".. ok");
        if ends_as_pass && !denies_pass(text) {
            traits.cue = Cue::None;
            traits.is_warning = false;
        }
        traits.shape = shape.finish();
        if text.starts_with("E   ") {
            traits.cue = Cue::Failure;
            traits.is_verdict = true;
            traits.is_warning = false;
        }
        if !text.is_ascii() {
            if contains_any(text, FAILURE_SIGNS) || CHINESE_FAILURES.iter().any(|word| is_affirmed(text, word)) {
                traits.note(Cue::Failure);
                traits.is_verdict = true;
            }
            let signs = [(TROUBLE_SIGNS, Cue::Trouble), (WARNING_SIGNS, Cue::Warning)];
            for (_, cue) in signs.iter().filter(|(signs, _)| contains_any(text, signs)) {
                traits.note(*cue);
            }
        }
        traits
    }

    pub fn is_failure(&self) -> bool {
        self.cue == Cue::Failure
    }

    /// Whether it gives a verdict of failure, and does not just mention one or count none.
    pub fn states_failure(&self) -> bool {
        self.is_failure() && self.is_verdict
    }

    fn note(&mut self, cue: Cue) {
        self.is_warning |= cue == Cue::Warning && self.cue < Cue::Failure;
        self.cue = self.cue.max(cue);
    }
}

/// [`Traits::states_failure`] for a line that is not being compressed.
pub fn states_failure(text: &str) -> bool {
    Traits::of(text).states_failure()
}

/// Whether a line that ends as a pass does is none: `disk NOT OK`, `ERROR: expected FAILED, got PASSED`.
pub fn denies_pass(text: &str) -> bool {
    let before_verdict = text.rsplit_once(' ').map_or("", |(before, _)| before);
    let first_word = text.trim_start_matches([' ', '[']).split(' ').next().unwrap_or(text);
    before_verdict.ends_with("NOT")
        || starts_with_any(first_word, &["ERROR", "FAIL", "error:"])
        || first_word.ends_with("Error:")
}

/// Words, numbers, paths and identifiers, without the punctuation around them.
///
/// Chinese has no spaces, so a token also ends where the script changes.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let is_joiner = |byte: u8| matches!(byte, b'.' | b':' | b'-' | b'/' | b'\\' | b'@');
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|byte| is_part(*byte) || !byte.is_ascii())?;
        let is_ascii = bytes[start].is_ascii();
        let ends = |byte: &u8| if is_ascii { !is_part(*byte) && !is_joiner(*byte) } else { byte.is_ascii() };
        at = bytes[start..].iter().position(ends).map_or(bytes.len(), |length| start + length);
        let end = start + bytes[start..at].iter().rposition(|byte| !is_joiner(*byte))? + 1;
        Some(&text[start..end])
    })
}

/// The tokens outside quotes, where messages put the names that they are about.
pub fn unquoted_tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(['`', '\'', '"', '‘', '’']).step_by(2).flat_map(tokens)
}

/// Whether a token is a value that changes from line to line, rather than a word of the message.
pub fn is_variable(token: &str) -> bool {
    let is_word = token.bytes().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    // Block and box-drawing characters draw bars.
    !is_word || token.starts_with(|c| ('\u{2500}'..='\u{259F}').contains(&c))
}

pub fn hash(text: &str) -> u64 {
    FixedState::default().hash_one(text)
}

/// One key for words in their order. Keys with different seeds can share a table.
pub fn hash_words<'a>(seed: u64, words: impl IntoIterator<Item = &'a str>) -> u64 {
    words.into_iter().fold(seed, |key, word| key.rotate_left(5) ^ hash(word))
}

/// The part of `java.io.IOException`, `ERROR:root:message` or `x.c:3:error` that may be a cue.
fn last_name(token: &str) -> &str {
    let first = token.split(':').next().unwrap_or(token);
    let last = token.rsplit(['.', ':']).next().unwrap_or(token);
    if matches!(first, "ERROR" | "FATAL" | "CRITICAL" | "WARNING" | "error" | "Error") && !token.contains("::") {
        first
    } else if last.ends_with("Error")
        || last.ends_with("Exception")
        || token.ends_with(":error")
        || token.ends_with(":ERROR")
    {
        last
    } else {
        ""
    }
}

fn is_location(token: &str, next: Option<&&str>) -> bool {
    let has_extension = |path: &str| {
        path.rsplit_once('.').is_some_and(|(_, end)| end.len() <= 6 && end.starts_with(char::is_alphabetic))
    };
    match token.split_once(':') {
        Some((path, rest)) => after_number(rest).is_some() && has_extension(path),
        None => next == Some(&"line") && has_extension(token),
    }
}

fn is_negated(previous: &str, next: Option<&&str>) -> bool {
    matches!(previous, "0" | "no" | "No" | "without" | "should")
        || matches!(next, Some(&("0" | "null" | "nil" | "false" | "None")))
}

/// Whether a Chinese word occurs other than as in `失败 0 条`, `0 个错误` or `没有错误`.
fn is_affirmed(text: &str, word: &str) -> bool {
    let is_in_number = |c: char| c.is_ascii_alphanumeric() || c == '.';
    text.match_indices(word).any(|(at, _)| {
        let before = text[..at].trim_end();
        let count_before = before.strip_suffix(['个', '条', '项']).unwrap_or_default().trim_end();
        let after = text[at + word.len()..].trim_start_matches([' ', '数', ':', '：', '=']);
        let is_negated = before.ends_with('无')
            || before.ends_with("没有")
            || count_before.strip_suffix('0').is_some_and(|rest| !rest.ends_with(is_in_number))
            || after.strip_prefix('0').is_some_and(|rest| !rest.starts_with(is_in_number));
        !is_negated
    })
}

fn cue_of(previous: &str, word: &str) -> Cue {
    let is_class = |suffix: &str| word.ends_with(suffix) && word.starts_with(|c: char| c.is_ascii_uppercase());
    if word.len() > "Error".len() && (is_class("Error") || is_class("Exception")) && !word.starts_with("Test") {
        return Cue::Failure;
    }
    let mut buffer = [0; LONGEST_CUE];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Cue::None };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    let follows = |first: &str| previous.eq_ignore_ascii_case(first);
    match &*lower {
        b"error" | b"errors" | b"errored" | b"fail" | b"fails" | b"failed" | b"failing" | b"failure" | b"failures"
        | b"fatal" | b"panic" | b"panicked" | b"exception" | b"traceback" | b"abort" | b"aborted" | b"aborting"
        | b"segfault" | b"sigsegv" | b"sigabrt" | b"sigkill" | b"killed" | b"crashed" | b"deadlock" | b"critical"
        | b"assertion" | b"unhandled" | b"uncaught" | b"oomkilled" | b"dubious" => Cue::Failure,
        b"err" | b"conflict" | b"race" if word.bytes().all(|byte| byte.is_ascii_uppercase()) => Cue::Failure,
        b"ok" if follows("not") => Cue::Failure,
        b"out" if follows("timed") => Cue::Failure,
        b"fault" if follows("segmentation") => Cue::Failure,
        // What the system says when it has run out.
        b"left" if follows("space") => Cue::Failure,
        b"exceeded" if follows("quota") => Cue::Failure,
        b"reference" if follows("undefined") => Cue::Failure,
        b"cannot" | b"unable" | b"expected" | b"unexpected" | b"actual" | b"undefined" | b"missing" | b"invalid"
        | b"denied" | b"refused" | b"rejected" | b"timeout" | b"exceeded" | b"mismatch" | b"unresolved" | b"assert"
        | b"couldn" | b"illegal" | b"unknown" | b"unsupported" | b"incompatible" | b"broken" | b"nan" | b"leak"
        | b"forbidden" | b"unauthorized" | b"unreachable" | b"corrupt" | b"corrupted" | b"violation" | b"wrong"
        | b"offenses" | b"problems" | b"unsuccessfully" | b"severe" => Cue::Trouble,
        b"found" | b"met" | b"defined" | b"exist" | b"match" | b"allowed" if follows("not") => Cue::Trouble,
        b"not" if follows("could") || follows("did") => Cue::Trouble,
        b"file" if follows("such") => Cue::Trouble,
        b"match" | b"matching" if follows("no") => Cue::Trouble,
        b"memory" if follows("of") => Cue::Trouble,
        b"warning" | b"warnings" | b"warn" | b"deprecated" | b"deprecation" => Cue::Warning,
        _ if word.ends_with("Warning") => Cue::Warning,
        _ => Cue::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cues_are_whole_words() {
        for text in ["cc -Werror=format x.c", "GET /http-errors", "test_handles_failure", "0 failed", "\"error\": null"]
        {
            assert_eq!(Traits::of(text).cue, Cue::None, "{text}");
        }
        for text in
            ["x.c:3: error: no", "java.io.IOException: x", "not ok 3", "编译失败", "ERROR:root:lost", "npm ERR! x"]
        {
            assert_eq!(Traits::of(text).cue, Cue::Failure, "{text}");
        }
    }

    #[test]
    fn a_count_of_zero_is_no_failure_in_chinese_either() {
        for text in ["完成，失败 0 条", "0 个错误", "没有错误", "失败数：0"] {
            assert!(!Traits::of(text).is_failure(), "{text}");
        }
        for text in ["失败 3 条", "10 个错误", "错误 0x80", "分片 0 失败", "错误 0 条，失败 1 条"] {
            assert!(Traits::of(text).is_failure(), "{text}");
        }
    }

    #[test]
    fn shapes_ignore_values_but_not_words() {
        let shape = |text| Traits::of(text).shape;
        assert_eq!(shape("copied src/a.rs in 12ms"), shape("copied lib/b_c.rs in 7ms"));
        assert_ne!(shape("copied src/a.rs in 12ms"), shape("skipped src/a.rs in 12ms"));
    }
}

//! The markers that stand for folded lines, and the text that holds them.

use std::borrow::Cow;

use super::cut::{AROUND_BYTES, CUT_MARK};
use super::line::after_number;
use super::raw;

const READ_COMMAND: &str = "vctx-page read ";
/// As long as a real id, which is known only once the original is saved.
const PAGE_PLACEHOLDER: &str = "o000000000000";

/// Lines `first` to `last` of the original, which the result does not show.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub first: u64,
    pub last: u64,
    /// Such as `398 passing tests`.
    pub what: String,
}

#[derive(Debug, Default)]
pub struct Compressed {
    pub(super) text: String,
    placeholders: Vec<usize>,
    pub folds: Vec<Fold>,
    /// The filters that ran, in order.
    pub filters: Vec<&'static str>,
}

impl Compressed {
    /// Whether a marker names the original, which must then be saved before this is shown.
    pub fn needs_page(&self) -> bool {
        !self.placeholders.is_empty()
    }

    pub fn name_page(&mut self, id: &str) {
        for at in self.placeholders.iter().rev() {
            self.text.replace_range(*at..at + PAGE_PLACEHOLDER.len(), id);
        }
    }

    /// What to print. Bytes of the input that were not UTF-8 are as they came.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        raw::to_bytes(&self.text)
    }

    pub(super) fn size(&self) -> usize {
        raw::printed_len(&self.text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// `[398 passing tests folded: vctx-page read ID --lines 9-406]`, or with no page `[… folded: lines 9-406]`.
    pub(super) fn push_marker(&mut self, fold: Fold, has_page: bool) {
        self.text += &format!("[{} folded: ", fold.what);
        if has_page {
            self.push_read_command();
            self.text += " --";
        }
        self.text += &format!("lines {}-{}]", fold.first, fold.last);
        self.folds.push(fold);
    }

    /// For a gap after one that has named the command.
    pub(super) fn push_short_marker(&mut self, fold: Fold) {
        self.text += &short_marker(&fold);
        self.folds.push(fold);
    }

    /// For a result that lost words within lines, and has no other marker.
    pub(super) fn push_shortened_marker(&mut self) {
        self.text += "[lines shortened: ";
        self.push_read_command();
        self.text += "]";
    }

    /// For a result that shows part of a long line.
    pub(super) fn push_cut_marker(&mut self) {
        self.text += "[long lines cut: ";
        self.push_read_command();
        self.text += &format!(" --grep PATTERN --around {AROUND_BYTES}]");
    }

    fn push_read_command(&mut self) {
        self.text += READ_COMMAND;
        self.placeholders.push(self.text.len());
        self.text += PAGE_PLACEHOLDER;
    }
}

pub fn short_marker(Fold { first, last, what }: &Fold) -> String {
    match after_number(what) {
        Some(" lines" | " line") => format!("[lines {first}-{last}]"),
        Some(" lines with failures") => format!("[failures in lines {first}-{last}]"),
        _ => format!("[{what}: lines {first}-{last}]"),
    }
}

/// Whether `text` is already a result of compression.
pub fn has_marker(text: &str) -> bool {
    let follows = |mark: &str, is_rest: fn(&str) -> bool| {
        memchr::memmem::find_iter(text.as_bytes(), mark).any(|at| is_rest(&text[at + mark.len()..]))
    };
    let is_id = |rest: &str| {
        let digits = rest.strip_prefix('o').and_then(|rest| rest.get(..PAGE_PLACEHOLDER.len() - 1));
        digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    follows(": vctx-page read ", is_id)
        || follows(" folded: lines ", |rest| after_number(rest).is_some())
        || follows(CUT_MARK, |rest| after_number(rest).is_some())
}

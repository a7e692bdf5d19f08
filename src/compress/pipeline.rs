//! The stages in order, and the promises that hold whatever the filters decide.

use std::borrow::Cow;

use super::baseline::Baseline;
use super::draft::Draft;
use super::marker::{Compressed, has_marker};
use super::markup::Format;
use super::settings::Settings;
use super::sieve::{Excerpt, Sieve};
use super::subject::{Kind, Subject};
use super::tools::UserRules;
use super::{json, sniff};

/// Up to this size, a marker would cost about what a fold saves.
const SMALL_BYTES: usize = 1000;
/// An input over the budget with more lines than this goes through the sieve, which bounds memory.
const MAX_WHOLE_LINES: usize = 100_000;
/// A result with no escapes to strip must save one part in this many, or the input passes as it is.
const LEAST_SHARE_SAVED: usize = 32;

pub enum Input<'a> {
    Whole(&'a [u8]),
    Sifted(&'a [Excerpt]),
}

pub struct Job<'a> {
    pub subject: &'a Subject,
    pub settings: &'a Settings,
    pub user_rules: &'a UserRules,
    pub budget: usize,
    pub exit_code: Option<i32>,
    /// The caller prints the exit status itself.
    pub omits_exit_code: bool,
    pub baseline: Option<&'a Baseline>,
    pub format: Format,
    /// Whether the original will be saved, so that markers can name it.
    pub has_page: bool,
}

/// Why an input passes byte for byte.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unchanged {
    #[error("compression is switched off")]
    SwitchedOff,
    #[error("it is a page being read back")]
    Page,
    #[error("it is small")]
    Small,
    #[error("it is compressed already")]
    AlreadyCompressed,
    #[error("it is content or machine-readable output, and fits the budget")]
    Content,
    #[error("folding would save too little")]
    NothingToFold,
    #[error("the original could not be saved")]
    Unsaved,
    #[error("the compressor failed")]
    Fault,
}

pub fn compress(input: Input, job: &Job) -> Result<Compressed, Unchanged> {
    match input {
        Input::Whole(bytes) => compress_whole(bytes, job),
        Input::Sifted(excerpts) => Ok(compress_sifted(excerpts, job)),
    }
}

fn compress_whole(bytes: &[u8], job: &Job) -> Result<Compressed, Unchanged> {
    let can_pass = bytes.len() <= job.budget && job.format == Format::Text;
    if can_pass && bytes.len() <= SMALL_BYTES {
        return Err(Unchanged::Small);
    }
    let text = String::from_utf8_lossy(bytes);
    if can_pass && has_marker(&text) {
        return Err(Unchanged::AlreadyCompressed);
    }
    let unmarked = text.trim_start_matches('\u{feff}');
    let is_json = json::is_json(unmarked);
    let kind = if is_json { Kind::Content } else { kind_of(&text, bytes.len() <= job.budget, job) };
    if can_pass && matches!(kind, Kind::Content | Kind::Diff) {
        return Err(Unchanged::Content);
    }
    if is_json && job.format == Format::Text {
        let mut pruned = json::prune(unmarked, job.budget, job.has_page);
        pruned.filters.push("json");
        if pruned.text.len() <= job.budget {
            return Ok(pruned);
        }
    }
    if bytes.len() > job.budget && memchr::memchr_iter(b'\n', bytes).count() > MAX_WHOLE_LINES {
        let mut sieve = Sieve::new(job.budget);
        sieve.push(bytes);
        return Ok(compress_sifted(&sieve.finish(), job));
    }
    let mut draft = Draft::new(&[(1, &text)], kind, job);
    let had_escapes = draft.lines.had_escapes;
    let result = draft.finish(bytes.len() > SMALL_BYTES);
    let least_saving = if had_escapes { 1 } else { bytes.len() / LEAST_SHARE_SAVED };
    if can_pass && result.text.len() + least_saving > bytes.len() {
        return Err(Unchanged::NothingToFold);
    }
    Ok(result)
}

fn compress_sifted(excerpts: &[Excerpt], job: &Job) -> Compressed {
    let texts: Vec<Cow<str>> = excerpts.iter().map(|excerpt| String::from_utf8_lossy(&excerpt.bytes)).collect();
    let parts: Vec<_> = excerpts.iter().zip(&texts).map(|(excerpt, text)| (excerpt.first_line, &**text)).collect();
    let mut draft = Draft::new(&parts, kind_of(parts.first().map_or("", |part| part.1), false, job), job);
    // The sieve may have cut a line.
    draft.lines.is_shortened = true;
    draft.finish(true)
}

fn kind_of(text: &str, fits: bool, job: &Job) -> Kind {
    let (named, is_json_lines) = (job.subject.kind(), sniff::is_json_lines(text));
    // Only the start is sniffed, and a script may print its settings or a table before it fails.
    let is_failed_script = named.is_none() && job.exit_code.is_some_and(|code| code != 0);
    let may_be_log = || is_failed_script || sniff::is_log(text) || job.subject.families().next().is_some();
    match named.unwrap_or_else(|| sniff::kind(text)) {
        _ if is_json_lines && fits => Kind::Content,
        _ if is_json_lines || !job.user_rules.is_empty() => Kind::Log,
        Kind::Content if !fits && may_be_log() => Kind::Log,
        Kind::GitLog if text.contains("\n@@ ") => Kind::Diff,
        Kind::FileRead if !job.settings.read => Kind::Content,
        kind => kind,
    }
}

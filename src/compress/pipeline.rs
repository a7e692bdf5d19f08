//! The stages in order, and the promises that hold whatever the filters decide.

use std::borrow::Cow;

use super::baseline::Baseline;
use super::draft::Draft;
use super::marker::{Compressed, has_marker};
use super::markup::Format;
use super::rerun::LastRun;
use super::sampler::{Excerpt, Sampler};
use super::settings::Settings;
use super::subject::{OutputKind, Subject};
use super::tools::UserRules;
use super::{json, raw, sniff};

/// Up to this size, a marker would cost about what a fold saves.
const SMALL_BYTES: usize = 1000;
/// An input over the budget with more lines than this goes through the sampler, which bounds memory.
const MAX_WHOLE_LINES: usize = 100_000;
/// A result with no escapes to strip must save one part in this many, or the input passes as it is.
const LEAST_SHARE_SAVED: usize = 32;

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Whole(&'a [u8]),
    Sampled(&'a [Excerpt]),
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

/// Given a `last_run`, it also folds the details that it showed, and leaves in it what this run shows.
pub fn compress(input: Input, job: &Job, mut last_run: Option<&mut LastRun>) -> Result<Compressed, Unchanged> {
    // A run that is never split into lines shows nothing that the next could build on.
    let last = last_run.as_deref_mut().map(std::mem::take);
    match input {
        Input::Whole(bytes) => compress_whole(bytes, job, last.zip(last_run)),
        Input::Sampled(excerpts) => Ok(compress_sampled(excerpts, job)),
    }
}

/// What is published must be UTF-8.
fn text_of<'a>(bytes: &'a [u8], job: &Job) -> Cow<'a, str> {
    if job.format == Format::Text { raw::to_text(bytes) } else { String::from_utf8_lossy(bytes) }
}

fn compress_whole(bytes: &[u8], job: &Job, runs: Option<(LastRun, &mut LastRun)>) -> Result<Compressed, Unchanged> {
    let can_pass = bytes.len() <= job.budget && job.format == Format::Text;
    if can_pass && bytes.len() <= SMALL_BYTES {
        return Err(Unchanged::Small);
    }
    let text = text_of(bytes, job);
    if can_pass && has_marker(&text) {
        return Err(Unchanged::AlreadyCompressed);
    }
    let unmarked = text.trim_start_matches('\u{feff}');
    let is_json = json::is_json(unmarked);
    let kind = if is_json { OutputKind::Content } else { kind_of(&text, bytes.len() <= job.budget, job) };
    if can_pass && kind == OutputKind::Content {
        return Err(Unchanged::Content);
    }
    if is_json && job.format == Format::Text {
        let mut pruned = json::prune(unmarked, job.budget, job.has_page);
        pruned.filters.push("json");
        if pruned.size() <= job.budget {
            return Ok(pruned);
        }
    }
    if bytes.len() > job.budget && memchr::memchr_iter(b'\n', bytes).count() > MAX_WHOLE_LINES {
        let mut sampler = Sampler::new(job.budget);
        sampler.push(bytes);
        return Ok(compress_sampled(&sampler.finish(), job));
    }
    let mut draft = Draft::new(&[(1, &text)], kind, job);
    let had_escapes = draft.lines.had_escapes;
    let result = draft.finish(bytes.len() > SMALL_BYTES, runs.as_ref().map(|(last, _)| last));
    if let Some((_, this_run)) = runs {
        *this_run = draft.remembered();
    }
    if can_pass && kind == OutputKind::Diff && result.folds.is_empty() {
        return Err(Unchanged::Content);
    }
    let least_saving = if had_escapes { 1 } else { bytes.len() / LEAST_SHARE_SAVED };
    if can_pass && result.size() + least_saving > bytes.len() {
        return Err(Unchanged::NothingToFold);
    }
    Ok(result)
}

fn compress_sampled(excerpts: &[Excerpt], job: &Job) -> Compressed {
    let texts: Vec<Cow<str>> = excerpts.iter().map(|excerpt| text_of(&excerpt.bytes, job)).collect();
    let parts: Vec<_> = excerpts.iter().zip(&texts).map(|(excerpt, text)| (excerpt.first_line, &**text)).collect();
    let mut draft = Draft::new(&parts, kind_of(parts.first().map_or("", |part| part.1), false, job), job);
    // The sampler may have cut a line.
    draft.lines.is_shortened = true;
    draft.finish(true, None)
}

fn kind_of(text: &str, fits: bool, job: &Job) -> OutputKind {
    let named = job.subject.kind();
    let is_json_lines = sniff::is_json_lines(text);
    // Only the start is sniffed, and a script may print its settings or a table before it fails.
    let is_failed_script = named.is_none() && job.exit_code.is_some_and(|code| code != 0);
    let may_be_log = || is_failed_script || sniff::is_log(text) || job.subject.families().next().is_some();
    match named.unwrap_or_else(|| sniff::kind(text)) {
        _ if is_json_lines && fits => OutputKind::Content,
        _ if is_json_lines || !job.user_rules.is_empty() => OutputKind::Log,
        OutputKind::Content if job.subject.may_read_log() && sniff::is_log(text) => sniff::kind(text),
        OutputKind::Content | OutputKind::Mixed if !fits && may_be_log() => OutputKind::Log,
        OutputKind::GitLog if text.contains("\n@@ ") => OutputKind::Diff,
        OutputKind::FileRead if !job.settings.read => OutputKind::Content,
        kind => kind,
    }
}

//! The stages in order, and the promises that hold whatever the filters decide.

use std::borrow::Cow;

use super::baseline::Baseline;
use super::clean::Lines;
use super::cut::Cuts;
use super::layout::{Style, lay_out};
use super::line::{Line, Reason};
use super::marker::{Compressed, has_marker};
use super::markup::{self, Format, Frame};
use super::select::{Ranking, select};
use super::settings::Settings;
use super::sieve::{Excerpt, Sieve};
use super::subject::{Kind, Subject};
use super::tools::{self, UserRules};
use super::{evidence, json, rank, runners, sniff};

/// Up to this size, a marker would cost about what a fold saves.
const SMALL_BYTES: usize = 1000;
/// An input over the budget with more lines than this goes through the sieve, which bounds memory.
const MAX_WHOLE_LINES: usize = 100_000;
const LONGEST_LOG_LINE: usize = 2000;
/// A marker interrupts the reader, so a gap must save this much more than the marker takes.
const LEAST_GAP_SAVING: usize = 64;
/// Folding must save one part in this many, or the lines are shown whole.
const LEAST_SHARE_SAVED: usize = 16;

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
    let least_saving = if had_escapes { 1 } else { bytes.len() / (2 * LEAST_SHARE_SAVED) };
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
    match job.subject.kind().unwrap_or_else(|| sniff::kind(text)) {
        _ if sniff::is_json_lines(text) && fits => Kind::Content,
        _ if sniff::is_json_lines(text) || !job.user_rules.is_empty() => Kind::Log,
        Kind::Content if !fits && (sniff::is_log(text) || job.subject.families().next().is_some()) => Kind::Log,
        Kind::GitLog if text.contains("\n@@ ") => Kind::Diff,
        Kind::FileRead if !job.settings.read => Kind::Content,
        kind => kind,
    }
}

/// The lines of an output on their way to a result.
struct Draft<'a> {
    job: &'a Job<'a>,
    kind: Kind,
    lines: Lines<'a>,
    cuts: Cuts<'a>,
    is_json_lines: bool,
    frame: Frame,
}

impl<'a> Draft<'a> {
    fn new(parts: &[(u64, &'a str)], kind: Kind, job: &'a Job<'a>) -> Self {
        let is_published = job.format != Format::Text;
        let is_exact = matches!(kind, Kind::Content | Kind::FileRead | Kind::Diff) || !job.settings.ansi;
        let mut lines = Lines::default();
        for (first_number, text) in parts {
            if is_exact && !is_published {
                lines.push_exact(*first_number, text);
            } else {
                lines.push_cleaned(*first_number, text);
            }
        }
        lines.is_from_runner |= lines.lines.iter().any(|line| runners::is_runner_line(&line.text));
        if is_published {
            markup::make_publishable(&mut lines.lines);
        }
        let is_json_lines = !is_published && parts.first().is_some_and(|(_, text)| sniff::is_json_lines(text));
        let frame = Frame::new(job.format, &lines.lines, job.exit_code, job.budget);
        Self { job, kind, lines, cuts: Cuts::default(), is_json_lines, frame }
    }

    fn finish(&mut self, is_worth_folding: bool) -> Compressed {
        let job = self.job;
        let filters = if is_worth_folding { tools::apply(self.kind, &mut self.lines.lines, job) } else { Vec::new() };
        if self.kind == Kind::Log && job.settings.generic && !self.is_json_lines {
            self.cuts.apply(&mut self.lines.lines, LONGEST_LOG_LINE);
        }
        let whole_bytes: usize = self.lines.lines.iter().map(Line::bytes).sum();
        let mut result = self.render(LEAST_GAP_SAVING);
        // A failed CI job runs many tools, and what a filter folds may be its cause. So it gets the whole budget.
        let is_failed_job = self.lines.is_from_runner && job.exit_code != Some(0) && self.kind == Kind::Log;
        if result.text.len() > job.budget || is_failed_job {
            result = self.fit();
            result.filters = [filters, vec!["budget"]].concat();
            return result;
        }
        if result.text.len() + whole_bytes / LEAST_SHARE_SAVED > whole_bytes && !result.folds.is_empty() {
            self.lines.lines.iter_mut().for_each(|line| line.fold = None);
            result = Some(self.render(0)).filter(|whole| whole.text.len() <= job.budget).unwrap_or(result);
        }
        result.filters = filters;
        result
    }

    /// Takes the best lines, and fewer again until markers and markup fit too.
    fn fit(&mut self) -> Compressed {
        let budget = self.job.budget;
        let longest = match self.kind {
            _ if self.is_json_lines => budget / 2,
            Kind::Log => (evidence::p("longest", 1500.0) as usize).min(budget / 3),
            _ => (budget - budget / 8) / self.lines.lines.len().clamp(1, 4),
        };
        if !self.is_json_lines || self.lines.lines.iter().all(|line| line.is_blank() || line.text.len() > longest) {
            self.cuts.apply(&mut self.lines.lines, longest.min(budget - 160));
        }
        let ranking = self.ranking();
        let folds: Vec<Option<Reason>> = self.lines.lines.iter().map(|line| line.fold).collect();
        let mut room = budget;
        for attempt in 0.. {
            select(&mut self.lines.lines, &folds, &ranking, room);
            let result = self.render(0);
            match result.text.len().checked_sub(budget) {
                Some(excess @ 1..) if room > 0 => room = room.saturating_sub(excess.min(room / 2).max(1 << attempt)),
                _ => return result,
            }
        }
        unreachable!("the room shrinks to nothing")
    }

    fn ranking(&self) -> Ranking {
        let lines = &self.lines.lines;
        let follows_blank = |previous: Option<&Line>| previous.is_none_or(Line::is_blank);
        match self.kind {
            Kind::Log => evidence::rank(lines, self.job.baseline, self.job.budget),
            Kind::Content | Kind::FileRead | Kind::Page => rank::by_ends(lines),
            Kind::Diff if !lines.iter().any(|line| line.text.starts_with("diff ")) => rank::by_ends(lines),
            Kind::Diff => rank::by_groups(lines, |line, _| line.text.starts_with("diff ")),
            // Newest first, as git has them.
            Kind::GitLog => rank::by_groups(lines, |_, _| false),
            Kind::GitStatus => rank::by_groups(lines, |_, previous| follows_blank(previous)),
            Kind::Listing if lines.iter().any(|line| line.heading.is_some()) => {
                rank::by_groups(lines, |line, _| line.heading.is_none())
            }
            Kind::Listing => rank::by_groups(lines, |_, previous| follows_blank(previous)),
        }
    }

    fn render(&self, least_saving: usize) -> Compressed {
        let (job, lines) = (self.job, &self.lines.lines);
        let style = Style {
            has_page: job.has_page,
            is_shortened: self.lines.is_shortened || !self.cuts.is_empty(),
            squeezes_blanks: matches!(self.kind, Kind::Log | Kind::FileRead),
            quotes_markers: self.is_json_lines,
            least_saving,
        };
        let mut result = lay_out(lines, style);
        let could_read_as_green = self.kind == Kind::Log
            && !result.folds.is_empty()
            && !lines.iter().any(|line| line.is_shown() && line.traits().is_failure());
        let has_room_for_status = !job.omits_exit_code && !self.is_json_lines && job.format != Format::Markdown;
        if let Some(code) = job.exit_code.filter(|code| *code != 0 && could_read_as_green && has_room_for_status) {
            result.text += &format!("[exit code: {code}]\n");
        }
        result.text = self.frame.around(result.text);
        result
    }
}

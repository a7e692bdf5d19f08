//! Cleaning, filtering and fitting the lines of one output.

use super::clean::Lines;
use super::cut::Cuts;
use super::layout::{Style, lay_out};
use super::line::{Line, Reason};
use super::marker::Compressed;
use super::markup::{self, Envelope, Format};
use super::pipeline::Job;
use super::rerun::{Failures, LastRun};
use super::select::{Ranking, select};
use super::subject::OutputKind;
use super::{evidence, rank, sniff, tools};

/// In a log or a search.
const LONGEST_LINE: usize = 2000;
const LONGEST_LINE_OVER_BUDGET: usize = 1500;
/// What the markers around a single line take.
const MARKER_ROOM: usize = 160;
/// A marker interrupts the reader, so a gap must save this much more than the marker takes.
const LEAST_GAP_SAVING: usize = 32;
/// Folding must save one part in this many, or the lines are shown whole.
const LEAST_SHARE_SAVED: usize = 16;

/// What a gap in a log is charged: its marker, and about as much again for the reader's lost thread.
const GAP_BYTES: f32 = 50.0;
/// A log with more gaps than this reads as scraps, so the charge rises, up to a limit.
const MOST_GAPS: usize = 40;
const HIGHEST_GAP_BYTES: f32 = 2000.0;

/// The lines of an output on their way to a result.
pub struct Draft<'a> {
    job: &'a Job<'a>,
    kind: OutputKind,
    pub lines: Lines<'a>,
    cuts: Cuts<'a>,
    is_json_lines: bool,
    envelope: Envelope,
    failures: Failures,
    /// The line that compares this run with the last.
    comparison: String,
    is_over_budget: bool,
}

impl<'a> Draft<'a> {
    pub fn new(parts: &[(u64, &'a str)], kind: OutputKind, job: &'a Job<'a>) -> Self {
        let is_published = job.format != Format::Text;
        let is_exact =
            matches!(kind, OutputKind::Content | OutputKind::Mixed | OutputKind::FileRead | OutputKind::Diff)
                || !job.settings.ansi;
        let mut lines = Lines::new(job.subject.runs("gh run view"));
        for (first_number, text) in parts {
            if is_exact && !is_published {
                lines.push_exact(*first_number, text);
            } else if kind == OutputKind::Listing && !is_published {
                lines.push_plain(*first_number, text);
            } else {
                lines.push_cleaned(*first_number, text);
            }
        }
        if is_published {
            markup::make_publishable(&mut lines.lines);
        }
        let is_json_lines = !is_published && parts.first().is_some_and(|(_, text)| sniff::is_json_lines(text));
        let envelope = Envelope::new(job.format, &lines.lines, job.exit_code, job.budget);
        let cuts = Cuts::around(job.subject.searched_words());
        Self {
            job,
            kind,
            lines,
            cuts,
            is_json_lines,
            envelope,
            failures: Failures::default(),
            comparison: String::new(),
            is_over_budget: false,
        }
    }

    pub fn finish(&mut self, is_worth_folding: bool, last_run: Option<&LastRun>) -> Compressed {
        let job = self.job;
        let mut filters =
            if is_worth_folding { tools::apply(self.kind, &mut self.lines.lines, job) } else { Vec::new() };
        if let Some(last_run) = last_run
            && job.settings.tests
            && matches!(self.kind, OutputKind::Log | OutputKind::Mixed)
        {
            self.failures = Failures::find(&self.lines.lines);
            self.comparison = self.failures.fold_shown(&mut self.lines.lines, last_run);
            filters.extend(self.shown_before().next().map(|_| "rerun"));
        }
        let cuts_long_lines = match self.kind {
            OutputKind::Log => job.settings.generic && !self.is_json_lines,
            OutputKind::Listing => job.settings.search,
            _ => false,
        };
        if cuts_long_lines {
            self.cuts.apply(&mut self.lines.lines, LONGEST_LINE);
        }
        let whole_bytes: usize = self.lines.lines.iter().map(Line::bytes).sum();
        let mut result = self.render(LEAST_GAP_SAVING);
        // A failed CI job runs many tools, and what a filter folds may be its cause. So it gets the whole budget.
        let is_failed_job = self.lines.is_from_runner && job.exit_code != Some(0) && self.kind == OutputKind::Log;
        if result.size() > job.budget || is_failed_job {
            result = self.fit();
            result.filters = [filters, vec!["budget"]].concat();
            return result;
        }
        if result.size() + whole_bytes / LEAST_SHARE_SAVED > whole_bytes && !result.folds.is_empty() {
            for line in self.lines.lines.iter_mut() {
                line.fold = None;
            }
            result = Some(self.render(0)).filter(|whole| whole.size() <= job.budget).unwrap_or(result);
        }
        result.filters = filters;
        result
    }

    /// What the next run of the command may fold.
    pub fn remembered(&self) -> LastRun {
        self.failures.remembered(&self.lines.lines)
    }

    fn shown_before(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.lines.iter().filter(|line| line.fold == Some(Reason::ShownBefore))
    }

    /// Chooses the lines that fit the budget.
    fn fit(&mut self) -> Compressed {
        let budget = self.job.budget;
        self.is_over_budget = true;
        let longest = match self.kind {
            _ if self.is_json_lines => budget / 2,
            OutputKind::Listing if self.lines.lines.len() > 1 => LONGEST_LINE.min(budget / 3),
            OutputKind::Log => LONGEST_LINE_OVER_BUDGET.min(budget / 3),
            _ => (budget - budget / 8) / self.lines.lines.len().clamp(1, 4),
        };
        if !self.is_json_lines || self.lines.lines.iter().all(|line| line.is_blank() || line.text.len() > longest) {
            self.cuts.apply(&mut self.lines.lines, longest.min(budget - MARKER_ROOM));
        }
        let folds: Vec<Option<Reason>> = self.lines.lines.iter().map(|line| line.fold).collect();
        let is_one_tool = self.kind == OutputKind::Log && !self.lines.is_from_runner && self.job.baseline.is_none();
        if is_one_tool && let Some(ranking) = evidence::rank_findings(&self.lines.lines) {
            return self.take_best(&ranking, &folds);
        }
        let mut gap_bytes = GAP_BYTES;
        loop {
            let result = self.take_best(&self.ranking(gap_bytes), &folds);
            if result.folds.len() <= MOST_GAPS || self.kind != OutputKind::Log || gap_bytes >= HIGHEST_GAP_BYTES {
                return result;
            }
            gap_bytes *= 4.0;
            for (line, fold) in self.lines.lines.iter_mut().zip(&folds) {
                line.fold = *fold;
            }
        }
    }

    /// Takes the best lines, and fewer again until markers and markup fit too. `folds` are the filters' decisions.
    fn take_best(&mut self, ranking: &Ranking, folds: &[Option<Reason>]) -> Compressed {
        let mut room = self.job.budget;
        // The least step doubles, so that the room soon shrinks to nothing, where a single marker always fits.
        let mut least_step = 1;
        loop {
            select(&mut self.lines.lines, folds, ranking, room);
            let result = self.render(0);
            let excess = result.size().saturating_sub(self.job.budget);
            if excess == 0 || room == 0 {
                return result;
            }
            room = room.saturating_sub(excess.min(room / 2).max(least_step));
            least_step *= 2;
        }
    }

    fn ranking(&self, gap_bytes: f32) -> Ranking {
        let lines = &self.lines.lines;
        let follows_blank = |previous: Option<&Line>| previous.is_none_or(Line::is_blank);
        match self.kind {
            OutputKind::Log => evidence::rank(lines, self.job.baseline, self.job.budget, gap_bytes),
            OutputKind::Content => rank::by_oddness(lines, self.job.budget),
            OutputKind::Mixed | OutputKind::FileRead | OutputKind::Page => rank::by_ends(lines),
            OutputKind::Diff if !lines.iter().any(|line| line.text.starts_with("diff ")) => rank::by_ends(lines),
            OutputKind::Diff => rank::by_groups(lines, |line, _| line.text.starts_with("diff ")),
            // Newest first, as git has them.
            OutputKind::GitLog => rank::by_groups(lines, |_, _| false),
            OutputKind::GitStatus => rank::by_groups(lines, |_, previous| follows_blank(previous)),
            OutputKind::Listing if lines.iter().any(|line| line.heading.is_some()) => {
                rank::by_groups(lines, |line, _| line.heading.is_none())
            }
            OutputKind::Listing => rank::by_groups(lines, |_, previous| follows_blank(previous)),
        }
    }

    fn render(&self, least_saving: usize) -> Compressed {
        let job = self.job;
        let lines = &self.lines.lines;
        let style = Style {
            has_page: job.has_page,
            is_shortened: self.lines.is_shortened || lines.iter().any(|line| line.is_shortened),
            is_cut: self.cuts.is_any_shown(lines),
            has_details: !self.is_over_budget,
            is_log: matches!(self.kind, OutputKind::Log | OutputKind::Mixed),
            squeezes_blanks: matches!(self.kind, OutputKind::Log | OutputKind::FileRead),
            quotes_markers: self.is_json_lines,
            least_saving,
            budget: job.budget,
        };
        let mut result = lay_out(lines, style);
        let is_in_gap = |line: &Line| result.folds.iter().any(|fold| (fold.first..=fold.last).contains(&line.number));
        if self.shown_before().any(is_in_gap) {
            result.text += &self.comparison;
        }
        let could_read_as_green = matches!(self.kind, OutputKind::Log | OutputKind::Mixed)
            && !result.folds.is_empty()
            && !lines.iter().any(|line| line.is_shown() && line.traits().is_verdict);
        let has_room_for_status = !job.omits_exit_code && !self.is_json_lines && job.format != Format::Markdown;
        if let Some(code) = job.exit_code.filter(|code| *code != 0 && could_read_as_green && has_room_for_status) {
            result.text += &format!("[exit code: {code}]\n");
        }
        result.text = self.envelope.around(result.text);
        result
    }
}

//! The order of the filters, and those that know one tool beyond the [shapes](super::shapes) that all share.
//!
//! A line that no filter knows stays.

mod biome;
mod bun;
mod cargo;
mod console;
mod generated;
mod git;
pub mod go;
mod jvm;
pub mod listing;
mod make;
mod progress;
pub mod pytest;
mod read;
mod tap;
mod user;
mod xcode;

pub use self::user::{UserFilter, UserRules};
use super::line::{Line, Reason};
use super::pipeline::Job;
use super::search::Rows;
use super::shapes::{comparison, findings, frames, outline, preamble, reports, test_list};
use super::subject::{OutputKind, Subject, lists_packages};
use super::{guard, repeats, sniff};
use crate::shell::Family;

/// Runs the filters for `kind`, and names those that changed anything.
pub fn apply(kind: OutputKind, lines: &mut Vec<Line>, job: &Job) -> Vec<&'static str> {
    let subject = job.subject;
    let settings = job.settings;
    let name = match kind {
        OutputKind::Log | OutputKind::Mixed => return apply_to_log(lines, job, kind == OutputKind::Mixed),
        OutputKind::Listing if settings.search => {
            apply_to_listing(lines, subject);
            "listing"
        }
        OutputKind::GitStatus if settings.git => {
            git::status(lines);
            "git-status"
        }
        OutputKind::GitLog if settings.git => {
            git::log(lines, subject.asks_for_whole_hashes());
            "git-log"
        }
        OutputKind::Diff if settings.git => {
            generated::fold_hunks(lines, subject);
            "generated"
        }
        OutputKind::FileRead => {
            read::squeeze_blanks(lines);
            "read"
        }
        _ => return Vec::new(),
    };
    vec![name]
}

fn apply_to_listing(lines: &mut Vec<Line>, subject: &Subject) {
    let rows = subject.rows();
    match subject.only_producer() {
        Some(tool) if tool.program == "tree" => generated::fold_branches(lines, subject),
        Some(tool) if tool.program == "ls" && tool.has_short("R") => generated::fold_sections(lines, subject),
        Some(tool) if lists_packages(tool) => generated::fold_packages(lines),
        // Files that match a pattern were looked for, wherever they are.
        _ if rows == Rows::Paths && subject.only_producer().is_none_or(|tool| !tool.program.ends_with("grep")) => {
            generated::fold_paths(lines, subject);
        }
        _ => {}
    }
    listing::hoist_paths(lines, &rows);
}

/// The lines of a log, and the names of the filters that have folded some.
struct Filtering<'a, 'b> {
    lines: &'a mut [Line<'b>],
    names: Vec<&'static str>,
    folded: usize,
}

impl Filtering<'_, '_> {
    fn run<T>(&mut self, name: &'static str, filter: impl FnOnce(&mut [Line]) -> T) -> T {
        let result = filter(self.lines);
        let folded = self.lines.iter().filter(|line| line.fold.is_some()).count();
        if folded > self.folded {
            self.names.push(name);
        }
        self.folded = folded;
        result
    }

    /// Runs a tool's filter if a shown line is that tool's, whatever the command: `make` and `npm test` run anything.
    fn run_for(&mut self, name: &'static str, recognises: fn(&str) -> bool, filter: fn(&mut [Line])) -> bool {
        let is_present = self.lines.iter().any(|line| line.is_shown() && recognises(&line.text));
        if is_present {
            self.run(name, filter);
        }
        is_present
    }

    /// Folds what passed, and says whether the log is that of a test run.
    fn fold_passes(&mut self, subject: &Subject) -> bool {
        let names = |family| subject.families().any(|named| named == family);
        let mut is_test_run = subject.families().any(|family| !matches!(family, Family::Build | Family::Jvm));
        is_test_run |= self.run_for("cargo", cargo::recognises, cargo::apply);
        let is_pytest: fn(&str) -> bool = if names(Family::Pytest) { |_| true } else { pytest::recognises };
        is_test_run |= self.run_for("pytest", is_pytest, pytest::apply);
        is_test_run |= self.run_for("go", go::recognises, go::apply);
        is_test_run |= self.run_for("tap", tap::recognises, tap::apply);
        is_test_run |= self.run_for("console", console::recognises, console::apply);
        is_test_run |= self.run_for("bun", bun::recognises, bun::apply);
        self.run("marks", test_list::fold_rows_of_marks);
        is_test_run | (self.run("passes", test_list::fold) || self.run("outline", outline::fold))
    }

    fn fold_build(&mut self, has_content: bool) {
        self.run_for("jvm", jvm::recognises, jvm::apply);
        self.run_for("xcode", xcode::recognises, xcode::apply);
        // A match or a line of a file can look just like a finding.
        if !has_content {
            self.run("findings", findings::fold);
        }
        self.run_for("biome", biome::recognises, biome::apply);
        self.run_for("make", make::recognises, make::apply);
        self.run("progress", progress::apply);
    }

    fn fold_repeats(&mut self, is_test_run: bool) {
        comparison::protect(self.lines);
        self.run("rules", repeats::fold_rules);
        if is_test_run {
            self.run("rounds", repeats::fold_rounds);
        }
        self.run("similar", |lines| repeats::fold_similar(lines, is_test_run));
        self.run("repeats", repeats::fold_exact);
        self.run("gaps", repeats::join_gaps);
        self.run("preambles", preamble::fold);
    }
}

/// The particular comes before the general, since the first filter to decide on a line has the last word.
fn apply_to_log(lines: &mut [Line], job: &Job, has_content: bool) -> Vec<&'static str> {
    let Job { subject, settings, .. } = job;
    let mut log = Filtering { lines, names: Vec::new(), folded: 0 };
    log.run("user", |lines| job.user_rules.apply(lines));
    keep_what_was_asked_for(log.lines, subject);
    let runs_tests = || {
        subject.families().any(|family| family != Family::Build)
            || subject.runs("make test")
            || subject.runs("make check")
    };
    let is_test_run = settings.tests && (!has_content || runs_tests()) && log.fold_passes(subject);
    if settings.build {
        log.fold_build(has_content);
    }
    if settings.git {
        log.run_for("git-commit", git::is_committed_file, git::commit);
    }
    if settings.tests && !has_content {
        log.run("failures", reports::fold);
        log.run("comparison", comparison::fold);
    }
    if settings.generic && !has_content {
        log.run("frames", frames::fold);
        if !subject.asks_for_prints() {
            log.fold_repeats(is_test_run);
        }
    }
    if let Some(baseline) = job.baseline {
        log.run("baseline", |lines| baseline.fold(lines));
    }
    guard::unfold_failures(log.lines);
    // Where a run stopped is worth a line, whatever that says.
    if let Some(last) = log.lines.iter_mut().rfind(|line| !line.is_blank()) {
        let is_part_of_finding = last.fold == Some(Reason::Finding) && last.detail.is_none();
        let is_unwanted = last.fold == Some(Reason::User) && job.exit_code == Some(0);
        if !is_part_of_finding && !is_unwanted {
            last.fold = None;
        }
    }
    log.names
}

fn keep_what_was_asked_for(lines: &mut [Line], subject: &Subject) {
    git::pin_hunks(lines);
    if subject.asks_for_commands() {
        for line in lines.iter_mut().filter(|line| make::is_compile_command(&line.text)) {
            line.pin();
        }
    }
    if subject.has_brief_producer() {
        for line in lines.iter_mut().filter(|line| sniff::is_listed_file(&line.text)) {
            line.is_judged = true;
        }
    }
}

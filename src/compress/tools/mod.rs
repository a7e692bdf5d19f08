//! One small state machine for each family of tools. A line that a filter does not know stays.

pub mod biome;
mod bun;
mod cargo;
mod comparison;
mod console;
pub mod diagnostics;
pub mod finding;
mod generated;
mod git;
pub mod go;
mod js;
mod jvm;
pub mod listing;
mod make;
mod passes;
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
use super::subject::{OutputKind, Subject, lists_packages};
use super::{frames, guard, repeats, reports, sniff};
use crate::shell::Family;

/// The setting that switches a filter.
#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Tests,
    Build,
    Git,
}

struct Filter {
    name: &'static str,
    switch: Switch,
    /// A command of this family runs the filter. So does a line that it recognises: `make` and `npm test` run anything.
    family: Option<Family>,
    recognises: fn(&str) -> bool,
    apply: fn(&mut [Line]),
}

const fn filter(
    name: &'static str,
    switch: Switch,
    family: Option<Family>,
    recognises: fn(&str) -> bool,
    apply: fn(&mut [Line]),
) -> Filter {
    Filter { name, switch, family, recognises, apply }
}

/// The particular before the general, since the first to decide on a line has the last word.
const LOG_FILTERS: &[Filter] = &[
    filter("cargo", Switch::Tests, Some(Family::Cargo), cargo::recognises, cargo::apply),
    filter("pytest", Switch::Tests, Some(Family::Pytest), pytest::recognises, pytest::apply),
    filter("go", Switch::Tests, Some(Family::Go), go::recognises, go::apply),
    filter("tap", Switch::Tests, None, tap::recognises, tap::apply),
    filter("console", Switch::Tests, None, console::recognises, console::apply),
    filter("js", Switch::Tests, None, js::recognises, js::apply),
    filter("bun", Switch::Tests, None, bun::recognises, bun::apply),
    filter("passes", Switch::Tests, Some(Family::Tests), passes::recognises, passes::apply),
    filter("jvm", Switch::Build, Some(Family::Jvm), jvm::recognises, jvm::apply),
    filter("xcode", Switch::Build, None, xcode::recognises, xcode::apply),
    filter("biome", Switch::Build, None, biome::recognises, biome::apply),
    filter("diagnostics", Switch::Build, None, |_| true, diagnostics::apply),
    filter("make", Switch::Build, None, make::recognises, make::apply),
    filter("progress", Switch::Build, None, |_| true, progress::apply),
    filter("git-commit", Switch::Git, None, git::is_committed_file, git::commit),
];

/// Runs the filters for `kind`, and names those that changed anything.
pub fn apply(kind: OutputKind, lines: &mut Vec<Line>, job: &Job) -> Vec<&'static str> {
    let (subject, settings) = (job.subject, job.settings);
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
    fn run(&mut self, name: &'static str, filter: impl FnOnce(&mut [Line])) {
        filter(self.lines);
        let before = std::mem::replace(&mut self.folded, self.lines.iter().filter(|line| line.fold.is_some()).count());
        self.names.extend((self.folded > before).then_some(name));
    }

    fn shows(&self, recognises: fn(&str) -> bool) -> bool {
        self.lines.iter().any(|line| line.is_shown() && recognises(&line.text))
    }
}

fn apply_to_log(lines: &mut [Line], job: &Job, has_content: bool) -> Vec<&'static str> {
    let (subject, settings) = (job.subject, job.settings);
    let mut log = Filtering { lines, names: Vec::new(), folded: 0 };
    log.run("user", |lines| job.user_rules.apply(lines));
    keep_what_was_asked_for(log.lines, subject);
    let runs_tests = || {
        subject.families().any(|family| family != Family::Build)
            || subject.runs("make test")
            || subject.runs("make check")
    };
    let mut is_test_run = false;
    for filter in LOG_FILTERS {
        let is_on = match filter.switch {
            Switch::Tests => settings.tests && (!has_content || runs_tests()),
            // A match or a line of a file can look just like a finding.
            Switch::Build => settings.build && !(has_content && filter.name == "diagnostics"),
            Switch::Git => settings.git,
        };
        let is_named = subject.families().any(|family| filter.family == Some(family));
        if is_on && (is_named || log.shows(filter.recognises)) {
            is_test_run |= filter.switch == Switch::Tests;
            log.run(filter.name, filter.apply);
        }
    }
    if settings.tests && !has_content {
        log.run("failures", reports::fold_like);
        log.run("comparison", comparison::apply);
    }
    if settings.generic && !has_content {
        log.run("frames", frames::fold);
        if !subject.asks_for_prints() {
            if is_test_run {
                log.run("rounds", repeats::fold_rounds);
            }
            log.run("similar", |lines| repeats::fold_similar(lines, is_test_run));
            log.run("repeats", repeats::fold_exact);
            log.run("gaps", repeats::join_gaps);
        }
    }
    if let Some(baseline) = job.baseline {
        log.run("baseline", |lines| baseline.fold(lines));
    }
    guard::unfold_failures(log.lines);
    // Where a run stopped is worth a line, whatever that says.
    if let Some(last) = log.lines.iter_mut().rfind(|line| !line.is_blank()) {
        let is_part_of_finding = last.fold == Some(Reason::Diagnostic) && last.detail.is_none();
        last.fold =
            last.fold.filter(|reason| is_part_of_finding || (*reason == Reason::User && job.exit_code == Some(0)));
    }
    log.names
}

fn keep_what_was_asked_for(lines: &mut [Line], subject: &Subject) {
    git::pin_hunks(lines);
    if subject.asks_for_commands() {
        lines.iter_mut().filter(|line| make::is_compile_command(&line.text)).for_each(Line::pin);
    }
    if subject.has_brief_producer() {
        lines.iter_mut().filter(|line| sniff::is_listed_file(&line.text)).for_each(|line| line.is_judged = true);
    }
}

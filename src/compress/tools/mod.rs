//! One small state machine for each family of tools. A line that a filter does not know stays.

mod bun;
mod cargo;
mod console;
mod diagnostics;
pub mod finding;
mod git;
pub mod go;
mod js;
mod jvm;
pub mod listing;
mod make;
mod passes;
mod progress;
mod pytest;
mod read;
mod tap;
mod user;

pub use self::user::{UserFilter, UserRules};
use super::line::{Line, Reason};
use super::pipeline::Job;
use super::settings::Settings;
use super::subject::Kind;
use super::{frames, repeats};
use crate::shell::Family;

struct Filter {
    name: &'static str,
    is_on: fn(&Settings) -> bool,
    /// A command of this family runs the filter. So does a line that it recognises: `make` and `npm test` run anything.
    family: Option<Family>,
    recognises: fn(&str) -> bool,
    apply: fn(&mut [Line]),
}

const fn filter(
    name: &'static str,
    is_on: fn(&Settings) -> bool,
    family: Option<Family>,
    recognises: fn(&str) -> bool,
    apply: fn(&mut [Line]),
) -> Filter {
    Filter { name, is_on, family, recognises, apply }
}

/// The particular before the general, since the first to decide on a line has the last word.
const LOG_FILTERS: &[Filter] = &[
    filter("hunks", |_| true, None, git::is_hunk_header, git::pin_hunks),
    filter("cargo", |on| on.tests, Some(Family::Cargo), cargo::recognises, cargo::apply),
    filter("pytest", |on| on.tests, Some(Family::Pytest), pytest::recognises, pytest::apply),
    filter("go", |on| on.tests, Some(Family::Go), go::recognises, go::apply),
    filter("tap", |on| on.tests, None, tap::recognises, tap::apply),
    filter("console", |on| on.tests, None, console::recognises, console::apply),
    filter("js", |on| on.tests, None, js::recognises, js::apply),
    filter("bun", |on| on.tests, None, bun::recognises, bun::apply),
    filter("passes", |on| on.tests, Some(Family::Tests), passes::recognises, passes::apply),
    filter("jvm", |on| on.build, Some(Family::Jvm), jvm::recognises, jvm::apply),
    filter("diagnostics", |on| on.build, None, |_| true, diagnostics::apply),
    filter("make", |on| on.build, None, make::recognises, make::apply),
    filter("progress", |on| on.build, None, |_| true, progress::apply),
    filter("frames", |on| on.generic, None, |_| true, frames::fold),
    filter("similar", |on| on.generic, None, |_| true, repeats::fold_similar),
    filter("repeats", |on| on.generic, None, |_| true, repeats::fold_exact),
];

/// Runs the filters for `kind`, and names those that changed anything.
pub fn apply(kind: Kind, lines: &mut Vec<Line>, job: &Job) -> Vec<&'static str> {
    let (name, apply): (_, fn(&mut Vec<Line>)) = match kind {
        Kind::Log => return apply_to_log(lines, job),
        Kind::Listing if job.settings.search => ("listing", listing::hoist_paths),
        Kind::GitStatus if job.settings.git => ("git-status", |lines| git::status(lines)),
        Kind::GitLog if job.settings.git => ("git-log", |lines| git::log(lines)),
        Kind::FileRead => ("read", |lines| read::squeeze_blanks(lines)),
        _ => return Vec::new(),
    };
    apply(lines);
    vec![name]
}

fn apply_to_log(lines: &mut [Line], job: &Job) -> Vec<&'static str> {
    let (mut names, mut folded) = (Vec::new(), 0);
    let mut credit = |name: &'static str, lines: &[Line]| {
        let before = std::mem::replace(&mut folded, lines.iter().filter(|line| line.fold.is_some()).count());
        names.extend((folded > before).then_some(name));
    };
    job.user_rules.apply(lines);
    credit("user", lines);
    for filter in LOG_FILTERS.iter().filter(|filter| (filter.is_on)(job.settings)) {
        let is_named = job.subject.families().any(|family| filter.family == Some(family));
        if is_named || lines.iter().any(|line| line.is_shown() && (filter.recognises)(&line.text)) {
            (filter.apply)(lines);
            credit(filter.name, lines);
        }
    }
    if let Some(baseline) = job.baseline {
        baseline.fold(lines);
        credit("baseline", lines);
    }
    // Where a run stopped is worth a line, whatever that says.
    if let Some(last) = lines.iter_mut().rfind(|line| !line.is_blank()) {
        last.fold = last.fold.filter(|reason| *reason == Reason::User && job.exit_code == Some(0));
    }
    names
}

//! What kind of output a text is, when the command does not tell.

use foldhash::HashSet;

use super::line::{Line, after_number, starts_with_any};
use super::runners;
use super::shapes::finding;
use super::subject::OutputKind;
use super::tools::listing;
use super::traits::hash;

const SAMPLE_LINES: usize = 60;
const CODE_STARTS: &[&str] = &[
    "import ",
    "#include",
    "#!/",
    "def ",
    "class ",
    "fn ",
    "pub ",
    "use ",
    "func ",
    "package ",
    "const ",
    "export ",
    "function ",
    "return ",
    "public ",
    "private ",
    "// ",
    "/// ",
    "//! ",
    "/* ",
    "\"\"\"",
    "let ",
    "impl ",
    "<?php",
];

pub fn kind(text: &str) -> OutputKind {
    let sample = sample(text);
    let first = sample.first().copied().unwrap_or_default();
    if first.strip_prefix("commit ").is_some_and(|hash| hash.bytes().take_while(u8::is_ascii_hexdigit).count() >= 7) {
        OutputKind::GitLog
    } else if first.starts_with("diff ")
        || (first.starts_with("--- ") && sample.iter().any(|line| line.starts_with("@@ ")))
    {
        OutputKind::Diff
    } else if starts_with_any(first, &["On branch ", "HEAD detached "]) {
        OutputKind::GitStatus
    } else if is_mostly_findings(&sample) {
        OutputKind::Log
    } else if is_data(&sample) {
        OutputKind::Content
    } else if nearly_all(&sample, listing::is_entry) {
        OutputKind::Listing
    } else if is_source(&sample) || is_table(&sample) || is_markup(first) {
        OutputKind::Content
    } else {
        OutputKind::Log
    }
}

/// Whether content that is over the budget, such as that of `cat build.log`, is a log after all.
pub fn is_log(text: &str) -> bool {
    let sample = sample(text);
    sample.iter().any(|line| line.contains('\x1b') || runners::is_runner_line(line))
        || sample.iter().filter(|line| is_stamped(line)).count() * 2 > sample.len()
}

/// Whether a line opens with a date or a time of day.
pub fn is_stamped(line: &str) -> bool {
    let start = line.trim_start_matches('[');
    after_number(start).is_some_and(|rest| rest.starts_with(['-', ':', '/'])) && start.matches(':').count() >= 2
}

/// Whether a line may be a row of `ls`, `wc`, `du` or `git diff --stat`.
pub fn is_listed_file(line: &str) -> bool {
    !line.contains(' ') || is_long_listing(line) || is_measured_path(line) || is_diffstat(line)
}

pub fn is_json_lines(text: &str) -> bool {
    let sample = sample(text);
    sample.len() > 1 && sample.iter().all(|line| line.starts_with(['{', '[']) && super::json::is_json(line))
}

fn sample(text: &str) -> Vec<&str> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty()).take(SAMPLE_LINES).collect()
}

fn nearly_all(sample: &[&str], mut is: impl FnMut(&str) -> bool) -> bool {
    sample.iter().filter(|line| is(line)).count() * 10 >= sample.len() * 9
}

/// Findings can look like the matches of a search, a table or source code. Their labels tell them apart.
fn is_mostly_findings(sample: &[&str]) -> bool {
    let lines: Vec<Line> = sample.iter().map(|text| Line::new(0, *text)).collect();
    let findings = finding::find(&lines, |_| true);
    let labelled = findings.iter().filter(|finding| finding.severity.is_some() || finding.rule.is_some());
    labelled.map(|finding| finding.details.end - finding.title).sum::<usize>() * 2 > sample.len()
}

/// Rows without headings. They are all of one shape, yet each is a fact of its own.
fn is_data(sample: &[&str]) -> bool {
    let Some(first) = sample.first() else { return false };
    let commas = first.matches(',').count();
    let mut names = HashSet::default();
    [is_long_listing, is_measured_path, is_diffstat].into_iter().any(|is| nearly_all(sample, is))
        || (commas >= 2 && !first.contains(' ') && nearly_all(sample, |line| line.matches(',').count() == commas))
        || nearly_all(sample, |line| assigned_name(line).is_some_and(|name| names.insert(hash(name))))
}

/// A row of `du`, `wc -l` or `sha256sum`.
fn is_measured_path(line: &str) -> bool {
    let Some((measure, path)) = line.trim_start().split_once([' ', '\t']) else { return false };
    let is_measure = measure.bytes().all(|byte| byte.is_ascii_hexdigit() || b".KMGT".contains(&byte));
    is_measure && path.contains(['/', '.']) && !path.trim_start().contains(' ')
}

/// ` src/a.rs | 12 ++--`
fn is_diffstat(line: &str) -> bool {
    let Some((_, change)) = line.split_once(" | ") else { return false };
    let bar = after_number(change.trim_start());
    change.trim_start().starts_with("Bin") || bar.is_some_and(|bar| bar.bytes().all(|byte| b" +-".contains(&byte)))
}

/// From `NAME=value` or `name = value`.
fn assigned_name(line: &str) -> Option<&str> {
    let name = line.split_once('=')?.0.trim_end();
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte)).then_some(name)
}

/// A log may quote code, but does not open with it.
fn is_source(sample: &[&str]) -> bool {
    let is_quoted = |line: &str| Line::new(0, line).has_gutter();
    let is_code = |line: &&&str| {
        starts_with_any(line.trim_start(), CODE_STARTS) || (line.ends_with([';', '{', '}']) && !is_quoted(line))
    };
    let opening = &sample[..sample.len().min(3)];
    let count = sample.iter().filter(is_code).count();
    opening.iter().filter(|line| starts_with_any(line, CODE_STARTS)).count() >= 2
        || (opening.iter().any(|line| is_code(&line)) && count * 3 >= sample.len())
}

/// Comma- or tab-separated values, or a table drawn with bars or aligned with spaces.
fn is_table(sample: &[&str]) -> bool {
    let is_separated_by = |separator: char| {
        let count = |line: &str| line.matches(separator).count();
        let is_prose = separator == ',' && sample[0].contains(", ");
        !is_prose && count(sample[0]) >= 1 && nearly_all(sample, |line| count(line) == count(sample[0]))
    };
    let is_aligned = |line: &&str| line.trim_start().split("  ").filter(|cell| !cell.is_empty()).count() >= 3;
    // Tabs and commas are common in logs too, but those have no row of headings.
    sample.first().is_some_and(|headings| !headings.contains(|c: char| c.is_ascii_digit()))
        && ([',', '\t', '|'].into_iter().any(is_separated_by) || sample.iter().all(is_aligned))
}

fn is_markup(first: &str) -> bool {
    starts_with_any(first, &["<?xml", "<!DOCTYPE", "<!doctype", "<html", "<svg", "apiVersion:", "%YAML"])
        || first == "---"
}

fn is_long_listing(line: &str) -> bool {
    line.get(1..10).is_some_and(|mode| mode.bytes().all(|byte| b"rwxsStT-".contains(&byte)))
}

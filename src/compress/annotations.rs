//! The annotations of GitHub Actions, which show a log's findings beside the lines of a pull request.

use foldhash::HashMap;

use super::line::Line;
use super::shapes::finding::{self, Finding};
use super::shapes::place::Place;
use super::shapes::{Severity, frames};
use super::tools::go;

/// GitHub shows no more of each severity for one step.
const MAX_ANNOTATIONS: usize = 10;
const MAX_MESSAGE_BYTES: usize = 300;
const COMMANDS: [(Severity, &str); 3] =
    [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Advice, "notice")];

struct Annotation<'a> {
    severity: Severity,
    place: Place<'a>,
    message: &'a str,
    /// Its rule, or else its message.
    kind: &'a str,
}

/// One line for each finding and Python traceback, in at most `room` bytes. Where not all fit, each kind gets a turn.
pub fn annotations(lines: &[Line], room: usize) -> String {
    let is_harmless = go::harmless_lines(lines);
    let findings = finding::find(lines, |_| true);
    let findings = findings.iter().filter(|finding| !is_harmless[finding.title] && !finding.place.file.is_empty());
    let all = findings
        .map(|finding| of_finding(lines, finding))
        .chain((0..lines.len()).filter_map(|at| of_traceback(&lines[at..])));
    let mut earlier = HashMap::<&str, usize>::default();
    let mut in_turns = Vec::new();
    for annotation in all {
        let turn = earlier.entry(annotation.kind).or_default();
        in_turns.push((*turn, annotation));
        *turn += 1;
    }
    in_turns.sort_by_key(|(turn, _)| *turn);
    let mut text = String::new();
    for (severity, command) in COMMANDS {
        let mut written = 0;
        for (_, annotation) in in_turns.iter().filter(|(_, annotation)| annotation.severity == severity) {
            let line = annotation.line(command);
            if written < MAX_ANNOTATIONS && text.len() + line.len() <= room && !text.contains(&line) {
                text += &line;
                written += 1;
            }
        }
    }
    text
}

impl Annotation<'_> {
    fn line(&self, command: &str) -> String {
        let file = escape(self.place.file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
        let column = self.place.column.map(|column| format!(",col={column}")).unwrap_or_default();
        let message = escape(&self.message[..self.message.floor_char_boundary(MAX_MESSAGE_BYTES)]);
        let line = if self.place.line == 0 { String::new() } else { format!(",line={}", self.place.line) };
        format!("::{command} file={file}{line}{column}::{message}\n")
    }
}

fn of_finding<'a>(lines: &'a [Line], finding: &Finding<'a>) -> Annotation<'a> {
    let mut message = finding.message;
    // pytest explains a failure above its place, and gives the place with the exception's name alone.
    if !message.contains(' ') {
        let above = lines[..finding.title].iter().rev().skip_while(|line| line.is_blank());
        if let Some(line) = above.take_while(|line| line.text == "E" || line.text.starts_with("E ")).last() {
            message = line.text[1..].trim_start();
        }
    }
    let severity = finding.severity.unwrap_or(Severity::Error);
    Annotation { severity, place: finding.place, message, kind: finding.rule.unwrap_or(message) }
}

/// The exception of the traceback that `lines` start with, at the innermost frame that is the project's own.
fn of_traceback<'a>(lines: &'a [Line]) -> Option<Annotation<'a>> {
    let (title, rest) = lines.split_first()?;
    if title.trimmed() != "Traceback (most recent call last):" {
        return None;
    }
    let (stack, after) = rest.split_at(rest.iter().take_while(|line| line.indent() > title.indent()).count());
    let places = stack.iter().filter_map(|line| Place::split(line.trimmed().strip_prefix("File ")?));
    let (place, _) =
        places.rev().find(|(place, _)| !frames::is_in_library(place.file) && !place.file.starts_with('<'))?;
    let message = after.first()?.trimmed();
    Some(Annotation { severity: Severity::Error, place, message, kind: message })
}

/// Lines hold no line breaks, so only the escape character itself is left to escape.
fn escape(text: &str) -> String {
    text.replace('%', "%25")
}

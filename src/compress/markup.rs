//! Results for publishing from CI: Markdown, and the annotations of GitHub Actions.

use super::line::Line;
use super::tools::finding::{Finding, Severity};
use super::tools::{biome, go};
use crate::secrets;

/// GitHub shows no more of each severity for one step.
const MAX_ANNOTATIONS: usize = 10;
const MAX_MESSAGE_BYTES: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The kept lines and markers
    #[default]
    Text,
    /// A job summary or a pull-request comment
    Markdown,
    /// Text, then an annotation for each `file:line` error
    Github,
}

/// Masks secrets and disarms workflow commands. It must come before any line is cut, which could halve a secret.
pub fn make_publishable(lines: &mut [Line]) {
    // As one text, since a private key spans lines.
    let text = lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
    for (line, masked) in lines.iter_mut().zip(secrets::mask(&text).split('\n')) {
        line.text = disarmed(masked).into();
        line.lead = disarmed(&secrets::mask(&line.lead)).into();
    }
}

/// A runner obeys `::name::` at the start of a line and `##[name]` anywhere. A zero-width space breaks both.
fn disarmed(text: &str) -> String {
    let text = text.replace("##[", "##\u{200b}[");
    if text.trim_start().starts_with("::") { text.replacen("::", ":\u{200b}:", 1) } else { text }
}

/// What goes around the kept lines.
pub struct Envelope {
    format: Format,
    heading: String,
    annotations: String,
}

impl Envelope {
    pub fn new(format: Format, lines: &[Line], exit_code: Option<i32>, budget: usize) -> Self {
        let heading = match exit_code {
            Some(0) => "**Succeeded**\n\n".into(),
            Some(code) => format!("**Failed** with exit code {code}\n\n"),
            None => String::new(),
        };
        let annotations = if format == Format::Github { annotations(lines, budget / 3) } else { String::new() };
        Self { format, heading, annotations }
    }

    pub fn around(&self, text: String) -> String {
        match self.format {
            Format::Text => text,
            Format::Github => text + &self.annotations,
            Format::Markdown => {
                let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest_run.max(2) + 1);
                format!("{}{fence}text\n{text}{fence}\n", self.heading)
            }
        }
    }
}

fn annotations(lines: &[Line], room: usize) -> String {
    let is_harmless = go::harmless_lines(lines);
    let findings: Vec<Finding> =
        (0..lines.len()).filter(|at| !is_harmless[*at]).filter_map(|at| explained_finding(lines, at)).collect();
    let mut text = String::new();
    for (severity, command) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let mut written = 0;
        for finding in findings.iter().filter(|finding| finding.severity == severity) {
            let file = escape(finding.file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
            let column = finding.column.map(|column| format!(",col={column}")).unwrap_or_default();
            let message = escape(&finding.message[..finding.message.floor_char_boundary(MAX_MESSAGE_BYTES)]);
            let annotation = format!("::{command} file={file},line={}{column}::{message}\n", finding.line);
            if written < MAX_ANNOTATIONS && text.len() + annotation.len() <= room && !text.contains(&annotation) {
                text += &annotation;
                written += 1;
            }
        }
    }
    text
}

/// Biome explains a finding below its place. pytest does so above, and gives the place with the exception's name alone.
fn explained_finding<'a>(lines: &'a [Line], at: usize) -> Option<Finding<'a>> {
    let finding = Finding::at(lines, at)?;
    if let Some((severity, message)) = biome::explanation(&lines[at..]) {
        return Some(Finding { severity, message, ..finding });
    }
    let above = lines[..at].iter().rev().skip_while(|line| line.is_blank());
    let explanation = above.take_while(|line| line.text == "E" || line.text.starts_with("E ")).last();
    let explanation = explanation.filter(|_| !finding.message.contains(' ')).map(|line| line.text[1..].trim_start());
    Some(Finding { message: explanation.unwrap_or(finding.message), ..finding })
}

/// Lines hold no line breaks, so only the escape character itself is left to escape.
fn escape(text: &str) -> String {
    text.replace('%', "%25")
}

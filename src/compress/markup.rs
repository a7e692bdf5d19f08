//! Results for publishing from CI: Markdown, and the annotations of GitHub Actions.

use super::annotations::annotations;
use super::line::Line;
use crate::secrets;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The kept lines and markers
    #[default]
    Text,
    /// A job summary or a pull-request comment
    Markdown,
    /// Text, then an annotation for each finding and traceback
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

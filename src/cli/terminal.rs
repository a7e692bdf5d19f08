//! Output for a person. Styles are dropped when stdout is no terminal, or `NO_COLOR` is set.

use std::io::{self, StdoutLock};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};

use crate::index::MatchedLine;

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
/// The words that a search found, in every command.
pub const MATCH: Style = AnsiColor::Red.on_default().bold();

/// For styled text only: a page's own bytes must not pass through this, which strips escapes.
pub fn styled_stdout() -> AutoStream<StdoutLock<'static>> {
    AutoStream::auto(io::stdout().lock())
}

/// `1.5 MB`, in decimal units.
pub fn human_bytes(bytes: i64) -> String {
    match bytes.unsigned_abs() {
        0..1_000 => format!("{bytes} B"),
        1_000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        999_950..999_950_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

pub fn highlighted(line: &MatchedLine) -> String {
    let styled =
        |(piece, matches)| if matches { format!("{MATCH}{}{MATCH:#}", one_line(piece)) } else { one_line(piece) };
    line.pieces().into_iter().map(styled).collect()
}

/// Stored text on one line, unable to move the cursor or start an escape sequence.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

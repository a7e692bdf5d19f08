//! A failure that Claude Code has cut to 10,000 characters, and the way back to the whole of it.

use std::fs::File;

use super::results::{start_of, visible};
use crate::agent::event::{Output, Piece};

/// The line that stands in the middle of such a result, around a number.
const CUT_START: &str = "... [";
const CUT_END: &str = " characters truncated] ...";
/// The client cuts from an output's first 30,000 characters. With this many cut, there were more than that.
const CUT_WHEN_END_IS_LOST: usize = 19_900;
/// How many lines of its own the client may put before the output, such as one about a timeout.
const MAX_CLIENT_LINES: usize = 3;

/// What the client shows of the output.
pub struct CutFailure<'a> {
    head: &'a str,
    tail: &'a str,
    lost_characters: usize,
}

/// A file that holds the output, and the client's own lines around it.
struct Match<'a> {
    file: File,
    header: &'a str,
    footer: &'a str,
}

impl<'a> CutFailure<'a> {
    /// `None` if `shown`, a result without its exit status, was not cut.
    pub fn of(shown: &'a str) -> Option<Self> {
        shown.match_indices(CUT_START).find_map(|(at, _)| {
            let (line, tail) = shown[at + CUT_START.len()..].split_once('\n')?;
            let lost_characters = line.strip_suffix(CUT_END)?.parse().ok()?;
            // A cut can go through an emoji.
            let is_edge = |c: char| c.is_whitespace() || c == char::REPLACEMENT_CHARACTER;
            let head = shown[..at].trim_end_matches(is_edge);
            Some(Self { head, tail: tail.trim_start_matches(is_edge), lost_characters })
        })
    }

    /// Puts the whole output in the place of the cut one, and says whether it could.
    ///
    /// A file's name does not tell whose it is, so it must hold all that is shown, and be the only one that does.
    pub fn restore(&self, output: &mut Output, files: Vec<File>) -> bool {
        let matches: Vec<_> = files.into_iter().filter_map(|file| self.match_with(file)).collect();
        let Ok([Match { file, header, footer }]) = <[Match; 1]>::try_from(matches) else { return false };
        let Ok(metadata) = file.metadata() else { return false };
        output.pieces = vec![Piece::File { file, bytes: metadata.len() }];
        output.header.push_str(header);
        output.footer = footer.trim_start().into();
        output.shown_bytes = output.shown_bytes.saturating_sub(header.len() + footer.len());
        true
    }

    /// What the model is told where the whole cannot be had.
    pub fn notice(&self) -> String {
        let part = if self.lost_characters >= CUT_WHEN_END_IS_LOST { "end" } else { "middle" };
        format!(
            "[Claude Code cut this output, and its {part} is missing. \
             To see all of it, run the command again with its output sent to a file.]"
        )
    }

    fn match_with(&self, file: File) -> Option<Match<'a>> {
        let start = visible(&start_of(&file).ok()?);
        let line_starts = [0].into_iter().chain(self.head.match_indices('\n').map(|(at, _)| at + 1));
        let begins_the_file = |at: &usize| start.starts_with(&visible(&self.head[*at..]));
        let header_bytes = line_starts.take(MAX_CLIENT_LINES + 1).find(begins_the_file)?;
        // The client adds lines after the output too, such as what its sandbox refused.
        let is_clients = |line: &&str| line.trim().is_empty() || !start.contains(&visible(line));
        let footer_bytes: usize = self.tail.split_inclusive('\n').rev().take_while(is_clients).map(str::len).sum();
        let (printed, footer) = self.tail.split_at(self.tail.len() - footer_bytes);
        let is_same_output = !printed.is_empty() && start.contains(&visible(printed));
        is_same_output.then(|| Match { file, header: &self.head[..header_bytes], footer })
    }
}

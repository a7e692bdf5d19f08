//! The part of a page that a reader asks for.

use std::fmt;
use std::io::{self, BufRead, Write};
use std::str::FromStr;

use anyhow::{Result, bail};
use regex::bytes::Regex;

use super::LineRange;
use super::matches::Search;
use super::printer::Printer;

/// The most that one call of a model's tool returns: the default budget of a folded output.
const MODEL_BYTES: usize = 30_000;
/// What a model gets of a long line on each side of a match, unless it asks otherwise.
const MODEL_AROUND_BYTES: usize = 500;
pub const MAX_AROUND_BYTES: usize = 1_000_000;
const EVERY_LINE: LineRange = LineRange { first: 1, last: u64::MAX };

/// At least one range. They are in order, and neither touch nor overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct LineRanges(Vec<LineRange>);

impl LineRanges {
    /// `None` without a range.
    pub fn of(ranges: impl IntoIterator<Item = LineRange>) -> Option<Self> {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_by_key(|range| range.first);
        ranges.dedup_by(|next, kept| {
            let joins = next.first <= kept.last.saturating_add(1);
            kept.last = if joins { kept.last.max(next.last) } else { kept.last };
            joins
        });
        (!ranges.is_empty()).then_some(Self(ranges))
    }
}

impl FromStr for LineRanges {
    type Err = <LineRange as FromStr>::Err;

    /// Ranges with commas between them.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ranges: Vec<LineRange> = text.split(',').map(|range| range.trim().parse()).collect::<Result<_, _>>()?;
        Self::of(ranges).ok_or("expected a range of lines")
    }
}

impl fmt::Display for LineRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |range: &LineRange| match range.last {
            u64::MAX => format!("{}-", range.first),
            last => format!("{}-{last}", range.first),
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(text)).join(","))
    }
}

/// The default is all of the page.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub lines: Option<LineRanges>,
    pub grep: Option<Regex>,
    /// The lines to show before each line that matches, and after it.
    pub before: u16,
    pub after: u16,
    /// Of a line that matches, only this many bytes on each side of a match.
    pub around: Option<usize>,
    /// The reader is a model's tool. It has no `head` and no exit status, so a long result stops with a note on how
    /// to go on, and an empty one says why.
    pub is_for_model: bool,
}

impl Selection {
    pub fn first_line(&self) -> u64 {
        self.ranges()[0].first
    }

    /// Whether the page's own bytes are the answer.
    pub fn is_everything(&self) -> bool {
        self.lines.is_none() && self.grep.is_none() && !self.is_for_model
    }

    /// Fails, naming the range that works, if the selection starts past the last of `lines`.
    pub fn ensure_within(&self, id: &str, lines: u64) -> Result<()> {
        if self.lines.is_some() && self.first_line() > lines {
            let unit = if lines == 1 { "line" } else { "lines" };
            bail!("{id} has only {lines} {unit}\nhint: vctx-page read {id} --lines 1-{}", lines.max(1));
        }
        Ok(())
    }

    /// Prints from `text`, which starts at [`Self::first_line`], and returns the bytes printed.
    /// Matches carry their line numbers, so that a range can be asked for next.
    pub fn print(&self, text: impl BufRead, out: &mut dyn Write) -> io::Result<u64> {
        let mut printer = Printer::new(out, self.is_for_model.then_some(MODEL_BYTES));
        self.print_lines(text, &mut printer)?;
        if let Some(cut) = printer.cut() {
            let next = cut.line + u64::from(cut.is_inside_line);
            let rest = self.ranges().iter().filter(|range| range.last >= next);
            let rest = LineRanges::of(rest.map(|range| LineRange { first: range.first.max(next), last: range.last }));
            let what = if cut.is_inside_line { "; grep finds places in this long line" } else { "" };
            let go_on = rest.map_or(String::new(), |rest| format!("; go on with lines \"{rest}\""));
            printer.note(&format!("[stopped at {MODEL_BYTES} bytes{what}{go_on}]"))?;
        } else if self.is_for_model && printer.printed() == 0 {
            printer.note(if self.grep.is_some() { "[no line matches]" } else { "[it is empty]" })?;
        }
        Ok(printer.printed())
    }

    fn print_lines(&self, mut text: impl BufRead, printer: &mut Printer) -> io::Result<()> {
        let around = self.around.or(self.is_for_model.then_some(MODEL_AROUND_BYTES));
        let mut search = self.grep.as_ref().map(|pattern| Search::new(pattern, self.before, self.after, around));
        let mut number = self.first_line();
        for range in self.ranges() {
            if let Some(search) = &mut search {
                search.forget_context();
            }
            while number <= range.last {
                if printer.cut().is_some() || text.fill_buf()?.is_empty() {
                    return Ok(());
                }
                match &mut search {
                    _ if number < range.first => drop(text.skip_until(b'\n')?),
                    Some(search) => search.read_line(number, &mut text, printer)?,
                    None => copy_line(number, &mut text, printer)?,
                }
                number += 1;
            }
        }
        Ok(())
    }

    fn ranges(&self) -> &[LineRange] {
        self.lines.as_ref().map_or(&[EVERY_LINE], |lines| &lines.0)
    }
}

fn copy_line(number: u64, text: &mut impl BufRead, printer: &mut Printer) -> io::Result<()> {
    printer.start_line(number, true)?;
    while printer.cut().is_none() {
        let buffer = text.fill_buf()?;
        let end = memchr::memchr(b'\n', buffer);
        let length = end.map_or(buffer.len(), |at| at + 1);
        printer.write(&buffer[..length])?;
        text.consume(length);
        if end.is_some() || length == 0 {
            break;
        }
    }
    printer.end_line()
}

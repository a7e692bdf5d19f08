//! `--grep`: the lines that match, their context, and the windows around the matches of a long line.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use anstream::adapter::StripBytes;
use regex::bytes::Regex;

use super::printer::Printer;

/// With `--around`, a line is searched in pieces of this size, so that its length does not matter.
const PIECE_BYTES: usize = 1 << 20;
/// A match up to this long is found wherever the pieces meet.
const OVERLAP_BYTES: usize = 1 << 16;
/// Of a longer match, such as that of `error.*`, a window holds this much.
const MATCH_BYTES: usize = 1000;
const ELLIPSIS: &[u8] = "…".as_bytes();

pub struct Search<'a> {
    pattern: &'a Regex,
    before: usize,
    after: u16,
    around: Option<usize>,
    /// The last lines that were not printed.
    earlier: VecDeque<(u64, Vec<u8>)>,
    after_left: u16,
    /// What is held of the current line.
    piece: Vec<u8>,
}

/// How far one line has been searched and printed. Offsets count from the start of the line.
#[derive(Default)]
struct Progress {
    piece_start: usize,
    searched: usize,
    /// The end of what is printed of the open window, and where that window will end.
    window: Option<(usize, usize)>,
    escapes: Option<StripBytes>,
}

impl<'a> Search<'a> {
    pub fn new(pattern: &'a Regex, before: u16, after: u16, around: Option<usize>) -> Self {
        Self {
            pattern,
            before: before.into(),
            after,
            around,
            earlier: VecDeque::new(),
            after_left: 0,
            piece: Vec::new(),
        }
    }

    /// Context does not reach from one range of lines into the next.
    pub fn forget_context(&mut self) {
        self.earlier.clear();
        self.after_left = 0;
    }

    pub fn read_line(&mut self, number: u64, text: &mut impl BufRead, printer: &mut Printer) -> io::Result<()> {
        let mut progress = Progress::default();
        let mut as_context = None;
        self.piece.clear();
        loop {
            let is_last = self.read_piece(text, &mut progress)?;
            if progress.piece_start == 0 && as_context.is_none() && (self.before > 0 || self.after_left > 0) {
                as_context = Some(self.start_of_piece(is_last));
            }
            self.print_matches(number, is_last, &mut progress, printer)?;
            if is_last || printer.cut().is_some() {
                break;
            }
            let kept = self.around.unwrap_or_default().saturating_add(OVERLAP_BYTES + 4);
            progress.piece_start += self.piece.drain(..self.piece.len().saturating_sub(kept)).len();
        }
        match (progress.window, as_context) {
            (Some((printed, _)), _) => {
                printer.write(if printed < progress.piece_start + self.piece.len() { ELLIPSIS } else { b"" })?;
                printer.write(b"\n")?;
                self.after_left = self.after;
                printer.end_line()
            }
            (None, Some(line)) if self.after_left > 0 => {
                self.after_left -= 1;
                print_context(number, &line, printer)
            }
            (None, line) => {
                self.earlier.extend(line.map(|line| (number, line)));
                self.earlier.drain(..self.earlier.len().saturating_sub(self.before));
                Ok(())
            }
        }
    }

    /// Adds to the piece, without escapes or the line's end. Returns whether the line has ended.
    fn read_piece(&mut self, text: &mut impl BufRead, progress: &mut Progress) -> io::Result<bool> {
        let start = self.piece.len();
        let limit = if self.around.is_some() { PIECE_BYTES as u64 } else { u64::MAX };
        text.take(limit).read_until(b'\n', &mut self.piece)?;
        let is_last = self.piece.pop_if(|last| *last == b'\n').is_some() || text.fill_buf()?.is_empty();
        // Stripping assumes UTF-8, so a line without escapes keeps its bytes in any encoding.
        if progress.escapes.is_some() || self.piece[start..].contains(&0x1b) {
            let raw = self.piece.split_off(start);
            for plain in progress.escapes.get_or_insert_default().strip_next(&raw) {
                self.piece.extend(plain);
            }
        }
        while is_last && self.piece.pop_if(|last| *last == b'\r').is_some() {}
        Ok(is_last)
    }

    /// A line as context: with `--around`, about as much as a window holds.
    fn start_of_piece(&self, is_whole_line: bool) -> Vec<u8> {
        let end = start_of_character(&self.piece, self.around.map_or(usize::MAX, |around| around.saturating_mul(2)));
        [&self.piece[..end], if is_whole_line && end == self.piece.len() { b"" } else { ELLIPSIS }].concat()
    }

    fn print_matches(
        &mut self,
        number: u64,
        is_last: bool,
        at: &mut Progress,
        printer: &mut Printer,
    ) -> io::Result<()> {
        let around = self.around.unwrap_or(usize::MAX);
        let length = self.piece.len();
        let base = at.piece_start;
        // What starts later is left to the next piece, which holds its end.
        let starts_before = if is_last { length + 1 } else { length.saturating_sub(OVERLAP_BYTES) };
        while at.searched - base < starts_before && printer.cut().is_none() {
            let found = self.pattern.find_at(&self.piece, at.searched - base);
            let Some(found) = found.filter(|found| found.start() < starts_before) else { break };
            let start = base + start_of_character(&self.piece, found.start().saturating_sub(around));
            let end = (base + found.end().min(found.start() + MATCH_BYTES)).saturating_add(around);
            at.searched = base + if self.around.is_some() { found.end().max(found.start() + 1) } else { length + 1 };
            match &mut at.window {
                Some((_, window_end)) if start <= *window_end => *window_end = end.max(*window_end),
                _ => self.open_window(number, start..end, at, printer)?,
            }
        }
        at.searched = at.searched.max(base + starts_before);
        self.print_window(at, printer)
    }

    fn open_window(
        &mut self,
        number: u64,
        window: std::ops::Range<usize>,
        at: &mut Progress,
        printer: &mut Printer,
    ) -> io::Result<()> {
        if at.window.is_some() {
            self.print_window(at, printer)?;
            printer.write(&[ELLIPSIS, b"\n"].concat())?;
        } else {
            self.earlier.drain(..).try_for_each(|(number, line)| print_context(number, &line, printer))?;
            printer.start_line(number, self.before > 0 || self.after > 0)?;
        }
        at.window = Some((window.start, window.end));
        printer.write(&[format!("{number}:").as_bytes(), if window.start > 0 { ELLIPSIS } else { b"" }].concat())
    }

    /// Prints as much of the open window as the piece holds.
    fn print_window(&self, at: &mut Progress, printer: &mut Printer) -> io::Result<()> {
        let Some((printed, end)) = &mut at.window else { return Ok(()) };
        let Some(from) = printed.checked_sub(at.piece_start) else { return Ok(()) };
        let to = start_of_character(&self.piece, end.saturating_sub(at.piece_start)).max(from);
        *printed = at.piece_start + to;
        printer.write(self.piece.get(from..to).unwrap_or_default())
    }
}

fn print_context(number: u64, line: &[u8], printer: &mut Printer) -> io::Result<()> {
    printer.start_line(number, true)?;
    printer.write(&[format!("{number}-").as_bytes(), line, b"\n"].concat())?;
    printer.end_line()
}

/// `at`, or the place just before it where a UTF-8 character starts, or the end of `bytes`.
pub fn start_of_character(bytes: &[u8], at: usize) -> usize {
    let at = at.min(bytes.len());
    let is_start = |at: &usize| bytes.get(*at).is_none_or(|byte| byte & 0xC0 != 0x80);
    (at.saturating_sub(3)..=at).rev().find(is_start).unwrap_or(at)
}

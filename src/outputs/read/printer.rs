//! Prints the lines that were chosen, up to a limit if there is one.

use std::io::{self, Write};

use super::matches::start_of_character;

/// Where the limit was reached.
#[derive(Clone, Copy)]
pub struct Cut {
    pub line: u64,
    /// The line alone is over the limit, so its start was printed. Otherwise none of it was.
    pub is_inside_line: bool,
}

pub struct Printer<'a> {
    out: &'a mut dyn Write,
    limit: Option<usize>,
    printed: u64,
    line: Option<u64>,
    /// Under a limit, the current line waits here until it is known to fit.
    held: Vec<u8>,
    cut: Option<Cut>,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut dyn Write, limit: Option<usize>) -> Self {
        Self { out, limit, printed: 0, line: None, held: Vec::new(), cut: None }
    }

    pub fn printed(&self) -> u64 {
        self.printed
    }

    pub fn cut(&self) -> Option<Cut> {
        self.cut
    }

    /// With `marks_gap`, a line that does not follow the last one gets `--` above it, as in grep.
    pub fn start_line(&mut self, number: u64, marks_gap: bool) -> io::Result<()> {
        let is_gap = self.line.replace(number).is_some_and(|last| last + 1 != number);
        if is_gap && marks_gap { self.write(b"--\n") } else { Ok(()) }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(limit) = self.limit else { return self.emit(bytes) };
        if self.cut.is_some() {
            return Ok(());
        }
        self.held.extend(bytes);
        if self.printed as usize + self.held.len() <= limit {
            return Ok(());
        }
        let held = std::mem::take(&mut self.held);
        let is_inside_line = self.printed == 0;
        self.cut = Some(Cut { line: self.line.unwrap_or(1), is_inside_line });
        if is_inside_line {
            self.emit(&held[..start_of_character(&held, limit)])?;
            self.emit("…\n".as_bytes())?;
        }
        Ok(())
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        let held = std::mem::take(&mut self.held);
        self.emit(&held)
    }

    /// A line of ctxkit's own, which the limit does not count.
    pub fn note(&mut self, text: &str) -> io::Result<()> {
        self.emit(format!("{text}\n").as_bytes())
    }

    fn emit(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.printed += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}

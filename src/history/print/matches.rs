//! What `--grep` adds for a conversation: the turn and call of each match, and one line for all repeats.

use std::io::{self, Write};

use foldhash::HashSet;

use crate::history::title::shortened;
use crate::history::{Entry, EntryKind};

const SUBJECT_CHARS: usize = 60;
const MAX_LISTED_REPEATS: usize = 20;

/// Takes numbered lines as `grep -n` prints them, and passes them on under a heading for each entry.
pub struct Placed<'a> {
    out: &'a mut dyn Write,
    entries: Vec<Entry>,
    /// The index of the entry whose heading was printed last.
    current: Option<usize>,
    /// The lines printed so far. `None` if repeats are printed too, since their context may differ.
    seen: Option<HashSet<String>>,
    repeats: Vec<u64>,
    line: Vec<u8>,
    printed: u64,
}

impl<'a> Placed<'a> {
    pub fn new(entries: Vec<Entry>, collapses_repeats: bool, out: &'a mut dyn Write) -> Self {
        let seen = collapses_repeats.then(HashSet::default);
        Self { out, entries, current: None, seen, repeats: Vec::new(), line: Vec::new(), printed: 0 }
    }

    /// Names the repeats, and returns the size of all that was printed.
    pub fn finish(mut self) -> io::Result<u64> {
        if !self.repeats.is_empty() {
            let listed: Vec<_> = self.repeats.iter().take(MAX_LISTED_REPEATS).map(u64::to_string).collect();
            let more = if self.repeats.len() > listed.len() { ",…" } else { "" };
            self.print(&format!(
                "[{} more that repeat these: lines {}{more}]\n",
                self.repeats.len(),
                listed.join(",")
            ))?;
        }
        Ok(self.printed)
    }

    fn pass_on(&mut self, line: &str) -> io::Result<()> {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let Ok(number) = line[..digits].parse::<u64>() else { return self.print(line) };
        let index = self.entries.partition_point(|entry| entry.lines.last < number);
        let Some(entry) = self.entries.get(index).filter(|entry| entry.lines.first <= number) else {
            return self.print(line);
        };
        if let Some(seen) = &mut self.seen
            && !seen.insert(words_of(&line[digits..], entry, number).into())
        {
            self.repeats.push(number);
            return Ok(());
        }
        if self.current.replace(index) != Some(index) {
            self.print(&heading(entry))?;
        }
        self.print(line)
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.printed += text.len() as u64;
        self.out.write_all(text.as_bytes())
    }
}

impl Write for Placed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend(piece);
            if piece.ends_with(b"\n") {
                let line = std::mem::take(&mut self.line);
                self.pass_on(&String::from_utf8_lossy(&line))?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A line without what differs between its repeats: a call's number, or the number that a read gives a file's line.
fn words_of<'a>(line: &'a str, entry: &Entry, number: u64) -> &'a str {
    let mut words = line.trim_start_matches(':');
    if number == entry.lines.first && entry.call.is_some() {
        words = words.split_once(": ").map_or(words, |(_, rest)| rest);
    }
    let after_number = words.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit());
    after_number.strip_prefix(['→', '\t']).unwrap_or(words).trim()
}

fn heading(entry: &Entry) -> String {
    let call =
        format!("call {}, {} {}", entry.call.unwrap_or_default(), entry.tool, shortened(&entry.subject, SUBJECT_CHARS));
    let place = match entry.kind {
        EntryKind::Prompt => "user".into(),
        EntryKind::Reply => "assistant".into(),
        EntryKind::Call => call,
        EntryKind::Result if entry.call.is_some() => format!("result of {call}"),
        EntryKind::Result => "result".into(),
        EntryKind::Note | EntryKind::Compaction => "note".into(),
    };
    let taken_back = if entry.is_taken_back { " (taken back)" } else { "" };
    format!("[turn {}{taken_back}, {}]\n", entry.turn, place.trim_end())
}

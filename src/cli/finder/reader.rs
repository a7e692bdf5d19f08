//! A hit as the finder shows it for reading: its text, wrapped to the window, and the place in it.

use std::io::{BufRead, Read};

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use crate::base::home::Home;
use crate::cli::terminal::one_line;
use crate::history::{self, Form, View};
use crate::outputs::{self, read::Selection};
use crate::search::{Hit, Kind};

/// An output can have gigabytes, so only so much around its match is shown.
const OUTPUT_LINES_BEFORE_MATCH: u64 = 1000;
const MAX_OUTPUT_BYTES: u64 = 2_000_000;
const LINES_ABOVE_MATCH: usize = 6;

pub struct Reader {
    pub title: String,
    lines: Vec<String>,
    /// The lines as they are wrapped, each with the index of the line that it is part of.
    rows: Vec<(usize, String)>,
    /// The line to put at the top when the lines are first wrapped.
    first_line: usize,
    top_row: usize,
    width: usize,
    height: usize,
}

impl Reader {
    /// Opens at the hit's best passage.
    pub fn open(home: &Home, hit: &Hit) -> Result<Self> {
        let matched_line = hit.lines.first().map_or(1, |line| line.number);
        let (text, first_line) = match (hit.kind, &hit.note) {
            (Kind::Conversation, _) => talk(home, hit)?,
            (Kind::Output, _) => part_of_output(home, hit, matched_line)?,
            (_, Some(note)) => (note.revision.content.clone(), above(matched_line)),
            (_, None) => (hit.lines.iter().map(|line| format!("{}\n", line.text)).collect(), 0),
        };
        let lines = text.lines().map(|line| one_line(&line.replace('\t', "    "))).collect();
        let title = format!("{}  {}", hit.id, super::draw::title(hit));
        Ok(Self { title, lines, rows: Vec::new(), first_line, top_row: 0, width: 0, height: 0 })
    }

    pub fn press(&mut self, code: KeyCode) {
        let page = self.height.saturating_sub(1).max(1);
        let row = match code {
            KeyCode::Up | KeyCode::Char('k') => self.top_row.saturating_sub(1),
            KeyCode::Down | KeyCode::Enter | KeyCode::Char('j') => self.top_row + 1,
            KeyCode::PageUp | KeyCode::Char('b') => self.top_row.saturating_sub(page),
            KeyCode::PageDown | KeyCode::Char(' ') => self.top_row + page,
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => self.rows.len(),
            _ => self.top_row,
        };
        self.top_row = row.min(self.last_top_row());
    }

    /// The rows that a window of this size shows. After a resize, the same line is at the top.
    pub fn visible_rows(&mut self, width: usize, height: usize) -> Vec<String> {
        if width != self.width {
            let top_line = self.rows.get(self.top_row).map_or(self.first_line, |(line, _)| *line);
            self.rows.clear();
            for (index, line) in self.lines.iter().enumerate() {
                self.rows.extend(textwrap::wrap(line, width).into_iter().map(|row| (index, row.into_owned())));
            }
            self.top_row = self.rows.partition_point(|(line, _)| *line < top_line);
        }
        self.width = width;
        self.height = height;
        self.top_row = self.top_row.min(self.last_top_row());
        self.rows[self.top_row..].iter().take(height).map(|(_, row)| row.clone()).collect()
    }

    pub fn percent_read(&self) -> usize {
        (100 * (self.top_row + self.height) / self.rows.len().max(1)).min(100)
    }

    fn last_top_row(&self) -> usize {
        self.rows.len().saturating_sub(self.height)
    }
}

/// The index of the line that leaves the line with this number a little below the top.
fn above(line_number: u64) -> usize {
    (line_number as usize).saturating_sub(1 + LINES_ABOVE_MATCH)
}

/// The conversation as `--talk` prints it, and the line to start at: near the match, or else at the match's turn.
fn talk(home: &Home, hit: &Hit) -> Result<(String, usize)> {
    let mut printed = Vec::new();
    let view = View { form: Form::Talk, ..View::default() };
    history::read_view(home, hit.id.parse()?, &view, &Selection::default(), &mut printed)?;
    let text = String::from_utf8(printed)?;
    let Some(turn) = hit.passages.first().and_then(|passage| passage.turn) else { return Ok((text, 0)) };

    let turn_of = |line: &str| -> Option<u64> { line.strip_prefix("## Turn ")?.split([' ', ',']).next()?.parse().ok() };
    let heading = text.lines().position(|line| turn_of(line) == Some(turn)).unwrap_or(0);
    let pieces = hit.lines.first().map(|line| line.pieces()).unwrap_or_default();
    let words: Vec<&str> = pieces.into_iter().filter(|(_, is_match)| *is_match).map(|(word, _)| word).collect();
    let mut rest_of_turn = text.lines().skip(heading + 1).take_while(|line| turn_of(line).is_none());
    let lines_down = rest_of_turn.position(|line| words.iter().all(|word| line.contains(word))).unwrap_or(0);
    let first_line = heading + lines_down.saturating_sub(LINES_ABOVE_MATCH);
    Ok((text, first_line))
}

fn part_of_output(home: &Home, hit: &Hit, matched_line: u64) -> Result<(String, usize)> {
    let output = outputs::Store::new(home).open(hit.id.parse()?)?;
    let first = matched_line.saturating_sub(OUTPUT_LINES_BEFORE_MATCH).max(1);
    let mut source = output.text_from(first)?;
    let mut bytes = Vec::new();
    source.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    let mut text = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
    let rest = format!("[vctx-page read {} prints all of it]", hit.id);
    if !source.fill_buf()?.is_empty() {
        text = format!("{text}\n{rest}");
    }
    if first > 1 {
        text = format!("{rest}\n{text}");
    }
    Ok((text, above(matched_line + 1 - first)))
}

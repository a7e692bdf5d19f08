//! Reading a conversation back, as text or as entries. It needs no write access.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use super::file::{self, Contents, Part, Stored};
use super::state::State;
use super::{Entry, EntryKind, entry, old_format, unreadable};
use crate::base::home::Home;
use crate::base::{Error, Result};
use crate::session::{self, Card, SessionId};

/// A longer chain of forks of forks can only come from damage.
const MAX_FORK_DEPTH: usize = 200;

/// A saved conversation as it was when it was opened.
pub struct Conversation {
    home: Home,
    id: SessionId,
    card: Card,
    state: State,
    pieces: Vec<Piece>,
}

/// A run of lines that one part stores, in this conversation's file or in that of one that it was forked from.
#[derive(Clone)]
struct Piece {
    first_line: u64,
    lines: u64,
    /// `None` if the lines have expired or were deleted.
    source: Option<Source>,
}

#[derive(Clone)]
struct Source {
    holder: SessionId,
    file: Arc<Stored>,
    part: Part,
    /// The holder's numbers for the first line of the part, and for that of the piece.
    part_start: u64,
    piece_start: u64,
}

/// A file that a conversation's edits have changed.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ChangedFile {
    pub path: String,
    pub edits: u64,
    /// The turn and the first line of the last edit.
    pub turn: u64,
    pub line: u64,
}

/// Opens a conversation. That does not count as a read.
pub fn open(home: &Home, id: SessionId) -> Result<Conversation> {
    let (state, pieces) = pieces_of(home, id, &mut Vec::new()).map_err(|err| unreadable(home, id, &err))?;
    if pieces.iter().all(|piece| piece.source.is_none()) || session::was_deleted(home, id) {
        return Err(absent(home, id));
    }
    Ok(Conversation { home: home.clone(), id, card: Card::load(home, id).unwrap_or_default(), state, pieces })
}

/// The error for a conversation that is not in the store.
pub(super) fn absent(home: &Home, id: SessionId) -> Error {
    if session::was_deleted(home, id) {
        Error::not_found(format!("the conversation {id} was deleted"))
    } else {
        Error::not_found(format!("no conversation {id}, or it has expired")).with_hint("vctx-page sessions")
    }
}

/// The state after the last save, read without a lock.
pub(super) fn stored_state(home: &Home, id: SessionId) -> io::Result<State> {
    Stored::OnDisk(File::open(file::path(home, id))?).last_state()
}

impl Conversation {
    pub fn id(&self) -> SessionId {
        self.id
    }

    pub fn card(&self) -> &Card {
        &self.card
    }

    pub fn lines(&self) -> u64 {
        self.pieces.last().map_or(0, |last| last.first_line + last.lines - 1)
    }

    /// The first line that has not expired.
    pub fn first_line(&self) -> u64 {
        self.pieces.iter().find(|piece| piece.source.is_some()).map_or(1, |piece| piece.first_line)
    }

    /// Whether it holds all that the user has said, secrets aside.
    pub(super) fn is_whole(&self) -> bool {
        !self.state.privacy.hides_words() && self.pieces.iter().all(|it| it.source.is_some())
    }

    /// The text from the start of line `first`, counted from 1. A part is unpacked when the reader reaches it.
    pub fn text_from(&self, first: u64) -> impl BufRead + use<> {
        let rest = Vec::from_iter(cut(&self.pieces, first, u64::MAX)).into_iter();
        BufReader::with_capacity(1 << 16, Text { rest, current: Box::new(io::empty()) })
    }

    /// All entries without their text, which spares unpacking it.
    pub fn outline(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for piece in &self.pieces {
            entries.extend(self.entries_of(piece, false)?);
        }
        Ok(entries)
    }

    /// The entries that end on line `first` or later, with their text. A part is unpacked when they reach it.
    pub fn entries_from(&self, first: u64) -> Result<impl Iterator<Item = Result<Entry>> + use<'_>> {
        let pieces = self.pieces.iter().filter(move |piece| piece.first_line + piece.lines > first);
        Ok(pieces.flat_map(move |piece| match self.entries_of(piece, true) {
            Ok(entries) => entries.into_iter().filter(|entry| entry.lines.last >= first).map(Ok).collect(),
            Err(err) => vec![Err(err)],
        }))
    }

    /// The entry on `line` and the others that are unpacked with it, with their text.
    pub fn entries_around(&self, line: u64) -> Result<Vec<Entry>> {
        match self.pieces.iter().find(|piece| piece.first_line + piece.lines > line) {
            Some(piece) => self.entries_of(piece, true),
            None => Ok(Vec::new()),
        }
    }

    /// The files of the edits that did not fail, in the order of their first edit.
    pub fn files_changed(&self) -> Result<Vec<ChangedFile>> {
        Ok(files_changed_in(self.outline()?.iter()))
    }

    fn entries_of(&self, piece: &Piece, with_text: bool) -> Result<Vec<Entry>> {
        let Some(source) = &piece.source else {
            let mark = Entry::new(EntryKind::Note, 0, None, piece.first_line);
            return Ok(vec![Entry { is_withheld: true, text: piece.notice(), ..mark }]);
        };
        let mut entries =
            source.entries(piece.lines, with_text).map_err(|it| unreadable(&self.home, source.holder, &it))?;
        for entry in &mut entries {
            entry.lines.first = entry.lines.first - source.piece_start + piece.first_line;
            entry.lines.last = entry.lines.last.saturating_sub(source.piece_start) + piece.first_line;
            entry.is_taken_back = self.state.taken_back_turns.contains(&entry.turn);
            entry.shared_from = (source.holder != self.id).then_some(source.holder);
        }
        Ok(entries)
    }
}

pub(super) fn files_changed_in<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<ChangedFile> {
    let mut files: Vec<ChangedFile> = Vec::new();
    for edit in entries.filter(|entry| !entry.failed) {
        for path in &edit.files {
            let mut changed = ChangedFile { path: path.clone(), edits: 1, turn: edit.turn, line: edit.lines.first };
            match files.iter_mut().find(|file| file.path == *path) {
                Some(file) => {
                    changed.edits += file.edits;
                    *file = changed;
                }
                None => files.push(changed),
            }
        }
    }
    files
}

impl Source {
    /// The entries that start on the piece's `lines`, with the holder's line numbers.
    fn entries(&self, lines: u64, with_text: bool) -> io::Result<Vec<Entry>> {
        let Contents::Entries(mut entries) = self.file.contents(&self.part)? else { return Ok(Vec::new()) };
        entries.retain(|entry| (self.piece_start..self.piece_start + lines).contains(&entry.lines.first));
        if with_text {
            let text = self.file.text(&self.part)?;
            let starts = line_starts(&text);
            let start_of = |line: u64| starts.get(line.saturating_sub(self.part_start) as usize).copied();
            for entry in &mut entries {
                let place = start_of(entry.lines.first).zip(start_of(entry.lines.last.saturating_add(1)));
                entry.text = entry::without_label(place.and_then(|(start, end)| text.get(start..end)).unwrap_or(""));
            }
        }
        Ok(entries)
    }
}

impl Piece {
    fn text(&self) -> io::Result<Box<dyn Read>> {
        let Some(source) = &self.source else {
            // Empty lines stand in for it, so that the later ones keep their numbers.
            return Ok(Box::new(Cursor::new(self.notice()).chain(io::repeat(b'\n').take(self.lines))));
        };
        let text = source.file.text(&source.part)?;
        let starts = line_starts(&text);
        let start_of = |line: u64| starts.get((line - source.part_start) as usize).map_or(text.len(), |start| *start);
        let start = start_of(source.piece_start) as u64;
        let end = start_of(source.piece_start + self.lines) as u64;
        let mut text = Cursor::new(text);
        text.set_position(start);
        Ok(Box::new(text.take(end - start)))
    }

    fn notice(&self) -> String {
        format!("[{} line(s) from here on have expired or were deleted]", self.lines)
    }
}

/// Where each line starts, and where the last one ends.
fn line_starts(text: &str) -> Vec<usize> {
    [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect()
}

/// What the pieces hold of so many `lines` from line `first` on.
fn cut(pieces: &[Piece], first: u64, lines: u64) -> impl Iterator<Item = Piece> {
    pieces.iter().filter_map(move |piece| {
        let start = piece.first_line.max(first);
        let end = (piece.first_line + piece.lines).min(first.saturating_add(lines));
        let mut source = piece.source.clone();
        if let Some(source) = &mut source {
            source.piece_start = source.piece_start.saturating_add(start - piece.first_line);
        }
        (start < end).then(|| Piece { first_line: start, lines: end - start, source })
    })
}

/// The last state and the pieces of a conversation. `forks` are those that are being opened and have led here.
fn pieces_of(home: &Home, id: SessionId, forks: &mut Vec<SessionId>) -> io::Result<(State, Vec<Piece>)> {
    let Some(file) = old_format::open_in_any_format(home, id)?.map(Arc::new) else { return Ok(Default::default()) };
    let parts = file.parts()?;
    let mut pieces = Vec::new();
    let mut relative: Option<(SessionId, Vec<Piece>)> = None;
    let mut next_line = 1;
    for part in parts.iter().filter(|part| part.lines > 0) {
        let end = next_line + part.lines;
        if part.has_text() {
            let file = file.clone();
            let source = Source { holder: id, file, part: *part, part_start: next_line, piece_start: next_line };
            pieces.push(Piece { first_line: next_line, lines: part.lines, source: Some(source) });
            next_line = end;
        } else if let Contents::Shared { from, first_line } = file.contents(part)? {
            if relative.as_ref().is_none_or(|(known, _)| *known != from) {
                relative = Some((from, pieces_of_relative(home, from, id, forks)?));
            }
            for piece in relative.iter().flat_map(|(_, theirs)| cut(theirs, first_line, part.lines)) {
                pieces.push(Piece { first_line: next_line, ..piece });
                next_line += piece.lines;
            }
        }
        if next_line < end {
            pieces.push(Piece { first_line: next_line, lines: end - next_line, source: None });
            next_line = end;
        }
    }
    let state = parts.last().map(|last| file.state_after(last)).transpose()?;
    Ok((state.unwrap_or_default(), pieces))
}

/// Two conversations can each share lines of the other. The lines that one is asked for are then its own.
fn pieces_of_relative(
    home: &Home,
    id: SessionId,
    fork: SessionId,
    forks: &mut Vec<SessionId>,
) -> io::Result<Vec<Piece>> {
    if forks.len() >= MAX_FORK_DEPTH || forks.iter().filter(|opened| **opened == id).count() > 1 {
        return Ok(Vec::new());
    }
    forks.push(fork);
    let pieces = pieces_of(home, id, forks).map(|(_, pieces)| pieces);
    forks.pop();
    pieces
}

struct Text {
    rest: std::vec::IntoIter<Piece>,
    current: Box<dyn Read>,
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.current.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match self.rest.next() {
                Some(piece) => self.current = piece.text()?,
                None => return Ok(0),
            }
        }
    }
}

//! Reading a conversation back, as one text. It needs no write access.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result};

use super::journal::Journal;
use super::{ConversationId, TOOL};
use crate::base::home::Home;
use crate::base::stats;
use crate::base::{Error, ErrorKind};
use crate::outputs::read::Selection;
use crate::outputs::{OutputId, Store};
use crate::session::card::{self, Card};

/// The error for a conversation that is not in the store.
pub(super) fn absent(home: &Home, id: ConversationId) -> Error {
    if card::was_deleted(home, id) {
        Error::not_found(format!("the conversation {id} was deleted"))
    } else {
        Error::not_found(format!("no conversation {id}, or it has expired")).with_hint("vctx-page sessions")
    }
}

pub struct Conversation {
    store: Store,
    parts: Vec<(OutputId, u64)>,
    lines: u64,
}

/// It does not count as a read.
pub fn open(home: &Home, id: ConversationId) -> Result<Conversation> {
    let journal = Journal::load(home, id).with_context(|| format!("cannot read {id}"))?;
    let (store, parts): (_, Vec<_>) = (Store::new(home), journal.parts().collect());
    if !parts.iter().rev().any(|(part, _)| store.listing(*part).is_some()) {
        return Err(absent(home, id).into());
    }
    Ok(Conversation { store, parts, lines: journal.lines() })
}

/// Prints the selection and returns its size, which the statistics count as read back.
pub fn read(home: &Home, id: ConversationId, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let conversation = open(home, id)?;
    selection.ensure_within(&id.to_string(), conversation.lines())?;
    conversation.store.mark_session_active(&id.to_string());
    let printed = selection.print(conversation.text_from(selection.first_line()), out);
    let printed = printed.with_context(|| format!("cannot print {id}"))?;
    let session = Card::load(home, id).map(|card| card.session);
    stats::count(home, session.as_deref(), stats::Kind::ReadBack, TOOL, 0, printed);
    Ok(printed)
}

impl Conversation {
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The text from the start of line `first`, counted from 1. A part is opened when the reader reaches it.
    pub fn text_from(mut self, first: u64) -> impl BufRead + use<> {
        let mut to_skip = first.saturating_sub(1);
        self.parts.reverse();
        while let Some((_, lines)) = self.parts.pop_if(|(_, lines)| *lines <= to_skip) {
            to_skip -= lines;
        }
        BufReader::new(Parts { store: self.store, rest: self.parts, to_skip, current: Box::new(io::empty()) })
    }
}

struct Parts {
    store: Store,
    /// The next is last.
    rest: Vec<(OutputId, u64)>,
    /// Lines of the next part.
    to_skip: u64,
    current: Box<dyn Read>,
}

impl Parts {
    fn open(&mut self, part: OutputId, lines: u64) -> io::Result<Box<dyn Read>> {
        let skipped = std::mem::take(&mut self.to_skip);
        match self.store.open(part) {
            Ok(output) => Ok(Box::new(output.text_from(skipped + 1)?)),
            // Empty lines stand in for it, so that the later ones keep their numbers.
            Err(err) if err.kind() == ErrorKind::NotFound => {
                let notice = format!("[{} line(s) from here on have expired or were purged]", lines - skipped);
                Ok(Box::new(io::Cursor::new(notice).chain(io::repeat(b'\n').take(lines - skipped))))
            }
            Err(err) => Err(io::Error::other(err)),
        }
    }
}

impl Read for Parts {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.current.read(buffer)?;
            match self.rest.pop_if(|_| length == 0 && !buffer.is_empty()) {
                Some((part, lines)) => self.current = self.open(part, lines)?,
                None => return Ok(length),
            }
        }
    }
}

//! Saving what a session has said since the last save.

use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::UTF_8;
use foldhash::HashSet;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use super::journal::{self, Journal, RecordKey};
use super::settings::Keeps;
use super::text::{self, TextWriter};
use super::{ConversationId, TOOL, exists};
use crate::base::config;
use crate::base::home::Home;
use crate::outputs::{self, FRAME_BYTES, Origin, PartOf, Store};
use crate::session::SessionRef;
use crate::session::card::{self, Card};
use crate::transcript::log::{self, LogFile, Position, Record};

/// A long save commits after each part, so one that is killed loses little.
const PART_BYTES: usize = FRAME_BYTES;
/// For the records of one turn, scanning a long journal is quicker than making a table of it.
const FEW_RECORDS: usize = 50;

#[derive(Debug, Default, Serialize)]
pub struct Saved {
    pub new_turns: u64,
    pub new_lines: u64,
    /// Lines of the log, or records of the batch, that are damaged, cut short or no host's.
    pub skipped: u64,
    /// Saving is switched off there, or the conversation was deleted.
    pub left_out: bool,
    /// Why the log could not be read to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

/// Saves what the log has gained. One that is not there yet has nothing to save.
pub fn save_log(home: &Home, session: &SessionRef, path: &Path) -> Result<Saved> {
    if !path.exists() {
        return Ok(Saved::default());
    }
    Saver::run(home, session, |saver| {
        let log = LogFile::open(path, saver.journal.position());
        let mut log = log.with_context(|| format!("cannot read {}", path.display()))?;
        while let Some(record) = log.next() {
            saver.add(record);
            if saver.writer.text.len() >= PART_BYTES {
                saver.commit(Some(log.position()?))?;
            }
        }
        saver.commit(Some(log.position()?))?;
        (saver.saved.skipped, saver.saved.failure) = (log.skipped.lines, log.skipped.failure);
        Ok(())
    })
}

/// Saves those of the host's own records, oldest first, that have not been saved before.
pub fn save_records(home: &Home, session: &SessionRef, records: &[Value]) -> Result<Saved> {
    Saver::run(home, session, |saver| {
        for record in records {
            match log::decode(record) {
                Some(record) => saver.add(record),
                None => saver.saved.skipped += 1,
            }
            if saver.writer.text.len() >= PART_BYTES {
                saver.commit(None)?;
            }
        }
        saver.commit(None)
    })
}

/// Puts a session at the top of the list of sessions. Its first prompt gives it its title.
pub fn note_activity(home: &Home, session: &SessionRef, prompt: Option<&str>) -> Result<()> {
    let (id, keeps, now) = (session.conversation(), Keeps::in_folder(home, session.cwd)?, Timestamp::now());
    let note = || -> Result<()> {
        let _lock = Journal::lock(home, id)?;
        if card::was_deleted(home, id) {
            return Ok(());
        }
        let mut card = Card::load(home, id).unwrap_or_else(|| Card::new(session, now));
        card.cover(now);
        if let Some(prompt) = prompt.filter(|_| card.title.is_empty() && keeps == Keeps::Everything) {
            card.title = text::title_of(prompt);
        }
        card.store(home, id)?;
        let keep_days = config::load::<outputs::Settings>(home)?.keep_days;
        Ok(card::sweep(home, keep_days, |id| exists(home, id))?)
    };
    if keeps == Keeps::Nothing { Ok(()) } else { note().context("cannot add this session to the list of sessions") }
}

struct Saver<'a> {
    home: &'a Home,
    session: SessionRef<'a>,
    id: ConversationId,
    /// While saving is switched off, records are only marked as dealt with, so that no later save picks them up.
    keeps_text: bool,
    journal: Journal,
    /// Those that this save has met. Once they are many, it holds the journal's too.
    known_records: HashSet<RecordKey>,
    new_records: Vec<RecordKey>,
    writer: TextWriter<'a>,
    /// Made for the first record that has text.
    card: Option<Card>,
    saved: Saved,
    _lock: crate::base::Lock,
}

impl<'a> Saver<'a> {
    fn run(home: &'a Home, session: &SessionRef<'a>, feed: impl FnOnce(&mut Self) -> Result<()>) -> Result<Saved> {
        let id = session.conversation();
        let save = || {
            let keeps_text = Keeps::in_folder(home, session.cwd)? == Keeps::Everything;
            if !keeps_text && !journal::path(home, id).exists() {
                return Ok(Saved { left_out: true, ..Saved::default() });
            }
            let (_lock, journal) = (Journal::lock(home, id)?, Journal::load(home, id)?);
            if card::was_deleted(home, id) {
                return Ok(Saved { left_out: true, ..Saved::default() });
            }
            let mut saver = Self {
                home,
                session: *session,
                id,
                keeps_text,
                known_records: HashSet::default(),
                new_records: Vec::new(),
                writer: TextWriter::new(*session, config::load(home)?, journal.numbering()),
                journal,
                card: Card::load(home, id),
                saved: Saved { left_out: !keeps_text, ..Saved::default() },
                _lock,
            };
            feed(&mut saver).map(|()| saver.saved)
        };
        save().with_context(|| format!("cannot save the conversation {id}"))
    }

    fn add(&mut self, record: Record) {
        if record.items.is_empty() || record.header.as_ref().is_some_and(|header| header.is_subagent) {
            return;
        }
        if !record.id.is_empty() {
            let key = journal::key_of(&record.id);
            if !self.is_new(key) {
                return;
            }
            self.new_records.push(key);
        }
        if self.keeps_text {
            self.writer.write(&record);
            let card =
                self.card.get_or_insert_with(|| Card::new(&self.session, record.time.unwrap_or_else(Timestamp::now)));
            record.time.into_iter().for_each(|time| card.cover(time));
        }
    }

    fn is_new(&mut self, key: RecordKey) -> bool {
        if self.known_records.len() == FEW_RECORDS {
            self.known_records.extend(self.journal.records());
        }
        let knows_all = self.known_records.len() >= FEW_RECORDS;
        self.known_records.insert(key) && (knows_all || self.journal.records().all(|saved| *saved != key))
    }

    /// The part first, then the journal, which makes it count.
    fn commit(&mut self, position: Option<Position>) -> Result<()> {
        let has_moved = position.is_some() && position.as_ref() != self.journal.position();
        let has_news = has_moved || !self.new_records.is_empty();
        // A log with nothing to read in it yet is no conversation.
        if self.writer.text.is_empty() && !(has_news && self.journal.lines() > 0) {
            return Ok(());
        }
        let part = self.save_part()?;
        let numbering = self.writer.numbering.clone();
        self.saved.new_turns += numbering.turns.saturating_sub(self.journal.numbering().turns);
        self.saved.new_lines += part.map_or(0, |(_, lines)| lines);
        self.journal.append(part, &std::mem::take(&mut self.new_records), position, numbering)?;
        if let Some(card) = self.card.as_mut().filter(|_| part.is_some()) {
            (card.turns, card.lines) = (self.writer.numbering.turns, self.journal.lines());
            card.store(self.home, self.id)?;
        }
        Ok(())
    }

    /// Returns the part with its number of lines.
    fn save_part(&mut self) -> Result<Option<(outputs::OutputId, u64)>> {
        let Some(card) = self.card.as_mut().filter(|_| !self.writer.text.is_empty()) else { return Ok(None) };
        let (conversation, first_line) = (self.id.to_string(), self.journal.lines().saturating_add(1));
        // In a session that began before ctxkit was installed, the first prompt that a hook saw is not the first.
        if !self.writer.title.is_empty() && (first_line == 1 || card.title.is_empty()) {
            card.title = self.writer.title.clone();
        }
        // Outputs are named by their content. This line keeps two conversations from sharing a part.
        let mut text = match first_line {
            1 => {
                format!("# Conversation {conversation}: {} in {}\n", card.host, card.cwd.replace(char::is_control, " "))
            }
            _ => format!("[{conversation} goes on from line {first_line}]\n"),
        };
        text += &std::mem::take(&mut self.writer.text);
        let origin = Origin {
            tool: TOOL.into(),
            command: card.title.clone(),
            cwd: card.cwd.clone(),
            at: Some(card.updated.as_second()),
            session: Some(conversation.clone()),
            part_of: Some(PartOf { conversation, first_line }),
            ..Origin::default()
        };
        let part = Store::new(self.home).save(text.as_bytes(), UTF_8, &origin)?;
        Ok(Some((part, memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64)))
    }
}

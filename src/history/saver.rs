//! One save: it decides for each record whether it is new, shared with another conversation or to be left out.

use std::io;
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::file::{self, Contents};
use super::forks::{self, Original, Relatives};
use super::records::{self, Mark, Marks};
use super::state::State;
use super::text::{self, TextWriter, Wording};
use super::{changes, old_format, title};
use crate::base::home::Home;
use crate::base::{Lock, config};
use crate::outputs::Store;
use crate::session::{self, Card, SessionId, SessionRef, TitleSource};
use crate::transcript::log::{Item, Parent, Position, Record};

/// A reader unpacks a whole part for one line of it, and a killed save loses the part that it was writing.
const PART_BYTES: usize = 128 << 10;
/// A part waits for the results of its calls, but not past this size.
const MAX_PART_BYTES: usize = 4 * PART_BYTES;
const GAP_MARK: &str = "[not kept: it was said while saving was off, or was deleted]";

/// What a save has added.
#[derive(Debug, Default, Serialize)]
pub struct Saved {
    pub new_turns: u64,
    pub new_lines: u64,
    /// Lines of the log, or records of the batch, that are damaged, cut short or no host's.
    pub skipped: u64,
    /// Saving is switched off there, or the conversation was deleted.
    pub left_out: bool,
    /// Outputs of a turn that was not to be stored have gone. The caller has the search index purged.
    #[serde(skip)]
    pub has_removed_outputs: bool,
    /// Why the log could not be read to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

/// Lines of another conversation that are about to become a part of this one.
struct SharedLines {
    from: SessionId,
    first_line: u64,
    lines: u64,
}

pub struct Saver<'a> {
    home: &'a Home,
    session: SessionRef<'a>,
    id: SessionId,
    lock: Lock,
    /// Otherwise records are only marked as left out, so that no later save picks them up.
    keeps_text: bool,
    was_deleted: bool,
    writer: TextWriter<'a>,
    /// The state that the file ends in.
    stored_state: State,
    shared: Option<SharedLines>,
    marks: Marks,
    /// The fingerprints of the new records that no other conversation holds.
    unregistered: Vec<u64>,
    relatives: Relatives<'a>,
    /// Made for the first record that has text.
    card: Option<Card>,
    stored_card: Option<Card>,
    pub saved: Saved,
}

impl<'a> Saver<'a> {
    pub fn start(home: &'a Home, session: &SessionRef<'a>, keeps_text: bool) -> Result<Self> {
        let id = session.session_id();
        let lock = session::lock(home, id)?;
        old_format::migrate(&lock, home, id)?;
        let state = file::recover(&lock, &file::path(home, id)).map_err(|err| super::unreadable(home, id, &err))?;
        let was_deleted = session::was_deleted(home, id);
        let keeps_text = keeps_text && !was_deleted;
        let card = Card::load(home, id);
        Ok(Self {
            home,
            session: *session,
            id,
            lock,
            keeps_text,
            was_deleted,
            marks: Marks::load(home, id, state.records)?,
            writer: TextWriter::new(
                *session,
                if keeps_text { config::load(home)? } else { <_>::default() },
                state.clone(),
            ),
            stored_state: state,
            shared: None,
            unregistered: Vec::new(),
            relatives: Relatives::of(home, id),
            stored_card: card.clone(),
            card,
            saved: Saved { left_out: !keeps_text, ..Saved::default() },
        })
    }

    pub fn state(&mut self) -> &mut State {
        &mut self.writer.state
    }

    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        if record.header.as_ref().is_some_and(|header| header.is_subagent) {
            return Ok(());
        }
        if let Some(parent) = record.header.as_ref().and_then(|header| header.parent.as_ref()) {
            self.share_start_of(parent)?;
        }
        for item in &record.items {
            match item {
                Item::TakenBack { prompts } => self.take_back(prompts)?,
                Item::Title { text, is_by_user } => self.name(text, *is_by_user, record.time),
                _ => {}
            }
        }
        let mark = Mark {
            key: if record.id.is_empty() { 0 } else { records::hash(&record.id) },
            fingerprint: record.fingerprint.unwrap_or_default(),
            ordinal: record.ordinal.unwrap_or_default(),
            ..Mark::default()
        };
        if !record.items.iter().any(text::is_saved) || self.marks.has(mark.key) || self.marks.has(mark.fingerprint) {
            return Ok(());
        }
        self.follow_declined_turn(record)?;
        let original = record.fingerprint.and_then(|it| self.relatives.original_of(it, &mut self.writer.state));
        if original.is_none() {
            self.unregistered.extend(record.fingerprint);
        }
        let privacy = &self.writer.state.privacy;
        let is_left_out = !self.keeps_text
            || privacy.unfinished_off_turn.is_some_and(|turn| turn.may_hold(record.time))
            || (privacy.withholds_turn && !text::starts_turn(record))
            || original.is_some_and(|original| original.mark.is_left_out());
        match original {
            _ if is_left_out => self.leave_out(mark),
            Some(original) => self.share(mark, original, Some(record)),
            None => self.write(mark, record),
        }
    }

    /// Saves the reply that ended the turn, if the log does not hold it yet.
    pub fn add_last_reply(&mut self, words: &str) -> io::Result<()> {
        let privacy = &self.writer.state.privacy;
        if self.keeps_text && !privacy.withholds_turn && privacy.unfinished_off_turn.is_none() {
            self.start_own_text(None)?;
            self.writer.write_early_reply(words);
        }
        Ok(())
    }

    /// Whether enough has been written to store it.
    pub fn has_full_part(&self) -> bool {
        let awaits_result =
            self.writer.state.open_calls.last().is_some_and(|open| open.number > self.stored_state.calls);
        self.writer.text.len() >= if awaits_result { MAX_PART_BYTES } else { PART_BYTES }
    }

    /// Stores what is new, and that the log has been read up to `position`.
    pub fn commit(&mut self, position: Option<Position>) -> io::Result<()> {
        // A log with nothing to read in it yet is no conversation.
        if position.is_some() && self.marks.count() > 0 {
            self.writer.state.position = position;
        }
        self.writer.state.records = self.marks.count();
        if self.writer.state == self.stored_state {
            return Ok(());
        }
        let lines = self.writer.state.lines - self.stored_state.lines;
        let contents = match self.shared.take() {
            Some(SharedLines { from, first_line, .. }) => Contents::Shared { from, first_line },
            None => Contents::Entries(std::mem::take(&mut self.writer.entries)),
        };
        let part = file::encode(&contents, &self.writer.text, lines, &self.writer.state)?;
        self.writer.text.clear();
        // The part comes last, since it makes the rest count. If a kill follows it, the index has been told already.
        if lines > 0 && self.saved.new_lines == 0 {
            if self.stored_card.is_none() {
                self.store_card()?;
            }
            changes::journal(self.home).add(self.id)?;
        }
        records::register(self.home, self.id, std::mem::take(&mut self.unregistered))?;
        self.marks.store()?;
        file::append(&self.lock, &file::path(self.home, self.id), &part)?;
        self.saved.new_lines += lines;
        self.saved.new_turns += self.writer.state.turns.saturating_sub(self.stored_state.turns);
        self.stored_state = self.writer.state.clone();
        Ok(())
    }

    /// Stores the rest, and brings the card up to date.
    pub fn finish(mut self, position: Option<Position>, log: Option<&Path>) -> io::Result<Saved> {
        self.remove_declined_outputs()?;
        self.commit(position)?;
        if let Some(card) = &mut self.card
            && self.stored_state.lines > self.stored_state.gone_lines
        {
            card.turns = self.stored_state.turns;
            card.lines = self.stored_state.lines;
            // A path that is not Unicode cannot stand in the card.
            if let Some(log) = log.filter(|log| log.to_str().is_some()) {
                card.log = Some(std::path::absolute(log)?);
            }
            if self.card != self.stored_card {
                self.store_card()?;
                changes::journal(self.home).add(self.id)?;
            }
        }
        Ok(self.saved)
    }

    /// Notes when a turn that is not to be stored ran. Its outputs are known by their time, its subagents' too.
    fn follow_declined_turn(&mut self, record: &Record) -> io::Result<()> {
        if text::starts_turn(record) {
            self.remove_declined_outputs()?;
            self.state().privacy.declined_seconds = None;
        }
        let Some(second) = record.time.map(Timestamp::as_second) else { return Ok(()) };
        let declined = &mut self.state().privacy.declined_seconds;
        if let Some(seconds) = declined {
            *seconds = *seconds.start()..=second.max(*seconds.end());
        } else if text::declines_turn(record) {
            *declined = Some(second..=second);
        }
        Ok(())
    }

    fn remove_declined_outputs(&mut self) -> io::Result<()> {
        if let Some(seconds) = &self.writer.state.privacy.declined_seconds {
            self.saved.has_removed_outputs |= Store::new(self.home).remove_saved_within(self.session.id, seconds)?;
        }
        Ok(())
    }

    fn store_card(&mut self) -> io::Result<()> {
        if let Some(card) = &self.card {
            card.store(&self.lock, self.home, self.id)?;
        }
        self.stored_card.clone_from(&self.card);
        Ok(())
    }

    fn write(&mut self, mark: Mark, record: &Record) -> io::Result<()> {
        let mark = Mark { turns_before: self.writer.state.turns, calls_before: self.writer.state.calls, ..mark };
        if let Some(lines) = self.writer.take_early_reply(record) {
            self.marks.add(Mark { first_line: lines.first, lines: lines.last + 1 - lines.first, ..mark });
            return Ok(());
        }
        self.start_own_text(record.time)?;
        let lines_before = self.writer.state.lines;
        self.writer.write(record);
        self.marks.add(Mark { first_line: lines_before + 1, lines: self.writer.state.lines - lines_before, ..mark });
        let prompts = std::mem::take(&mut self.writer.prompts);
        let card = self.card(record.time);
        if let Some(time) = record.time {
            card.cover(time);
        }
        for prompt in prompts {
            title::offer(card, &prompt, TitleSource::Prompt);
        }
        Ok(())
    }

    /// Takes the lines of a record from the conversation that holds it, and goes on with that one's numbers.
    fn share(&mut self, mark: Mark, original: Original, copy: Option<&Record>) -> io::Result<()> {
        let Original { holder, mark: Mark { turns_before, calls_before, first_line, lines, .. } } = original;
        let time = copy.and_then(|copy| copy.time);
        let goes_on = |shared: &SharedLines| shared.from == holder && shared.first_line + shared.lines == first_line;
        if !self.shared.as_ref().is_some_and(goes_on) {
            self.start_own_text(time)?;
            self.commit(None)?;
        }
        self.shared.get_or_insert(SharedLines { from: holder, first_line, lines: 0 }).lines += lines;
        let state = &mut self.writer.state;
        self.marks.add(Mark { turns_before, calls_before, first_line: state.lines + 1, lines, ..mark });
        state.lines += lines;
        state.turns = turns_before;
        state.calls = calls_before;
        if let Some(copy) = copy {
            self.writer.pass_over(copy);
        }
        // Not the other's title, which would outlive its deletion.
        title::offer(self.card(time), &format!("Fork of {holder}"), TitleSource::StandIn);
        Ok(())
    }

    /// For a fork whose log holds no copies, and only says where in its parent's it starts.
    fn share_start_of(&mut self, parent: &Parent) -> io::Result<()> {
        let Some(end) = parent.ends_before else { return Ok(()) };
        if self.marks.count() > 0 || !self.keeps_text {
            return Ok(());
        }
        let (of_parent, originals) =
            forks::records_of(self.home, SessionId::of(self.session.host.name, &parent.session));
        let shared = originals.iter().take_while(|original| original.mark.ordinal < end).count();
        for original in &originals[..shared] {
            if original.mark.is_left_out() {
                self.leave_out(Mark::default())?;
            } else {
                self.share(Mark { key: 0, ..original.mark }, *original, None)?;
            }
        }
        let next = originals[shared..].iter().map(|original| original.mark).find(|mark| !mark.is_left_out());
        let state = &mut self.writer.state;
        state.turns = next.map_or(of_parent.turns, |mark| mark.turns_before);
        state.calls = next.map_or(of_parent.calls, |mark| mark.calls_before);
        state.privacy = of_parent.privacy;
        state.privacy.unfinished_off_turn = None;
        Ok(())
    }

    fn leave_out(&mut self, mark: Mark) -> io::Result<()> {
        let state = &self.writer.state;
        // Where there is no text yet, the mark follows the first line.
        if !state.privacy.withholds_turn && state.lines > state.gone_lines && !self.was_deleted {
            self.start_own_text(None)?;
            self.writer.write_mark(GAP_MARK);
        }
        let privacy = &mut self.writer.state.privacy;
        privacy.withholds_turn = true;
        privacy.has_gap = true;
        self.marks.add(mark);
        Ok(())
    }

    fn take_back(&mut self, prompts: &[String]) -> io::Result<()> {
        for prompt in prompts {
            let key = records::hash(prompt);
            let Some(mark) = self.marks.iter().find(|mark| mark.key == key && !mark.is_left_out()) else { continue };
            let turn = mark.turns_before + 1;
            if self.was_deleted || self.writer.state.taken_back_turns.contains(&turn) {
                continue;
            }
            self.start_own_text(None)?;
            self.state().taken_back_turns.push(turn);
            self.writer.write_mark(&format!("[The user took back turn {turn}.]"));
        }
        Ok(())
    }

    fn name(&mut self, name: &str, is_by_user: bool, time: Option<Timestamp>) {
        // A host may have made its title from a turn that was left out.
        if !self.keeps_text || (self.writer.state.privacy.has_gap && !is_by_user) {
            return;
        }
        let name = self.writer.cleaned(name, Wording::Prose);
        title::offer(self.card(time), &name, if is_by_user { TitleSource::User } else { TitleSource::Host });
    }

    /// Ends a run of shared lines, and opens the conversation with its heading if it has none yet.
    fn start_own_text(&mut self, time: Option<Timestamp>) -> io::Result<()> {
        if self.shared.is_some() {
            self.commit(None)?;
        }
        if self.writer.state.lines == 0 {
            let id = self.id;
            let Card { host, cwd, .. } = self.card(time);
            let heading = format!("# Conversation {id}: {host} in {}", cwd.replace(char::is_control, " "));
            self.writer.write_line(&heading);
            if self.writer.state.privacy.has_gap {
                self.writer.write_mark(GAP_MARK);
            }
        }
        Ok(())
    }

    fn card(&mut self, time: Option<Timestamp>) -> &mut Card {
        let card = self.card.get_or_insert_with(|| Card::new(&self.session, time.unwrap_or_else(Timestamp::now)));
        // A title has no time, so a card that was made for one takes the time of the first record.
        if let Some(time) = time
            && self.stored_card.is_none()
            && self.writer.state.lines == 0
        {
            card.updated = card.updated.min(time);
            card.cover(time);
        }
        card
    }
}

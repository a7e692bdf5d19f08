//! Learning from a project's saved conversations. What is found waits for review, as guesses that do not expire.

mod findings;
mod marks;

use std::collections::VecDeque;
use std::path::Path;

use jiff::Timestamp;

use self::findings::Findings;
use self::marks::Marks;
use super::capture::{self, Read};
use super::error;
use super::extract::{Candidate, Detail, Turn};
use super::model::Pool;
use super::store::Folder;
use super::view::Memory;
use crate::base::{Error, ErrorKind, Result};
use crate::history::{self, EntryKind};
use crate::session::SessionId;

/// The turns that are still to be read, in batches, oldest first.
pub struct Learning<'a> {
    memory: &'a Memory,
    folder: Folder,
    pool: Pool,
    has_model: bool,
    marks: Marks,
    batches: VecDeque<Vec<PastTurn>>,
    /// How many conversations have a turn to read.
    pub conversations: usize,
    /// Why some conversations could not be read.
    pub warnings: Vec<String>,
}

/// A turn of a saved conversation.
struct PastTurn {
    conversation: SessionId,
    host: String,
    number: u64,
    time: Timestamp,
    /// The line of the conversation from which to go on once this turn has been read.
    next_line: u64,
    candidate: Candidate,
}

impl Memory {
    /// Finds the turns of the project in `project_folder` that no earlier run has read. It asks no model yet.
    pub fn plan_learning(&self, project_folder: &Path, pool: Pool) -> anyhow::Result<Learning<'_>> {
        let workspace = self.workspace_id().ok_or_else(error::no_workspace)?;
        let filter = history::Filter { project: Some(project_folder.into()), ..history::Filter::default() };
        let mut sessions = history::list(&self.home, &filter)?.sessions;
        sessions.sort_by_key(|session| session.started);
        if !sessions.is_empty() {
            self.settle()?;
        }
        let folder = self.store.folder(Some(workspace));
        let has_model = !pool.is_spent();
        let mut marks = Marks::load(&folder, has_model)?;
        let mut turns = Vec::new();
        let mut conversations = 0;
        let mut warnings = Vec::new();
        for session in sessions {
            let Some(id) = session.conversation.filter(|id| marks.next_line(*id) <= session.lines) else { continue };
            match self.past_turns(id, marks.next_line(id)) {
                Ok(found) if found.is_empty() => marks.advance(id, session.lines + 1),
                Ok(found) => {
                    conversations += 1;
                    turns.extend(found);
                }
                Err(err) if err.kind() == ErrorKind::NotFound => {}
                Err(err) => warnings.push(err.to_string()),
            }
        }
        let mut turns = VecDeque::from(turns);
        let mut batches = VecDeque::new();
        while !turns.is_empty() {
            let len = capture::batch_len(turns.iter().map(|turn| &turn.candidate));
            batches.push_back(turns.drain(..len).collect());
        }
        Ok(Learning { memory: self, folder, pool, has_model, marks, batches, conversations, warnings })
    }

    /// The turns from `first_line` on that are worth reading.
    fn past_turns(&self, id: SessionId, first_line: u64) -> Result<Vec<PastTurn>> {
        let conversation = history::open(&self.home, id)?;
        let mut exchanges: Vec<(history::Entry, Option<String>)> = Vec::new();
        for entry in conversation.entries_from(first_line)? {
            let entry = entry?;
            if entry.is_withheld || entry.is_taken_back || entry.shared_from.is_some() {
                continue;
            }
            match (entry.kind, exchanges.last_mut()) {
                (EntryKind::Prompt, _) => exchanges.push((entry, None)),
                (EntryKind::Reply, Some((prompt, answer))) if prompt.turn == entry.turn => *answer = Some(entry.text),
                _ => {}
            }
        }
        let card = conversation.card();
        let mut turns = Vec::new();
        for (prompt, answer) in exchanges {
            if let Ok(candidate) = Turn::completed(vec![prompt.text], answer).screen(Detail::Short)
                && candidate.forget.is_empty()
            {
                turns.push(PastTurn {
                    conversation: id,
                    host: card.host.clone(),
                    number: prompt.turn,
                    time: prompt.time.unwrap_or(card.started),
                    next_line: prompt.lines.last + 1,
                    candidate,
                });
            }
        }
        if let Some(last) = turns.last_mut() {
            last.next_line = conversation.lines() + 1;
        }
        Ok(turns)
    }
}

impl Learning<'_> {
    pub fn turns_left(&self) -> usize {
        self.batches.iter().map(Vec::len).sum()
    }

    /// With a model, each takes one call.
    pub fn batches_left(&self) -> usize {
        self.batches.len()
    }

    /// The first model to be tried. `None` if the rules do the reading.
    pub fn model(&self) -> Option<String> {
        self.has_model.then(|| self.pool.current_name())
    }

    /// Reads the next batch, and saves what it holds and how far the run has come. Returns how many guesses are new.
    pub fn read_batch(&mut self) -> Result<usize> {
        let Some(batch) = self.batches.pop_front() else { return Ok(0) };
        let candidates: Vec<_> = batch.iter().map(|turn| &turn.candidate).collect();
        let Read { extractions, is_by_model, failures } = capture::read_now(&candidates, self.memory, &mut self.pool);
        if self.has_model && !is_by_model {
            let error = Error::new(ErrorKind::Busy, format!("no model answered: {}", failures.join("; ")));
            return Err(error.with_hint("run `jiyi-index learn` again to go on from here"));
        }
        let mut new = 0;
        if extractions.iter().any(|extraction| !extraction.observations.is_empty()) {
            let mut findings = Findings::load(self.memory, &self.folder)?;
            for (turn, extraction) in batch.iter().zip(extractions) {
                for extracted in extraction.observations {
                    new += usize::from(findings.add(extracted, turn, &batch, is_by_model)?);
                }
            }
        }
        for turn in &batch {
            self.marks.advance(turn.conversation, turn.next_line);
        }
        self.marks.save(&self.folder)?;
        Ok(new)
    }
}

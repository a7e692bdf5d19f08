//! Which turns of a log still stand. A host that rewinds leaves the dropped turns in its log.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Cue, Link, Record, fingerprint};

/// How many of the latest records a later reading remembers. The next prompt nearly always follows one of them.
const REMEMBERED_RECORDS: usize = 4;

struct Turn {
    /// The id of its prompt's record.
    prompt: String,
    /// The turn before it on its branch.
    previous: Option<usize>,
}

/// A rewind reaches into the part of the log that this reading has not seen.
pub struct NeedsEarlierRecords;

/// The tree of the turns that a reading has seen.
#[derive(Default)]
pub struct Turns {
    turns: Vec<Turn>,
    latest: Option<usize>,
    /// The turn of each record, by the hash of its id. `None` stands for all that came before the first turn seen.
    turn_of: HashMap<u64, Option<usize>>,
    recent: VecDeque<u64>,
    /// The reading began in the middle of the log.
    is_partial: bool,
    /// Some record has named its parent, so a record with none really starts anew.
    has_links: bool,
}

impl Turns {
    /// For a reading that goes on after another, whose [`Self::recent`] records are given.
    pub fn after(recent: &[u64]) -> Self {
        let turn_of = recent.iter().map(|record| (*record, None)).collect();
        Self { turn_of, recent: recent.iter().copied().collect(), is_partial: true, ..Self::default() }
    }

    /// The hashes of the ids of the latest turn's last few records.
    pub fn recent(&self) -> Vec<u64> {
        self.recent.iter().copied().collect()
    }

    pub fn holds(&self, record_id: &str) -> bool {
        self.turn_of.contains_key(&key(record_id))
    }

    /// Adds a record, and returns the prompts of the turns that it takes back, oldest first.
    pub fn add(&mut self, record: &Record) -> Result<Vec<String>, NeedsEarlierRecords> {
        if let Some(Cue::RolledBack(count)) = record.cue {
            return self.roll_back(count);
        }
        let starts_turn = record.starts_turn();
        let is_subagent = record.header.as_ref().is_some_and(|header| header.is_subagent);
        if record.id.is_empty() || is_subagent || record.cue.is_some() {
            return Ok(Vec::new());
        }
        let id = key(&record.id);
        if self.turn_of.contains_key(&id) {
            return Ok(Vec::new());
        }
        let Some(mut turn) = self.turn_before(&record.link) else {
            return if starts_turn { Err(NeedsEarlierRecords) } else { Ok(Vec::new()) };
        };
        let mut taken_back = Vec::new();
        if starts_turn {
            taken_back = self.go_back_to(turn);
            self.turns.push(Turn { prompt: record.id.clone(), previous: turn });
            turn = Some(self.turns.len() - 1);
            self.latest = turn;
        }
        self.turn_of.insert(id, turn);
        if turn == self.latest {
            if self.recent.len() >= REMEMBERED_RECORDS {
                self.recent.pop_front();
            }
            self.recent.push_back(id);
        }
        Ok(taken_back)
    }

    /// The turn that a record with this link goes on from. `None` if only the unseen part of the log can tell.
    fn turn_before(&mut self, link: &Link) -> Option<Option<usize>> {
        let known = match link {
            Link::Next => return Some(self.latest),
            Link::Root if self.has_links && !self.is_partial => Some(None),
            Link::Root => None,
            Link::ChildOf(parent) => self.turn_of.get(&key(parent)).copied(),
        };
        self.has_links |= known.is_some();
        // In a whole log a missing parent is a lost line, and no sign of a rewind.
        if known.is_none() && !self.is_partial { Some(self.latest) } else { known }
    }

    fn roll_back(&mut self, count: usize) -> Result<Vec<String>, NeedsEarlierRecords> {
        let standing = self.branch(self.latest);
        if self.is_partial && standing.len() < count {
            return Err(NeedsEarlierRecords);
        }
        Ok(self.go_back_to(standing.get(count).copied()))
    }

    fn go_back_to(&mut self, turn: Option<usize>) -> Vec<String> {
        self.recent.clear();
        if turn == self.latest {
            return Vec::new();
        }
        let kept = self.branch(turn);
        let mut dropped = self.branch(self.latest);
        dropped.retain(|turn| kept.binary_search_by(|kept| turn.cmp(kept)).is_err());
        self.latest = turn;
        dropped.into_iter().rev().map(|turn| self.turns[turn].prompt.clone()).collect()
    }

    /// A turn and those that lead to it, newest first.
    fn branch(&self, turn: Option<usize>) -> Vec<usize> {
        std::iter::successors(turn, |turn| self.turns[*turn].previous).collect()
    }
}

fn key(record_id: &str) -> u64 {
    fingerprint::hash(record_id.as_bytes())
}

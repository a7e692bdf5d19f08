//! What the user types while Claude Code works.
//!
//! Its log has a record when a message joins the queue, and one when a message leaves it. Older versions write nothing
//! else about a message that reached the model within a turn. Newer ones also write it as an attachment.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Item, Record, fingerprint};
use crate::transcript::Event;

/// More messages than this never wait at once.
const MAX_MESSAGES: usize = 32;

#[derive(Debug)]
pub enum QueueChange {
    /// The user typed this.
    Added(String),
    /// A message left to start a turn, and comes again as its prompt.
    StartsTurn,
    /// A message went into the running turn. Only newer versions say which.
    Delivered(Option<String>),
    /// The user took all waiting messages back into the editor.
    Emptied,
}

/// A message that waits. It is stored as its place in the log, since a stored position must hold none of the user's words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waiting {
    pub offset: u64,
    #[serde(skip)]
    pub id: String,
    #[serde(skip)]
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Queue {
    pub waiting: VecDeque<Waiting>,
    /// The hashes of this turn's delivered messages, whose attachments may still follow.
    delivered: Vec<u64>,
    is_starting_turn: bool,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Applies the change that `record`, at `offset`, tells of. A delivered message becomes the record's item.
    pub fn apply(&mut self, change: QueueChange, record: &mut Record, offset: u64) {
        match change {
            QueueChange::Added(text) => {
                if self.waiting.len() == MAX_MESSAGES {
                    self.waiting.pop_front();
                }
                self.waiting.push_back(Waiting { offset, id: record.id.clone(), text });
            }
            QueueChange::StartsTurn => self.is_starting_turn = true,
            QueueChange::Delivered(text) => {
                let index = text.map_or(Some(0), |text| self.index_of(&text));
                let Some(message) = index.and_then(|index| self.waiting.remove(index)) else { return };
                self.delivered.push(fingerprint::hash(message.text.as_bytes()));
                record.id = message.id;
                record.items.push(Item::Interjection(message.text));
            }
            QueueChange::Emptied => self.waiting.clear(),
        }
    }

    /// Notes the user's words in any other record, and takes out of it those that were given already.
    pub fn reconcile(&mut self, record: &mut Record) {
        record.items.retain(|item| match item {
            Item::Event(Event::Prompt(text)) => {
                self.start_turn(text);
                true
            }
            Item::Interjection(text) => self.is_news(text),
            _ => true,
        });
    }

    fn start_turn(&mut self, prompt: &str) {
        match self.index_of(prompt) {
            Some(index) => {
                self.waiting.remove(index);
            }
            // The prompt was typed at an idle client, so what seems to wait is left from one that was killed.
            None if !self.is_starting_turn => self.waiting.clear(),
            None => self.waiting.retain(|message| !prompt.contains(&message.text)),
        }
        self.delivered.clear();
        self.is_starting_turn = false;
    }

    fn is_news(&mut self, text: &str) -> bool {
        let hash = fingerprint::hash(text.as_bytes());
        if let Some(index) = self.delivered.iter().position(|delivered| *delivered == hash) {
            self.delivered.remove(index);
            return false;
        }
        if let Some(index) = self.index_of(text) {
            self.waiting.remove(index);
        }
        true
    }

    fn index_of(&self, text: &str) -> Option<usize> {
        self.waiting.iter().position(|message| message.text.trim() == text.trim())
    }
}

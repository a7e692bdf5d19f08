//! Joining the records of a whole log, so that each request and each entry counts once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use jiff::Timestamp;

use super::{Header, Item, Record};
use crate::transcript::{Compaction, Definition, Entry, Event, Host, SideRequest, Transcript, Usage};

/// A transcript in the making.
#[derive(Default)]
pub struct Assembly {
    header: Option<Header>,
    entries: Vec<Entry>,
    definitions: BTreeMap<(bool, String), Definition>,
    side_requests: Vec<SideRequest>,
    /// The ids of the records so far.
    added: HashSet<String>,
    /// Both are of the record that is being added.
    time: Option<Timestamp>,
    fingerprint: Option<u64>,
    /// Where each record stands among the entries.
    places: HashMap<String, Range<usize>>,
    /// The entry of each reply that came in parts.
    replies: HashMap<String, usize>,
    /// The same among the side requests.
    replies_of_subagents: HashMap<String, usize>,
    /// The calls that have their result.
    answered: HashSet<String>,
    latest_request: Option<usize>,
    latest_compaction: Option<usize>,
    model: Option<String>,
    running_total: Option<u64>,
    /// Both wait for the entry that they belong to.
    next_usage: Option<Usage>,
    next_first_kept: Option<usize>,
}

impl Assembly {
    pub fn add(&mut self, record: Record) {
        if let Some(header) = &record.header {
            // A subagent whose records are in its parent's log had a context of its own.
            if self.header.get_or_insert_with(|| header.clone()).is_subagent != header.is_subagent {
                return self.add_request_of_subagent(record);
            }
        }
        if !record.id.is_empty() && !self.added.insert(record.id.clone()) {
            return;
        }
        if let Some(request) = self.repeated_request(&record) {
            return self.keep_in_latest_compaction(request);
        }
        self.time = record.time;
        self.fingerprint = record.fingerprint;
        let start = self.entries.len();
        let is_copy = record.items.is_empty();
        for item in record.items {
            self.add_item(item);
        }
        let earlier = record.stands_for.and_then(|id| self.places.get(&id).cloned());
        if is_copy && let Some(earlier) = &earlier {
            self.keep_in_latest_compaction(earlier.start);
        }
        self.places.insert(record.id, earlier.unwrap_or(start..self.entries.len()));
    }

    pub fn finish(self, host: &'static Host) -> Transcript {
        Transcript {
            host,
            cwd: self.header.unwrap_or_default().cwd,
            side_requests: self.side_requests,
            entries: self.entries,
            definitions: self.definitions.into_values().collect(),
        }
    }

    fn add_request_of_subagent(&mut self, record: Record) {
        let Some(Item::RequestPart { reply, model, usage: Some(usage) }) = record.items.into_iter().next() else {
            return;
        };
        let request = SideRequest { after: self.entries.len(), time: record.time, model, usage };
        match self.replies_of_subagents.get(&reply) {
            Some(&index) => self.side_requests[index].usage = usage,
            None => {
                self.replies_of_subagents.insert(reply, self.side_requests.len());
                self.side_requests.push(request);
            }
        }
    }

    /// A part of a reply from before the latest compaction can only be a copy, even where nothing marks it as one.
    fn repeated_request(&self, record: &Record) -> Option<usize> {
        let Item::RequestPart { reply, .. } = record.items.first()? else { return None };
        self.replies.get(reply).copied().filter(|index| Some(*index) < self.latest_compaction)
    }

    fn add_item(&mut self, item: Item) {
        match item {
            Item::Event(event) => self.add_event(event),
            Item::Aside(text) | Item::AgentMessage { text, .. } => self.add_event(Event::Injected(text)),
            Item::Interjection(text) => self.add_event(Event::Prompt(text)),
            Item::Title { .. } | Item::TakenBack { .. } => {}
            Item::RequestPart { reply, model, usage } => match self.replies.get(&reply) {
                Some(&index) => self.entries[index].event = Event::Request { model, usage },
                None => {
                    self.replies.insert(reply, self.entries.len());
                    self.add_event(Event::Request { model, usage });
                }
            },
            Item::Usage { usage, running_total } => self.add_usage(usage, running_total),
            Item::SideRequest { model, usage } => {
                self.side_requests.push(SideRequest { after: self.entries.len(), time: self.time, model, usage });
            }
            Item::Definitions(definitions) => {
                self.definitions.extend(definitions.into_iter().map(|it| ((it.is_skill, it.name.clone()), it)));
            }
            Item::Model(model) => self.model = Some(model),
            Item::Summary(text) => match self.compaction() {
                Some(compaction) => compaction.summary = Some(text),
                None => self.add_event(Event::Injected(text)),
            },
            Item::KeepsFrom(record) => self.next_first_kept = self.places.get(&record).map(|place| place.start),
            Item::KeepsAfter(record) => self.next_first_kept = self.places.get(&record).map(|place| place.end),
            Item::Replaces { record, text } => {
                let entries = self.places.get(&record).map(|place| &self.entries[place.clone()]);
                if let Some([Entry { event: Event::Result(result), .. }]) = entries {
                    self.add_event(Event::Replaced { call_id: result.call_id.clone(), text });
                }
            }
        }
    }

    fn add_event(&mut self, mut event: Event) {
        if is_model_output(&event) && self.lacks_request() {
            let request = Event::Request { model: self.model.clone(), usage: self.next_usage.take() };
            self.add_event(request);
        }
        let index = self.entries.len();
        match &mut event {
            Event::Request { .. } => self.latest_request = Some(index),
            Event::Compaction(compaction) => {
                compaction.first_kept = self.next_first_kept.take().filter(|first| *first < index);
                compaction.usage = compaction.usage.or(self.next_usage.take());
                self.latest_compaction = Some(index);
            }
            Event::Call(call) => {
                self.answered.remove(&call.id);
            }
            Event::Result(result) if !result.call_id.is_empty() && !self.answered.insert(result.call_id.clone()) => {
                event = Event::Replaced { call_id: result.call_id.clone(), text: std::mem::take(&mut result.text) };
            }
            _ => {}
        }
        self.entries.push(Entry { time: self.time, fingerprint: self.fingerprint, event });
    }

    /// Codex records no request: one began wherever the model's output follows something else.
    fn lacks_request(&self) -> bool {
        let is_in_reply = |last: &Entry| is_model_output(&last.event) || matches!(last.event, Event::Request { .. });
        self.replies.is_empty() && !self.entries.last().is_some_and(is_in_reply)
    }

    fn add_usage(&mut self, usage: Usage, running_total: Option<u64>) {
        if running_total.is_some() && std::mem::replace(&mut self.running_total, running_total) == running_total {
            return;
        }
        match self.latest_request.map(|index| &mut self.entries[index].event) {
            Some(Event::Request { usage: unknown @ None, .. }) => *unknown = Some(usage),
            _ => self.next_usage = Some(usage),
        }
    }

    /// Claude Code says what a compaction kept by appending it again.
    fn keep_in_latest_compaction(&mut self, index: usize) {
        let is_under_way = self.latest_compaction > self.latest_request;
        if is_under_way && let Some(compaction) = self.compaction() {
            compaction.first_kept = Some(compaction.first_kept.map_or(index, |first| first.min(index)));
        }
    }

    fn compaction(&mut self) -> Option<&mut Compaction> {
        match &mut self.entries[self.latest_compaction?].event {
            Event::Compaction(compaction) => Some(compaction),
            _ => None,
        }
    }
}

fn is_model_output(event: &Event) -> bool {
    matches!(event, Event::Thinking(_) | Event::Reply(_) | Event::Call(_))
}

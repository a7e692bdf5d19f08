//! What the index of conversations mirrors. It holds terms and places, no text.
//!
//! A conversation is three groups: its title, its talk, and the rest. The talk of all conversations is indexed before
//! the rest of any. A group's stamp names the lines that it holds, so a conversation that grows is only added to.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::class::Class;
use super::place::{self, Place, without_line_number};
use super::{collection_of, files};
use crate::base::home::Home;
use crate::history::{self, Conversation, Entry};
use crate::index::{Batch, Document, Member, Source};
use crate::search::SearchRequest;
use crate::search::project::{Projects, project_scope};
use crate::search::waiting::Waiting;
use crate::session::{self, Card, SessionId};

/// The text that is indexed in the time that it takes to open a conversation.
const OPENING_BYTES: usize = 2000;
/// Passing over text takes about this many times less than indexing it.
const SPEED_OF_PASSING: usize = 16;

pub struct ConversationSource {
    home: Home,
    projects: Projects,
    /// The ids of the project that is indexed first.
    favoured: Vec<String>,
}

/// How far the index has got.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// What the store had done when the index last asked.
    position: String,
    talk: Waiting,
    rest: Waiting,
}

impl Progress {
    /// About how many conversations are not wholly indexed.
    fn left(&self) -> usize {
        self.talk.len().max(self.rest.len())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Title,
    Talk,
    Rest,
}

impl Group {
    const ALL: [Self; 3] = [Self::Title, Self::Talk, Self::Rest];

    fn key(self, id: SessionId) -> String {
        match self {
            Self::Title => format!("{id} title"),
            Self::Talk => format!("{id} talk"),
            Self::Rest => format!("{id} rest"),
        }
    }
}

/// The lines that a group has been given: from the first that had not expired to the one before `next`.
#[derive(Clone, Copy)]
struct Covered {
    first: u64,
    next: u64,
}

impl Covered {
    /// `None` if the group is empty.
    fn by(key: &str, batch: &mut Batch) -> Option<Self> {
        let parse = |stamp: &String| {
            let (first, next) = stamp.split_once(' ')?;
            Some(Self { first: first.parse().ok()?, next: next.parse().ok()? })
        };
        batch.stamps_of(key).iter().filter_map(parse).max_by_key(|covered| covered.next)
    }

    fn stamp(self) -> String {
        format!("{} {}", self.first, self.next)
    }

    fn still_holds_for(self, conversation: &Conversation) -> bool {
        self.first == conversation.first_line() && self.next <= conversation.lines() + 1
    }
}

impl ConversationSource {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone(), projects: Projects::default(), favoured: Vec::new() }
    }

    pub fn favouring(self, request: &SearchRequest) -> Self {
        Self { favoured: request.project_ids().map(String::from).collect(), ..self }
    }

    pub fn has_content(&self) -> bool {
        session::root(&self.home).exists()
    }

    /// Takes in what the store has done after the state `since`. It also returns the conversations that it has dropped
    /// from the index.
    fn updated(&self, since: Option<&str>, batch: &mut Batch) -> (Progress, HashSet<SessionId>) {
        let position = history::position(&self.home);
        let mut progress: Progress = since.and_then(|state| serde_json::from_str(state).ok()).unwrap_or_default();
        let mut dropped = HashSet::new();
        if progress.position == position {
            return (progress, dropped);
        }
        let changed = history::changed_since(&self.home, &progress.position).unwrap_or_else(|| self.all_ids(batch));
        let mut cards = Vec::new();
        for &id in &changed {
            if self.has_lost_text(id, batch) {
                for group in Group::ALL {
                    batch.remove(&group.key(id));
                }
                batch.request_purge();
                dropped.insert(id);
            }
            cards.extend(Card::load(&self.home, id).map(|card| (id, card)));
        }
        let changed = changed.iter().map(SessionId::to_string).collect();
        progress.talk.remove(&changed);
        progress.rest.remove(&changed);
        cards.retain(|(_, card)| card.lines > 0);
        cards.sort_by_key(|(id, card)| {
            (card.workspace.as_ref().is_some_and(|it| self.favoured.contains(it)), card.updated, *id)
        });
        for (id, _) in cards {
            progress.talk.push(id);
            progress.rest.push(id);
        }
        (Progress { position, ..progress }, dropped)
    }

    /// Those in the store, and those in the index.
    fn all_ids(&self, batch: &mut Batch) -> Vec<SessionId> {
        let mut ids: BTreeSet<_> = session::cards(&self.home).into_iter().map(|(id, _)| id).collect();
        ids.extend(batch.stamps("").iter().filter_map(|(key, _)| key.split_once(' ')?.0.parse::<SessionId>().ok()));
        ids.into_iter().collect()
    }

    /// Whether the index holds something of it that was deleted or has expired.
    fn has_lost_text(&self, id: SessionId, batch: &mut Batch) -> bool {
        if batch.stamps(&id.to_string()).is_empty() {
            return false;
        }
        let Ok(conversation) = history::open(&self.home, id) else { return true };
        let mut covered = [Group::Talk, Group::Rest].into_iter().filter_map(|group| Covered::by(&group.key(id), batch));
        covered.any(|covered| !covered.still_holds_for(&conversation))
    }

    /// Indexes what is new in one group, until the batch is full. Returns whether that was all.
    fn add(&self, id: SessionId, group: Group, was_dropped: bool, batch: &mut Batch) -> bool {
        batch.charge(OPENING_BYTES);
        // A damaged conversation must not stop the search of the others. Reading it tells what is wrong.
        let Ok(conversation) = history::open(&self.home, id) else { return true };
        let card = conversation.card();
        let workspace = card.workspace.clone().or_else(|| self.projects.id_of(&card.cwd));
        let mut writer = Passages { id, card, workspace, documents: Vec::new(), seen_lines: Default::default() };
        if group == Group::Talk {
            writer.put_title(was_dropped, batch);
        }
        let key = group.key(id);
        let first = conversation.first_line();
        let indexed = if was_dropped { None } else { Covered::by(&key, batch) };
        let mut next = indexed.map_or(first, |covered| covered.next);
        let mut room = batch.room_left();
        let mut is_all = true;
        for entry in conversation.entries_from(next).into_iter().flatten().flatten() {
            // A stamp needs a document to carry it.
            if room == 0 && !writer.documents.is_empty() {
                is_all = false;
                break;
            }
            match Class::of(&entry) {
                Some(class) if class.is_talk() == (group == Group::Talk) => {
                    room = room.saturating_sub(writer.add(&entry, class))
                }
                _ => {
                    batch.charge(entry.text.len() / SPEED_OF_PASSING);
                    room = room.saturating_sub(entry.text.len() / SPEED_OF_PASSING);
                }
            }
            next = entry.lines.last + 1;
        }
        batch.append(&key, &Covered { first, next }.stamp(), writer.documents);
        is_all
    }
}

/// Makes the documents of one conversation.
struct Passages<'a> {
    id: SessionId,
    card: &'a Card,
    workspace: Option<String>,
    documents: Vec<Document>,
    /// The hashes of the lines of files that it has made documents of.
    seen_lines: foldhash::HashSet<u64>,
}

impl Passages<'_> {
    fn document(&self, class: Class, text: String, time: i64) -> Document {
        Document {
            scopes: vec![project_scope(self.workspace.as_deref())],
            text,
            detail: class.detail(),
            stored: String::new(),
            time,
            member: Some(Member { collection: collection_of(self.id), class: class as u8 }),
        }
    }

    fn put_title(&self, was_dropped: bool, batch: &mut Batch) {
        let key = Group::Title.key(self.id);
        let stamp = format!("{:x}", hash(&self.card.title));
        let stamps = batch.stamps_of(&key);
        if !was_dropped && stamps.contains(&stamp) {
            return;
        }
        if !stamps.is_empty() {
            batch.remove(&key);
        }
        // Without the line's end, a short first prompt would count as a repeat of the title.
        let title = format!("{}\n", self.card.title);
        batch.append(&key, &stamp, [self.document(Class::Title, title, self.card.started.as_second())]);
    }

    /// Returns how many bytes of text that has added.
    fn add(&mut self, entry: &Entry, class: Class) -> usize {
        let time = entry.time.unwrap_or(self.card.updated).as_second();
        let mut added = 0;
        for bytes in place::cut(&entry.text, class.passage_bytes()) {
            let passage = &entry.text[bytes.clone()];
            let text = if class == Class::FileContents { self.unless_seen(passage) } else { Some(passage.into()) };
            let Some(text) = text else { continue };
            added += text.len();
            let mut document = self.document(class, text, time);
            if bytes.start == 0 && !entry.failed {
                for file in &entry.files {
                    document.scopes.extend(files::scopes_of_edit(
                        file,
                        Path::new(&self.card.cwd),
                        self.workspace.as_deref(),
                    ));
                }
            }
            document.stored = Place { entry_line: entry.lines.first, bytes }.to_string();
            self.documents.push(document);
        }
        added
    }

    /// A passage of a file without its line numbers. `None` if earlier ones had all its lines: files are read again
    /// and again.
    fn unless_seen(&mut self, passage: &str) -> Option<String> {
        let mut text = String::with_capacity(passage.len() + 1);
        let mut has_new_line = false;
        for line in passage.lines().map(without_line_number) {
            has_new_line |= self.seen_lines.insert(hash(line));
            text.extend([line, "\n"]);
        }
        has_new_line.then_some(text)
    }
}

fn hash(text: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(text)
}

impl Source for ConversationSource {
    fn state(&self) -> Result<String> {
        Ok(history::position(&self.home))
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        let Ok(progress) = serde_json::from_str::<Progress>(state) else { return Ok(false) };
        Ok(progress.left() == 0 && progress.position == history::position(&self.home))
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let (mut progress, dropped) = self.updated(since, batch);
        'groups: for (group, waiting) in [(Group::Talk, &mut progress.talk), (Group::Rest, &mut progress.rest)] {
            while !batch.is_full()
                && let Some(id) = waiting.pop()
            {
                if !self.add(id, group, dropped.contains(&id), batch) {
                    waiting.push(id);
                    break 'groups;
                }
            }
        }
        batch.stop_at(serde_json::to_string(&progress)?, progress.left());
        Ok(())
    }
}

//! How a source tells an index what changed.

use std::collections::HashMap;
use std::hash::BuildHasher;

use anyhow::Result;
use tantivy::{IndexWriter, TantivyDocument, TantivyError, Term};

use super::analysis::Detail;
use super::schema::{self, CLASS, COLLECTION, DIGEST, KEY, POSITION, SCOPE, STAMP, STORED_TEXT, TERMS, TIME};
use super::segment::Segment;

/// The state of a mirror that stopped halfway. No fingerprint equals it.
const UNFINISHED: &str = "unfinished";

/// The unit that a search finds.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Labels that a [`super::Filter`] can ask for.
    pub scopes: Vec<String>,
    /// What is searched. It cannot be read back.
    pub text: String,
    pub detail: Detail,
    /// What a hit hands back, such as an id or a line of JSON. It is not searched.
    pub stored: String,
    /// In Unix seconds, or 0.
    pub time: i64,
    pub member: Option<Member>,
}

/// A document's place in a collection, which is ranked as a whole by its best documents.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub collection: u64,
    /// A small number that picks the document's weight in each search.
    pub class: u8,
}

/// A group's key, and a text that changes when its documents do, such as a file's size and time.
#[derive(Clone, Debug, Hash)]
pub struct Stamped {
    pub key: String,
    pub stamp: String,
}

/// The state of a source that is a list of stamped groups, in any order.
pub fn fingerprint(groups: &[Stamped]) -> String {
    let hasher = foldhash::quality::FixedState::default();
    format!("{:016x}", groups.iter().fold(0u64, |sum, group| sum.wrapping_add(hasher.hash_one(group))))
}

/// The changes of one commit. They go by group: the documents under one key, in order, which lend each other context.
pub struct Batch<'a> {
    writer: &'a IndexWriter,
    existing: &'a [Segment],
    /// How many bytes of text make it full.
    room: usize,
    pub(super) outcome: Outcome,
    /// Documents that wait for their vectors.
    held: Option<Vec<TantivyDocument>>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub cleared: bool,
    pub replaced_keys: Vec<String>,
    pub wants_purge: bool,
    pub bytes: usize,
    /// What the index mirrors after this batch, if that is not the source's own state.
    pub state: Option<String>,
    /// How many more items the source has to tell of.
    pub left: usize,
    failure: Option<TantivyError>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(writer: &'a IndexWriter, existing: &'a [Segment], room: usize) -> Self {
        Self { writer, existing, room, outcome: Outcome::default(), held: None }
    }

    pub(super) fn finish(mut self) -> tantivy::Result<Outcome> {
        match self.outcome.failure.take() {
            Some(failure) => Err(failure),
            None => Ok(self.outcome),
        }
    }

    /// Whether it is time to commit. A source with more to tell then calls [`Self::stop_at`].
    pub fn is_full(&self) -> bool {
        self.outcome.bytes >= self.room
    }

    /// How many more bytes of text make it full.
    pub fn room_left(&self) -> usize {
        self.room.saturating_sub(self.outcome.bytes)
    }

    /// Counts work that takes as long as indexing `bytes` of text.
    pub fn charge(&mut self, bytes: usize) {
        self.outcome.bytes += bytes;
    }

    /// Names the state that this batch reaches. The next one starts from it: at once if any items are `left`.
    pub fn stop_at(&mut self, state: String, left: usize) {
        self.outcome.state = Some(state);
        self.outcome.left = left;
    }

    /// Replaces the group `key`.
    pub fn put(&mut self, key: &str, documents: impl IntoIterator<Item = Document>) {
        self.remove(key);
        self.add_group(key, None, documents);
    }

    pub fn remove(&mut self, key: &str) {
        if !self.existing.is_empty() {
            self.writer.delete_term(Term::from_field_text(KEY, key));
            self.outcome.replaced_keys.push(key.into());
        }
    }

    /// Adds to the group `key`. If there are any documents, later batches find `stamp` among its [`Self::stamps_of`].
    pub fn append(&mut self, key: &str, stamp: &str, documents: impl IntoIterator<Item = Document>) {
        self.add_group(key, Some(stamp), documents);
    }

    /// The stamps that the group `key` had before this batch, in no order.
    pub fn stamps_of(&mut self, key: &str) -> Vec<String> {
        self.stamps(&format!("{key}\0")).into_iter().map(|(_, stamp)| stamp).collect()
    }

    /// Makes the index hold exactly `groups`, calling `load` for those that are new or have another stamp.
    pub fn mirror<D: IntoIterator<Item = Document>>(
        &mut self,
        groups: &[Stamped],
        mut load: impl FnMut(&Stamped) -> Result<D>,
    ) -> Result<()> {
        let mut stamps: HashMap<_, _> = self.stamps("").into_iter().collect();
        for group in groups {
            let stamp = stamps.remove(&group.key);
            if stamp.as_ref() == Some(&group.stamp) || self.outcome.failure.is_some() {
                continue;
            }
            // Even if there is no room for the new: a partial answer may lack something, but must not be untrue.
            if stamp.is_some() {
                self.remove(&group.key);
            }
            if self.is_full() {
                self.stop_at(UNFINISHED.into(), self.outcome.left + 1);
            } else {
                self.append(&group.key, &group.stamp, load(group)?);
            }
        }
        for key in stamps.keys() {
            self.remove(key);
        }
        Ok(())
    }

    /// Drops all that the index held, for a source that cannot tell what changed. Call it first.
    pub fn clear(&mut self) {
        self.note(self.writer.delete_all_documents());
        self.existing = &[];
        self.outcome.cleared = true;
    }

    /// Has this catch-up do the work of [`super::Index::purge`].
    pub fn request_purge(&mut self) {
        self.outcome.wants_purge = true;
    }

    fn add_group(&mut self, key: &str, mut stamp: Option<&str>, documents: impl IntoIterator<Item = Document>) {
        for (position, document) in (0..).zip(documents) {
            self.charge(document.text.len());
            let mut fields = TantivyDocument::new();
            if let Some(Member { collection, class }) = document.member {
                let digest = foldhash::quality::FixedState::default().hash_one(&document.text);
                fields.add_u64(COLLECTION, collection);
                fields.add_u64(CLASS, class.into());
                fields.add_u64(DIGEST, digest >> 32);
            }
            fields.add_text(TERMS, schema::marked(document.text, document.detail));
            fields.add_text(KEY, key);
            fields.add_text(STORED_TEXT, &document.stored);
            fields.add_u64(POSITION, position);
            fields.add_i64(TIME, document.time);
            for scope in &document.scopes {
                fields.add_text(SCOPE, scope);
            }
            if let Some(stamp) = stamp.take() {
                fields.add_text(STAMP, format!("{key}\0{stamp}"));
            }
            self.add(fields);
        }
    }

    fn add(&mut self, document: TantivyDocument) {
        if let Some(held) = &mut self.held {
            held.push(document);
        } else if self.outcome.failure.is_none() {
            self.note(self.writer.add_document(document));
        }
    }

    /// Keeps the documents that are put from now on, and returns what `look` finds in the index as it was.
    #[cfg(feature = "semantic")]
    pub(super) fn hold<T: Default>(&mut self, look: impl FnOnce(&[Segment]) -> tantivy::Result<T>) -> T {
        self.held = Some(Vec::new());
        self.note(look(self.existing)).unwrap_or_default()
    }

    /// Lets `amend` add to the held documents, then indexes them.
    #[cfg(feature = "semantic")]
    pub(super) fn release(&mut self, amend: impl FnOnce(&mut [TantivyDocument]) -> Result<()>) -> Result<()> {
        let mut documents = self.held.take().unwrap_or_default();
        amend(&mut documents)?;
        for document in documents {
            self.add(document);
        }
        Ok(())
    }

    /// The key and stamp of each group that was there before this batch and whose key begins with `start`.
    pub fn stamps(&mut self, start: &str) -> Vec<(String, String)> {
        let mut stamps = Vec::new();
        for segment in self.existing {
            stamps.extend(self.note(segment.stamps(start)).unwrap_or_default());
        }
        stamps
    }

    /// Keeps the index's own failures from the source, which could not mend them.
    fn note<T>(&mut self, result: tantivy::Result<T>) -> Option<T> {
        result.map_err(|err| self.outcome.failure = Some(err)).ok()
    }
}

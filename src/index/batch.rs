//! How a source tells an index what changed.

use std::collections::HashMap;
use std::hash::BuildHasher;

use anyhow::Result;
use tantivy::{IndexWriter, TantivyDocument, TantivyError, Term};

use super::schema::{KEY, POSITION, SCOPE, STAMP, STORED_TEXT, TERMS, TIME};
use super::segment::Segment;

/// The state of a mirror that stopped halfway. No fingerprint equals it.
const UNFINISHED: &str = "unfinished";

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// A search that names any of these finds it.
    pub scopes: Vec<String>,
    /// What is searched. It cannot be read back.
    pub text: String,
    /// What a hit hands back, such as an id or a line of JSON. It is not searched.
    pub stored: String,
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
    pub has_more: bool,
    failure: Option<TantivyError>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(writer: &'a IndexWriter, existing: &'a [Segment], room: usize) -> Self {
        Self { writer, existing, room, outcome: Outcome::default(), held: None }
    }

    pub(super) fn finish(mut self) -> tantivy::Result<Outcome> {
        self.outcome.failure.take().map_or(Ok(self.outcome), Err)
    }

    /// Whether it is time to commit. A source with more to tell then calls [`Self::stop_at`].
    pub fn is_full(&self) -> bool {
        self.outcome.bytes >= self.room
    }

    /// Counts work that takes as long as indexing `bytes` of text.
    pub fn charge(&mut self, bytes: usize) {
        self.outcome.bytes += bytes;
    }

    /// Names the state that this batch reaches. The next one starts from it: at once if the source `has_more`.
    pub fn stop_at(&mut self, state: String, has_more: bool) {
        (self.outcome.state, self.outcome.has_more) = (Some(state), has_more);
    }

    /// Replaces the group `key`. With no documents, it removes the group.
    pub fn put(&mut self, key: &str, documents: impl IntoIterator<Item = Document>) {
        self.put_group(key, None, 0, documents);
    }

    /// As [`Self::put`], with the Unix time that [`super::Filter::since`] is compared to.
    pub fn put_dated(&mut self, key: &str, time: i64, documents: impl IntoIterator<Item = Document>) {
        self.put_group(key, None, time, documents);
    }

    /// Makes the index hold exactly `groups`, calling `load` for those that are new or have another stamp.
    pub fn mirror<D: IntoIterator<Item = Document>>(
        &mut self,
        groups: &[Stamped],
        mut load: impl FnMut(&Stamped) -> Result<D>,
    ) -> Result<()> {
        let stamps = self.stamps();
        let mut stamps = self.note(stamps).unwrap_or_default();
        for group in groups {
            let stamp = stamps.remove(&group.key);
            if stamp.as_ref() == Some(&group.stamp) || self.outcome.failure.is_some() {
                continue;
            }
            if self.is_full() {
                self.stop_at(UNFINISHED.into(), true);
                // A partial answer may lack something, but must not hold what is no longer true.
                stamp.inspect(|_| self.put(&group.key, []));
            } else {
                self.put_group(&group.key, Some(&group.stamp), 0, load(group)?);
            }
        }
        stamps.keys().for_each(|key| self.put(key, []));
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

    fn put_group(&mut self, key: &str, stamp: Option<&str>, time: i64, documents: impl IntoIterator<Item = Document>) {
        if !self.existing.is_empty() {
            self.writer.delete_term(Term::from_field_text(KEY, key));
            self.outcome.replaced_keys.push(key.into());
        }
        for (position, document) in (0..).zip(documents) {
            self.charge(document.text.len());
            let mut fields = TantivyDocument::new();
            fields.add_text(TERMS, &document.text);
            fields.add_text(KEY, key);
            fields.add_text(STORED_TEXT, &document.stored);
            fields.add_u64(POSITION, position);
            fields.add_i64(TIME, time);
            document.scopes.iter().for_each(|scope| fields.add_text(SCOPE, scope));
            if let Some(stamp) = stamp.filter(|_| position == 0) {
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
        documents.into_iter().for_each(|document| self.add(document));
        Ok(())
    }

    fn stamps(&self) -> tantivy::Result<HashMap<String, String>> {
        let mut stamps = HashMap::new();
        for segment in self.existing {
            let index = segment.reader.inverted_index(STAMP)?;
            let mut terms = index.terms().stream()?;
            while let Some((term, _)) = terms.next() {
                let term = String::from_utf8_lossy(term);
                let mut is_alive = false;
                segment.for_each_with(STAMP, &term, |doc| is_alive |= segment.is_alive(doc))?;
                if let Some((key, stamp)) = term.split_once('\0').filter(|_| is_alive) {
                    stamps.insert(key.into(), stamp.into());
                }
            }
        }
        Ok(stamps)
    }

    /// Keeps the index's own failures from the source, which could not mend them.
    fn note<T>(&mut self, result: tantivy::Result<T>) -> Option<T> {
        result.map_err(|err| self.outcome.failure = Some(err)).ok()
    }
}

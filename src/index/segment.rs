//! One of an index's immutable parts.

use std::cell::OnceCell;

use foldhash::HashSet;
use tantivy::postings::{BlockSegmentPostings, TermInfo};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::store::StoreReader;
use tantivy::{DocId, Result, SegmentReader, Term};

use super::schema::{KEY, STAMP, TERMS};

pub struct Segment {
    pub reader: SegmentReader,
    /// Documents that an index in memory supersedes.
    hidden: HashSet<DocId>,
    store: OnceCell<StoreReader>,
}

impl Segment {
    pub fn new(reader: SegmentReader) -> Self {
        Self { reader, hidden: HashSet::default(), store: OnceCell::new() }
    }

    /// What its documents hand back. Most searches read that in few segments, so it is opened when first needed.
    pub fn store(&self) -> Result<&StoreReader> {
        if let Some(store) = self.store.get() {
            return Ok(store);
        }
        let store = self.reader.get_store_reader(1)?;
        Ok(self.store.get_or_init(|| store))
    }

    pub fn hide(&mut self, keys: &[String]) -> Result<()> {
        let mut docs = Vec::new();
        for key in keys {
            self.for_each_with(KEY, key, |doc| docs.push(doc))?;
        }
        self.hidden.extend(docs);
        Ok(())
    }

    pub fn is_alive(&self, doc: DocId) -> bool {
        !self.reader.is_deleted(doc) && !self.hidden.contains(&doc)
    }

    pub fn size(&self) -> usize {
        self.reader.max_doc() as usize
    }

    /// The key and stamp of each live group whose key and stamp, joined by a zero byte, begin with `start`.
    pub fn stamps(&self, start: &str) -> Result<Vec<(String, String)>> {
        let index = self.reader.inverted_index(STAMP)?;
        let mut terms = index.terms().range().ge(start).into_stream()?;
        let mut stamps = Vec::new();
        while let Some((term, _)) = terms.next() {
            let term = String::from_utf8_lossy(term);
            if !term.starts_with(start) {
                break;
            }
            let mut is_alive = false;
            self.for_each_with(STAMP, &term, |doc| is_alive |= self.is_alive(doc))?;
            if is_alive && let Some((key, stamp)) = term.split_once('\0') {
                stamps.push((key.into(), stamp.into()));
            }
        }
        Ok(stamps)
    }

    pub fn for_each_with(&self, field: Field, text: &str, mut visit: impl FnMut(DocId)) -> Result<()> {
        let term = Term::from_field_text(field, text);
        if let Some(mut blocks) =
            self.reader.inverted_index(field)?.read_block_postings(&term, IndexRecordOption::Basic)?
        {
            while !blocks.docs().is_empty() {
                for doc in blocks.docs() {
                    visit(*doc);
                }
                blocks.advance();
            }
        }
        Ok(())
    }

    pub fn postings(&self, info: &TermInfo) -> Result<BlockSegmentPostings> {
        Ok(self.reader.inverted_index(TERMS)?.read_block_postings_from_terminfo(info, IndexRecordOption::WithFreqs)?)
    }

    pub fn term(&self, text: &str) -> Result<Option<TermInfo>> {
        Ok(self.reader.inverted_index(TERMS)?.get_term_info(&Term::from_field_text(TERMS, text))?)
    }

    /// The first `limit` single words that are longer than `start` and begin with it.
    pub fn words_after(&self, start: &str, limit: usize) -> Result<Vec<TermInfo>> {
        let index = self.reader.inverted_index(TERMS)?;
        let mut words = Vec::new();
        // A word's pairs and its prefix term sort before the word with this after it.
        let past_pairs_of = |word: &[u8]| index.terms().range().gt([word, b"+"].concat()).into_stream();
        let mut terms = past_pairs_of(start.as_bytes())?;
        while words.len() < limit
            && let Some((term, info)) = terms.next()
            && term.starts_with(start.as_bytes())
        {
            if let Some(space) = term.iter().position(|byte| *byte == b' ') {
                // A word can have a million pairs, but starting anew costs too much to do it for every word.
                let word = term[..space].to_vec();
                terms = past_pairs_of(&word)?;
            } else if !term.ends_with(b"*") {
                words.push(info.clone());
            }
        }
        Ok(words)
    }
}

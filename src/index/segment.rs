//! One of an index's immutable parts.

use foldhash::HashSet;
use tantivy::postings::{BlockSegmentPostings, TermInfo};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{DocId, Result, SegmentReader, Term};

use super::schema::{KEY, TERMS};

pub struct Segment {
    pub reader: SegmentReader,
    /// Documents that an index in memory supersedes.
    hidden: HashSet<DocId>,
}

impl Segment {
    pub fn new(reader: SegmentReader) -> Self {
        Self { reader, hidden: HashSet::default() }
    }

    pub fn hide(&mut self, keys: &[String]) -> Result<()> {
        let mut docs = Vec::new();
        keys.iter().try_for_each(|key| self.for_each_with(KEY, key, |doc| docs.push(doc)))?;
        self.hidden.extend(docs);
        Ok(())
    }

    pub fn is_alive(&self, doc: DocId) -> bool {
        !self.reader.is_deleted(doc) && !self.hidden.contains(&doc)
    }

    pub fn for_each_with(&self, field: Field, text: &str, mut visit: impl FnMut(DocId)) -> Result<()> {
        let term = Term::from_field_text(field, text);
        if let Some(mut blocks) =
            self.reader.inverted_index(field)?.read_block_postings(&term, IndexRecordOption::Basic)?
        {
            while !blocks.docs().is_empty() {
                blocks.docs().iter().copied().for_each(&mut visit);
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
        let (mut words, mut last) = (Vec::new(), start.as_bytes().to_vec());
        while words.len() < limit {
            // A word's pairs and its prefix term sort before this, and a word can have a million pairs.
            last.push(b'+');
            let mut terms = index.terms().range().gt(&last).into_stream()?;
            let Some((term, info)) = terms.next().filter(|(term, _)| term.starts_with(start.as_bytes())) else { break };
            words.extend((!term.ends_with(b"*")).then(|| info.clone()));
            last = term.strip_suffix(b"*").unwrap_or(term).to_vec();
        }
        Ok(words)
    }
}

//! The fields of an index, and the bridge from [`Analyzer`] to tantivy.

use tantivy::schema::{FAST, Field, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};

use super::analysis::{Analyzer, Detail};

/// Raise it with any change to the fields or the analysis: older indexes are then rebuilt.
pub const VERSION: u32 = 5;

pub const TERMS: Field = Field::from_field_id(0);
pub const KEY: Field = Field::from_field_id(1);
pub const SCOPE: Field = Field::from_field_id(2);
/// The key and stamp of a group, on its first document.
pub const STAMP: Field = Field::from_field_id(3);
pub const STORED_TEXT: Field = Field::from_field_id(4);
/// A document's place in its group, which tells whether the one before it is its neighbour.
pub const POSITION: Field = Field::from_field_id(5);
pub const POSITION_NAME: &str = "position";
/// What semantic recall knows of a document. It is empty without a model.
pub const VECTORS_NAME: &str = "vectors";
#[cfg(feature = "semantic")]
pub const VECTORS: Field = Field::from_field_id(6);
/// A document's Unix time, or 0.
pub const TIME: Field = Field::from_field_id(7);
pub const TIME_NAME: &str = "time";
/// Only a member of a collection has these three.
pub const COLLECTION: Field = Field::from_field_id(8);
pub const COLLECTION_NAME: &str = "collection";
pub const CLASS: Field = Field::from_field_id(9);
pub const CLASS_NAME: &str = "class";
/// A hash of the text, by which a repeat is known.
pub const DIGEST: Field = Field::from_field_id(10);
pub const DIGEST_NAME: &str = "digest";

const TOKENIZER: &str = "ctxkit";
/// tantivy hands a tokenizer nothing but the text, so a first character says when less than full detail is wanted.
const DETAIL_MARKS: [(Detail, char); 2] = [(Detail::Pairs, '\u{1}'), (Detail::Words, '\u{2}')];

/// The value of [`TERMS`] that has `text` indexed in this detail.
pub fn marked(mut text: String, detail: Detail) -> String {
    if let Some((_, mark)) = DETAIL_MARKS.iter().find(|(marked, _)| *marked == detail) {
        text.insert(0, *mark);
    }
    text
}

pub fn schema() -> Schema {
    let indexed = |indexing| TextOptions::default().set_indexing_options(indexing);
    let exact = || indexed(TextFieldIndexing::default().set_tokenizer("raw").set_fieldnorms(false));
    let terms = TextFieldIndexing::default().set_tokenizer(TOKENIZER).set_index_option(IndexRecordOption::WithFreqs);
    let mut schema = Schema::builder();
    schema.add_text_field("terms", indexed(terms));
    schema.add_text_field("key", exact().set_stored());
    schema.add_text_field("scope", exact());
    schema.add_text_field("stamp", exact());
    schema.add_text_field("stored", STORED);
    schema.add_u64_field(POSITION_NAME, FAST);
    schema.add_u64_field(VECTORS_NAME, FAST);
    schema.add_i64_field(TIME_NAME, FAST);
    schema.add_u64_field(COLLECTION_NAME, FAST);
    schema.add_u64_field(CLASS_NAME, FAST);
    schema.add_u64_field(DIGEST_NAME, FAST);
    schema.build()
}

pub fn register_tokenizer(index: &tantivy::Index) {
    index.tokenizers().register(TOKENIZER, Terms::default());
}

/// The terms of one text, end to end in one buffer.
#[derive(Clone, Default)]
struct Terms {
    analyzer: Analyzer,
    buffer: String,
    ends: Vec<usize>,
}

impl Tokenizer for Terms {
    type TokenStream<'a> = TermStream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> TermStream<'a> {
        let Self { analyzer, buffer, ends } = self;
        buffer.clear();
        ends.clear();
        let mark = DETAIL_MARKS.iter().find(|(_, mark)| text.starts_with(*mark));
        analyzer.analyze(text, mark.map_or(Detail::Full, |(detail, _)| *detail), |term| {
            buffer.push_str(term.text);
            ends.push(buffer.len());
        });
        TermStream { buffer, ends: ends.iter(), start: 0, token: Token::default() }
    }
}

struct TermStream<'a> {
    buffer: &'a str,
    ends: std::slice::Iter<'a, usize>,
    start: usize,
    token: Token,
}

impl TokenStream for TermStream<'_> {
    fn advance(&mut self) -> bool {
        let Some(&end) = self.ends.next() else { return false };
        self.buffer[self.start..end].clone_into(&mut self.token.text);
        self.token.position = self.token.position.wrapping_add(1);
        self.start = end;
        true
    }

    fn token(&self) -> &Token {
        &self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.token
    }
}

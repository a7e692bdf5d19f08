//! The fields of an index, and the bridge from [`Analyzer`] to tantivy.

use tantivy::schema::{FAST, Field, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};

use super::analysis::Analyzer;

/// Raise it with any change to the fields or the analysis: older indexes are then rebuilt.
pub const VERSION: u32 = 4;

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
/// The Unix time of a document's group, or 0.
pub const TIME: Field = Field::from_field_id(7);
pub const TIME_NAME: &str = "time";

const TOKENIZER: &str = "ctxkit";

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
        analyzer.analyze(text, &mut |term| {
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

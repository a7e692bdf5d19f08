//! Whether the user said what a model claims. A file or a web page that the agent read must get no say in memory.

use super::rules;
use crate::memory::claim::Terms;

/// A shorter quotation could be found in any turn.
const MIN_QUOTE_BYTES: usize = 8;
const MAX_QUOTE_CHARS: usize = 400;
/// Of the terms of a statement or of its quotation, the share that the other needs for the two to be related.
const MIN_RELATED_SHARE: f64 = 0.2;

/// The words in `said` that support `statement`: the model's `quote` if it was said, or else a sentence that says the same.
pub fn find(statement: &str, quote: Option<&str>, said: &str) -> Option<String> {
    let terms = Terms::of(statement);
    let words = match quote.map(str::trim) {
        Some(quote) if was_said(quote, said) && are_related(&terms, &Terms::of(quote)) => quote,
        _ => rules::sentences_of(said).into_iter().find(|sentence| terms.is_restated_by(&Terms::of(sentence)))?,
    };
    Some(words.chars().take(MAX_QUOTE_CHARS).collect())
}

/// A model may leave out a part with an ellipsis, and change case, spacing or punctuation.
fn was_said(quote: &str, said: &str) -> bool {
    let said = letters(said);
    let pieces: Vec<_> = quote.split("...").flat_map(|piece| piece.split('…')).map(letters).collect();
    let mut rest = &*said;
    for piece in &pieces {
        match rest.split_once(&**piece) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    pieces.iter().any(|piece| piece.len() >= MIN_QUOTE_BYTES.min(said.len()).max(1))
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn are_related(statement: &Terms, quote: &Terms) -> bool {
    statement.share_in(quote).max(quote.share_in(statement)) >= MIN_RELATED_SHARE
}

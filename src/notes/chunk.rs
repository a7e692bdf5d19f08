//! Cutting a document into notes.

const SENTENCE_ENDS: [char; 7] = ['。', '！', '？', '.', '!', '?', '\n'];
const FULL_ENOUGH_PCT: usize = 65;

/// Pieces of at most `max_bytes` that join to `text`. They end with a sentence where one ends late enough.
pub fn split(text: &str, max_bytes: usize) -> Vec<&str> {
    let mut chunks = Vec::new();
    let mut start = 0;
    for (at, character) in text.char_indices() {
        let end = at + character.len_utf8();
        if end - start > max_bytes {
            chunks.push(&text[start..at]);
            start = at;
        }
        if SENTENCE_ENDS.contains(&character) && (end - start) * 100 >= max_bytes * FULL_ENOUGH_PCT {
            chunks.push(&text[start..end]);
            start = end;
        }
    }
    if start < text.len() {
        chunks.push(&text[start..]);
    }
    chunks
}

//! One search over memory, notes, conversations and saved outputs: a [`SearchRequest`] goes in, and [`Hit`]s come out.
//!
//! Each kind has an index of its own, and a file or folder here that feeds that index and makes hits of what it finds.

mod conversations;
mod facts;
mod hit;
mod indexer;
mod notes;
mod outputs;
mod project;
mod request;
mod searcher;
mod time;
pub mod tool;
mod waiting;

pub use self::conversations::named_file;
pub use self::hit::{Hit, PARTIAL_NOTE, Passage, Results};
pub use self::indexer::{index_all, index_bytes, index_in_background, purge, start_indexer};
pub use self::request::{DEFAULT_HITS, Kind, MAX_HITS, MAX_QUERY_CHARS, NoteReach, SearchRequest, Speaker};
pub use self::searcher::{COMMAND_INDEX_WAIT, Elsewhere, Searcher, TOOL_INDEX_WAIT, search};
pub use self::time::{parse_since, parse_until};

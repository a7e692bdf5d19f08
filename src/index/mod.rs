//! Full-text search over English, Chinese and code. It knows none of the things that are searched.
//!
//! An index is a cache of a [`Source`]. [`Index::searcher`] brings it up to date, rebuilds it when it is damaged, and
//! keeps what it cannot write in memory, so a caller sees only its source's errors. It commits in batches and frees
//! its lock after each, so a search whose time runs out answers from what is there, and nobody waits for long.

mod analysis;
mod batch;
mod collections;
mod disk;
mod english;
mod excerpt;
mod filter;
mod inspect;
mod pace;
mod phrase;
mod query;
mod ranking;
mod schema;
mod searcher;
mod segment;
#[cfg_attr(not(feature = "semantic"), path = "lexical_only.rs")]
mod semantic;
mod settings;
mod source;
mod spelling;
mod update;

pub use self::analysis::Detail;
pub use self::batch::{Batch, Document, Member, Stamped, fingerprint};
pub use self::collections::{Among, Collection, Ranked};
pub use self::excerpt::MatchedLine;
pub use self::filter::Filter;
pub use self::query::{Query, similarity};
pub use self::searcher::Searcher;
pub use self::settings::{Settings, close_pairs, model_folder};
pub use self::source::Source;
pub use self::spelling::Vocabulary;
pub use self::update::{FOLDER, Index, OnProgress};

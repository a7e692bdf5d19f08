//! Notes, which an agent or a person writes: tiers, revisions, checkpoints, usage, and the render that a model reads.
//!
//! [`Notes`] names one session's notes. All work on them happens in a [`Transaction`] of the SQLite [`Store`]. The
//! tables, and the fields of replies, call a note a page, as dsh-vcontext did.

mod checkpoint;
mod chunk;
mod delete;
mod edit;
mod error;
mod feed;
pub mod import;
mod injection;
mod listing;
mod log;
mod merge;
mod note;
mod of_session;
mod outline;
mod overview;
mod page_outs;
mod panel;
mod policy;
mod prefix;
mod render;
mod replacement;
mod residency;
mod scope;
mod session_prefix;
mod settings;
mod store;
mod transaction;
mod usage;
mod vcontext;

pub use self::edit::{Draft, MAX_CONTENT_BYTES, MAX_LINKS, Update};
pub use self::feed::StoredNote;
pub use self::injection::LiveRender;
pub use self::listing::{ListedSession, sessions};
pub use self::log::EVENTS_KEPT;
pub use self::note::{Note, Tier};
pub use self::of_session::Notes;
pub use self::policy::{Mode, Policy, Strategy};
pub use self::residency::Candidate;
pub use self::session_prefix::abbreviated_session;
pub use self::settings::Settings;
pub use self::store::{PrivateCopy, Store, check};
pub use self::transaction::Transaction;
pub use self::usage::{ModelCall, UsageEvent, UsageSource};

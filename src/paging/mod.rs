//! What leaves a live context, what takes its place, and what that costs.
//!
//! The policy is pure. The [`Pager`] carries out its plans. Each host keeps its stubs in its own session.

mod activity;
mod context;
pub mod cost;
mod existing_page;
mod latest;
mod model;
mod old_ledger;
mod pager;
mod policy;
mod prices;
mod settings;
pub mod stub;
#[cfg(test)]
mod tests;
mod whole_history;

pub use self::context::{Abilities, LiveResult, Located, Situation, bytes_of};
pub use self::model::Model;
pub use self::old_ledger::OldLedger;
pub use self::pager::{Paged, Pager, Replacement, Stub};
pub use self::policy::{Chosen, MIN_KEEP_RECENT, Plan, RESULTS_CONSIDERED, plan};
pub use self::prices::prices_date;
pub use self::settings::{AtCompaction, Settings};
pub use self::stub::{STUB_BYTES, is_stub};

/// About the size of the brief and the latest messages that take the place of a summary.
pub const BRIEF_TOKENS: u64 = 16_000;

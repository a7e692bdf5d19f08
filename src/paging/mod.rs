//! What leaves a live context, what takes its place, and what that costs.
//!
//! The policy is pure. The [`Pager`] carries out its plans, and records each stub in the session's ledger.

mod activity;
mod context;
pub mod cost;
mod existing_page;
mod ledger;
mod model;
mod pager;
mod policy;
mod resent;
mod settings;
pub mod stub;
#[cfg(test)]
mod tests;

pub use self::context::{Abilities, LiveResult, Located, Situation, bytes_of};
pub use self::model::Model;
pub use self::pager::{Paged, Pager, Replacement};
pub use self::policy::{Chosen, MIN_KEEP_RECENT, Plan, RESULTS_CONSIDERED, has_room, plan, why_left_alone};
pub use self::settings::{AtCompaction, Settings};
pub use self::stub::{STUB_BYTES, is_stub};

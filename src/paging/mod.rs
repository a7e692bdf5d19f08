//! What to page out of a live context, what takes its place, and what that costs. Pure: no state, file or clock.

mod activity;
mod context;
pub mod cost;
mod jobs;
mod model;
mod policy;
mod settings;
pub mod stub;

pub use self::context::{Abilities, LiveResult, Located, Situation, bytes_of};
pub use self::jobs::{Paged, Pager, Replacement};
pub use self::model::Model;
pub use self::policy::{Chosen, MIN_KEEP_RECENT, Plan, RESULTS_CONSIDERED, has_room, plan, why_left_alone};
pub use self::settings::Settings;
pub use self::stub::{STUB_BYTES, is_stub};

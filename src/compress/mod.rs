//! Lines in, kept lines and folds out. Nothing here touches a file or a clock.
//!
//! Filters only choose lines. Markers, the budget and the never-longer guard are applied once, in [`pipeline`].

mod baseline;
mod clean;
mod cut;
mod describe;
mod draft;
mod evidence;
mod frames;
mod guard;
mod jobs;
mod json;
mod layout;
mod line;
mod marker;
mod markup;
mod outliers;
mod passages;
mod pipeline;
mod rank;
mod raw;
mod repeats;
mod reports;
mod rerun;
mod runners;
mod search;
mod select;
mod series;
mod settings;
mod sieve;
mod sniff;
mod subject;
mod tables;
mod tools;
mod traits;

pub use self::baseline::Baseline;
pub use self::clean::without_colours;
pub use self::jobs::*;
pub use self::marker::{Compressed, Fold, PAGE_PLACEHOLDER};
pub use self::markup::Format;
pub use self::pipeline::{Input, Job, Unchanged, compress};
pub use self::rerun::LastRun;
pub use self::settings::{BUDGETS, Settings};
pub use self::sieve::Sieve;
pub use self::subject::{Subject, Tool};
pub use self::tools::UserRules;

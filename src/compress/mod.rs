//! Folding a tool's output: lines in, kept lines and folds out, with the original saved before a marker names it.
//!
//! [`compressor`] is the way in, and [`process`] runs a command for it. All from [`pipeline`] down is pure. Filters only
//! choose lines: markers, the budget and the never-longer guard are applied once, after them.
//!
//! To fold more of some tool's output, first see whether it has one of the [`shapes`]. Only what no other tool shares
//! needs a filter in [`tools`].

mod annotations;
mod baseline;
mod call;
mod clean;
mod compressor;
mod cut;
mod describe;
mod draft;
mod evidence;
#[cfg(any(fuzzing, test))]
mod fuzz;
mod guard;
mod json;
mod large;
mod layout;
mod line;
mod marker;
mod markup;
mod masked;
mod outliers;
mod passages;
mod pipeline;
mod process;
mod rank;
mod raw;
mod repeats;
mod rerun;
mod runners;
mod sampler;
mod search;
mod select;
mod series;
mod settings;
mod shapes;
mod sniff;
mod subject;
mod tables;
mod tools;
mod traits;

pub use self::baseline::Baseline;
pub use self::compressor::{CompressRequest, Compressor, Finished, Report, Saving, UNSAVED_WARNING};
#[cfg(any(fuzzing, test))]
pub use self::fuzz::fuzz;
pub use self::markup::Format;
pub use self::process::{Piped, Progress, Wrapped, file_of};
#[cfg(any(fuzzing, test))]
pub use self::sampler::Sampler;
pub use self::settings::{BUDGETS, Settings};
pub use self::subject::Tool;
pub use self::traits::states_failure;

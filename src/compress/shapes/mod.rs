//! The shapes that the output of nearly every tool has, each known from the text alone.

pub mod comparison;
pub mod finding;
pub mod findings;
pub mod frames;
mod label;
pub mod outline;
pub mod place;
pub mod preamble;
pub mod reports;
pub mod tally;
pub mod test_list;
pub mod verdict;

pub use self::label::Severity;

//! Paging old tool results out of a live context: which go, and what takes their place.

mod activity;
mod call;
mod page_out;
mod policy;
mod settings;

pub use self::page_out::{Departure, is_stub, page_out};
pub use self::policy::{RESULTS_CONSIDERED, STUB_BYTES, ToolResult, choose};
pub use self::settings::Settings;

//! Paging old tool results and call arguments out of a live context. `crate::paging` chooses them.

mod existing_page;
mod history;
mod ledger;
mod pager;
#[cfg(test)]
mod tests;

use self::pager::{Original, Stub};
pub use self::pager::{Paged, Pager, Replacement};

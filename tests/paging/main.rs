//! The policy and the cost model, through their commands. Paging in the real Harness is in `tests/dsh/paging.test.mjs`.

mod brief;
mod evict;
mod hook;
mod models;
mod replay;
#[path = "../support/mod.rs"]
mod support;

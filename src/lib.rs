//! The code behind ctxkit's executables. It is private to them: the commands are the interface.
//!
//! A module imports only from those listed below it, which `tests/layers.rs` checks. `docs/architecture.md` has a
//! paragraph on each.

#[cfg(any(fuzzing, test))]
pub mod fuzz;

#[doc(hidden)]
pub mod cli;

mod hosts;

mod dashboard;

mod agent;

mod settings;

mod search;

mod replay;

mod paging;

mod memory;

mod history;

mod notes;

mod rewrite;

mod compress;

mod outputs;

mod session;

mod project;

mod transcript;

mod index;

mod shell;

mod secrets;

mod base;

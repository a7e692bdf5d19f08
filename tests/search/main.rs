//! The search of conversations and its index, driven as a user or a model would.

mod filters;
mod index;
mod log;
mod queries;
mod ranking;
#[path = "../support/mod.rs"]
mod support;
mod tool;

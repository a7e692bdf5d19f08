//! Saved conversations and the list of sessions, driven as a user or a host would.

mod brief;
mod forks;
mod growth;
mod hooks;
mod import;
mod log;
mod privacy;
mod reading;
mod store;
#[path = "../support/mod.rs"]
mod support;

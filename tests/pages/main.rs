//! `vctx-page` and `ctxkit import vcontext`, driven as a user would.

mod checkpoints;
mod client;
mod commands;
mod editing;
mod import;
mod input;
mod outline;
mod outputs;
mod policy;
mod replay;
mod residency;
mod search;
mod store;
#[path = "../support/mod.rs"]
mod support;
mod usage;

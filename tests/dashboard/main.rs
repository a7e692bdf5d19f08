//! `ctxkit dashboard` over HTTP: its API and its guards. The `.mjs` tests beside this drive the page in a browser.

#[path = "../support/mod.rs"]
mod support;

mod context;
mod conversation;
mod guards;
mod memory;
mod savings;
mod secrets;
mod server;
mod sessions;
mod settings;

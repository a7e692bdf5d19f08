//! One web page for sessions, savings and memory, and the JSON API behind it.
//!
//! The page uses relative addresses only, so `ctxkit dashboard` and a host can each serve it under a prefix of their own.
//! It is plain ES modules in `assets/`. `npm run test:browser` tests it, and with `ASSETS_FROM_DISK=1` needs no rebuild.

pub mod api;
pub mod assets;
pub mod live;
mod markdown;
mod masking;
mod server;

pub use self::masking::Masking;
pub use self::server::Server;

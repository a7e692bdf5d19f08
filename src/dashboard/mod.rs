//! One page for context, savings and memory, and the JSON API behind it.
//!
//! The page uses relative addresses only, so `ctxkit dashboard` and a host can each serve it under a prefix of their own.

pub mod api;
pub mod assets;
pub mod live;
mod masking;
mod server;

pub use self::masking::Masking;
pub use self::server::Server;

//! What every feature stands on: the home folder, settings, errors, locks, safe writes and statistics.

pub mod background;
pub mod config;
pub mod deadline;
mod error;
pub mod files;
pub mod home;
mod lock;
pub mod stats;
pub mod sweep;

pub use self::error::{At, Error, ErrorKind, Result};
pub use self::lock::Lock;

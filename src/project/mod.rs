//! Which project a folder belongs to.

mod repository;
mod workspace;

pub use self::workspace::{Workspace, slug};

//! Which project a folder belongs to, and what the user has set for that project.

mod registry;
mod repository;
mod workspace;

pub use self::registry::{Registry, is_switched_off};
pub use self::workspace::{Workspace, slug};

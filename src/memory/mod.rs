//! Memory that lasts across sessions.

pub mod workspace;

//! The hosts that ctxkit plugs into: their events in, actions out, and their installers.

pub mod dsh;
pub mod installation;
pub mod settings;

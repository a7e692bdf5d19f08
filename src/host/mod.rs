//! The hosts that ctxkit plugs into: their events in, actions out, and their installers.

pub mod agent;
mod capped;
pub mod doctor;
pub mod dsh;
mod external_rtk;
pub mod installation;
pub mod mcp;
pub mod replay;
pub mod settings;
mod stamps;

//! The hosts that ctxkit plugs into: their events in, actions out, and their installers.

mod capped;
pub mod doctor;
pub mod dsh;
mod external_rtk;
pub mod installation;
pub mod replay;
pub mod settings;
mod stamps;

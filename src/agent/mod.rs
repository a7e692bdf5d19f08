//! What ctxkit does with an event, and the model's tools, written once for every host.

pub mod capped;
pub mod debug_log;
pub mod event;
pub mod external_rtk;
pub mod features;
pub mod hook;
pub mod pages;
pub mod reply;
pub mod stamps;
pub mod tools;
pub mod wrapper_warning;

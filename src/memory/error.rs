//! The errors that are particular to memory.

use crate::base::{Error, ErrorKind};

pub fn disabled() -> Error {
    Error::new(ErrorKind::Disabled, "memory is switched off")
        .with_hint("set enabled = true under [memory] in config.toml")
}

pub fn disabled_here() -> Error {
    Error::new(ErrorKind::Disabled, "memory is switched off for this project").with_hint("jiyi-index workspace on")
}

pub fn no_workspace() -> Error {
    Error::invalid("this request names no folder, so it is in no workspace")
        .with_hint("run it in the project, or pass --scope global")
}

//! The hosts, without the hosts: installers, hooks, `doctor`, `replay` and `migrate`. `tests/dsh/` runs the real Harness.

#[path = "../support/mod.rs"]
mod support;

mod doctor;
mod dsh;
mod dsh_advice;
mod dsh_command;
mod dsh_fold;
mod dsh_install;
mod migrate;
mod replay;

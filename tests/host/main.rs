//! The hosts, without the hosts: installers, hooks, `doctor` and `migrate`. `tests/dsh/` runs the real Harness.

#[path = "../support/mod.rs"]
mod support;

mod agent;
mod agent_install;
mod agent_memory;
mod claude;
mod claude_mod;
mod codex;
mod doctor;
mod dsh;
mod dsh_advice;
mod dsh_command;
mod dsh_fold;
mod dsh_install;
mod dsh_route;
mod first_install;
mod mcp;
mod migrate;
mod plugin_install;

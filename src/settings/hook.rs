//! The `[hook]` table.

use serde::{Deserialize, Serialize};

use crate::base::config::Section;

/// What happens to a shell command that could run through the compressor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// It runs, and once a session its result gains a note.
    Suggest,
    /// It is denied once, with the command to run instead.
    Rewrite,
    Off,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Compression and rewriting together. Paging and memory have switches of their own.
    pub enabled: bool,
    pub mode: Mode,
    /// The name or path of an external `rtk`. Empty for the built-in rewriter.
    pub rtk: String,
    /// Whether commands still run while the external `rtk` is missing.
    pub guard_when_rtk_missing: bool,
    /// For the external `rtk`. 0 leaves only `timeout_ms`.
    pub rewrite_timeout_ms: u64,
    /// Whether the model gets all eight tools in every host, and not only the four that most sessions need.
    pub all_tools: bool,
    /// How long the agent waits for ctxkit before it goes on without.
    pub timeout_ms: u64,
    /// Whether each event, what was decided and how long that took go to `hook.log`.
    pub debug: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: true,
            mode: Mode::Suggest,
            rtk: String::new(),
            guard_when_rtk_missing: true,
            rewrite_timeout_ms: 2000,
            all_tools: false,
            timeout_ms: 10_000,
            debug: false,
        }
    }
}

impl Section for Settings {
    const NAME: &'static str = "hook";

    fn validate(&self) -> Result<(), String> {
        if !(100..=600_000).contains(&self.timeout_ms) {
            return Err("timeout_ms must be from 100 to 600000".into());
        }
        Ok(())
    }
}

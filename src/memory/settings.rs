use serde::{Deserialize, Serialize};

use crate::base::config::Section;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemorySettings {
    /// Whether hosts capture, inject and offer the tools. The commands work either way.
    pub enabled: bool,
    /// The most bytes that are injected.
    pub inject_budget: usize,
    /// Whether a host's model extracts and consolidates. Otherwise the rules do.
    pub use_host_model: bool,
    /// The host's models to try, in order. If it has none of them, the session's own is used.
    pub models: Vec<String>,
    /// Shell commands to try, in order, where no host offers a model.
    pub llm_commands: Vec<String>,
    pub model_timeout_seconds: u64,
}

/// The preamble, and room for a few facts.
pub const MIN_INJECT_BUDGET: usize = 1024;

impl Default for MemorySettings {
    fn default() -> Self {
        Self {
            enabled: true,
            inject_budget: 8192,
            use_host_model: true,
            models: vec!["glm-5.3-flash".into(), "deepseek-flash".into()],
            llm_commands: Vec::new(),
            model_timeout_seconds: 30,
        }
    }
}

impl Section for MemorySettings {
    const NAME: &'static str = "memory";

    fn validate(&self) -> Result<(), String> {
        if self.inject_budget < MIN_INJECT_BUDGET {
            return Err(format!("inject_budget must be {MIN_INJECT_BUDGET} or more"));
        }
        if !(1..=3600).contains(&self.model_timeout_seconds) {
            return Err("model_timeout_seconds must be from 1 to 3600".into());
        }
        Ok(())
    }
}

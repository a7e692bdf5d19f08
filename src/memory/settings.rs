//! The `[memory]` table, and the user's choice about learning.

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::base::config::{self, Section};
use crate::base::home::Home;

/// The settings of memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemorySettings {
    /// Whether hosts capture, inject and offer the tools. The commands work either way.
    pub enabled: bool,
    /// The most bytes that are injected.
    pub inject_budget: usize,
    /// Whether hosts other than the Harness lend a small model, which spends the user's quota. Unset means no.
    pub learn: Option<bool>,
    /// Whether any host's model may extract and consolidate. Otherwise the rules do.
    pub use_host_model: bool,
    /// The Harness's models to try, in order. If it has none of them, the session's own is used.
    pub models: Vec<String>,
    /// Shell commands to try, in order, where no host offers a model.
    pub llm_commands: Vec<String>,
    pub model_timeout_seconds: u64,
}

/// The preamble, and room for a few facts.
pub const MIN_INJECT_BUDGET: usize = 1024;

/// What a user is told before they choose whether memory learns.
pub const LEARNING_NOTICE: &str = "\
Memory can learn your preferences and corrections with a small model, through the log-in of the agent that you are using.
It sends what you type, the start of each answer and related facts from memory, several turns at a time. Turns that are
left over go through the next agent that you start. Secrets and <private> text are never sent. This adds under 0.5% to a
typical bill, or more in Codex, which uses its usual model. `ctxkit stats` shows the calls.";

/// Whether the user wants memory to learn with their agents' models. `None` if they were never asked.
pub fn learning_choice(home: &Home) -> Result<Option<bool>> {
    Ok(config::load::<MemorySettings>(home)?.learn)
}

pub fn choose_learning(home: &Home, learns: bool) -> Result<()> {
    config::edit::<MemorySettings>(home, |table| config::assign(table, "learn", learns)).map(drop)
}

impl MemorySettings {
    /// Whether hosts other than the Harness lend their models. Commands that the user has named come first.
    pub fn borrows_models(&self) -> bool {
        self.learn == Some(true) && self.use_host_model && self.llm_commands.is_empty()
    }
}

impl Default for MemorySettings {
    fn default() -> Self {
        Self {
            enabled: true,
            inject_budget: 8192,
            learn: None,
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

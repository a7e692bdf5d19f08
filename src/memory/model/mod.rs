//! The models to try for one question, in order.

pub mod command;
mod json;

use serde::{Deserialize, Serialize};

pub use self::json::json_in;
use super::settings::MemorySettings;
use crate::secrets;

pub struct Question {
    /// A host's model or a shell command. `None` is the model of the host's session.
    pub model: Option<String>,
    pub system: &'static str,
    pub prompt: String,
    pub max_tokens: u32,
    pub timeout_seconds: u64,
}

pub enum Answer {
    Text(String),
    /// The host does not have that model.
    NoModel,
    Failed(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pool {
    models: Vec<Option<String>>,
    /// Whether the models are a host's, and not shell commands.
    is_hosts: bool,
    timeout_seconds: u64,
    position: usize,
    /// Why each model so far was no use for the current question.
    failures: Vec<String>,
}

impl Pool {
    /// No model at all.
    pub fn rules_only() -> Self {
        Self::default()
    }

    /// The same, for work that a host waits for.
    pub(super) fn rules_in_host() -> Self {
        Self { is_hosts: true, ..Self::default() }
    }

    /// The host's models that the settings name, and the session's own in case none of them answers.
    pub fn of_host(settings: &MemorySettings) -> Self {
        let models = settings.models.iter().cloned().map(Some).chain([None]).filter(|_| settings.use_host_model);
        Self {
            models: models.collect(),
            is_hosts: true,
            timeout_seconds: settings.model_timeout_seconds,
            ..Self::default()
        }
    }

    /// The `given` shell commands, else those of the settings.
    pub fn of_commands(given: &[String], settings: &MemorySettings) -> Self {
        let commands = if given.is_empty() { &settings.llm_commands } else { given };
        let models = commands.iter().cloned().map(Some).collect();
        Self { models, timeout_seconds: settings.model_timeout_seconds, ..Self::default() }
    }

    pub(super) fn is_hosts(&self) -> bool {
        self.is_hosts
    }

    pub fn is_spent(&self) -> bool {
        self.position >= self.models.len()
    }

    pub(super) fn question(&self, system: &'static str, prompt: &str, max_tokens: u32) -> Option<Question> {
        let model = self.models.get(self.position)?.clone();
        Some(Question { model, system, prompt: prompt.into(), max_tokens, timeout_seconds: self.timeout_seconds })
    }

    /// The text of `answer`. Without one, the pool moves on.
    pub(super) fn text_of(&mut self, answer: Answer) -> Option<String> {
        match answer {
            Answer::Text(text) => return Some(text),
            Answer::NoModel => self.position += 1,
            Answer::Failed(reason) => self.fail(&reason),
        }
        None
    }

    pub(super) fn reject(&mut self, reason: &str) {
        self.fail(&format!("invalid reply: {reason}"));
        // The session's model only stands in for models that gave no reply at all.
        self.models.retain(Option::is_some);
    }

    /// Starts again at the first model. Returns what failed before.
    pub(super) fn rewind(&mut self) -> Vec<String> {
        self.position = 0;
        std::mem::take(&mut self.failures)
    }

    fn fail(&mut self, reason: &str) {
        let name = match self.models.get(self.position) {
            Some(Some(model)) if self.is_hosts => model.clone(),
            Some(Some(command)) => command::name(command),
            _ => "the session's".into(),
        };
        self.position += 1;
        self.failures.push(secrets::mask_prose(&format!("model {} ({name}): {reason}", self.position)).into_owned());
    }
}

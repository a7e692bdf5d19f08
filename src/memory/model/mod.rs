//! The models to try for one question, in order.

pub mod command;
mod json;
mod recipe;

use serde::{Deserialize, Serialize};

pub use self::json::json_in;
use super::settings::MemorySettings;
use super::store::Store;
use super::store::activity::Activity;
use crate::base::home::Home;
use crate::base::stats::{self, ModelCall};
use crate::secrets;

/// How much longer than `model_timeout_seconds` a borrowed model may take. It reads several turns, and nobody waits.
const BORROWED_TIMEOUT_FACTOR: u64 = 4;

/// One call of a model.
pub struct Question {
    /// A host's model, a shell command, or a host with a recipe. `None` leaves the choice to the host.
    pub model: Option<String>,
    pub system: &'static str,
    pub prompt: String,
    pub max_tokens: u32,
    pub timeout_seconds: u64,
    pub(super) route: Route,
}

/// What came of a [`Question`].
pub enum Answer {
    Text(String),
    /// The host does not have that model.
    NoModel,
    Failed(String),
}

/// How the models of a pool are reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Route {
    /// Through shell commands that the user names.
    #[default]
    Commands,
    /// By name, through DeepSeek Harness.
    Harness,
    /// Through another host's plugin, which picks its small model.
    Plugin,
    /// Through a host's own executable.
    Recipe,
}

/// Models in the order to try them, and how far the current question has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pool {
    models: Vec<Option<String>>,
    route: Route,
    timeout_seconds: u64,
    position: usize,
    /// Why each model so far was no use for the current question.
    failures: Vec<String>,
    /// The size of the question that is out.
    asked_bytes: u64,
    /// The name, bytes in and bytes out of each call that is not yet in the statistics.
    #[serde(skip)]
    calls: Vec<(String, u64, u64)>,
    /// How the last of those ended.
    #[serde(skip)]
    last_result: Option<Result<(), String>>,
}

impl Pool {
    /// No model at all.
    pub fn rules_only() -> Self {
        Self::default()
    }

    /// The same, for work that a host waits for.
    pub(super) fn rules_in_host() -> Self {
        Self { route: Route::Harness, ..Self::default() }
    }

    /// The Harness's models that the settings name, and the session's own in case none of them answers.
    pub fn of_host(settings: &MemorySettings) -> Self {
        if !settings.use_host_model {
            return Self::rules_in_host();
        }
        let models = settings.models.iter().cloned().map(Some).chain([None]).collect();
        Self { models, route: Route::Harness, timeout_seconds: settings.model_timeout_seconds, ..Self::default() }
    }

    /// The `given` shell commands, else those of the settings.
    pub fn of_commands(given: &[String], settings: &MemorySettings) -> Self {
        let commands = if given.is_empty() { &settings.llm_commands } else { given };
        let models = commands.iter().cloned().map(Some).collect();
        Self { models, timeout_seconds: settings.model_timeout_seconds, ..Self::default() }
    }

    /// The small model that a host's plugin lends.
    pub(super) fn of_plugin(settings: &MemorySettings) -> Self {
        Self::borrowed(vec![None], Route::Plugin, settings)
    }

    /// The model behind the executable of `host`.
    pub(super) fn of_recipe(host: &str, settings: &MemorySettings) -> Self {
        Self::borrowed(vec![Some(host.into())], Route::Recipe, settings)
    }

    /// The `given` shell commands, else those of the settings, else the installed hosts' if the user has agreed to that.
    pub fn for_learning(given: &[String], settings: &MemorySettings) -> Self {
        let commands = Self::of_commands(given, settings);
        if commands.is_spent() && settings.borrows_models() {
            return Self::borrowed(
                recipe::installed_hosts().map(|host| Some(host.into())).collect(),
                Route::Recipe,
                settings,
            );
        }
        Self::borrowed(commands.models, Route::Commands, settings)
    }

    fn borrowed(models: Vec<Option<String>>, route: Route, settings: &MemorySettings) -> Self {
        let timeout_seconds = settings.model_timeout_seconds * BORROWED_TIMEOUT_FACTOR;
        Self { models, route, timeout_seconds, ..Self::default() }
    }

    /// Whether a host's hook does the work, and so must not wait long for a lock.
    pub(super) fn is_hosts(&self) -> bool {
        matches!(self.route, Route::Harness | Route::Plugin)
    }

    /// Whether no model is left to try.
    pub fn is_spent(&self) -> bool {
        self.position >= self.models.len()
    }

    /// The name of the model whose turn it is.
    pub fn current_name(&self) -> String {
        match (self.models.get(self.position), self.route) {
            (Some(Some(command)), Route::Commands) => command::name(command),
            (Some(Some(name)), _) => name.clone(),
            (_, Route::Plugin) => "the host's".into(),
            _ => "the session's".into(),
        }
    }

    pub(super) fn question(&mut self, system: &'static str, prompt: &str, max_tokens: u32) -> Option<Question> {
        let model = self.models.get(self.position)?.clone();
        self.asked_bytes = (system.len() + prompt.len()) as u64;
        let Self { timeout_seconds, route, .. } = *self;
        Some(Question { model, system, prompt: prompt.into(), max_tokens, timeout_seconds, route })
    }

    /// The text of `answer`. Without one, the pool moves on.
    pub(super) fn text_of(&mut self, answer: Answer) -> Option<String> {
        match answer {
            Answer::Text(text) => {
                // A command's words are the user's own, and statistics hold no arguments.
                let name = self.models.get(self.position).cloned().flatten();
                let name = if self.route == Route::Commands { None } else { name };
                self.calls.push((name.unwrap_or_default(), self.asked_bytes, text.len() as u64));
                return Some(text);
            }
            Answer::NoModel if self.route == Route::Plugin => self.fail("it has no model to lend"),
            Answer::NoModel => self.position += 1,
            Answer::Failed(reason) => self.fail(&reason),
        }
        None
    }

    /// Notes that the last text was a valid reply.
    pub(super) fn accept(&mut self) {
        self.last_result = Some(Ok(()));
    }

    /// Notes that the last text was no valid reply, and moves on.
    pub(super) fn reject(&mut self, reason: &str) {
        self.fail(&format!("invalid reply: {reason}"));
        // The session's model only stands in for models that gave no reply at all.
        if self.route == Route::Harness {
            self.models.retain(Option::is_some);
        }
    }

    /// Starts again at the first model. Returns what failed before.
    pub(super) fn rewind(&mut self) -> Vec<String> {
        self.position = 0;
        std::mem::take(&mut self.failures)
    }

    /// Counts the calls so far in the statistics, and keeps the last failure for `ctxkit doctor`.
    pub(super) fn record_calls(&mut self, home: &Home, session: Option<&str>) {
        for (name, bytes_in, bytes_out) in self.calls.drain(..) {
            stats::count_model_call(home, session, &name, ModelCall { bytes_in, bytes_out, tokens: None });
        }
        let store = Store::of(home);
        if let Some(failure) = self.last_result.take().map(Result::err)
            && failure != Activity::load(&store).model_failure
        {
            Activity::update(&store, |activity| activity.model_failure = failure);
        }
    }

    fn fail(&mut self, reason: &str) {
        let failure = format!("model {} ({}): {reason}", self.position + 1, self.current_name());
        let failure = secrets::mask_prose(&failure).into_owned();
        self.position += 1;
        self.last_result = Some(Err(failure.clone()));
        self.failures.push(failure);
    }
}

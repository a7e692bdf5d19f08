//! The hosts that ctxkit plugs into.
//!
//! A host's folder only decodes its requests into events, encodes the reply, and installs itself.
//! What ctxkit does about an event is written once, in `agent`.

pub mod claude;
mod codex;
mod command_hooks;
pub mod doctor;
pub mod dsh;
pub mod installation;
mod json_file;
mod log_tail;
pub mod mcp;
mod opencode;
mod pi;
mod plugin;
mod scripts;
mod version;

use std::sync::Arc;

use anyhow::Result;
use serde_json::Value;

use self::doctor::Finding;
use self::installation::{Options, Setup};
use self::version::Version;
use crate::agent::event::Subject;
use crate::agent::features::Feature;
use crate::agent::hook::{Fit, Hook};
use crate::base::home::Home;
use crate::transcript::Host;

/// One for each host.
pub static ADAPTERS: [&dyn Adapter; 5] = [&dsh::Dsh, &claude::Claude, &codex::Codex, &opencode::OpenCode, &pi::Pi];

/// Connects ctxkit to one host.
pub trait Adapter: Sync {
    /// The host that it is for.
    fn host(&self) -> &'static Host;

    /// The oldest version that is known to work, and what an older one may do.
    fn oldest_version(&self) -> (Version, &'static str);

    /// Answers one request. `None` if there is nothing to say.
    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>>;

    /// The changes that would install ctxkit. None is made here.
    fn install(&self, options: &Options) -> Result<Setup>;

    fn uninstall(&self, profile: Option<&str>) -> Result<Setup>;

    /// Called only where the host's folder exists. One finding is `Ok` if ctxkit is installed and will run.
    fn examine(&self, home: Option<&Home>) -> Result<Vec<Finding>>;

    /// Whether `install --profile` applies.
    fn has_profiles(&self) -> bool {
        false
    }

    /// Whether `install --rewrite` applies.
    fn edits_commands(&self) -> bool {
        false
    }

    /// Whether the host would take a failing exit status for a veto of the prompt or the call.
    fn status_is_a_veto(&self) -> bool {
        false
    }

    /// The most text that the host takes whole from one event.
    fn max_injected_bytes(&self) -> usize {
        usize::MAX
    }

    /// What ctxkit does in this host alone.
    fn own_features(&self) -> &'static [Feature] {
        &[]
    }

    /// Starts on one request. Without a `timeout_ms`, the host waits for as long as the settings say.
    fn hook(&self, home: Home, session: Option<Subject>, timeout_ms: Option<u64>) -> Arc<Hook> {
        let fit =
            Fit { host: self.host(), max_injected_bytes: self.max_injected_bytes(), own_features: self.own_features() };
        Hook::open(fit, home, session, timeout_ms)
    }
}

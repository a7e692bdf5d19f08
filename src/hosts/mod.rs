//! The hosts that ctxkit plugs into.
//!
//! A host's folder only decodes its requests into [`event::Event`]s, encodes the [`reply::Reply`], and installs itself.
//! What ctxkit does about an event is written once, in [`features`].

mod claude;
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

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;

use self::doctor::Finding;
use self::installation::{Options, Setup};
use self::version::Version;
use crate::agent::features::Feature;
use crate::base::home::Home;
use crate::transcript::HostTools;

pub static HOSTS: [&dyn Host; 5] = [&dsh::Dsh, &claude::Claude, &codex::Codex, &opencode::OpenCode, &pi::Pi];

pub trait Host: Sync {
    fn about(&self) -> &'static About;

    /// Answers one request. `None` if there is nothing to say.
    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>>;

    /// The changes that would install ctxkit. None is made here.
    fn install(&self, options: &Options) -> Result<Setup>;

    fn uninstall(&self, profile: Option<&str>) -> Result<Setup>;

    /// Called only where the host's folder exists. One finding is `Ok` if ctxkit is installed and will run.
    fn examine(&self, home: Option<&Home>) -> Result<Vec<Finding>>;

    fn name(&self) -> &'static str {
        self.about().tools.host
    }

    /// Where the host keeps the user's settings.
    fn folder(&self) -> Result<PathBuf> {
        let About { title, folder_variable, default_folder, .. } = self.about();
        installation::host_folder(title, folder_variable, default_folder)
    }
}

pub struct About {
    pub tools: &'static HostTools,
    pub title: &'static str,
    pub folder_variable: &'static str,
    /// Below the user's home.
    pub default_folder: &'static str,
    pub has_profiles: bool,
    /// Whether `install --rewrite` applies.
    pub edits_commands: bool,
    /// Whether the host would take a failing exit status for a veto of the prompt or the call.
    pub status_is_a_veto: bool,
    /// The oldest version that is known to work, and what an older one may do.
    oldest_version: (Version, &'static str),
    /// The most text that the host takes whole from one event.
    pub max_injected_bytes: usize,
    /// What ctxkit does in this host alone.
    pub own_features: &'static [Feature],
}

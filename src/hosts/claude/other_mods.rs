//! Finding the user's other mods that could change a tool's result.
//!
//! Ours folds a result just before it is stored, when most other mods have had their say. What a mod does with an event
//! cannot be told, so any mod that listens for it counts.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;

use super::settings_files;
use crate::hosts::json_file;

const STORING_EVENT: &str = "session.append";
const RESULT_EVENTS: [&str; 4] = ["tool.run", "classic.PostToolUse", "tool.call", STORING_EVENT];
const OWN_NAME: &str = "ctxkit";

/// A call of `on` in a mod's source, whose first argument is captured.
static LISTENER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"\bon\(\s*['"`]([^'"`]+)"#).expect("a valid pattern"));

/// A mod that is not ours.
#[derive(Deserialize)]
pub struct Mod {
    name: String,
    /// What it listens for: names, and patterns such as `tool.*` or `!tool.describe`.
    events: Vec<String>,
}

/// The name of a mod that could still change a result after ours has saved it. `later` are those loaded after ours.
pub fn after_ours(later: &[Mod]) -> Option<&str> {
    Some(&later.iter().find(|other| other.hears(STORING_EVENT))?.name)
}

/// The name of a mod that could change a result at any point. It has not seen what the client keeps in a file.
pub fn on_results(later: &[Mod], cwd: &Path) -> Option<String> {
    let installed: Vec<_> = settings_files::plugins(cwd).iter().filter_map(|folder| Mod::in_folder(folder)).collect();
    let mut all = later.iter().chain(&installed);
    Some(all.find(|other| RESULT_EVENTS.iter().any(|event| other.hears(event)))?.name.clone())
}

impl Mod {
    /// The client tells our mod only of those that load after it, so the others are read from their source.
    fn in_folder(plugin: &Path) -> Option<Self> {
        if plugin.ends_with(OWN_NAME) {
            return None;
        }
        let hooks = plugin.join("hooks");
        let manifest = json_file::read(&hooks.join("hooks.json")).ok()?;
        let mut events = Vec::new();
        for module in manifest["modules"].as_array()?.iter().filter_map(|module| module.as_str()) {
            let source = fs::read_to_string(hooks.join(module)).ok()?;
            if !LISTENER.is_match(&source) {
                // It listens in some way that cannot be read here.
                events.push("*".into());
            }
            events.extend(LISTENER.captures_iter(&source).map(|call| call[1].to_owned()));
        }
        Some(Self { name: plugin.display().to_string(), events })
    }

    fn hears(&self, event: &str) -> bool {
        let covers =
            |pattern: &str| pattern.strip_suffix('*').map_or(pattern == event, |start| event.starts_with(start));
        self.events.iter().any(|pattern| match pattern.strip_prefix('!') {
            Some(excluded) => !covers(excluded),
            None => covers(pattern),
        })
    }
}

//! The files in which Codex's hooks and rules can be set. They need not exist.

use std::path::{Path, PathBuf};

use super::Codex;
use crate::hosts::Adapter;
use crate::hosts::command_hooks::other_hooks::paths_in;

const SYSTEM_FOLDER: &str = if cfg!(windows) { r"C:\ProgramData\OpenAI\Codex" } else { "/etc/codex" };

pub fn with_hooks(cwd: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in folders(cwd) {
        let paths = paths_in(&folder);
        // Among these are the profiles, and what an organisation requires.
        files.extend(paths.into_iter().filter(|path| has_extension(path, "toml") || path.ends_with("hooks.json")));
        let marketplaces = paths_in(&folder.join("plugins/cache"));
        let plugins = marketplaces.iter().flat_map(|marketplace| paths_in(marketplace));
        for version in plugins.flat_map(|plugin| paths_in(&plugin)) {
            files.extend(paths_in(&version.join("hooks")).into_iter().filter(|path| has_extension(path, "json")));
            files.extend(["hooks.json", ".codex-plugin/plugin.json"].map(|name| version.join(name)));
        }
    }
    files
}

pub fn with_rules(cwd: &Path) -> Vec<PathBuf> {
    let paths = folders(cwd).into_iter().flat_map(|folder| paths_in(&folder.join("rules")));
    let rules = paths.filter(|path| has_extension(path, "rules"));
    rules.chain([Path::new(SYSTEM_FOLDER).join("requirements.toml")]).collect()
}

/// The system's, the user's and the project's.
fn folders(cwd: &Path) -> Vec<PathBuf> {
    let mut folders = vec![PathBuf::from(SYSTEM_FOLDER)];
    folders.extend(Codex.host().folder().ok());
    folders.extend(cwd.ancestors().map(|folder| folder.join(".codex")));
    folders
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}

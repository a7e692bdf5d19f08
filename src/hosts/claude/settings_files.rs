//! The files in which Claude Code's hooks can be set.

use std::path::{Path, PathBuf};

use super::Claude;
use crate::hosts::command_hooks::other_hooks::paths_in;
use crate::hosts::{Adapter, json_file};

const MANAGED_FOLDER: &str = if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else {
    "/etc/claude-code"
};

/// Those of the user, the project, the organisation and each plugin. They need not exist.
pub fn with_hooks(cwd: &Path) -> Vec<PathBuf> {
    let mut files = vec![Path::new(MANAGED_FOLDER).join("managed-settings.json")];
    files.extend(paths_in(&Path::new(MANAGED_FOLDER).join("managed-settings.d")));
    files.extend(Claude.host().folder().ok().map(|own| own.join("remote-settings.json")));
    for folder in folders(cwd) {
        files.extend(["settings.json", "settings.local.json"].map(|name| folder.join(name)));
    }
    for plugin in plugins(cwd) {
        let is_json = |path: &PathBuf| path.extension() == Some("json".as_ref());
        files.extend(paths_in(&plugin.join("hooks")).into_iter().filter(is_json));
        files.push(plugin.join(".claude-plugin/plugin.json"));
    }
    files
}

/// The folders of the installed plugins, and of the skills, each of which may be a plugin too.
pub fn plugins(cwd: &Path) -> Vec<PathBuf> {
    let mut plugins = Claude.host().folder().map(|own| installed_plugins(&own)).unwrap_or_default();
    plugins.extend(folders(cwd).iter().flat_map(|folder| paths_in(&folder.join("skills"))));
    plugins
}

/// The user's and the project's.
fn folders(cwd: &Path) -> Vec<PathBuf> {
    // The model's shell may have left the folder in which the client started.
    let started_in = std::env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from);
    let projects = started_in.as_deref().into_iter().chain(cwd.ancestors());
    Claude.host().folder().into_iter().chain(projects.map(|project| project.join(".claude"))).collect()
}

fn installed_plugins(own_folder: &Path) -> Vec<PathBuf> {
    let list = json_file::read(&own_folder.join("plugins/installed_plugins.json")).unwrap_or_default();
    let installs = list["plugins"].as_object().into_iter().flatten().flat_map(|(_, installs)| installs.as_array());
    installs.flatten().filter_map(|install| install["installPath"].as_str()).map(PathBuf::from).collect()
}

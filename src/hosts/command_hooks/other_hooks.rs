//! Finding the user's own hooks that could change a tool's result.
//!
//! A host gives every hook the original result, and takes one of their answers. A fold of the original would overrule a
//! hook that redacts it, and would save what that hook hid. What a hook does cannot be told, so any such hook counts.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::Value;

use super::Dialect;
use super::command_line::own_executable;
use crate::base::files;
use crate::transcript::log::parse_json;

const EVENT: &str = "PostToolUse";

/// The first file that sets another hook on the results of `tool`.
pub fn find(dialect: &dyn Dialect, cwd: &Path, tool: &str) -> Option<PathBuf> {
    dialect.files_with_hooks(cwd).into_iter().find(|path| {
        let Ok(bytes) = fs::read(path) else { return false };
        let text = String::from_utf8_lossy(&bytes);
        if !text.contains(EVENT) {
            return false;
        }
        // The host may understand a file that we do not.
        parse(path, &text).is_none_or(|settings| {
            // A plugin's manifest may hold a whole hooks file.
            [&settings["hooks"], &settings["hooks"]["hooks"]].iter().any(|hooks| is_among(dialect, hooks, tool))
        })
    })
}

/// Whether `hooks`, a table of events as settings have it, holds another hook on the results of `tool`.
pub fn is_among(dialect: &dyn Dialect, hooks: &Value, tool: &str) -> bool {
    let groups = hooks[EVENT].as_array().into_iter().flatten();
    let matching = groups.filter(|group| matches(group["matcher"].as_str().unwrap_or_default(), tool));
    let mut handlers = matching.flat_map(|group| group["hooks"].as_array()).flatten();
    // The host does not wait for an asynchronous hook, so that one can change nothing.
    handlers.any(|handler| handler["async"] != true && own_executable(handler, dialect.host().name).is_none())
}

/// What a folder holds. One that cannot be listed holds nothing.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    files::entries(folder).into_iter().flatten().map(|entry| entry.path()).collect()
}

fn parse(path: &Path, text: &str) -> Option<Value> {
    let text = text.trim_start_matches('\u{feff}');
    if path.extension() == Some("toml".as_ref()) { toml::from_str(text).ok() } else { parse_json(text.as_bytes()).ok() }
}

/// A matcher is empty, a list of names or a regular expression. One that cannot be read, such as `*`, matches.
fn matches(matcher: &str, tool: &str) -> bool {
    let is_list = matcher.chars().all(|c| c.is_ascii_alphanumeric() || "_-|, ".contains(c));
    if is_list {
        return matcher.is_empty() || matcher.split(['|', ',']).any(|name| name.trim() == tool);
    }
    Regex::new(matcher).map_or(true, |pattern| pattern.is_match(tool))
}

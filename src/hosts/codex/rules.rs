//! Whether Codex's rules could judge a command and its rewrite differently.
//!
//! A rule matches a command's first words, so a prefix hides the command from it. Rules are programs, and are not
//! run here: any mention counts.

use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use anyhow::{Context, Result};

use super::settings_files;
use crate::shell::{self, WRAPPER};

/// True if a rule names a program of `script`, or the wrapper: allowing that would allow whatever it runs.
pub fn may_apply(script: &str, cwd: &Path) -> Result<bool> {
    let commands = shell::parse(script)?;
    let programs = commands.iter().filter_map(|command| command.words[0].rsplit('/').next());
    let programs: Vec<_> = programs.chain([WRAPPER]).collect();
    for path in settings_files::with_rules(cwd) {
        let text = match fs::read_to_string(&path) {
            Err(err) if matches!(err.kind(), NotFound | NotADirectory) => continue,
            text => {
                text.with_context(|| format!("no command is rewritten, since {} cannot be read", path.display()))?
            }
        };
        if text.split(['"', '\'', '/', ' ']).any(|word| programs.contains(&word)) {
            return Ok(true);
        }
    }
    Ok(false)
}

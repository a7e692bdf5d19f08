//! Where a saved output came from.

use std::fs;
use std::io;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{OutputId, Store};
use crate::base::files;
use crate::secrets;

const COMMAND_CHARS: usize = 200;
/// Each save adds an origin. Past this many, a repeat within a day does not, so that a loop cannot grow the file.
const COUNTED_SAVES: usize = 50;
const SAME_ORIGIN_SECONDS: u64 = 86_400;

/// The same bytes can have several origins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// The name that statistics count it under.
    pub tool: String,
    /// The store masks its secrets, and keeps its start.
    pub command: String,
    /// The file that it was read from, if it was given by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Resolved to a workspace only when searching, so that saving never runs git.
    pub cwd: String,
    /// The host's id of the session. Saving pins the output to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// Unix seconds. The store fills it in if it is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of: Option<PartOf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
}

/// The place of an output in which version 0.1 saved one stretch of a conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartOf {
    pub conversation: String,
    pub first_line: u64,
}

impl Origin {
    /// What a person would know the output by.
    pub fn title(&self) -> String {
        match &self.file {
            _ if !self.command.is_empty() => self.command.clone(),
            Some(file) => file.clone(),
            None if matches!(&*self.tool, "" | "bash") => "piped output".into(),
            None => format!("{} output", self.tool),
        }
    }

    /// When it was saved. Every origin that the store hands out has a time.
    pub fn time(&self) -> Timestamp {
        self.at.and_then(|seconds| Timestamp::from_second(seconds).ok()).unwrap_or_default()
    }

    fn repeats(&self, earlier: &Self) -> bool {
        earlier.at.zip(self.at).is_some_and(|(then, now)| then.abs_diff(now) < SAME_ORIGIN_SECONDS)
            && *earlier == Self { at: earlier.at, ..self.clone() }
    }
}

impl Store {
    /// Oldest first.
    pub fn origins(&self, id: OutputId) -> Vec<Origin> {
        let mut origins = self.stored_origins(id);
        // Version 0.1 stored no time, and did not mask.
        for origin in origins.iter_mut().filter(|origin| origin.at.is_none()) {
            let written = fs::metadata(self.origins_path(id)).and_then(|metadata| metadata.modified());
            origin.at = written.ok().and_then(|time| Timestamp::try_from(time).ok()).map(Timestamp::as_second);
            origin.command = secrets::mask(&origin.command).into_owned();
        }
        origins
    }

    pub(super) fn add_origin(&self, id: OutputId, origin: &Origin) -> io::Result<()> {
        // Masked before it is cut: half a secret is not recognised.
        let command = secrets::mask(&origin.command).chars().take(COMMAND_CHARS).collect();
        let origin = Origin { command, at: origin.at.or(Some(Timestamp::now().as_second())), ..origin.clone() };
        let stored = self.stored_origins(id);
        if stored.len() >= COUNTED_SAVES && stored.iter().any(|earlier| origin.repeats(earlier)) {
            return Ok(());
        }
        files::append_line(&self.origins_path(id), &serde_json::to_string(&origin)?)
    }

    /// Removes the origins that `goes` picks, and returns whether the output has others.
    pub(super) fn remove_origins(&self, id: OutputId, goes: impl Fn(&Origin) -> bool) -> io::Result<bool> {
        let mut others = String::new();
        for origin in self.stored_origins(id).iter().filter(|origin| !goes(origin)) {
            others += &(serde_json::to_string(origin)? + "\n");
        }
        if !others.is_empty() {
            files::replace_unsynced(&self.origins_path(id), others.as_bytes())?;
            self.log_change(id)?;
        }
        Ok(!others.is_empty())
    }

    pub(super) fn origins_path(&self, id: OutputId) -> PathBuf {
        self.dir.join(format!("{id}.origins"))
    }

    fn stored_origins(&self, id: OutputId) -> Vec<Origin> {
        let lines = fs::read(self.origins_path(id)).unwrap_or_default();
        lines.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
    }
}

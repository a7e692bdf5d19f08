//! The `[outputs]` table.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::config::Section;
use crate::shell;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub keep_days: u32,
    pub max_mib: u32,
    /// Commands whose output stays off the disk, each a program and its first arguments.
    pub never_save: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { keep_days: 30, max_mib: 2048, never_save: Vec::new() }
    }
}

impl Section for Settings {
    const NAME: &'static str = "outputs";

    fn validate(&self) -> Result<(), String> {
        if self.keep_days == 0 || self.max_mib == 0 {
            return Err("keep_days and max_mib must be 1 or more".into());
        }
        if self.never_save.iter().any(|command| command.trim().is_empty()) {
            return Err("each entry of never_save must name a command".into());
        }
        Ok(())
    }
}

impl Settings {
    pub fn max_bytes(&self) -> u64 {
        u64::from(self.max_mib) << 20
    }

    /// `12.5 of 2048 MiB`, in the unit of the setting.
    pub fn describe_use(&self, disk_bytes: u64) -> String {
        format!("{:.1} of {} MiB", (disk_bytes as f64 / 104_857.6).ceil() / 10.0, self.max_mib)
    }

    pub fn lifetime(&self) -> Duration {
        Duration::from_secs(86_400) * self.keep_days
    }

    /// Whether a shell line names a command of `never_save` anywhere: in a pipe, a substitution or `ssh`'s argument
    /// too. A line that only mentions one counts, since a mistake in that direction stores nothing.
    pub fn forbids_saving(&self, line: &str) -> bool {
        shell::mentions(line, &self.never_save)
    }
}

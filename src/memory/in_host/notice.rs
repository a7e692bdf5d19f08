//! What the user is told of a capture. It waits in the session's folder, since a model may answer after the hook has returned.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::base::home::Home;
use crate::session::{self, SessionId};
use crate::transcript::DSH;

const WAITING_FILE: &str = "memory-notice";
const SHOWN_FILE: &str = "memory-notice-shown";
const MAX_CHARS: usize = 200;

/// A session whose user can be told.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listener {
    pub host: String,
    /// The host's own id.
    pub session: String,
}

impl Listener {
    pub fn session_id(&self) -> SessionId {
        SessionId::of(&self.host, &self.session)
    }

    /// The path of a file in the session's folder.
    pub(super) fn file(&self, home: &Home, name: &str) -> PathBuf {
        session::folder(home, self.session_id()).join(name)
    }

    /// Leaves a line such as "Remembered: FACT".
    pub fn tell(&self, home: &Home, what: &str, fact: &str, hint: &str) {
        let fact = fact.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "");
        let cut = if fact.chars().count() > MAX_CHARS { "…" } else { "" };
        let _ = files::append_line(&self.file(home, WAITING_FILE), &format!("{what}: {fact:.MAX_CHARS$}{cut}{hint}"));
    }

    /// The lines that were left since the last call.
    pub fn take(&self, home: &Home) -> Option<String> {
        let shown = self.file(home, SHOWN_FILE);
        fs::rename(self.file(home, WAITING_FILE), &shown).ok()?;
        Some(fs::read_to_string(shown).ok()?.trim().into())
    }
}

/// The latest notice of a session of the Harness, whose window shows it until there is another.
pub fn last_notice(home: &Home, session: &str) -> Option<String> {
    let listener = Listener { host: DSH.name.into(), session: session.into() };
    Some(fs::read_to_string(listener.file(home, SHOWN_FILE)).ok()?.trim().into())
}

/// Removes the notices of every session. Any of them may quote a fact that is being forgotten.
pub fn remove_all(home: &Home) {
    for id in session::folders(home).into_iter().flatten() {
        for name in [WAITING_FILE, SHOWN_FILE] {
            let _ = fs::remove_file(session::folder(home, id).join(name));
        }
    }
    remove_old_folder(home);
}

/// Removes the folder in which version 0.1 kept notices, and what each session had been told.
pub(super) fn remove_old_folder(home: &Home) {
    let _ = fs::remove_dir_all(home.join("memory").join("sessions"));
}

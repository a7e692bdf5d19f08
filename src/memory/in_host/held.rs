//! The prompts of a turn that has not ended, for a host that does not repeat them at its end.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::notice::Listener;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind, Result, files};
use crate::history::Hidden;
use crate::memory::extract::{self, Outcome, Turn};
use crate::session::SessionId;

const FILE: &str = "held-prompts.json";

/// The user's side of a turn, as it waits in the session's folder.
#[derive(Default, Serialize, Deserialize)]
pub struct HeldTurn {
    /// The host's name for the turn.
    name: Option<String>,
    /// By the end of the turn the model may have changed folder.
    pub cwd: PathBuf,
    /// Only those that may be kept on disk.
    prompts: Vec<String>,
    /// A prompt had a secret, repeated private text, or asked not to be remembered.
    is_withheld: bool,
}

impl HeldTurn {
    /// Takes what the session holds. It has no age: a clock that steps must not lose a prompt.
    pub fn take(home: &Home, host: &str, session: &str) -> Result<Option<Self>> {
        let path = path(home, host, session);
        let Ok(json) = fs::read(&path) else { return Ok(None) };
        files::remove(&path).map_err(|cause| unwritable(home, &cause))?;
        Ok(serde_json::from_slice(&json).ok())
    }

    /// Adds `prompt` to the turn called `name`. What is held of another turn goes: that was cancelled, or failed.
    pub fn add(home: &Home, host: &str, session: &str, name: Option<&str>, prompt: &str, cwd: &Path) -> Result<()> {
        let mut held = match Self::take(home, host, session)? {
            Some(held) if name.is_some() && held.name.as_deref() == name => held,
            _ => Self { name: name.map(Into::into), ..Self::default() },
        };
        held.cwd = cwd.into();
        let mut hidden = Hidden::in_session(home, SessionId::of(host, session));
        match extract::storable(prompt) {
            Ok(_) if extract::gives_away(prompt, &mut hidden) => held.is_withheld = true,
            Ok(text) => held.prompts.push(text),
            Err(Outcome::Nothing) => {}
            Err(_) => held.is_withheld = true,
        }
        if held.is_withheld {
            held.prompts.clear();
        } else if held.prompts.is_empty() {
            return Ok(());
        }
        let json = serde_json::to_vec(&held).map_err(Into::into);
        json.and_then(|json| files::replace_unsynced(&path(home, host, session), &json))
            .map_err(|cause| unwritable(home, &cause))
    }

    /// The finished turn, unless none of its prompts may be remembered.
    pub fn answered(&self, answer: Option<String>) -> Option<Turn> {
        (!self.prompts.is_empty()).then(|| Turn::completed(self.prompts.clone(), answer))
    }
}

fn path(home: &Home, host: &str, session: &str) -> PathBuf {
    Listener { host: host.into(), session: session.into() }.file(home, FILE)
}

fn unwritable(home: &Home, cause: &std::io::Error) -> Error {
    let message = format!("this turn will not be remembered: cannot write in {}: {cause}", home.path().display());
    Error::new(ErrorKind::Storage, message).with_hint("ctxkit doctor")
}

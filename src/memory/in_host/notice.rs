//! What the user is told of a capture. It waits in a file, since a model may answer after the hook has returned.

use std::fs;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::base::home::Home;
use crate::memory::in_host;
use crate::memory::store::{self, Store};

const EXTENSION: &str = "txt";
const TAKEN_EXTENSION: &str = "taken.txt";
const MAX_CHARS: usize = 200;
const SESSION_LIFE: Duration = Duration::from_secs(30 * 86_400);

/// A session whose user can be told.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listener {
    pub host: String,
    pub session: String,
}

pub fn leave(store: &Store, listener: &Listener, what: &str, fact: &str, hint: &str) {
    let fact = fact.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "");
    let cut = if fact.chars().count() > MAX_CHARS { "…" } else { "" };
    let _ = files::append_line(
        &in_host::file(store, &listener.session, EXTENSION),
        &format!("{what}: {fact:.MAX_CHARS$}{cut}{hint}"),
    );
}

pub fn take(store: &Store, session: &str) -> Option<String> {
    let path = in_host::file(store, session, EXTENSION);
    let text = fs::read_to_string(&path).ok()?;
    fs::rename(path, in_host::file(store, session, TAKEN_EXTENSION)).ok().map(|()| text.trim().into())
}

/// The session's latest notice, for a window that shows it until there is another.
pub fn last_notice(home: &Home, session: &str) -> Option<String> {
    fs::read_to_string(in_host::file(&Store::of(home), session, TAKEN_EXTENSION)).ok().map(|text| text.trim().into())
}

/// Any of them may quote a fact that is being forgotten.
pub fn remove_all(store: &Store) {
    for (_, file) in store::files(&in_host::folder(store), EXTENSION).unwrap_or_default() {
        let _ = fs::remove_file(file.path());
    }
}

/// Removes all that is kept for sessions that have long ended.
pub fn remove_stale(store: &Store) {
    for (_, file) in store::files(&in_host::folder(store), "").unwrap_or_default() {
        let age = file.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > SESSION_LIFE) {
            let _ = fs::remove_file(file.path());
        }
    }
}

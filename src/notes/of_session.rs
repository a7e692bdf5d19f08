//! The way in to one session's notes.

use rusqlite::Connection;
use serde::Serialize;

use super::error::require;
use super::note::{Revision, Tier};
use super::scope;
use super::settings::Settings;
use super::store::Store;
use super::transaction::Transaction;
use crate::base::Result;
use crate::base::home::Home;

/// The session of a caller who names none.
const DEFAULT_SESSION: &str = "default";
const MAX_ID_CHARS: usize = 512;

/// One session's notes. Making it opens nothing.
pub struct Notes {
    pub(super) store: Store,
    /// An id or a scope, as the caller gave it.
    name: Option<String>,
    settings: Settings,
}

/// One revision of a note, with the note's place and history as they are now.
#[derive(Debug, Serialize)]
pub struct NoteView {
    pub id: String,
    pub version: u32,
    #[serde(flatten)]
    pub revision: Revision,
    pub tier: Tier,
    /// Whether it renders as a row of the outline.
    pub outline: bool,
    /// Oldest first.
    pub history: Vec<Written>,
}

/// When a version was written, in Unix seconds.
#[derive(Debug, PartialEq, Serialize)]
pub struct Written {
    pub version: u32,
    pub created: f64,
}

impl Notes {
    /// `session` is an id, or a scope as [`super::sessions`] lists it.
    pub fn new(home: &Home, session: Option<&str>, settings: Settings) -> Result<Self> {
        let (_, id) = scope::parts(session.unwrap_or(DEFAULT_SESSION));
        let length = id.chars().count();
        require((1..=MAX_ID_CHARS).contains(&length), || {
            format!("session must have 1 to {MAX_ID_CHARS} characters, not {length}")
        })?;
        Ok(Self { store: Store::new(home), name: session.map(Into::into), settings })
    }

    /// The session as the caller named it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(DEFAULT_SESSION)
    }

    /// Whether this is the session that is used from any folder, whose notes are of no project.
    pub fn is_default(&self) -> bool {
        self.name() == DEFAULT_SESSION
    }

    /// The name that the session is stored under.
    pub fn scope(&self) -> Result<String> {
        self.inspect(|transaction| Ok(transaction.scope.clone()))
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Runs `work` on one state of the session. It needs no write access.
    pub fn inspect<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.store.read(|db| work(&self.begin(db)?))
    }

    /// Commits all that `work` did to the session, or nothing. The ledger files its moves under `operation`.
    pub fn change<T>(&self, operation: &str, work: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        self.store.write(|db| self.begin(db)?.change(operation, work))
    }

    /// As [`Self::change`], for what the whole namespace shares. It stores no session.
    pub fn change_namespace<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.store.write(|db| work(&self.begin(db)?))
    }

    /// The note whose id starts with `id`, at `version` or its newest. If no session was named, it may be of any.
    pub fn view(&self, id: &str, version: Option<u32>) -> Result<NoteView> {
        let scope = if self.name.is_some() { self.scope()? } else { self.store.scope_of_note(id)? };
        self.store.read(|db| {
            let transaction = Transaction::at(db, scope, &self.settings)?;
            let note = transaction.note(id)?;
            let version = version.unwrap_or(note.version);
            Ok(NoteView {
                version,
                revision: transaction.revision(&note, version)?,
                tier: note.tier,
                outline: note.outline && note.tier == Tier::Core,
                history: transaction.history(&note)?,
                id: note.id,
            })
        })
    }

    /// An imported session may have the very name, which then wins over the scope that the name stands for.
    fn begin<'a>(&'a self, db: &'a Connection) -> Result<Transaction<'a>> {
        let imported = Transaction::at(db, self.name().into(), &self.settings)?;
        if imported.is_stored() {
            return Ok(imported);
        }
        Transaction::at(db, scope::of(self.name(), &self.settings.namespace), &self.settings)
    }
}

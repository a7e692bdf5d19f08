//! The jobs of memory, for the commands, the hosts and the dashboard alike.
//!
//! [`Memory`] is the store as one workspace sees it. Work that may need a model is a [`Job`], which hands each
//! question to its caller and can be stored in between.

mod add;
pub mod api;
mod browse;
mod capture;
mod dream;
mod forget;
pub mod import;
mod inject;
mod job;
pub mod llm_command;
mod placer;
mod pool;
mod search;
pub mod tools;

pub use self::add::{Added, Entry};
pub use self::browse::FactRow;
pub use self::capture::Extractor;
pub use self::dream::Dreamt;
pub use self::forget::Selection;
pub use self::job::{Job, Progress};
pub use self::placer::Placer;
pub use self::pool::{Answer, Pool, Question};
pub use self::search::{DEFAULT_LIMIT, Found};
use crate::home::Home;
use crate::memory::error::{MemoryError, Result};
use crate::memory::fact::Scope;
use crate::memory::journal::{self, Journal};
use crate::memory::queue::{self, Queued};
use crate::memory::store::{Folder, Store};
use crate::memory::transfer;
use crate::memory::workspace::Workspace;

pub struct Memory {
    home: Home,
    store: Store,
    workspace: Option<Workspace>,
}

impl Memory {
    /// Creates nothing. It rolls back a killed dream, and takes in this workspace's folders of former names.
    pub fn open(home: &Home, workspace: Option<Workspace>) -> Self {
        let memory = Self { home: home.clone(), store: Store::of(home), workspace };
        // On a read-only store this fails, and reading goes on. A writer meets the same error again, and reports it.
        let _ = memory.tidy();
        memory
    }

    pub fn workspace_id(&self) -> Option<&str> {
        self.workspace.as_ref().map(|workspace| &*workspace.id)
    }

    fn origin(&self) -> Option<&str> {
        self.workspace.as_ref()?.origin.as_deref()
    }

    fn tidy(&self) -> Result<()> {
        let is_interrupted = |folder: &Folder| journal::unfinished_path(folder).exists();
        let own = self.store.folder(self.workspace_id());
        for folder in [self.store.folder(None), own.clone()].iter().filter(|folder| is_interrupted(folder)) {
            journal::recover(&self.store.lock()?, folder)?;
        }
        self.former_folders().try_for_each(|former| transfer::merge(&self.store.lock()?, &former, &own))
    }

    fn former_folders(&self) -> impl Iterator<Item = Folder> {
        let ids = self.workspace.iter().flat_map(|workspace| &workspace.former_ids);
        ids.map(|id| self.store.folder(Some(id))).filter(|folder| folder.path.exists())
    }

    /// The global folder and this workspace's.
    fn visible(&self) -> Vec<Folder> {
        let own = self.workspace_id().map(|id| self.store.folder(Some(id)));
        [self.store.folder(None)].into_iter().chain(own).chain(self.former_folders()).collect()
    }

    fn reach(&self, all_workspaces: bool) -> Result<Vec<Folder>> {
        if all_workspaces { self.store.folders() } else { Ok(self.visible()) }
    }
}

/// Reads every topic, observation, unfinished journal and queued turn, and writes nothing. Returns the number of facts.
pub fn check(home: &Home) -> Result<usize> {
    let (store, mut facts) = (Store::of(home), 0);
    for name in queue::names(&store)? {
        Queued::load(&store, &name)?;
    }
    for folder in store.folders()? {
        Journal::load(&journal::unfinished_path(&folder))?;
        facts += folder.facts()?.len();
    }
    Ok(facts)
}

/// Where a fact of `scope` goes. With no scope, that is the workspace if there is one.
fn destination(store: &Store, workspace: Option<&str>, scope: Option<Scope>) -> Result<Folder> {
    match scope {
        Some(Scope::Global) => Ok(store.folder(None)),
        Some(Scope::Workspace) if workspace.is_none() => Err(MemoryError::NoWorkspace),
        _ => Ok(store.folder(workspace)),
    }
}

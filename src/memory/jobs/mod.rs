//! The jobs of memory, for the commands, the hosts and the dashboard alike.
//!
//! [`Memory`] is the store as one workspace sees it, and [`AgentSession`] is all that a host needs of it. Work that may need a model is a [`Job`], which hands each
//! question to its caller and can be stored in between.

mod add;
pub mod api;
mod browse;
mod capture;
mod dream;
mod forget;
mod health;
mod history;
pub mod import;
mod inject;
mod intake;
mod job;
pub mod llm_command;
mod notice;
mod pool;
mod review;
mod search;
mod session;
pub mod tools;
mod twins;
mod workspaces;

pub use self::add::{Added, Entry};
pub use self::browse::FactRow;
pub use self::capture::{Extractor, FILTER};
pub use self::dream::Dreamt;
pub use self::forget::Selection;
pub use self::health::{check, findings};
pub use self::history::DreamPass;
pub use self::intake::Intake;
pub use self::job::{Job, Progress};
pub use self::notice::last_notice;
pub use self::pool::{Answer, Pool, Question};
pub use self::review::{Reason, ToReview, Verdict};
pub use self::search::{DEFAULT_LIMIT, Found};
pub use self::session::AgentSession;
pub use self::workspaces::{WorkspaceRow, is_off_in};
use crate::base::Result;
use crate::base::home::Home;
use crate::memory::fact::Scope;
use crate::memory::journal;
use crate::memory::registry::Registry;
pub use crate::memory::snapshot::without_frame;
use crate::memory::store::{Folder, Store};
use crate::memory::transfer;
use crate::project::Workspace;

pub struct Memory {
    home: Home,
    store: Store,
    workspace: Option<Workspace>,
}

impl Memory {
    /// Creates nothing in an empty store. It rolls back a killed dream, and takes in this workspace's folders of former names.
    pub fn open(home: &Home, workspace: Option<Workspace>) -> Self {
        let store = Store::of(home);
        let registry = Registry::load(&store).unwrap_or_default();
        let workspace = workspace.map(|workspace| workspaces::resolve(&registry, workspace));
        let memory = Self { home: home.clone(), store, workspace };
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
        let (store, own) = (self.store.impatient(), self.store.folder(self.workspace_id()));
        for folder in [self.store.folder(None), own.clone()].iter().filter(|folder| is_interrupted(folder)) {
            journal::recover(&store.lock()?, folder)?;
        }
        self.former_folders().try_for_each(|former| transfer::merge(&store.lock()?, &former, &own))?;
        self.register(false)
    }

    fn former_folders(&self) -> impl Iterator<Item = Folder> {
        let ids = self.workspace.iter().flat_map(|workspace| &workspace.former_ids);
        ids.map(|id| self.store.folder(Some(id))).filter(|folder| folder.path.exists())
    }

    /// The global folder, this workspace's, and those of the projects around it.
    fn visible(&self) -> Vec<Folder> {
        let own = self.workspace_id().map(|id| self.store.folder(Some(id)));
        let parents = self.workspace.iter().flat_map(|it| it.parent_ids.iter().filter(|id| **id != it.id));
        let parents = parents.map(|id| self.store.folder(Some(id))).filter(|folder| folder.path.exists());
        [self.store.folder(None)].into_iter().chain(own).chain(self.former_folders()).chain(parents).collect()
    }

    fn reach(&self, all_workspaces: bool) -> Result<Vec<Folder>> {
        if all_workspaces { self.store.folders() } else { Ok(self.visible()) }
    }
}

/// Where a fact of `scope` goes. With no scope, that is the workspace if there is one.
fn destination(store: &Store, workspace: Option<&str>, scope: Option<Scope>) -> Result<Folder> {
    match scope {
        Some(Scope::Global) => Ok(store.folder(None)),
        Some(Scope::Workspace) if workspace.is_none() => Err(crate::memory::error::no_workspace()),
        _ => Ok(store.folder(workspace)),
    }
}

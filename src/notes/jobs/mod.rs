//! A session's pages: typed methods for Rust callers, and [`Pages::call`] for operations that arrive as JSON.

mod changes;
mod find;
pub mod import;
pub mod injection;
mod input;
mod page_outs;
mod queries;
mod session_prefix;
mod steering;
pub mod tool;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

pub use self::find::{Elsewhere, Hit, HitKind, PageSearch, PageSearchResults};
use self::input::Input;
pub use self::session_prefix::abbreviated_session;

use crate::base::home::Home;
use crate::base::{Error, ErrorKind};
pub use crate::notes::{ListedSession, Settings};
use crate::notes::{PageIndex, Session, SessionName, Store};
use crate::search::TOOL_PATIENCE;

/// The session of a caller who names none.
pub const DEFAULT_SESSION: &str = "default";

type Operation = fn(&Pages, Input) -> Result<Value>;

const OPERATIONS: [(&str, Operation); 31] = [
    ("write", changes::write),
    ("ingest", changes::ingest),
    ("read", queries::read),
    ("history", queries::history),
    ("list", queries::list),
    ("search", |pages, input| Ok(json!(find::search(pages, input)?.hits))),
    ("recall", find::recall),
    ("page_in", changes::page_in),
    ("page_out", changes::page_out),
    ("unpin", changes::unpin),
    ("compact", changes::compact),
    ("fold", changes::fold),
    ("organize", find::organize),
    ("delete", changes::delete),
    ("checkpoint", changes::checkpoint),
    ("checkpoints", queries::checkpoints),
    ("restore", changes::restore),
    ("render", queries::render),
    ("snapshot", queries::snapshot),
    ("prefix", queries::prefix),
    ("status", queries::status),
    ("metrics", queries::metrics),
    ("usage", queries::usage),
    ("dashboard", queries::dashboard),
    ("export", queries::export),
    ("record_usage", steering::record_usage),
    ("replacement_policy", steering::replacement_policy),
    ("set_policy", steering::set_policy),
    ("policy_tick", steering::policy_tick),
    ("session_state", steering::session_state),
    ("set_session_enabled", steering::set_session_enabled),
];

/// One session's pages. Making it opens nothing.
pub struct Pages {
    home: Home,
    store: Store,
    session: SessionName,
    /// Whether the caller named the session. If not, `read` looks in every session.
    is_named: bool,
    /// Its workspace's saved outputs are searched.
    cwd: Option<PathBuf>,
    /// How long a search may index what is new.
    patience: Option<Duration>,
}

impl Pages {
    /// `session` is an id, or a scope as [`sessions`] lists it.
    pub fn new(home: &Home, session: Option<&str>, settings: Settings) -> Result<Self> {
        Ok(Self {
            home: home.clone(),
            store: Store::new(home),
            session: SessionName::new(session.unwrap_or(DEFAULT_SESSION), settings)?,
            is_named: session.is_some(),
            cwd: std::env::current_dir().ok(),
            patience: Some(TOOL_PATIENCE),
        })
    }

    /// For a session that works somewhere other than this process.
    pub fn in_folder(self, cwd: Option<PathBuf>) -> Self {
        Self { cwd: cwd.or(self.cwd), ..self }
    }

    /// `None` lets a search index for as long as that takes.
    pub fn with_patience(self, patience: Option<Duration>) -> Self {
        Self { patience, ..self }
    }

    /// Runs one operation of `docs/vctx-page.md`. `input` is an object, a string that holds one, or null.
    pub fn call(&self, operation: &str, input: Value) -> Result<Value> {
        self.run(operation, input, &[])
    }

    fn run(&self, operation: &str, input: Value, forbidden: &[&str]) -> Result<Value> {
        let Some((name, run)) = OPERATIONS.iter().find(|(name, _)| *name == operation) else {
            let known = OPERATIONS.map(|(name, _)| name).join(", ");
            return Err(Error::invalid(format!("unknown operation {operation:?}; the operations are {known}")).into());
        };
        run(self, Input::new(name, input)?.forbidding(forbidden)?)
    }

    pub fn session(&self) -> &str {
        self.session.as_str()
    }

    fn index(&self) -> PageIndex<'_> {
        PageIndex::new(&self.home, &self.store, self.patience)
    }

    /// The default session is used from any folder, so its pages are of no project.
    fn project_folder(&self) -> Option<String> {
        self.cwd.as_ref().filter(|_| self.session() != DEFAULT_SESSION).map(|cwd| cwd.to_string_lossy().into())
    }

    /// Ends the reading of `input`, then replies with what `work` finds.
    fn inspect<T: Serialize>(
        &self,
        input: Input,
        work: impl FnOnce(&Session) -> crate::base::Result<T>,
    ) -> Result<Value> {
        input.finish()?;
        Ok(json!(self.store.inspect(&self.session, work)?))
    }

    /// Ends the reading of `input`, then commits `work` and replies with its result.
    fn change<T: Serialize>(
        &self,
        input: Input,
        work: impl FnOnce(&mut Session) -> crate::base::Result<T>,
    ) -> Result<Value> {
        let operation = input.finish()?;
        Ok(json!(self.store.change(&self.session, operation, work)?))
    }

    /// Adds the session's name to a reply.
    fn scoped(&self, mut reply: Value) -> Value {
        reply["scope"] = self.session().into();
        reply
    }
}

/// Every session, the last changed first.
pub fn sessions(home: &Home) -> Result<Vec<ListedSession>> {
    Ok(Store::new(home).sessions()?)
}

/// Looks for damage and changes nothing. Returns the number of pages, if there is a database.
pub fn check(home: &Home) -> Result<Option<u64>> {
    let store = Store::new(home);
    Ok(store.exists().then(|| store.check()).transpose()?.map(u64::from))
}

/// `invalid`, `not_found`, `conflict`, `over_budget`, `pinned` or `store`.
pub fn error_code(err: &anyhow::Error) -> &'static str {
    match ErrorKind::of(err) {
        Some(ErrorKind::Invalid) => "invalid",
        Some(ErrorKind::NotFound) => "not_found",
        Some(ErrorKind::Conflict) => "conflict",
        Some(ErrorKind::OverBudget) => "over_budget",
        Some(ErrorKind::Pinned) => "pinned",
        _ => "store",
    }
}

/// A result as the wire carries it.
pub fn envelope(result: Result<Value>) -> Value {
    match result {
        Ok(result) => json!({ "ok": true, "result": result }),
        Err(err) => {
            let error = json!({ "type": "ContextError", "code": error_code(&err), "message": format!("{err:#}") });
            json!({ "ok": false, "error": error })
        }
    }
}

pub fn invalid(reason: impl ToString) -> anyhow::Error {
    Error::invalid(reason.to_string()).into()
}

//! Memory that lasts across sessions: Markdown topics and an inbox, for the user and for each workspace.
//!
//! The files are the truth, and people edit them. Writers share one lock; readers take none.
//!
//! [`Memory`] is the store as one workspace sees it, and [`AgentSession`] is all that a host needs of it. Work that may
//! need a model is a [`Job`], which hands each question to its caller and can be stored in between.

mod add;
pub mod api;
mod browse;
mod capture;
mod claim;
mod dream;
pub mod error;
pub mod extract;
mod fact;
mod forget;
mod health;
pub mod import;
mod in_host;
mod job;
mod learn;
mod model;
mod observation;
mod provenance;
mod repeat;
mod review;
mod search;
mod settings;
mod snapshot;
mod store;
mod view;
mod workspaces;

pub use self::add::{Added, Entry};
pub use self::browse::FactRow;
pub use self::capture::intake::Intake;
pub use self::capture::{Extractor, FILTER};
pub use self::dream::Dreamt;
pub use self::dream::history::DreamPass;
pub use self::fact::Scope;
pub use self::forget::{Selection, forget_deleted_conversations};
pub use self::health::{check, findings, learning_status};
pub use self::in_host::held::HeldTurn;
pub use self::in_host::lending::learn_with_recipe;
pub use self::in_host::notice::last_notice;
pub use self::in_host::{AgentSession, tools};
pub use self::job::{Job, Progress};
pub use self::model::{Answer, Pool, Question};
pub use self::provenance::Provenance;
pub use self::review::{Reason, ToReview, Verdict};
pub use self::search::{Catalog, DEFAULT_LIMIT, Found, Search};
pub use self::settings::{LEARNING_NOTICE, MIN_INJECT_BUDGET, MemorySettings, choose_learning, learning_choice};
pub use self::snapshot::without_frame;
pub use self::view::Memory;
pub use self::workspaces::WorkspaceRow;

/// The parsers that the fuzz targets call directly.
#[cfg(any(fuzzing, test))]
pub mod parsers {
    pub use super::claim::Claim;
    pub use super::dream::assignment::Assignment;
    pub use super::dream::plan::Plan;
    pub use super::fact::{Fact, Source};
    pub use super::observation::Observation;
    pub use super::store::draft::Draft;
    pub use super::store::topic::Topic;
    pub use super::store::{INBOX, Pending, Store};
}

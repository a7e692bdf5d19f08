//! Written pages in SQLite: tiers, revisions, checkpoints, usage, and the render that a model reads.
//!
//! All work happens on a [`Session`], inside one transaction of the [`Store`].

mod checkpoint;
mod chunk;
mod delete;
mod edit;
mod error;
mod jobs;
mod listing;
mod log;
mod merge;
mod outline;
mod overview;
mod page;
mod page_outs;
mod panel;
mod policy;
mod prefix;
mod render;
mod replacement;
mod residency;
mod scope;
mod search;
mod session;
mod settings;
mod store;
mod usage;
mod vcontext;

pub use self::edit::{Draft, MAX_CONTENT_BYTES, MAX_LINKS, Update};
pub use self::jobs::*;
pub use self::listing::ListedSession;
pub use self::log::EVENTS_KEPT;
pub use self::merge::ImportReport;
pub use self::overview::Composition;
pub use self::page::{Page, Revision, Tier};
pub use self::page_outs::PageOut;
pub use self::panel::PanelState;
pub use self::policy::{Mode, Policy, Strategy};
pub use self::scope::SessionName;
pub use self::search::{Found, PageIndex};
pub use self::session::Session;
pub use self::settings::Settings;
pub use self::store::Store;
pub use self::usage::{Call, UsageEvent, UsageSource};
pub use self::vcontext::VcontextDatabase;

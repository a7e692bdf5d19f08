//! What ctxkit does about each event, written once for every host.

pub mod brief;
mod conversations;
pub mod folding;
pub mod memory;
pub mod paging;

use anyhow::Result;

use super::event::Event;
use super::hook::Hook;
use super::reply::Reply;

/// One thing that ctxkit does, and the events on which it does it.
pub struct Feature {
    pub name: &'static str,
    /// Spares a thread for each event that the feature has no use for.
    pub wants: fn(&Event) -> bool,
    pub handle: fn(&Hook, &Event, &mut Reply) -> Result<()>,
}

/// In the order that their injected texts take.
pub static SHARED: [Feature; 5] =
    [folding::FEATURE, paging::FEATURE, brief::FEATURE, memory::FEATURE, conversations::FEATURE];

impl Feature {
    pub fn is_told_of(&self, event: &Event) -> bool {
        match event {
            Event::Resume(resume) => resume.feature == self.name,
            event => (self.wants)(event),
        }
    }
}

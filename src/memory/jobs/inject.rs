//! What a host puts in front of its model.

use super::Memory;
use crate::base::Result;
use crate::memory::fact::Scope;
use crate::memory::snapshot::{self, Snapshot};

impl Memory {
    /// The facts within `budget` bytes, or `None` if there are none. `tools` is a sentence on how to reach the rest.
    pub fn snapshot(&self, budget: usize, tools: &str) -> Result<Option<Snapshot>> {
        let (mut workspace, mut global) = (Vec::new(), Vec::new());
        for folder in self.visible() {
            if folder.scope() == Scope::Workspace { &mut workspace } else { &mut global }.extend(folder.facts()?);
        }
        Ok(snapshot::render(workspace, global, budget, tools))
    }
}

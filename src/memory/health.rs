//! What `ctxkit doctor` says about memory. Nothing here writes.

use super::capture::queue::{self, Queued};
use super::fact::Trust;
use super::store::journal::{self, Journal};
use super::store::{self, Store, TOPICS};
use crate::base::Result;
use crate::base::home::Home;
use crate::project::Registry;

#[derive(Debug)]
pub struct Finding {
    /// Otherwise it is a suggestion.
    pub is_fault: bool,
    pub message: String,
    pub hint: String,
}

/// Reads every topic, observation, unfinished journal and queued turn. Returns the number of facts.
pub fn check(home: &Home) -> Result<usize> {
    let (store, mut facts) = (Store::of(home), 0);
    Registry::load(home)?;
    for name in queue::names(&store)? {
        Queued::load(&store, &name)?;
    }
    for folder in store.folders()? {
        Journal::load(&journal::unfinished_path(&folder))?;
        facts += folder.facts()?.len();
    }
    Ok(facts)
}

/// What needs the user although every file can be read. [`check`] reports those that cannot.
pub fn findings(home: &Home) -> Vec<Finding> {
    let (store, mut findings) = (Store::of(home), Vec::new());
    let registry = Registry::load(home).unwrap_or_default();
    let mut unreviewed = Vec::new();
    for folder in store.folders().unwrap_or_default() {
        // Links are among them, though the store's own listing passes over them.
        for file in std::fs::read_dir(folder.path.join(TOPICS)).into_iter().flatten().flatten() {
            let path = file.path();
            if let (true, Err(err)) = (path.extension().is_some_and(|it| it == "md"), store::read_for_writing(&path)) {
                let cause = err.to_string();
                let message = format!("a topic file stops dreams: {}", cause.lines().next().unwrap_or_default());
                findings.push(Finding {
                    is_fault: true,
                    message,
                    hint: "make it a plain UTF-8 file, or move it away".into(),
                });
            }
        }
        let count =
            folder.facts().unwrap_or_default().iter().filter(|(_, fact)| fact.trust() == Trust::OldRules).count();
        let place = folder.workspace().map_or("global memory".into(), |id| registry.project(id).unwrap_or(id.into()));
        unreviewed.extend((count > 0).then(|| format!("{count} in {place}")));
    }
    if !unreviewed.is_empty() {
        let message =
            format!("facts that older, less careful rules captured are still injected: {}", unreviewed.join(", "));
        findings.push(Finding { is_fault: false, message, hint: "run `jiyi-index review` in each project".into() });
    }
    let queued = queue::names(&store).unwrap_or_default();
    let failed = queued.iter().filter_map(|name| Queued::load(&store, name).ok()?).filter(|it| it.failures > 0).count();
    if failed > 0 {
        let message = format!("{failed} turn(s) could not be captured, and wait for another try");
        findings.push(Finding {
            is_fault: false,
            message,
            hint: "`jiyi-index dream` tries them and says what fails".into(),
        });
    }
    findings
}

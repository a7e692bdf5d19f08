//! What a conversation still holds of a saved output that has expired.

use super::{Entry, EntryKind, open};
use crate::base::home::Home;
use crate::base::{Error, Result};
use crate::outputs::{Output, OutputId, Removed, Store};

/// Opens a saved output. If it has expired, the error leads to its call in the conversation.
pub fn open_output(home: &Home, id: OutputId) -> Result<Output> {
    let store = Store::new(home);
    store.open(id).map_err(|err| with_lead(home, id, store.removed(id)).unwrap_or(err))
}

fn with_lead(home: &Home, id: OutputId, removed: Option<Removed>) -> Option<Error> {
    let (session, command) = removed?.saved_by?;
    let conversation = open(home, session).ok()?;
    let name = id.to_string();
    let mut same_command = None;
    let mut naming_it = None;
    for entry in conversation.entries_from(1).ok()?.flatten() {
        let Entry { kind: EntryKind::Result, call: Some(call), is_withheld: false, .. } = entry else { continue };
        // A folded result has a marker with the id. A result that was paged out later has none.
        if entry.text.contains(&name) {
            naming_it = Some(call);
            break;
        }
        if Removed::hash_of_command(&entry.subject) == command {
            same_command = Some(call);
        }
    }
    let hint = match naming_it.or(same_command) {
        Some(call) => format!("its conversation has what the model saw: vctx-page read {session} --call {call}"),
        None => format!("its conversation has what the model saw: vctx-page read {session} --grep PATTERN"),
    };
    Some(Error::not_found(format!("{id} has expired or was purged")).with_hint(hint))
}

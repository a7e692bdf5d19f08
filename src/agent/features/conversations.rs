//! Saving what was said, and telling the model where to find it.

use anyhow::Result;

use super::Feature;
use crate::agent::event::{Event, Log, Occasion};
use crate::agent::hook::Hook;
use crate::agent::reply::Reply;
use crate::session::SessionRef;
use crate::{history, search};

pub const FEATURE: Feature = Feature {
    name: "conversations",
    wants: |event| matches!(event, Event::Logged(_) | Event::Opening(_) | Event::Prompt(_)),
    handle,
};

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    let Some(session) = hook.users_session() else { return Ok(()) };
    let home = &hook.home;
    let session = &SessionRef { host: hook.host, id: &session.id, cwd: hook.cwd() };
    match event {
        Event::Logged(log) => {
            let saved = match log {
                Log::File { path, last_reply } => history::save_log(home, session, path, last_reply.as_deref())?,
                Log::Records(records) => history::save_records(home, session, records)?,
            };
            reply.decided(format!("saved {} lines of the conversation, skipped {}", saved.new_lines, saved.skipped));
            reply.warnings.extend(saved.failure);
            if saved.has_removed_outputs {
                search::purge(home)?;
            }
        }
        Event::Opening(opening) => {
            let Some(occasion) = opening.occasion else { return Ok(()) };
            let note = match occasion {
                Occasion::NewSession => history::note_for_new_session(home, session),
                Occasion::Compaction => history::note_after_compaction(home, session)?,
            };
            if let Some(note) = note {
                reply.inject(occasion.source(), note);
                search::start_indexer(home);
            }
            if occasion == Occasion::NewSession {
                history::note_activity(home, session, None)?;
            }
        }
        Event::Prompt(prompt) => history::note_activity(home, session, Some(&prompt.text))?,
        _ => {}
    }
    Ok(())
}

//! What a model is told about saved conversations.

use anyhow::Result;

use super::list::{self, Project};
use super::settings::is_on;
use super::{exists, open};
use crate::base::home::Home;
use crate::session::{self, SessionRef};

/// The most that [`note_after_compaction`] adds to the lines on where the conversation is.
pub const AFTER_SUMMARY_BYTES: usize = 2400;

/// What follows a host's summary: where the rest is, the commands that worked and the files that were changed.
/// `None` if nothing of the session is saved.
pub fn note_after_compaction(home: &Home, session: &SessionRef) -> Result<Option<String>> {
    if !is_being_saved(home, session) {
        return Ok(None);
    }
    let id = session.session_id();
    let note = format!(
        "ctxkit saved this conversation before it was compacted: prompts, replies, calls and results, as page {id}.\n\
         If you need a detail that is no longer here, use the tool ctxkit_search.\n\
         Or read the page itself: `vctx-page read {id} --grep PATTERN`, or `--lines A-B`.\n{}",
        open(home, id)?.after_summary(AFTER_SUMMARY_BYTES)?
    );
    Ok(Some(note.trim_end().into()))
}

/// That earlier conversations can be searched. `None` while the project has none.
pub fn note_for_new_session(home: &Home, session: &SessionRef) -> Option<String> {
    const NOTE: &str = "Earlier conversations of this project can be searched with ctxkit_search.";
    if !is_on(home, session) {
        return None;
    }
    let project = Project::of(session.cwd);
    let ids = session::cards(home).into_iter().map(|(id, _)| id).filter(|id| *id != session.session_id());
    let mut others = ids.filter_map(|id| list::session(home, id));
    others.any(|other| other.conversation.is_some() && project.has(&other)).then(|| NOTE.into())
}

/// The brief that takes the place of a host's summary. `None` unless all that the user has said is saved.
///
/// The caller adds the last `calls_shown` calls word for word, so the brief spends no room on them.
pub fn brief_for_compaction(
    home: &Home,
    session: &SessionRef,
    budget: usize,
    calls_shown: usize,
) -> Result<Option<String>> {
    if !is_being_saved(home, session) {
        return Ok(None);
    }
    let conversation = open(home, session.session_id())?;
    if !conversation.is_whole() {
        return Ok(None);
    }
    Ok(Some(conversation.brief_before_last_calls(budget, calls_shown)?))
}

fn is_being_saved(home: &Home, session: &SessionRef) -> bool {
    exists(home, session.session_id()) && is_on(home, session)
}

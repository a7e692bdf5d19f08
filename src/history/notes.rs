//! What a model is told about saved conversations. Neither note changes as a conversation grows.

use super::exists;
use super::settings::Keeps;
use crate::base::home::Home;
use crate::project::Workspace;
use crate::session::SessionRef;
use crate::session::card::{self, Card};

/// `None` if nothing of the session is saved.
pub fn note_after_compaction(home: &Home, session: &SessionRef) -> Option<String> {
    let id = session.conversation();
    (exists(home, id) && is_on(home, session)).then(|| {
        format!(
            "ctxkit saved this conversation before it was compacted: prompts, replies, calls and results, as page {id}.\n\
             If you need a detail that is no longer here, run `ctxkit search WORDS` in the shell. Each hit names the command that prints more.\n\
             Or read the page itself: `vctx-page read {id} --grep PATTERN`, or `--lines A-B`."
        )
    })
}

/// `None` while the project has no other conversation.
pub fn note_for_new_session(home: &Home, session: &SessionRef) -> Option<String> {
    const NOTE: &str = "Earlier conversations of this project can be searched: run `ctxkit search WORDS` in the shell.";
    if !is_on(home, session) {
        return None;
    }
    let workspace = Workspace::of(session.cwd).map(|workspace| workspace.id);
    let is_of_project =
        |card: Card| (workspace.is_some() && card.workspace == workspace) || session.cwd.as_os_str() == &*card.cwd;
    let mut others = card::ids(home).into_iter().map(|(id, _)| id).filter(|id| *id != session.conversation());
    others.any(|id| Card::load(home, id).is_some_and(is_of_project) && exists(home, id)).then(|| NOTE.into())
}

fn is_on(home: &Home, session: &SessionRef) -> bool {
    Keeps::in_folder(home, session.cwd).is_ok_and(|keeps| keeps == Keeps::Everything)
}

//! What a conversation hides, for other stores that must not keep it either.

use super::conversation::stored_state;
use super::settings::is_on;
use super::state::Privacy;
use crate::base::home::Home;
use crate::session::{SessionId, SessionRef};

/// Whether a session that is being saved has left out some of the user's words. Its context still holds them.
pub fn hides_words(home: &Home, session: &SessionRef) -> bool {
    stored_state(home, session.session_id()).is_ok_and(|state| state.privacy.hides_words()) && is_on(home, session)
}

/// The secrets and private texts of one session, as hashes. What it learns from further text is not stored.
pub struct Hidden(Privacy);

impl Hidden {
    /// Those that the session's last save knew.
    pub fn in_session(home: &Home, id: SessionId) -> Self {
        Self(stored_state(home, id).unwrap_or_default().privacy)
    }

    /// `text` with marks in place of secrets, private parts, and repeats of either.
    pub fn hide(&mut self, text: &str, is_prompt: bool) -> String {
        let public = self.0.words.hide(text, is_prompt);
        self.0.secrets.mask_prose(&public).into_owned()
    }
}

//! Finding the conversation that a fork has copied a record from.

use foldhash::{HashMap, HashSet};

use super::conversation::stored_state;
use super::records::{self, Mark, Marks};
use super::state::State;
use crate::base::home::Home;
use crate::session::{self, SessionId};

/// A fork's copies come first in its log. After this many records of its own, the register is not asked again.
const MAX_LOOK_UPS_IN_VAIN: u32 = 8;

/// A record as another conversation holds it.
#[derive(Clone, Copy)]
pub struct Original {
    pub holder: SessionId,
    pub mark: Mark,
}

/// The records of the conversations that this one has been found to share some with.
pub struct Relatives<'a> {
    home: &'a Home,
    loaded: HashSet<SessionId>,
    originals: HashMap<u64, Original>,
}

impl<'a> Relatives<'a> {
    pub fn of(home: &'a Home, id: SessionId) -> Self {
        Self { home, loaded: HashSet::from_iter([id]), originals: HashMap::default() }
    }

    pub fn original_of(&mut self, fingerprint: u64, state: &mut State) -> Option<Original> {
        if !self.originals.contains_key(&fingerprint) && state.unshared_records < MAX_LOOK_UPS_IN_VAIN {
            for holder in records::holders(self.home, fingerprint) {
                self.load(holder);
            }
        }
        let original = self.originals.get(&fingerprint).copied();
        state.unshared_records = if original.is_some() { 0 } else { state.unshared_records.saturating_add(1) };
        original
    }

    fn load(&mut self, holder: SessionId) {
        if self.loaded.insert(holder) {
            for original in records_of(self.home, holder).1 {
                self.originals.entry(original.mark.fingerprint).or_insert(original);
            }
        }
    }
}

/// The state and the records of another conversation. Those of one that was deleted count as left out.
///
/// One that cannot be read has none, so its fork stores all that it has copied.
pub fn records_of(home: &Home, holder: SessionId) -> (State, Vec<Original>) {
    let state = stored_state(home, holder).unwrap_or_default();
    let Ok(marks) = Marks::load(home, holder, state.records) else { return (state, Vec::new()) };
    let was_deleted = session::was_deleted(home, holder);
    let original =
        |mark: Mark| Original { holder, mark: if was_deleted { Mark { first_line: 0, ..mark } } else { mark } };
    let originals = marks.iter().filter(|mark| mark.fingerprint != 0).map(original).collect();
    (state, originals)
}

//! What one save hands to the next.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::private::PrivateWords;
use crate::secrets::SeenValues;
use crate::transcript::LineRange;
use crate::transcript::log::Position;

/// How far a conversation has been saved, and what must be known to go on. The last part of its file holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub lines: u64,
    /// How many of the first lines have expired or were deleted.
    pub gone_lines: u64,
    pub turns: u64,
    pub calls: u64,
    /// How many marks in the file of records count. A killed save may have left more.
    pub records: u64,
    pub position: Option<Position>,
    /// How many records in a row were found in no other conversation.
    pub unshared_records: u32,
    pub open_calls: Vec<OpenCall>,
    pub taken_back_turns: Vec<u64>,
    /// The hash of the last reply that was saved.
    pub last_reply: u64,
    /// The hash and the lines of a reply that came with a hook's event, and that the log has yet to bring.
    pub early_reply: Option<(u64, LineRange)>,
    pub privacy: Privacy,
}

/// A call whose result has not come yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OpenCall {
    pub id: String,
    pub number: u64,
    pub tool: String,
    pub subject: String,
    pub keeps_result: bool,
}

/// What must stay out of the conversation from here on. It holds hashes, and no words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Privacy {
    pub secrets: SeenValues,
    pub words: PrivateWords,
    /// A command's output can also come later, from a background job or in a note, with nothing to say whose it is.
    pub has_run_private_command: bool,
    /// The hashes of the names of the files that such commands wrote their output to.
    pub output_files: Vec<u64>,
    /// The rest of the turn is left out.
    pub withholds_turn: bool,
    /// The Unix seconds that the latest turn has taken so far, if the user asked that it not be stored.
    pub declined_seconds: Option<RangeInclusive<i64>>,
    /// Some of the user's words were left out, so a brief would not be whole.
    pub has_gap: bool,
    /// A turn began while saving was off, and no save has seen its end, as when the host was killed.
    pub unfinished_off_turn: Option<OffTurn>,
}

impl Privacy {
    pub fn hides_words(&self) -> bool {
        self.has_gap || self.unfinished_off_turn.is_some()
    }
}

/// A turn that began while saving was off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OffTurn {
    /// When a prompt next came with saving on.
    pub until: Option<Timestamp>,
}

impl OffTurn {
    /// Whether a record of that time may belong to it.
    pub fn may_hold(&self, time: Option<Timestamp>) -> bool {
        // A host dates a prompt a moment before its hook hears of it.
        const HOOK_DELAY_MILLISECONDS: i64 = 2000;
        match (time, self.until) {
            (Some(time), Some(until)) => time.as_millisecond() < until.as_millisecond() - HOOK_DELAY_MILLISECONDS,
            _ => true,
        }
    }
}

//! The name of a session's conversation.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

/// Not a hex digit, so that no id is the start of a written page's.
const LETTER: char = 't';

/// `t` and 12 hex digits of a hash of the host and its id of the session. It stays the same as the conversation grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConversationId([u8; 6]);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not the id of a conversation, which is `{LETTER}` and 12 hex digits\nhint: vctx-page sessions")]
pub struct BadId(String);

impl ConversationId {
    pub fn of(host: &str, session: &str) -> Self {
        let hash = Sha256::digest(format!("{host}\0{session}"));
        Self(std::array::from_fn(|index| hash[index]))
    }
}

impl FromStr for ConversationId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let mut bytes = [0; 6];
        let decoded = text.strip_prefix(LETTER).and_then(|digits| hex::decode_to_slice(digits, &mut bytes).ok());
        decoded.map(|()| Self(bytes)).ok_or_else(|| BadId(text.into()))
    }
}

impl fmt::Display for ConversationId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{LETTER}{}", hex::encode(self.0))
    }
}

impl serde::Serialize for ConversationId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

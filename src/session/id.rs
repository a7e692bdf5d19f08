//! The id of a session, which is also that of its conversation.

use std::fmt;
use std::fs;
use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::{card, folder};
use crate::base::files;
use crate::base::home::Home;
use crate::transcript::HOST_FACTS;

/// Not a hex digit, so that no id is the start of a note's.
const LETTER: char = 't';

/// `t` and 12 hex digits of a hash of the host and of its name for the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub [u8; 6]);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not the id of a conversation, which is `{LETTER}` and 12 hex digits\nhint: vctx-page sessions")]
pub struct BadId(String);

impl SessionId {
    pub fn of(host: &str, name: &str) -> Self {
        let hash = Sha256::digest(format!("{host}\0{name}"));
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// The session that a name alone stands for: a host's session of that name, else one that belongs to no host.
    pub fn named(home: &Home, name: &str) -> Self {
        if let Some(id) = read_link(link_path(home, name)) {
            return id;
        }
        // Version 0.1 made no links.
        let mut ids = HOST_FACTS.iter().map(|host| Self::of(host.name, name));
        ids.find(|id| card::old_path(home, *id).exists()).unwrap_or_else(|| Self::without_host(name))
    }

    /// Makes `name` stand for this session, which takes over what was kept under the name alone.
    pub(super) fn link(self, home: &Home, name: &str) -> io::Result<()> {
        let link = link_path(home, name);
        if link.exists() {
            return Ok(());
        }
        files::replace_unsynced(&link, self.to_string().as_bytes())?;
        folder::move_files(home, Self::without_host(name), self)
    }

    fn without_host(name: &str) -> Self {
        Self::of("", name)
    }
}

/// Removes the links to sessions that have gone.
pub(super) fn remove_dead_links(home: &Home) -> io::Result<()> {
    for link in files::entries(&links_folder(home))? {
        if read_link(link.path()).is_some_and(|id| !folder::folder(home, id).exists()) {
            files::remove(&link.path())?;
        }
    }
    Ok(())
}

fn read_link(path: PathBuf) -> Option<SessionId> {
    fs::read_to_string(path).ok()?.parse().ok()
}

fn link_path(home: &Home, name: &str) -> PathBuf {
    links_folder(home).join(SessionId::without_host(name).to_string())
}

fn links_folder(home: &Home) -> PathBuf {
    folder::root(home).join("names")
}

impl FromStr for SessionId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let mut bytes = [0; 6];
        match text.strip_prefix(LETTER).map(|digits| hex::decode_to_slice(digits, &mut bytes)) {
            Some(Ok(())) => Ok(Self(bytes)),
            _ => Err(BadId(text.into())),
        }
    }
}

impl fmt::Display for SessionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{LETTER}{}", hex::encode(self.0))
    }
}

impl Serialize for SessionId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SessionId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

//! The name of a saved output.

use std::fmt;
use std::str::FromStr;

/// `o` and the first 12 hex digits of the content's SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OutputId([u8; 6]);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not the id of a saved output, which is `o` and 12 hex digits")]
pub struct BadId(String);

impl OutputId {
    pub(super) fn from_hash(hash: &[u8; 32]) -> Self {
        Self(std::array::from_fn(|index| hash[index]))
    }
}

impl FromStr for OutputId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let mut bytes = [0; 6];
        match text.strip_prefix('o').map(|digits| hex::decode_to_slice(digits, &mut bytes)) {
            Some(Ok(())) => Ok(Self(bytes)),
            _ => Err(BadId(text.into())),
        }
    }
}

impl fmt::Display for OutputId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "o{}", hex::encode(self.0))
    }
}

impl serde::Serialize for OutputId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The ids in a file that has one a line. A missing file has none.
pub(super) fn read_ids(path: &std::path::Path) -> Vec<OutputId> {
    let bytes = std::fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.parse().ok()).collect()
}

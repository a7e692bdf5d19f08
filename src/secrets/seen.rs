//! Values that were masked once, to be masked again where they come without their name.
//!
//! Only short salted hashes are kept, so the set can be stored beside the text that it protects.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::escapes::Visible;
use super::word::is_plain_word;
use super::{Reading, by_line, find, replace, tail};

/// A shorter value would be found inside ordinary words and numbers.
const LEAST_BYTES: usize = 6;
const MOST_VALUES: usize = 2000;
/// Enough to pass over most places in a text, and too few to tell the start of a value.
const HINT_BITS: u32 = 12;
/// The passwords of examples and test containers. They protect nothing, and are words that a conversation needs.
const STOCK_WORDS: [&str; 12] = [
    "postgres",
    "mariadb",
    "rabbitmq",
    "minioadmin",
    "changeme",
    "example",
    "testing",
    "default",
    "docker",
    "development",
    "localhost",
    "elastic",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeenValues {
    salt: u64,
    values: BTreeSet<Fingerprint>,
}

/// Ordered by `hint` first, so that the candidates for a place in a text lie together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Fingerprint {
    hint: u16,
    bytes: usize,
    hash: u32,
}

impl SeenValues {
    /// As [`super::mask`], and also hides every value that this set has masked before.
    pub fn mask<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        self.mask_as(text, Reading::Code)
    }

    /// The same for a person's words.
    pub fn mask_prose<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        self.mask_as(text, Reading::Prose)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn mask_as<'a>(&mut self, text: &'a str, reading: Reading) -> Cow<'a, str> {
        let visible = Visible::of(text);
        let mut secrets = find(&visible.text, reading);
        for value in worth_remembering(&visible.text, &secrets) {
            self.add(value);
        }
        secrets.extend(self.find(&visible.text));
        replace(text, &by_line(text, visible.locate(secrets)))
    }

    fn add(&mut self, value: &str) {
        if self.is_empty() {
            self.salt = getrandom::u64().unwrap_or_default();
        }
        if self.len() < MOST_VALUES {
            let hint = self.hint(value.as_bytes());
            self.values.insert(Fingerprint { hint, bytes: value.len(), hash: self.hash(value) });
        }
    }

    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        if self.is_empty() {
            return found;
        }
        let mut is_hinted = [false; 1 << HINT_BITS];
        for value in &self.values {
            is_hinted[usize::from(value.hint) % is_hinted.len()] = true;
        }
        for (start, window) in text.as_bytes().windows(LEAST_BYTES).enumerate() {
            let hint = self.hint(window);
            if !is_hinted[usize::from(hint)] {
                continue;
            }
            let from_hint = self.values.range(Fingerprint { hint, ..Fingerprint::default() }..);
            for value in from_hint.take_while(|value| value.hint == hint) {
                let place = start..start.saturating_add(value.bytes);
                let is_value = text.get(place.clone()).is_some_and(|candidate| self.hash(candidate) == value.hash);
                if is_value && !is_inside_word(text, &place) {
                    found.push(place);
                }
            }
        }
        found
    }

    fn hint(&self, value: &[u8]) -> u16 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut start = [0; 8];
        start[..LEAST_BYTES].copy_from_slice(&value[..LEAST_BYTES]);
        ((u64::from_le_bytes(start) ^ self.salt).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - HINT_BITS)) as u16
    }

    fn hash(&self, value: &str) -> u32 {
        let digest = Sha256::new().chain_update(self.salt.to_le_bytes()).chain_update(value).finalize();
        u32::from_le_bytes([digest[0], digest[1], digest[2], digest[3]])
    }
}

/// The lines of `secrets` that can be hidden elsewhere without blanking ordinary text.
pub fn worth_remembering<'a>(text: &'a str, secrets: &[Range<usize>]) -> Vec<&'a str> {
    let mut values = Vec::new();
    for secret in secrets {
        let lead = tail(&text[..secret.start], 80).rsplit('\n').next().unwrap_or_default().to_ascii_lowercase();
        for value in text[secret.clone()].lines().map(str::trim) {
            // `app:app@db` and `GRAFANA_PASSWORD=grafana` repeat a name.
            let is_name = is_plain_word(value) && lead.contains(&value.to_ascii_lowercase());
            if value.len() >= LEAST_BYTES && !is_name && !STOCK_WORDS.contains(&value) {
                values.push(value);
            }
        }
    }
    values
}

/// Whether a word or a number at `place` is only a part of a longer one.
fn is_inside_word(text: &str, place: &Range<usize>) -> bool {
    let value = &text[place.clone()];
    let before = &text[..place.start];
    let is_glued = |c: char| c.is_ascii_alphanumeric();
    (is_plain_word(value) || value.bytes().all(|byte| byte.is_ascii_digit()))
        && (before.ends_with(is_glued) && !before.ends_with("\\n") || text[place.end..].starts_with(is_glued))
}

//! Where a fact came from, and what the user has done about it since.

use std::fs;

use jiff::Timestamp;

use super::store::Store;
use crate::base::files;

const MAX_NAME_CHARS: usize = 64;
const LAST_ORDER_FILE: &str = ".last-order";

/// What is noted beside a fact's text, date and source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provenance {
    /// When it was last said, from [`next_order`].
    pub order: Option<u64>,
    /// The host or command that stored it. Version 0.1.0 noted none.
    pub host: Option<String>,
    pub session: Option<String>,
    /// The turn of that session, for what `jiyi-index learn` found.
    pub turn: Option<u64>,
    /// How often the user has said it again in another session.
    pub repeats: u32,
    /// The user asked for it to be remembered.
    pub requested: bool,
    /// The user kept it in a review.
    pub reviewed: bool,
    /// It is meant for every project. It goes there once the user keeps it.
    pub wants_global: bool,
    /// A guess from a long prompt, which may be pasted: saying that again proves nothing.
    pub long_prompt: bool,
    /// It was a guess when it was set aside, and comes back as one.
    pub was_guess: bool,
    /// Its text opens with the headings or lead-ins that it stood under, so neither rules nor a model may cut it.
    pub qualified: bool,
    /// `jiyi-index learn` found it in a past conversation. As a guess, it does not expire.
    pub learned: bool,
    /// The id of the fact that it corrects.
    pub replaces: Option<String>,
}

impl Provenance {
    pub fn new(host: &str, session: &str) -> Self {
        Self { host: plain_name(host), session: plain_name(session), ..Self::default() }
    }

    /// The fields that are set. No value has a space or an angle bracket.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, String)> {
        let flag = |is_set: bool| is_set.then(|| "yes".into());
        let fields = [
            ("host", self.host.clone()),
            ("session", self.session.clone()),
            ("turn", self.turn.map(|turn| turn.to_string())),
            ("order", self.order.map(|order| order.to_string())),
            ("repeats", (self.repeats > 0).then(|| self.repeats.to_string())),
            ("requested", flag(self.requested)),
            ("reviewed", flag(self.reviewed)),
            ("wants_global", flag(self.wants_global)),
            ("long_prompt", flag(self.long_prompt)),
            ("was_guess", flag(self.was_guess)),
            ("qualified", flag(self.qualified)),
            ("learned", flag(self.learned)),
            ("replaces", self.replaces.as_deref().and_then(plain_name)),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// Reads one of [`Self::fields`], and passes over any other key.
    pub fn set(&mut self, key: &str, value: &str) {
        match key {
            "host" => self.host = plain_name(value),
            "session" => self.session = plain_name(value),
            "turn" => self.turn = value.parse().ok(),
            "order" => self.order = value.parse().ok(),
            "repeats" => self.repeats = value.parse().unwrap_or(0),
            "requested" => self.requested = value == "yes",
            "reviewed" => self.reviewed = value == "yes",
            "wants_global" => self.wants_global = value == "yes",
            "long_prompt" => self.long_prompt = value == "yes",
            "was_guess" => self.was_guess = value == "yes",
            "qualified" => self.qualified = value == "yes",
            "learned" => self.learned = value == "yes",
            "replaces" => self.replaces = plain_name(value),
            _ => {}
        }
    }
}

fn plain_name(name: &str) -> Option<String> {
    let plain = name.chars().filter(|c| c.is_ascii_alphanumeric() || "-_.".contains(*c)).take(MAX_NAME_CHARS);
    Some(plain.collect::<String>()).filter(|name| !name.is_empty())
}

/// The first of `count` numbers that put new facts after all earlier ones.
///
/// It is the time in milliseconds, except that it never falls: a clock that steps back must not let a stale fact
/// pass for the correction of a fresh one.
pub fn next_order(store: &Store, count: usize) -> u64 {
    let path = store.root().join(LAST_ORDER_FILE);
    let after_last = fs::read_to_string(&path).ok().and_then(|text| text.parse().ok()).unwrap_or(0);
    let first = Timestamp::now().as_millisecond().unsigned_abs().max(after_last);
    // Without the file, the clock alone decides.
    let _ = files::replace_file(&path, first.saturating_add(count as u64).to_string().as_bytes());
    first
}

//! What paging knows of each model: its prices, its cache, and which edits of the history it bears.

use super::prices::{self, Price};
use super::{Settings, Situation};
use crate::transcript::Usage;

/// For a caller that names no model.
const UNNAMED_CACHE_READ: f64 = 0.1;
const MINUTE: u64 = 60;
const DAY: u64 = 86_400;
/// Claude's default cache lasts this long. One that lasts longer is dearer to write.
const SHORT_CACHE_SECONDS: u64 = 5 * MINUTE;
const HOUR_CACHE_WRITE: f64 = 2.0;

/// One model. Its prices are relative to an uncached input token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub cache_read: f64,
    pub cache_write: f64,
    pub output: f64,
    /// After a pause this long, the cache is surely gone.
    pub cache_seconds: u64,
    /// The cache is looked up only near the request's end, so an edit far back writes the whole history again.
    pub rewrites_all: bool,
    /// An edit voids all later thinking, and can make the provider refuse every later request.
    pub binds_thinking: bool,
    /// A call's signature may cover its arguments.
    pub signs_calls: bool,
    /// The provider asks for all since the user's last message back untouched.
    pub keeps_open_turn: bool,
    /// `None` where the prices above are only a cautious guess, or the user gave them without dollars.
    pub usd: Option<Price>,
}

/// The cheapest cache on the market, at which paging pays least.
const UNKNOWN: Model = Model {
    cache_read: 0.02,
    cache_write: 1.0,
    output: 4.0,
    cache_seconds: DAY,
    rewrites_all: false,
    binds_thinking: false,
    signs_calls: false,
    keeps_open_turn: false,
    usd: None,
};
const EARLIER_CLAUDE: Model = Model {
    cache_read: 0.1,
    cache_write: 1.25,
    output: 5.0,
    cache_seconds: SHORT_CACHE_SECONDS,
    rewrites_all: true,
    ..UNKNOWN
};
const CLAUDE: Model = Model { cache_read: 0.025, binds_thinking: true, ..EARLIER_CLAUDE };

/// The versions of Claude that do not bind their thinking, in their normal form.
const EARLIER_CLAUDES: [&str; 19] = [
    "claude-3",
    "claude-3-5",
    "claude-3-7",
    "haiku-4-5",
    "haiku-5",
    "opus-4",
    "opus-4-0",
    "opus-4-1",
    "opus-4-5",
    "opus-4-6",
    "opus-4-7",
    "opus-4-8",
    "opus-5",
    "sonnet-4",
    "sonnet-4-0",
    "sonnet-4-5",
    "sonnet-4-6",
    "sonnet-5",
    "fable-5",
];

/// A word of a model's name, and what holds for all such models.
const FAMILIES: &[(&[&str], Model)] = &[
    (&["claude", "anthropic", "opus", "opusplan", "sonnet", "haiku", "fable", "mythos"], CLAUDE),
    (&["gpt", "codex"], Model { keeps_open_turn: true, ..UNKNOWN }),
    (&["gemini"], Model { signs_calls: true, ..UNKNOWN }),
];

impl Model {
    /// `name` is as a host gives it, with or without a provider, a date or a size of window.
    pub fn named(name: Option<&str>, settings: &Settings) -> Self {
        let name = normal_form(name.unwrap_or_default());
        if name.is_empty() {
            return Self { cache_read: UNNAMED_CACHE_READ, ..UNKNOWN };
        }
        let mut model = Self::of_family(&name);
        let is_this_model = |version: &str| prices::plain_names(&name).any(|plain| plain == normal_form(version));
        let own_prices = settings.models.iter().filter(|(version, own)| own.usd.is_some() && is_this_model(version));
        let own_price = own_prices.max_by_key(|(version, _)| version.len()).and_then(|(_, own)| own.usd);
        if let Some(price) = own_price.or_else(|| Price::listed(&name)) {
            model.set_price(price);
        }
        let own = settings.models.iter().filter(|(version, _)| names(&name, &normal_form(version)));
        if let Some((_, own)) = own.max_by_key(|(version, _)| version.len()) {
            model.cache_read = own.cache_read.unwrap_or(model.cache_read);
            model.cache_write = own.cache_write.unwrap_or(model.cache_write);
            model.output = own.output.unwrap_or(model.output);
            model.cache_seconds = own.cache_seconds.map_or(model.cache_seconds, u64::from);
            model.binds_thinking = own.binds_thinking.unwrap_or(model.binds_thinking);
        }
        model
    }

    /// With the cache that the host has asked for, and the price ratio that the user has set.
    pub fn in_situation(situation: &Situation, settings: &Settings) -> Self {
        let mut model = Self::named(situation.model.as_deref(), settings);
        if let Some(seconds) = situation.cache_seconds {
            if model.rewrites_all && model.cache_seconds == SHORT_CACHE_SECONDS && seconds > SHORT_CACHE_SECONDS {
                model.cache_write = HOUR_CACHE_WRITE;
            }
            model.cache_seconds = seconds;
        }
        let binds = |name: &String| Self::named(Some(name), settings).binds_thinking;
        model.binds_thinking |= situation.thinking_models.iter().any(binds);
        model.cache_read = settings.cache_price_ratio.map_or(model.cache_read, |ratio| ratio * model.cache_write);
        model
    }

    /// The price of one request, in uncached input tokens.
    pub fn price_of(&self, usage: &Usage) -> f64 {
        self.price_of_input(usage) + usage.output as f64 * self.output
    }

    /// The price of one request in US dollars, where that is known.
    pub fn usd_of(&self, usage: &Usage) -> Option<f64> {
        let price = self.usd?;
        let per_million = match price.long {
            Some(long) if usage.input() > long.above => {
                self.price_of_input(usage) * long.input + usage.output as f64 * long.output
            }
            _ => self.price_of(usage) * price.input,
        };
        Some(per_million / 1e6)
    }

    fn price_of_input(&self, usage: &Usage) -> f64 {
        usage.uncached as f64
            + usage.cache_read as f64 * self.cache_read
            + usage.cache_write as f64 * self.cache_write
            + usage.cache_write_hour as f64 * HOUR_CACHE_WRITE
    }

    fn of_family(name: &str) -> Self {
        if EARLIER_CLAUDES.iter().any(|version| names(name, version)) {
            return EARLIER_CLAUDE;
        }
        let family = FAMILIES.iter().find(|(words, _)| name.split('-').any(|word| words.contains(&word)));
        family.map_or(UNKNOWN, |(_, model)| *model)
    }

    fn set_price(&mut self, price: Price) {
        self.cache_read = price.cache_read.unwrap_or(price.input) / price.input;
        self.cache_write = price.cache_write.unwrap_or(price.input) / price.input;
        self.output = price.output / price.input;
        // A provider that charges for a write stores the cache only at the points that a request marks.
        self.rewrites_all |= self.cache_write > 1.0;
        self.usd = Some(price);
    }
}

/// Lower case, with one hyphen between words: `Claude Opus 4.6` gives `claude-opus-4-6`.
fn normal_form(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Whether `name` holds the words of `version`, and does not go on to a later one, as `opus-5-6` does from `opus-5`.
fn names(name: &str, version: &str) -> bool {
    name.match_indices(version).any(|(at, _)| {
        let before = &name[..at];
        let after = &name[at + version.len()..];
        let next_word = after.split('-').nth(1).unwrap_or_default();
        let is_later = (1..=2).contains(&next_word.len()) && next_word.bytes().all(|byte| byte.is_ascii_digit());
        (before.is_empty() || before.ends_with('-')) && (after.is_empty() || after.starts_with('-')) && !is_later
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(name: &str) -> Model {
        Model::named(Some(name), &Settings::default())
    }

    #[test]
    fn a_version_is_found_in_every_spelling() {
        for (name, input) in [
            ("claude-opus-4-6", 5.0),
            ("claude-opus-4-6[1m]", 5.0),
            ("anthropic/claude-opus-4.6", 5.0),
            ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", 3.0),
            ("claude-opus-5@20260301", 5.0),
            ("openai/gpt-5.4-mini-2026-03-17", 0.75),
        ] {
            let model = model(name);
            assert_eq!(model.usd.map(|price| price.input), Some(input), "{name}");
            assert!(!model.binds_thinking && (model.cache_read - 0.1).abs() < 1e-9, "{name}");
        }
    }

    #[test]
    fn another_version_is_not_taken_for_a_listed_one() {
        for name in ["claude-opus-5-9", "claude-opus-50", "claude-fable-5-3", "opus", "Claude Next"] {
            assert_eq!(model(name), CLAUDE, "{name}");
        }
        assert_eq!(model("claude-opus-4-6-fast"), EARLIER_CLAUDE);
        assert_eq!(model("gpt-5.5-mini").usd, None);
        assert_eq!(model("octopus-4"), UNKNOWN);
    }
}

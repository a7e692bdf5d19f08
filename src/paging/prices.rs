//! What models cost in money. The figures are in `prices.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// A model's prices, in US dollars for a million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
    pub long: Option<LongPrice>,
}

/// The prices of a request with more input tokens than `above`. Those of the cache rise as `input` does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LongPrice {
    pub above: u64,
    pub input: f64,
    pub output: f64,
}

#[derive(Deserialize)]
struct PriceList {
    date: String,
    models: BTreeMap<String, Price>,
}

static LIST: LazyLock<PriceList> =
    LazyLock::new(|| toml::from_str(include_str!("prices.toml")).expect("a test reads the list of prices"));

/// The day on which the built-in prices held.
pub fn prices_date() -> &'static str {
    &LIST.date
}

impl Price {
    /// The built-in price of the model with this name, which is in its normal form.
    pub(super) fn listed(name: &str) -> Option<Self> {
        plain_names(name).find_map(|name| LIST.models.get(name)).copied()
    }

    /// Whether no price is below 0. Others are divided by `input` and `cache_write`, so those must be above it.
    pub(super) fn is_valid(&self) -> bool {
        let long = self.long.into_iter().flat_map(|long| [long.input, long.output]);
        let mut prices =
            [self.input, self.output].into_iter().chain(self.cache_read).chain(self.cache_write).chain(long);
        self.input > 0.0 && self.cache_write != Some(0.0) && prices.all(|price| price.is_finite() && price >= 0.0)
    }
}

/// What a name can be without its provider and date, longest first.
///
/// Any other ending stays, since `-mini` or `-fast` names a model with other prices.
pub(super) fn plain_names(name: &str) -> impl Iterator<Item = &str> {
    static ENDING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(-20\d{6}|-20\d\d-\d\d-\d\d|-latest|-v1|-v\d-0|-1m)+$").expect("the pattern is valid")
    });
    let undated = ENDING.find(name).map_or(name, |ending| &name[..ending.start()]);
    from_each_word(name).chain(from_each_word(undated))
}

fn from_each_word(name: &str) -> impl Iterator<Item = &str> {
    std::iter::once(name).chain(name.match_indices('-').map(|(at, _)| &name[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_price_is_valid_and_is_found_by_its_own_name() {
        assert!(prices_date().parse::<jiff::civil::Date>().is_ok());
        for (name, price) in &LIST.models {
            assert!(price.is_valid() && price.cache_read.is_none_or(|read| read < price.input), "{name}");
            assert_eq!(Price::listed(&format!("acme-{name}")), Some(*price), "{name}");
        }
    }
}

//! Adding paid requests to a session's totals.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::figures::{Lanes, Spending, Totals};
use crate::paging::cost::Part;
use crate::paging::{Model, Settings};
use crate::transcript::Usage;

/// What the tables call the model of a request that names none.
const UNNAMED_MODEL: &str = "unnamed";

/// One paid request, as each way of running the session would have made it.
pub(super) struct Charge<'a> {
    pub time: Option<Timestamp>,
    pub model: Option<&'a str>,
    pub usage: Lanes<Usage>,
    /// False where the log has no usage, so that sizes stand for tokens and no dollars can be given.
    pub is_in_tokens: bool,
    /// The logged cost by what it was spent on, in any unit.
    pub shares: BTreeMap<Part, f64>,
}

/// What one session has cost so far.
pub(super) struct Bill<'a> {
    pub totals: Totals,
    /// What one token at the very start of the context has cost, over all requests with a price.
    pub usd_per_prefix_token: Option<f64>,
    /// While this is set nothing is added: the session only repeats what another has paid for.
    pub is_in_copy: bool,
    settings: &'a Settings,
    zone: TimeZone,
}

impl<'a> Bill<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let zone = TimeZone::system();
        Self { totals: Totals::default(), usd_per_prefix_token: None, is_in_copy: false, settings, zone }
    }

    /// The totals to add to, unless this part of the session is a copy.
    pub fn own(&mut self) -> Option<&mut Totals> {
        if self.is_in_copy { None } else { Some(&mut self.totals) }
    }

    /// `model` has the prices that paging goes by, which the user may have set apart from those in dollars.
    pub fn add(&mut self, charge: Charge, model: &Model) {
        if self.is_in_copy {
            return;
        }
        let cost = charge.usage.map(|usage| model.price_of(usage));
        self.totals.cost.add(&cost.map(|cost| cost.round() as u64));
        let usd = if charge.is_in_tokens { self.add_spending(&charge) } else { None };
        let all_shares: f64 = charge.shares.values().sum();
        for (part, share) in charge.shares.into_iter().filter(|(_, share)| *share > 0.0) {
            self.totals.spend(part, (cost.logged * share / all_shares).round() as u64);
            if let Some(usd) = usd {
                *self.totals.usd_by_part.entry(part).or_default() += usd * share / all_shares;
            }
        }
    }

    /// Returns the logged price in dollars, if the model has one.
    fn add_spending(&mut self, charge: &Charge) -> Option<f64> {
        let model = Model::named(charge.model, self.settings);
        let logged = &charge.usage.logged;
        let usd = model.usd_of(logged);
        if usd.is_some() {
            self.totals.usd.get_or_insert_default().add(&charge.usage.map(|usage| model.usd_of(usage).unwrap_or(0.0)));
        }
        if logged.input() == 0 && logged.output == 0 {
            return usd;
        }
        let spending = Spending::of(logged, usd);
        self.totals.by_model.entry(charge.model.unwrap_or(UNNAMED_MODEL).into()).or_default().add(&spending);
        if let Some(time) = charge.time {
            self.totals.by_day.entry(self.zone.to_datetime(time).date()).or_default().add(&spending);
        }
        if charge.shares.contains_key(&Part::Prefix)
            && let Some(usd) = usd_of_first_token(logged, &model)
        {
            *self.usd_per_prefix_token.get_or_insert_default() += usd;
        }
        usd
    }
}

/// If any of a request came from the cache, its start did.
fn usd_of_first_token(usage: &Usage, model: &Model) -> Option<f64> {
    if usage.cache_read > 0 {
        return model.usd_of(&Usage { cache_read: 1, ..Usage::default() });
    }
    Some(model.usd_of(&Usage { output: 0, ..*usage })? / usage.input().max(1) as f64)
}

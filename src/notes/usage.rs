//! Token usage, as the provider reported it. Nothing here is estimated.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::log::Event;
use super::transaction::{Transaction, unix_time};
use crate::base::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum UsageSource {
    #[default]
    Provider,
    /// Listed and counted, but in no sum or ratio.
    Simulated,
}

/// One model call. The counts are disjoint.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ModelCall {
    pub turn: Option<u64>,
    pub step: Option<u64>,
    pub input_tokens: u64,
    pub cache_read_tokens: u64,
    pub cache_write_tokens: u64,
    pub output_tokens: u64,
    pub source: UsageSource,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UsageEvent {
    pub created: f64,
    #[serde(flatten)]
    pub call: ModelCall,
}

impl UsageEvent {
    pub fn now(call: ModelCall) -> Self {
        Self { created: unix_time(), call }
    }
}

impl Event for UsageEvent {
    const LOG: &'static str = "usage";
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UsageTotals {
    calls: u64,
    uncached_input: u64,
    cache_read: u64,
    cache_write: u64,
    output: u64,
    simulated: u64,
}

impl Transaction<'_> {
    /// The last `limit` calls, oldest first, and the totals of all calls.
    pub fn usage(&self, limit: u32) -> Result<Value> {
        let step = |event: UsageEvent| {
            let ModelCall { input_tokens, cache_read_tokens, cache_write_tokens, .. } = event.call;
            with_billing(json!(event), input_tokens, cache_read_tokens, cache_write_tokens)
        };
        let mut events: Vec<UsageEvent> = self.newest(limit)?.into_iter().rev().collect();
        // Calls are recorded in the background, where one can overtake another.
        events.sort_by(|a, b| a.created.total_cmp(&b.created));
        let steps: Vec<_> = events.into_iter().map(step).collect();
        let totals = &self.state.usage;
        let totals = with_billing(json!(totals), totals.uncached_input, totals.cache_read, totals.cache_write);
        Ok(json!({ "steps": steps, "totals": totals }))
    }

    pub fn record_usage(&mut self, event: &UsageEvent) -> Result<()> {
        let call = &event.call;
        let totals = &mut self.state.usage;
        if call.source == UsageSource::Simulated {
            totals.simulated += 1;
        } else {
            totals.calls += 1;
            totals.uncached_input = totals.uncached_input.saturating_add(call.input_tokens);
            totals.cache_read = totals.cache_read.saturating_add(call.cache_read_tokens);
            totals.cache_write = totals.cache_write.saturating_add(call.cache_write_tokens);
            totals.output = totals.output.saturating_add(call.output_tokens);
        }
        self.append(event)
    }
}

fn with_billing(mut fields: Value, uncached: u64, read: u64, written: u64) -> Value {
    let billed = uncached.saturating_add(read).saturating_add(written);
    fields["billed_input"] = billed.into();
    fields["hit_ratio"] = ratio(read, billed).into();
    fields
}

/// To four places. There is none of nothing.
pub(super) fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| (part as f64 / whole as f64 * 1e4).round() / 1e4)
}

//! What to page out now.
//!
//! Changing a result makes the provider read what follows again at full price, so results go in batches, and only at
//! four moments: in place of a summary, when the cache has expired, past the ceiling, and when the saving pays.

use serde::{Deserialize, Serialize};

use super::activity::{self, Need};
use super::stub::{SMALL_BYTES, STUB_BYTES};
use super::{Abilities, LiveResult, Model, Settings, Situation};
use crate::transcript::{ToolKind, ToolUse};

pub const MIN_KEEP_RECENT: usize = 5;
/// Between steps a host need list no more, which keeps a step's cost flat. What is older had hundreds of chances to go.
pub const RESULTS_CONSIDERED: usize = 400;
/// More results than this with nothing between them come from a caller that does not measure the gaps.
const MAX_PARALLEL_CALLS: usize = 24;
const MIN_BATCH_BYTES: f64 = 4000.0;
const MIN_BYTES_PER_TOKEN: f64 = 3.0;
/// To stand in for a summary, paging must bring the context down to this share of the limit. With less room the
/// host would soon compact again, and pay for the whole history each time.
const SHARE_LEFT_AFTER_COMPACTION: f64 = 0.7;
/// Past the ceiling a batch must free this share of the context, or there would be one at every step.
const SHARE_FREED_PAST_CEILING: f64 = 0.2;
/// The requests that a saving is counted over, which grow while a result waits: a run that has gone on tends to go on.
const HORIZON: f64 = 8.0;
const HORIZON_PER_STEP_WAITED: f64 = 0.55;
const SUPERSEDED_HORIZON: f64 = 11.0;
/// A cache that one edit rewrites whole also lasts only minutes, so waiting often brings a free moment.
const HORIZON_SHARE_OF_SHORT_CACHE: f64 = 0.7;
/// The share of reads and searches among the latest results at which the horizon is the usual one, and how it changes.
const USUAL_SHARE_OF_LOOKING: f64 = 0.4;
const HORIZON_PER_SHARE_OF_LOOKING: f64 = 0.5;
const LATEST_RESULTS: usize = 8;
/// After a pause the work has often moved on, and a file counts as in use for this share of the usual time.
const ACTIVE_SHARE_AFTER_PAUSE: f64 = 0.7;
/// What an idle read is expected to cost by being wanted after all, as a share of its size.
const RISK_OF_READING_AGAIN: f64 = 0.13;

/// One batch. Both lists are oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub results: Vec<Chosen>,
    /// The results whose call's arguments go.
    pub calls: Vec<Chosen>,
    /// The host must leave out all thinking in the same edit.
    pub drops_thinking: bool,
}

/// A result of a batch, with its place among those that were offered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chosen {
    pub index: usize,
    pub id: String,
    pub tool_use: ToolUse,
    pub failed: bool,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.results.is_empty() && self.calls.is_empty()
    }
}

/// `results` is oldest first. At a compaction the plan either replaces the summary or is empty.
pub fn plan(results: &[LiveResult], situation: &Situation, abilities: Abilities, settings: &Settings) -> Plan {
    let model = Model::in_situation(situation, settings);
    let may_edit =
        if situation.compacting { abilities.at_compaction } else { abilities.between_steps && !model.binds_thinking };
    let live_bytes = results.iter().map(|result| result.call_bytes as f64 + bytes_unless_paged(result));
    if !settings.enabled || !may_edit || live_bytes.sum::<f64>() < settings.trigger_bytes as f64 {
        return Plan::default();
    }
    let candidates = candidates(results, situation, abilities, &model, settings);
    let Some(first) = first_to_go(&candidates, situation, &model, settings) else { return Plan::default() };
    let mut plan = Plan { drops_thinking: model.binds_thinking, ..Plan::default() };
    for (index, candidate) in candidates.iter().enumerate().skip(first) {
        if candidate.result_frees > 0.0 {
            plan.results.push(candidate.chosen(index));
        }
        if candidate.call_frees > 0.0 {
            plan.calls.push(candidate.chosen(index));
        }
    }
    plan
}

/// A result, with the bytes that paging it and its call's arguments would free: 0 for what must stay.
struct Candidate<'a> {
    result: &'a LiveResult,
    need: Need,
    /// The steps since it was one of the newest, which always stay.
    waited: f64,
    result_frees: f64,
    call_frees: f64,
}

impl Candidate<'_> {
    fn frees(&self) -> f64 {
        self.result_frees + self.call_frees
    }

    fn bytes(&self) -> f64 {
        self.result.bytes as f64 + self.result.other_bytes as f64
    }

    /// Over the coming requests, where a byte written to the cache costs 1.
    fn saving(&self, price_ratio: f64) -> f64 {
        let per_byte = |horizon: f64, waited: f64| price_ratio * (horizon + HORIZON_PER_STEP_WAITED * waited);
        let per_byte_of_result = match self.need {
            Need::Superseded => per_byte(SUPERSEDED_HORIZON, self.waited),
            Need::IdleFor(steps) => per_byte(HORIZON, self.waited.min(steps)) - RISK_OF_READING_AGAIN,
            Need::Served | Need::InUse => per_byte(HORIZON, self.waited),
        };
        self.result_frees * per_byte_of_result + self.call_frees * per_byte(HORIZON, self.waited)
    }

    fn chosen(&self, index: usize) -> Chosen {
        let LiveResult { id, tool_use, failed, .. } = self.result;
        Chosen { index, id: id.clone(), tool_use: tool_use.clone(), failed: *failed }
    }
}

fn candidates<'a>(
    results: &'a [LiveResult],
    situation: &Situation,
    abilities: Abilities,
    model: &Model,
    settings: &Settings,
) -> Vec<Candidate<'a>> {
    // The results of the last step have nothing between them, and the model has yet to see them.
    let unseen = results.iter().rev().take(MAX_PARALLEL_CALLS).position(|result| result.other_bytes > 0);
    let mut newest = settings.keep_recent.max(unseen.map_or(0, |before| before + 1));
    if model.keeps_open_turn && !situation.compacting {
        newest = newest.max(situation.results_this_turn.unwrap_or(0));
    }
    let latest_failure = results.iter().rposition(|result| result.failed);
    let frees = |goes: bool, bytes: u64| if goes && bytes > SMALL_BYTES { (bytes - STUB_BYTES) as f64 } else { 0.0 };
    let active_share = if has_expired(situation, model) { ACTIVE_SHARE_AFTER_PAUSE } else { 1.0 };
    let needs = activity::needs(results, active_share * settings.active_steps as f64);
    let candidate = |(index, (result, need)): (usize, (&'a LiveResult, Need))| {
        let waited = (results.len() - 1 - index) as f64 - newest as f64;
        let stays = waited < 0.0
            || Some(index) == latest_failure
            || result.tool_use.is_never_paged
            || settings.keep_tools.iter().any(|tool| tool.eq_ignore_ascii_case(&result.tool_use.tool));
        // A summary would take a file in use too.
        let result_goes = !stays && !result.paged && (need != Need::InUse || situation.compacting);
        let call_goes = !stays && abilities.replaces_arguments && !model.signs_calls;
        let result_frees = frees(result_goes, result.bytes);
        let call_frees = frees(call_goes, result.call_bytes);
        Candidate { result, need, waited, result_frees, call_frees }
    };
    results.iter().zip(needs).enumerate().map(candidate).collect()
}

/// The index from which all that may go does go, if this is a moment to page.
fn first_to_go(candidates: &[Candidate], situation: &Situation, model: &Model, settings: &Settings) -> Option<usize> {
    let freed: f64 = candidates.iter().map(Candidate::frees).sum();
    if freed < MIN_BATCH_BYTES {
        return None;
    }
    let bytes: f64 = candidates.iter().map(Candidate::bytes).sum();
    let used_tokens = situation.used_tokens.map_or(bytes / MIN_BYTES_PER_TOKEN, |tokens| tokens as f64);
    let bytes_per_token = (bytes / used_tokens).max(MIN_BYTES_PER_TOKEN);
    if situation.compacting {
        // A compaction that was asked for can come far below the limit, and must still make room.
        let limit = situation.limit_tokens.map_or(used_tokens, |limit| used_tokens.min(limit as f64));
        let left = used_tokens - freed / bytes_per_token;
        return (left <= SHARE_LEFT_AFTER_COMPACTION * limit).then_some(0);
    }
    let is_past_ceiling = used_tokens > settings.ceiling_tokens as f64
        && freed / bytes_per_token >= SHARE_FREED_PAST_CEILING * used_tokens;
    if has_expired(situation, model) || is_past_ceiling {
        return Some(0);
    }
    most_profitable_start(candidates, model)
}

/// Where the saving most exceeds the price of the broken cache, if it does anywhere.
fn most_profitable_start(candidates: &[Candidate], model: &Model) -> Option<usize> {
    let price_ratio = model.cache_read / model.cache_write;
    let horizon_share = work_ahead(candidates) * if model.rewrites_all { HORIZON_SHARE_OF_SHORT_CACHE } else { 1.0 };
    // The newest result has not been sent yet, so it costs the same either way.
    let (_, sent) = candidates.split_last()?;
    let all_sent: f64 = sent.iter().map(Candidate::bytes).sum();
    let mut freed = 0.0;
    let mut saving = 0.0;
    let mut sent_from_here = 0.0;
    let mut best = None;
    let mut best_profit = 0.0;
    for (index, candidate) in sent.iter().enumerate().rev() {
        freed += candidate.frees();
        saving += candidate.saving(price_ratio) * horizon_share;
        sent_from_here += candidate.bytes();
        let rewritten = (if model.rewrites_all { all_sent } else { sent_from_here } - freed).max(0.0);
        let profit = saving - (1.0 - price_ratio) * rewritten;
        if candidate.frees() > 0.0 && freed >= MIN_BATCH_BYTES && profit > best_profit {
            best = Some(index);
            best_profit = profit;
        }
    }
    best
}

/// How much longer than usual the run is likely to go on.
///
/// An agent that reads and searches is starting on something. One that runs commands is often checking finished work.
fn work_ahead(candidates: &[Candidate]) -> f64 {
    let latest = candidates.iter().rev().take(LATEST_RESULTS).map(|candidate| candidate.result.tool_use.kind());
    let looks = latest.filter(|kind| matches!(kind, ToolKind::Read | ToolKind::Search)).count();
    let share_of_looking = looks as f64 / LATEST_RESULTS as f64;
    1.0 + HORIZON_PER_SHARE_OF_LOOKING * (share_of_looking - USUAL_SHARE_OF_LOOKING)
}

fn has_expired(situation: &Situation, model: &Model) -> bool {
    situation.idle_seconds.is_some_and(|idle| idle > model.cache_seconds)
}

fn bytes_unless_paged(result: &LiveResult) -> f64 {
    if result.paged { 0.0 } else { result.bytes as f64 }
}

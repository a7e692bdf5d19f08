//! The operations of the host and the user, which a model may not call: usage, the policy and the panel.

use anyhow::Result;
use serde_json::{Value, json};

use super::Pages;
use super::input::Input;
use crate::notes::{Call, Mode, Policy, Strategy, UsageEvent, UsageSource};

const MAX_COUNT: u64 = 1_000_000_000_000;
const MAX_PARAMS: usize = 32;
const MAX_PARAMS_BYTES: usize = 16_384;

pub fn record_usage(pages: &Pages, mut input: Input) -> Result<Value> {
    let mut count = |name| input.integer(name, 0..=MAX_COUNT).map(|field| field.optional());
    let call = Call {
        input_tokens: count("input_tokens")?.unwrap_or(0),
        cache_read_tokens: count("cache_read_tokens")?.unwrap_or(0),
        cache_write_tokens: count("cache_write_tokens")?.unwrap_or(0),
        output_tokens: count("output_tokens")?.unwrap_or(0),
        turn: count("turn")?,
        step: count("step")?,
        source: input.choice("source", &[UsageSource::Provider, UsageSource::Simulated])?.or(UsageSource::Provider),
    };
    pages.change(input, |session| session.record_usage(&UsageEvent::now(call)).and_then(|()| session.usage(200)))
}

pub fn replacement_policy(pages: &Pages, input: Input) -> Result<Value> {
    pages.inspect(input, |session| session.policy())
}

pub fn set_policy(pages: &Pages, mut input: Input) -> Result<Value> {
    let mode = input.choice("mode", &[Mode::Manual, Mode::Turns, Mode::Threshold, Mode::Either])?;
    let every_n = input.integer("every_n", Policy::EVERY_N)?;
    let threshold_pct = input.integer("threshold_pct", Policy::THRESHOLD_PCT)?;
    let target_pct = input.integer("target_pct", Policy::TARGET_PCT)?;
    let keep_recent = input.integer("keep_recent", Policy::KEEP_RECENT)?;
    let strategy = input.choice("strategy", &[Strategy::Value, Strategy::Lru])?;
    input.finish()?;
    let policy = pages.store.change_namespace(&pages.session, |session| {
        let old = session.policy()?;
        let policy = Policy {
            mode: mode.or(old.mode),
            every_n: every_n.or(old.every_n),
            threshold_pct: threshold_pct.or(old.threshold_pct),
            target_pct: target_pct.or(old.target_pct),
            keep_recent: keep_recent.or(old.keep_recent),
            strategy: strategy.or(old.strategy),
        };
        session.set_policy(&policy).map(|()| policy)
    })?;
    Ok(json!(policy))
}

pub fn policy_tick(pages: &Pages, mut input: Input) -> Result<Value> {
    let turn_id = input.text("turn_id", 1..=256)?.optional();
    let force = input.flag("force")?.or(false);
    pages.change(input, |session| session.tick(turn_id.as_deref(), force))
}

pub fn session_state(pages: &Pages, mut input: Input) -> Result<Value> {
    let default_enabled = input.flag("default_enabled")?.optional();
    pages.inspect(input, |session| Ok(session.panel(default_enabled)))
}

pub fn set_session_enabled(pages: &Pages, mut input: Input) -> Result<Value> {
    let enabled = input.flag("enabled")?.required()?;
    let allowed = format!("an object of at most {MAX_PARAMS} scalars and {MAX_PARAMS_BYTES} bytes");
    let params = input.field("params", allowed, |value| {
        let params = value.as_object().filter(|params| params.len() <= MAX_PARAMS)?;
        let is_flat = params.values().all(|value| !value.is_array() && !value.is_object());
        (is_flat && value.to_string().len() <= MAX_PARAMS_BYTES).then(|| params.clone())
    })?;
    pages.change(input, |session| {
        session.set_panel(enabled, params.optional());
        Ok(session.panel(None))
    })
}

//! One session run three ways at once: as logged, with folding, and with paging and the brief as well.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::bill::{Bill, Charge};
use super::figures::Lanes;
use crate::paging::cost::{Block, Context, Part, Rates};
use crate::paging::{self, Abilities, BRIEF_TOKENS, LiveResult, Model, RESULTS_CONSIDERED, Settings, Situation};
use crate::transcript::{Compaction, SideRequest, Usage};

/// What a request adds to the usage is shared out over its new text, at a rate within these bounds.
const MIN_TOKENS_PER_BYTE: f64 = 1.0 / 5.0;
const MAX_TOKENS_PER_BYTE: f64 = 1.0 / 2.5;
const USUAL_TOKENS_PER_BYTE: f64 = 1.0 / 3.5;
/// A brief takes at most this share of the size at which the host compacts.
const MAX_SHARE_OF_BRIEF: f64 = 0.25;
/// Claude Code's request for a summary has an instruction of this size.
const SUMMARY_INSTRUCTION_BYTES: f64 = 6000.0;
const HOUR_SECONDS: u64 = 3600;

/// What ctxkit would have done in one session.
#[derive(Clone, Copy)]
pub(super) struct Effects {
    pub abilities: Abilities,
    /// Its tools and instructions, in each request.
    pub prefix_bytes: u64,
    /// It adds these to a summary that runs.
    pub bytes_after_summary: u64,
    pub gives_brief: bool,
}

/// Something that entered the context since the last request. Only the next request tells its tokens.
pub(super) struct Addition {
    pub entry: usize,
    pub part: Part,
    pub bytes: u64,
    pub result: Option<AddedResult>,
}

/// What more is known of an addition that is a tool's result.
pub(super) struct AddedResult {
    pub live: LiveResult,
    pub compressed_bytes: u64,
    pub call_entry: Option<usize>,
}

/// The host compacted by itself. With ctxkit it would do so too, but only once that context is as full.
struct DueCompaction {
    limit_tokens: f64,
    /// What the cache served of the first logged request after it. `None` until that request.
    cached_tokens: Option<f64>,
}

/// A session in the middle of its replay.
pub(super) struct Run<'a> {
    pub bill: Bill<'a>,
    /// At each request.
    pub context_bytes: Vec<Lanes<u64>>,
    settings: &'a Settings,
    effects: Effects,
    contexts: Lanes<Context>,
    additions: Vec<Addition>,
    situation: Situation,
    has_usage: bool,
    last_request: Option<Timestamp>,
    /// The last request's input, while the context has only grown since.
    last_input: Option<u64>,
    due_compaction: Option<DueCompaction>,
}

impl<'a> Run<'a> {
    pub fn new(settings: &'a Settings, effects: Effects) -> Self {
        let mut contexts = Lanes::<Context>::default();
        for context in [&mut contexts.compressed, &mut contexts.paged] {
            context.grow_prefix(effects.prefix_bytes, effects.prefix_bytes as f64 * USUAL_TOKENS_PER_BYTE);
        }
        Self {
            bill: Bill::new(settings),
            context_bytes: Vec::new(),
            settings,
            effects,
            contexts,
            additions: Vec::new(),
            situation: Situation::default(),
            has_usage: false,
            last_request: None,
            last_input: None,
            due_compaction: None,
        }
    }

    pub fn add(&mut self, addition: Addition) {
        if let Some(count) = &mut self.situation.results_this_turn {
            *count += usize::from(addition.result.is_some());
        }
        self.additions.push(addition);
    }

    pub fn start_turn(&mut self) {
        self.situation.results_this_turn = Some(0);
    }

    pub fn replace_result(&mut self, call_id: &str, bytes: u64) {
        self.settle_additions(USUAL_TOKENS_PER_BYTE);
        for context in self.contexts.all_mut() {
            context.replace_result(call_id, bytes);
        }
        self.last_input = None;
    }

    pub fn request(&mut self, entry: usize, time: Option<Timestamp>, model: Option<String>, usage: Option<Usage>) {
        let usage = usage.filter(|usage| usage.input() > 0);
        self.note_circumstances(time, model, usage);
        self.measure(entry, usage);
        if self.effects.abilities.between_steps {
            self.page_out();
        }
        self.price(time, usage);
        let sizes = self.contexts.map(Context::bytes);
        if let Some(totals) = self.bill.own() {
            totals.requests += 1;
            totals.requests_with_usage += u64::from(usage.is_some());
            totals.models.extend(self.situation.model.clone());
            totals.bytes_sent.add(&sizes);
            self.context_bytes.push(sizes);
        }
        for context in self.contexts.all_mut() {
            context.mark_sent();
        }
    }

    pub fn side_request(&mut self, request: &SideRequest) {
        let situation = Situation { model: request.model.clone(), ..Situation::default() };
        let model = Model::in_situation(&situation, self.settings);
        let usage = Lanes::all(request.usage);
        let shares = BTreeMap::from([(Part::Messages, 1.0)]);
        let charge = Charge { time: request.time, model: request.model.as_deref(), usage, is_in_tokens: true, shares };
        self.bill.add(charge, &model);
    }

    pub fn compact(&mut self, time: Option<Timestamp>, compaction: &Compaction) {
        self.settle_additions(USUAL_TOKENS_PER_BYTE);
        self.last_input = None;
        let bytes = compaction.summary.as_ref().map_or(0, String::len) as u64;
        let is_summary = compaction.summary.is_some();
        let is_estimated = is_summary && compaction.usage.is_none() && self.has_usage;
        let usage = if is_estimated { self.usage_of_summary(bytes) } else { compaction.usage.unwrap_or_default() };
        let is_replaced = is_summary && !compaction.is_manual && self.effects.gives_brief;

        let limit_tokens = self.contexts.logged.tokens();
        let first_kept = compaction.first_kept.unwrap_or(usize::MAX);
        let with_our_addition = bytes + if is_summary { self.effects.bytes_after_summary } else { 0 };
        self.contexts.logged.compact(first_kept, summary_of(bytes));
        self.contexts.compressed.compact(first_kept, summary_of(with_our_addition));
        if is_replaced {
            self.due_compaction = Some(DueCompaction { limit_tokens, cached_tokens: None });
        } else {
            self.due_compaction = None;
            self.contexts.paged.compact(first_kept, summary_of(with_our_addition));
        }

        let paged_usage = if is_replaced { Usage::default() } else { usage };
        self.pay_for_summary(time, Lanes { paged: paged_usage, ..Lanes::all(usage) });
        if is_summary && let Some(totals) = self.bill.own() {
            totals.summaries.add(&Lanes { paged: u64::from(!is_replaced), ..Lanes::all(1) });
            totals.summaries_avoided += u64::from(is_replaced);
            totals.summaries_estimated += u64::from(is_estimated);
        }
    }

    /// For a host that records none. It assumes a warm cache and no thinking, so it is the least that a summary costs.
    fn usage_of_summary(&self, summary_bytes: u64) -> Usage {
        let context = &self.contexts.logged;
        let unsent_tokens = context.tokens() - context.unchanged_tokens();
        Usage {
            cache_read: context.unchanged_tokens() as u64,
            uncached: (unsent_tokens + SUMMARY_INSTRUCTION_BYTES * USUAL_TOKENS_PER_BYTE) as u64,
            output: (summary_bytes as f64 * USUAL_TOKENS_PER_BYTE) as u64,
            ..Usage::default()
        }
    }

    fn pay_for_summary(&mut self, time: Option<Timestamp>, usage: Lanes<Usage>) {
        let model = self.model();
        let name = self.situation.model.as_deref();
        let shares = BTreeMap::from([(Part::Summaries, 1.0)]);
        self.bill.add(Charge { time, model: name, usage, is_in_tokens: self.has_usage, shares }, &model);
    }

    fn note_circumstances(&mut self, time: Option<Timestamp>, model: Option<String>, usage: Option<Usage>) {
        let pause = time.zip(std::mem::replace(&mut self.last_request, time));
        self.situation.idle_seconds = pause.and_then(|(now, last)| now.duration_since(last).as_secs().try_into().ok());
        if model.is_some() {
            self.situation.model = model;
        }
        match usage {
            Some(usage) if usage.cache_write > 0 => self.situation.cache_seconds = None,
            Some(usage) if usage.cache_write_hour > 0 => self.situation.cache_seconds = Some(HOUR_SECONDS),
            _ => {}
        }
    }

    /// Gives the additions their tokens, and adds what the usage counts but the log does not show.
    fn measure(&mut self, entry: usize, usage: Option<Usage>) {
        let input = usage.map(|usage| usage.input());
        let is_first_usage = input.is_some() && !self.has_usage;
        self.has_usage |= input.is_some();
        let bytes = self.additions.iter().map(|addition| addition.bytes).sum::<u64>().max(1);
        let tokens_per_byte = match (input, std::mem::replace(&mut self.last_input, input)) {
            (Some(now), Some(last)) => now.saturating_sub(last) as f64 / bytes as f64,
            _ => USUAL_TOKENS_PER_BYTE,
        };
        self.settle_additions(tokens_per_byte.clamp(MIN_TOKENS_PER_BYTE, MAX_TOKENS_PER_BYTE));

        let tokens = input.unwrap_or(0) as f64 - self.contexts.logged.tokens();
        if tokens <= 0.0 {
            return;
        }
        // After a summary these are the files that the host read again for it, which it does not do for a brief.
        let are_files_of_summary = self.is_just_after_replaced_summary();
        let mut contexts = vec![&mut self.contexts.logged, &mut self.contexts.compressed];
        if !are_files_of_summary {
            contexts.push(&mut self.contexts.paged);
        }
        for context in contexts {
            if is_first_usage {
                context.grow_prefix(0, tokens);
            } else {
                context.add(Block { entry, part: Part::Messages, bytes: 0, tokens });
            }
        }
    }

    fn is_just_after_replaced_summary(&self) -> bool {
        self.due_compaction.as_ref().is_some_and(|due| due.cached_tokens.is_none())
    }

    fn settle_additions(&mut self, tokens_per_byte: f64) {
        for Addition { entry, part, bytes, result } in self.additions.drain(..) {
            let block = |bytes| Block { entry, part, bytes, tokens: bytes as f64 * tokens_per_byte };
            if let Some(AddedResult { live, compressed_bytes, call_entry }) = result {
                self.contexts.logged.add_result(block(bytes), live.clone(), call_entry);
                self.contexts.compressed.add_result(block(compressed_bytes), live.clone(), call_entry);
                self.contexts.paged.add_result(block(compressed_bytes), live, call_entry);
            } else if part != Part::Thinking || self.has_usage {
                // Only the usage tells whether thinking was sent again.
                for context in self.contexts.all_mut() {
                    context.add(block(bytes));
                }
            }
        }
    }

    fn page_out(&mut self) {
        let model = self.model();
        let context = &mut self.contexts.paged;
        let start = context.results().len().saturating_sub(RESULTS_CONSIDERED);
        let situation = Situation { used_tokens: Some(context.tokens() as u64), ..self.situation.clone() };
        let plan = paging::plan(&context.results()[start..], &situation, self.effects.abilities, self.settings);
        if plan.is_empty() {
            return;
        }
        let freed = context.page_out(&plan, start, &model);
        if let Some(totals) = self.bill.own() {
            totals.cache_breaks += 1;
            for (tool, bytes) in freed {
                totals.tools.entry(tool).or_default().bytes_paged_out += bytes;
            }
        }
    }

    fn price(&mut self, time: Option<Timestamp>, usage: Option<Usage>) {
        let model = self.model();
        let logged_tokens = self.contexts.logged.tokens();
        // `scale` makes the logged context as large as its usage says.
        let scale = match usage {
            Some(usage) => usage.input() as f64 / logged_tokens,
            None if self.has_usage => 1.0,
            None => 1.0 / USUAL_TOKENS_PER_BYTE,
        };
        let hit = usage.map_or(self.contexts.logged.unchanged_tokens(), |usage| usage.cache_read as f64 / scale);
        let mut cached = self.contexts.map(|context| context.cached_tokens(&self.contexts.logged, hit));
        if let Some(tokens) = self.follow_due_compaction(cached.compressed, &model) {
            cached.paged = tokens;
        }

        let recorded = usage.unwrap_or_default();
        let usage_of = |context: &Context, cached: f64| resized(&recorded, context.tokens() * scale, cached * scale);
        let lanes = Lanes {
            logged: usage.unwrap_or_else(|| usage_of(&self.contexts.logged, cached.logged)),
            compressed: usage_of(&self.contexts.compressed, cached.compressed),
            paged: usage_of(&self.contexts.paged, cached.paged),
        };
        let fresh = Usage { cache_read: 0, output: 0, ..lanes.logged };
        let fresh_rate = (model.price_of(&fresh) / fresh.input().max(1) as f64).max(1.0);
        let rates = Rates { cached: scale * model.cache_read, fresh: scale * fresh_rate };
        let mut shares = self.contexts.logged.price(cached.logged, rates);
        shares.insert(Part::Output, recorded.output as f64 * model.output);
        let name = self.situation.model.as_deref();
        self.bill.add(Charge { time, model: name, usage: lanes, is_in_tokens: usage.is_some(), shares }, &model);
    }

    /// Puts the brief in place, if the context is full by now. `hit` is what the cache serves with folding alone.
    ///
    /// Returns what the cache serves of that context, where `hit` cannot tell because only one of the two was compacted.
    fn follow_due_compaction(&mut self, hit: f64, model: &Model) -> Option<f64> {
        let is_just_after = self.is_just_after_replaced_summary();
        let due = self.due_compaction.as_mut()?;
        let cached_after = *due.cached_tokens.get_or_insert(hit);
        let context = &mut self.contexts.paged;
        if context.tokens() < due.limit_tokens {
            let has_expired = self.situation.idle_seconds.is_some_and(|idle| idle > model.cache_seconds);
            return (is_just_after && !has_expired).then(|| context.unchanged_tokens());
        }
        let tokens = (BRIEF_TOKENS as f64).min(MAX_SHARE_OF_BRIEF * due.limit_tokens);
        context.compact(usize::MAX, summary_of((tokens / USUAL_TOKENS_PER_BYTE) as u64));
        let cached = cached_after.min(hit).min(context.unchanged_tokens());
        self.due_compaction = None;
        Some(cached)
    }

    fn model(&self) -> Model {
        Model::in_situation(&self.situation, self.settings)
    }
}

fn summary_of(bytes: u64) -> Block {
    Block { entry: 0, part: Part::Summaries, bytes, tokens: bytes as f64 * USUAL_TOKENS_PER_BYTE }
}

/// The usage of a request like `recorded` with another input. What is not cached divides among the kinds as it did there.
fn resized(recorded: &Usage, input: f64, cached: f64) -> Usage {
    let fresh = (input - cached).max(0.0);
    let recorded_fresh = recorded.input().saturating_sub(recorded.cache_read).max(1) as f64;
    let part = |tokens: u64| (fresh * tokens as f64 / recorded_fresh).round() as u64;
    let uncached = part(recorded.uncached);
    let cache_write_hour = part(recorded.cache_write_hour);
    Usage {
        uncached,
        cache_read: cached.round() as u64,
        cache_write: (fresh.round() as u64).saturating_sub(uncached).saturating_sub(cache_write_hour),
        cache_write_hour,
        output: recorded.output,
    }
}

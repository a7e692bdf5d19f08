//! The cost model: a context as sizes alone, priced as a provider's prefix cache prices it.
//!
//! Prices are in uncached input tokens.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{LiveResult, Model, Plan, STUB_BYTES};

/// What a bill is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// The system prompt, the tools, and what else stands before the first message.
    Prefix,
    Reads,
    Commands,
    OtherResults,
    Arguments,
    Thinking,
    /// Prompts, replies, and whatever a log counts but does not show.
    Messages,
    Summaries,
    Output,
}

/// One entry of a context.
#[derive(Clone, Debug)]
pub struct Block {
    /// Its place in the transcript.
    pub entry: usize,
    pub part: Part,
    pub bytes: u64,
    pub tokens: f64,
}

/// What one token of a request costs.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub cached: f64,
    pub fresh: f64,
}

/// What a request sends, and how much of it the one before sent too.
#[derive(Clone, Default)]
pub struct Context {
    /// Only those that are known: no log shows a host's own prefix.
    prefix_bytes: u64,
    prefix_tokens: f64,
    /// In the order of their entries.
    blocks: Vec<Block>,
    results: Vec<LiveResult>,
    /// For each result, its entry and its call's.
    entries: Vec<(usize, Option<usize>)>,
    /// The bytes and tokens of the blocks.
    totals: BTreeMap<Part, (u64, f64)>,
    bytes_since_result: u64,
    /// How much is still as the last request sent it, counted from the start.
    unchanged_tokens: f64,
}

impl Context {
    pub fn results(&self) -> &[LiveResult] {
        &self.results
    }

    /// Of all but thinking, whose words many logs leave out.
    pub fn bytes(&self) -> u64 {
        let parts = self.totals.iter().filter(|(part, _)| **part != Part::Thinking);
        self.prefix_bytes + parts.map(|(_, (bytes, _))| bytes).sum::<u64>()
    }

    pub fn tokens(&self) -> f64 {
        self.prefix_tokens + self.totals.values().map(|(_, tokens)| tokens).sum::<f64>()
    }

    pub fn grow_prefix(&mut self, bytes: u64, tokens: f64) {
        self.prefix_bytes += bytes;
        self.prefix_tokens += tokens;
    }

    pub fn add(&mut self, block: Block) {
        self.bytes_since_result += block.bytes;
        self.push(block);
    }

    pub fn add_result(&mut self, block: Block, result: LiveResult, call_entry: Option<usize>) {
        let other_bytes = std::mem::take(&mut self.bytes_since_result);
        self.results.push(LiveResult { bytes: block.bytes, other_bytes, ..result });
        self.entries.push((block.entry, call_entry));
        self.push(block);
    }

    /// The host dropped all before the entry `first_kept`, and put `summary` in its place.
    pub fn compact(&mut self, first_kept: usize, summary: Block) {
        let gone = self.entries.partition_point(|(entry, _)| *entry < first_kept);
        self.results.drain(..gone);
        self.entries.drain(..gone);
        let kept = self.blocks.split_off(self.block_at(first_kept));
        self.blocks.clear();
        self.totals.clear();
        for block in [summary].into_iter().chain(kept) {
            self.push(block);
        }
        self.break_cache_at(0);
    }

    /// The host put `bytes` of other text in place of the newest result of a call.
    pub fn replace_result(&mut self, call_id: &str, bytes: u64) {
        if let Some(index) = self.results.iter().rposition(|result| result.id == call_id) {
            let changed = self.shrink_result(index, bytes);
            self.break_cache_at(changed);
        }
    }

    /// Carries out a plan for the results from `start` on. Returns each tool, with the bytes freed of it.
    pub fn page_out(&mut self, plan: &Plan, start: usize, model: &Model) -> Vec<(String, u64)> {
        let mut freed = Vec::new();
        let mut first_changed = self.blocks.len();
        for chosen in &plan.results {
            freed.push((chosen.tool_use.tool.clone(), self.results[start + chosen.index].bytes - STUB_BYTES));
            first_changed = first_changed.min(self.shrink_result(start + chosen.index, STUB_BYTES));
        }
        for chosen in &plan.calls {
            let bytes = std::mem::take(&mut self.results[start + chosen.index].call_bytes) - STUB_BYTES;
            let Some(entry) = self.entries[start + chosen.index].1 else { continue };
            let at = self.block_at(entry);
            let next_result = self.entries.partition_point(|(result, _)| *result < entry);
            // A compaction can take a call and leave its result.
            if self.blocks[at].entry == entry {
                self.shrink(at, self.blocks[at].bytes.saturating_sub(bytes));
                self.results[next_result].other_bytes = self.results[next_result].other_bytes.saturating_sub(bytes);
                freed.push((chosen.tool_use.tool.clone(), bytes));
                first_changed = first_changed.min(at);
            }
        }
        self.break_cache_at(if model.rewrites_all { 0 } else { first_changed });
        freed
    }

    /// The tokens that the cache would have served of this context, when it served `hit` of `logged`.
    ///
    /// A cache that had expired or missed for the one would have done so for the other.
    pub fn cached_tokens(&self, logged: &Self, hit: f64) -> f64 {
        let prefix = self.prefix_tokens.min(self.unchanged_tokens);
        let logged_prefix = logged.prefix_tokens.min(logged.unchanged_tokens);
        let cached = if hit >= logged.unchanged_tokens {
            self.unchanged_tokens + (hit - logged.unchanged_tokens)
        } else if hit >= logged_prefix {
            let share = (hit - logged_prefix) / (logged.unchanged_tokens - logged_prefix);
            prefix + share * (self.unchanged_tokens - prefix)
        } else {
            prefix * hit / logged_prefix
        };
        cached.min(self.tokens())
    }

    /// What a cache that never expires would serve.
    pub fn unchanged_tokens(&self) -> f64 {
        self.unchanged_tokens
    }

    /// The price of the input, by part, when its first `cached_tokens` come from the cache.
    pub fn price(&self, cached_tokens: f64, rates: Rates) -> BTreeMap<Part, f64> {
        let mut prices: BTreeMap<_, _> =
            self.totals.iter().map(|(part, (_, tokens))| (*part, tokens * rates.cached)).collect();
        *prices.entry(Part::Prefix).or_default() += self.prefix_tokens * rates.cached;
        let mut fresh_tokens = self.tokens() - cached_tokens;
        let newest_first = self.blocks.iter().rev().map(|block| (block.part, block.tokens));
        for (part, tokens) in newest_first.chain([(Part::Prefix, self.prefix_tokens)]) {
            if fresh_tokens <= 0.0 {
                break;
            }
            *prices.entry(part).or_default() += tokens.min(fresh_tokens) * (rates.fresh - rates.cached);
            fresh_tokens -= tokens;
        }
        prices
    }

    pub fn mark_sent(&mut self) {
        self.unchanged_tokens = self.tokens();
    }

    fn push(&mut self, block: Block) {
        let (bytes, tokens) = self.totals.entry(block.part).or_default();
        *bytes += block.bytes;
        *tokens += block.tokens;
        self.blocks.push(block);
    }

    fn block_at(&self, entry: usize) -> usize {
        self.blocks.partition_point(|block| block.entry < entry)
    }

    /// Returns the index of its block.
    fn shrink_result(&mut self, index: usize, bytes: u64) -> usize {
        let at = self.blocks.partition_point(|block| block.entry <= self.entries[index].0) - 1;
        let result = &mut self.results[index];
        result.bytes = bytes.min(result.bytes);
        result.paged = true;
        self.shrink(at, bytes);
        at
    }

    fn shrink(&mut self, at: usize, bytes: u64) {
        let block = &mut self.blocks[at];
        let freed_bytes = block.bytes.saturating_sub(bytes);
        let freed_tokens = block.tokens * freed_bytes as f64 / block.bytes.max(1) as f64;
        let total = self.totals.entry(block.part).or_default();
        total.0 -= freed_bytes;
        total.1 -= freed_tokens;
        block.bytes -= freed_bytes;
        block.tokens -= freed_tokens;
    }

    fn break_cache_at(&mut self, block: usize) {
        let before: f64 = self.blocks[..block].iter().map(|block| block.tokens).sum();
        self.unchanged_tokens = self.unchanged_tokens.min(self.prefix_tokens + before);
    }
}

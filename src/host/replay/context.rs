//! A model's context as sizes only, priced as a prefix cache prices it.

use crate::ops::paging::{self, RESULTS_CONSIDERED, STUB_BYTES, Settings, ToolResult};

#[derive(Default)]
pub struct Context {
    results: Vec<ToolResult>,
    /// Where each result stands in the log.
    positions: Vec<u64>,
    /// The text after the last result, by position.
    trailing: Vec<(u64, u64)>,
    bytes: u64,
    /// How much is still as the last request sent it, counted from the start.
    cached: u64,
}

impl Context {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn add_text(&mut self, position: u64, bytes: u64) {
        self.trailing.push((position, bytes));
        self.bytes += bytes;
    }

    pub fn add_result(&mut self, position: u64, result: ToolResult) {
        self.bytes += result.bytes;
        let other_bytes = self.trailing.drain(..).map(|(_, bytes)| bytes).sum();
        self.results.push(ToolResult { other_bytes, ..result });
        self.positions.push(position);
    }

    /// The host dropped everything up to the position `through`.
    pub fn compact(&mut self, through: u64) {
        let gone = self.positions.partition_point(|position| *position <= through);
        self.results.drain(..gone);
        self.positions.drain(..gone);
        self.trailing.retain(|(position, _)| *position > through);
        self.bytes = size_of_results(&self.results) + self.trailing.iter().map(|(_, bytes)| bytes).sum::<u64>();
        self.cached = 0;
    }

    /// Returns the tool of each result that went, with the bytes that this freed.
    pub fn page_out(&mut self, settings: &Settings) -> Vec<(String, u64)> {
        let start = self.results.len().saturating_sub(RESULTS_CONSIDERED);
        let chosen = paging::choose(&self.results[start..], settings);
        if let Some(first) = chosen.first().map(|index| start + index) {
            self.cached = self.cached.min(size_of_results(&self.results[..first]) + self.results[first].other_bytes);
        }
        let leave_stub = |index: usize| {
            let result = &mut self.results[start + index];
            let freed = result.bytes - STUB_BYTES;
            (result.bytes, result.paged) = (STUB_BYTES, true);
            self.bytes -= freed;
            (result.tool.clone(), freed)
        };
        chosen.into_iter().map(leave_stub).collect()
    }

    /// The price of a request now, where an uncached byte costs 1.
    pub fn send(&mut self, cache_price_ratio: f64) -> f64 {
        let cached = std::mem::replace(&mut self.cached, self.bytes);
        cached as f64 * cache_price_ratio + (self.bytes - cached) as f64
    }
}

fn size_of_results(results: &[ToolResult]) -> u64 {
    results.iter().map(|result| result.bytes + result.other_bytes).sum()
}

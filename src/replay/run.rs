//! One session run three ways at once: as logged, compressed, and compressed and paged.

use jiff::Timestamp;

use super::figures::{Lanes, Session};
use crate::paging::cost::{Block, Context, Part, Rates};
use crate::paging::{self, Abilities, LiveResult, Model, RESULTS_CONSIDERED, Settings, Situation};
use crate::transcript::{Compaction, Usage};

/// What a request adds to the usage is shared out over its new text, at a rate within these bounds.
const MIN_TOKENS_PER_BYTE: f64 = 1.0 / 5.0;
const MAX_TOKENS_PER_BYTE: f64 = 1.0 / 2.5;
const USUAL_TOKENS_PER_BYTE: f64 = 1.0 / 3.5;
const HOUR_SECONDS: u64 = 3600;

/// Something that entered the context since the last request. Only the next request tells its tokens.
pub(super) struct Addition {
    pub entry: usize,
    pub part: Part,
    pub bytes: u64,
    pub result: Option<AddedResult>,
}

pub(super) struct AddedResult {
    pub live: LiveResult,
    pub compressed_bytes: u64,
    pub call_entry: Option<usize>,
}

pub(super) struct Run<'a> {
    pub session: Session,
    settings: &'a Settings,
    abilities: Abilities,
    contexts: Lanes<Context>,
    additions: Vec<Addition>,
    situation: Situation,
    last_request: Option<Timestamp>,
    /// The last request's input, while the context has only grown since.
    last_input: Option<u64>,
    /// The size at which the host last compacted, and what the summary cost.
    last_compaction: Option<(f64, u64)>,
}

impl<'a> Run<'a> {
    pub(super) fn new(settings: &'a Settings, abilities: Abilities) -> Self {
        Self {
            session: Session::default(),
            settings,
            abilities,
            contexts: Lanes::default(),
            additions: Vec::new(),
            situation: Situation::default(),
            last_request: None,
            last_input: None,
            last_compaction: None,
        }
    }

    pub(super) fn add(&mut self, addition: Addition) {
        let results = &mut self.situation.results_this_turn;
        *results = results.map(|count| count + usize::from(addition.result.is_some()));
        self.additions.push(addition);
    }

    pub(super) fn start_turn(&mut self) {
        self.situation.results_this_turn = Some(0);
    }

    pub(super) fn replace_result(&mut self, call_id: &str, bytes: u64) {
        self.settle_additions(USUAL_TOKENS_PER_BYTE);
        self.contexts.each(|context| context.replace_result(call_id, bytes));
        self.last_input = None;
    }

    pub(super) fn request(
        &mut self,
        entry: usize,
        time: Option<Timestamp>,
        model: Option<String>,
        usage: Option<Usage>,
    ) {
        let usage = usage.filter(|usage| usage.input() > 0);
        self.note_circumstances(time, model, usage);
        self.measure(entry, usage);
        self.page();
        self.price(usage);
        let sizes = self.contexts.map(Context::bytes);
        self.session.totals.requests += 1;
        self.session.totals.bytes_sent.add(&sizes);
        self.session.context_bytes.push(sizes);
        self.contexts.each(Context::mark_sent);
    }

    pub(super) fn compact(&mut self, compaction: &Compaction) {
        self.settle_additions(USUAL_TOKENS_PER_BYTE);
        self.last_input = None;
        let limit = self.contexts.logged.tokens();
        let price = compaction.usage.map_or(0, |usage| self.model().price_of(&usage).round() as u64);
        let is_forced = compaction.summary.is_some() && !compaction.is_manual;
        let is_avoided = is_forced && self.pages_in_place_of_summary(limit);
        self.last_compaction = if is_forced { Some((limit, price)) } else { self.last_compaction };

        let bytes = compaction.summary.as_ref().map_or(0, String::len) as u64;
        let summary = Block { entry: 0, part: Part::Summaries, bytes, tokens: bytes as f64 * USUAL_TOKENS_PER_BYTE };
        let Lanes { logged, compressed, paged } = &mut self.contexts;
        for context in [logged, compressed].into_iter().chain((!is_avoided).then_some(paged)) {
            context.compact(compaction.first_kept.unwrap_or(usize::MAX), summary.clone());
        }
        let unless_avoided =
            |each: u64| Lanes { logged: each, compressed: each, paged: if is_avoided { 0 } else { each } };
        let totals = &mut self.session.totals;
        totals.summaries.add(&unless_avoided(compaction.summary.is_some().into()));
        totals.cost.add(&unless_avoided(price));
        totals.spend(Part::Summaries, price);
    }

    fn note_circumstances(&mut self, time: Option<Timestamp>, model: Option<String>, usage: Option<Usage>) {
        let pause = time.zip(std::mem::replace(&mut self.last_request, time));
        self.situation.idle_seconds = pause.and_then(|(now, last)| now.duration_since(last).as_secs().try_into().ok());
        if let Some(model) = model {
            self.session.totals.models.insert(model.clone());
            self.situation.model = Some(model);
        }
        if let Some(usage) = usage.filter(|usage| usage.cache_write > 0 || usage.cache_write_hour > 0) {
            self.situation.cache_seconds = (usage.cache_write == 0).then_some(HOUR_SECONDS);
        }
        self.session.totals.requests_with_usage += u64::from(usage.is_some());
    }

    /// Gives the additions their tokens, and adds what the usage counts but the log does not show.
    fn measure(&mut self, entry: usize, usage: Option<Usage>) {
        let input = usage.map(|usage| usage.input());
        let growth =
            input.zip(std::mem::replace(&mut self.last_input, input)).map(|(now, last)| now.saturating_sub(last));
        let bytes = self.additions.iter().map(|addition| addition.bytes).sum::<u64>().max(1);
        let rate = growth.map(|tokens| (tokens as f64 / bytes as f64).clamp(MIN_TOKENS_PER_BYTE, MAX_TOKENS_PER_BYTE));
        self.settle_additions(rate.unwrap_or(USUAL_TOKENS_PER_BYTE));
        let Some(tokens) =
            input.map(|input| input as f64 - self.contexts.logged.tokens()).filter(|unseen| *unseen > 0.0)
        else {
            return;
        };
        if self.session.totals.requests_with_usage == 1 {
            self.contexts.each(|context| context.set_prefix(tokens));
        } else {
            self.contexts.each(|context| context.add(Block { entry, part: Part::Messages, bytes: 0, tokens }));
        }
    }

    fn settle_additions(&mut self, tokens_per_byte: f64) {
        let has_usage = self.session.totals.requests_with_usage > 0;
        for Addition { entry, part, bytes, result } in self.additions.drain(..) {
            let block = |bytes| Block { entry, part, bytes, tokens: bytes as f64 * tokens_per_byte };
            let Lanes { logged, compressed, paged } = &mut self.contexts;
            match result {
                Some(AddedResult { live, compressed_bytes, call_entry }) => {
                    logged.add_result(block(bytes), live.clone(), call_entry);
                    compressed.add_result(block(compressed_bytes), live.clone(), call_entry);
                    paged.add_result(block(compressed_bytes), live, call_entry);
                }
                // Only the usage tells whether thinking was sent again.
                None if part == Part::Thinking && !has_usage => {}
                None => self.contexts.each(|context| context.add(block(bytes))),
            }
        }
    }

    fn page(&mut self) {
        // Having avoided a summary, the paged context fills up at a moment of its own.
        let size = self.contexts.paged.tokens();
        let is_full = |(limit, _): &(f64, u64)| size > *limit && size > self.contexts.logged.tokens();
        let Some((limit, price)) = self.last_compaction.filter(is_full) else {
            if self.abilities.between_steps {
                self.page_out(self.contexts.paged.results().len().saturating_sub(RESULTS_CONSIDERED), None);
            }
            return;
        };
        if !self.page_out(0, Some(limit)) {
            self.contexts.paged = self.contexts.compressed.clone();
            self.contexts.paged.forget_cache();
            self.session.totals.summaries.paged += 1;
            self.session.totals.cost.add(&Lanes { paged: price, ..Lanes::default() });
        }
    }

    fn pages_in_place_of_summary(&mut self, limit: f64) -> bool {
        let has_paged = self.session.totals.cache_breaks > 0;
        (has_paged && paging::has_room(self.contexts.paged.tokens(), limit)) || self.page_out(0, Some(limit))
    }

    /// Asks the policy about the results from `start` on, at a compaction if there is a `limit`. True if any went.
    fn page_out(&mut self, start: usize, limit: Option<f64>) -> bool {
        let (model, context) = (self.model(), &mut self.contexts.paged);
        let situation = Situation {
            used_tokens: Some(context.tokens() as u64),
            limit_tokens: limit.map(|limit| limit as u64),
            compacting: limit.is_some(),
            thinking_bytes: Some(context.thinking_bytes()),
            ..self.situation.clone()
        };
        let plan = paging::plan(&context.results()[start..], &situation, self.abilities, self.settings);
        if plan.is_empty() {
            return false;
        }
        self.session.totals.cache_breaks += 1;
        for (tool, bytes) in context.page_out(&plan, start, &model) {
            self.session.totals.tools.entry(tool).or_default().bytes_paged_out += bytes;
        }
        true
    }

    fn price(&mut self, usage: Option<Usage>) {
        let (model, logged) = (self.model(), &self.contexts.logged);
        // `scale` makes the logged context as large as its usage says.
        let (scale, hit, fresh) = match usage {
            Some(usage) => {
                let scale = usage.input() as f64 / logged.tokens();
                let fresh_tokens = (usage.input() - usage.cache_read).max(1) as f64;
                let fresh = model.price_of(&Usage { cache_read: 0, output: 0, ..usage }) / fresh_tokens;
                (scale, usage.cache_read as f64 / scale, fresh.max(1.0))
            }
            None if self.session.totals.requests_with_usage > 0 => (1.0, logged.unchanged_tokens(), model.cache_write),
            None => (1.0 / USUAL_TOKENS_PER_BYTE, logged.unchanged_tokens(), model.cache_write),
        };
        let rates = Rates { cached: scale * model.cache_read, fresh: scale * fresh };
        let output = usage.map_or(0.0, |usage| usage.output as f64 * model.output);
        let prices = self.contexts.map(|context| context.price(context.cached_tokens(logged, hit), rates));
        let totals = &mut self.session.totals;
        totals.cost.add(&prices.map(|parts| (parts.values().sum::<f64>() + output).round() as u64));
        for (part, price) in prices.logged.into_iter().chain([(Part::Output, output)]) {
            totals.spend(part, price.round() as u64);
        }
    }

    fn model(&self) -> Model {
        Model::in_situation(&self.situation, self.settings)
    }
}

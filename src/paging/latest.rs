//! The latest messages of a context, quoted as text.
//!
//! A message that was kept as it is would bring its thinking along, which newer models refuse once the history before it
//! has changed. Quoted, the same words are safe for every provider.

use std::borrow::Cow;

use anyhow::Result;
use serde_json::Value;

use super::{Located, Pager, STUB_BYTES};
use crate::transcript::{Call, Event};

/// The most that is quoted of a result which the model has acted on, and of a call's arguments.
const MAX_RESULT_BYTES: usize = 1600;
const MAX_ARGUMENT_BYTES: usize = 2400;
/// The share of the room that the results which the model has yet to see may take together.
const UNSEEN_SHARE: f64 = 0.6;
/// The same for one prompt or reply.
const TALK_SHARE: f64 = 0.4;
/// Of a text that is cut, this share of what stays comes from its start.
const START_SHARE: f64 = 0.6;

/// The end of a conversation, word for word.
pub struct Latest {
    pub text: String,
    /// How many tool calls it quotes.
    pub calls: usize,
}

/// One message, or one call with its result.
struct Quote<'a> {
    /// All of it but a result's text.
    opening: String,
    result: Option<&'a Located<'a>>,
    max_result_bytes: usize,
}

impl Pager {
    /// Quotes as many of the last `events` as fit in about `room` bytes. A result that must be cut is saved first.
    pub fn quote_latest(&self, events: &[Event], room: usize) -> Result<Latest> {
        let results = Located::all_in(events);
        let quotes = last_quotes(events, &results, room);
        let mut text = String::new();
        for quote in &quotes {
            text += &quote.opening;
            if let Some(place) = quote.result {
                text += &self.quote_result(place, quote.max_result_bytes)?;
            }
            text += "\n\n";
        }
        Ok(Latest { text, calls: quotes.iter().filter(|quote| quote.result.is_some()).count() })
    }

    fn quote_result(&self, place: &Located, max_bytes: usize) -> Result<String> {
        let whole = place.result.text.trim_end();
        let stub = if whole.len() > max_bytes { self.stub_of(place)? } else { None };
        let mut text = cut(whole, max_bytes).into_owned();
        if let Some(stub) = stub {
            text += &format!("\n{stub}");
        }
        if place.result.has_media {
            text += "\n[It also held a picture or a document. Make the call again to see that.]";
        }
        Ok(text)
    }
}

/// Oldest first. The model's last step is there even if it does not fit.
fn last_quotes<'a>(events: &[Event], results: &'a [Located<'a>], room: usize) -> Vec<Quote<'a>> {
    let last_step = start_of_last_step(events);
    let unseen = results.iter().filter(|place| place.at >= last_step).count().max(1);
    let max_unseen_bytes = (UNSEEN_SHARE * room as f64) as usize / unseen;
    let max_talk_bytes = (TALK_SHARE * room as f64) as usize;
    let said = |who: &str, text: &str| {
        let opening = format!("{who}: {}", cut(text.trim(), max_talk_bytes));
        Quote { opening, result: None, max_result_bytes: 0 }
    };
    let mut quotes = Vec::new();
    let mut bytes = 0;
    for (at, event) in events.iter().enumerate().rev() {
        let quote = match event {
            Event::Prompt(text) => said("User", text),
            Event::Reply(text) if !text.trim().is_empty() => said("You", text),
            Event::Call(call) => {
                let result = results.iter().rfind(|place| place.call.is_some_and(|(call_at, _)| call_at == at));
                let max_result_bytes = if at >= last_step { max_unseen_bytes } else { MAX_RESULT_BYTES };
                Quote { opening: opening_of(call, result), result, max_result_bytes }
            }
            _ => continue,
        };
        bytes += quote.bytes();
        if bytes > room && at < last_step {
            break;
        }
        quotes.push(quote);
    }
    quotes.reverse();
    quotes
}

/// The index of the first call whose result the model has yet to see, else of its last reply.
fn start_of_last_step(events: &[Event]) -> usize {
    let Some(last) = events.iter().rposition(|event| matches!(event, Event::Call(_) | Event::Reply(_))) else {
        return 0;
    };
    // Some hosts put each result right after its call, and then only the request tells one step from the next.
    let has_requests = events.iter().any(|event| matches!(event, Event::Request { .. }));
    let is_before_step = |event: &Event| match event {
        Event::Request { .. } | Event::Prompt(_) => true,
        Event::Result(_) => !has_requests,
        _ => false,
    };
    events[..last].iter().rposition(is_before_step).map_or(0, |before| before + 1)
}

fn opening_of(call: &Call, result: Option<&Located>) -> String {
    let outcome = match result {
        None => "It gave no result.",
        Some(Located { result, .. }) if result.is_error || result.exit_code.is_some_and(|code| code != 0) => {
            "It failed:\n"
        }
        Some(_) => "Its result:\n",
    };
    format!("You called {}:\n{}{outcome}", call.name, arguments_as_lines(&call.arguments))
}

/// Strings stand as they are, since code is hard to read through JSON's escapes.
fn arguments_as_lines(arguments: &Value) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let Value::Object(fields) = arguments else { return format!("{}\n", cut(&plain(arguments), MAX_ARGUMENT_BYTES)) };
    let texts: Vec<_> = fields.iter().map(|(name, value)| (name, plain(value))).collect();
    let long_ones = texts.iter().filter(|(_, text)| text.len() > MAX_ARGUMENT_BYTES / texts.len()).count();
    let mut lines = String::new();
    for (name, text) in &texts {
        lines += &format!("  {name}: {}\n", cut(text, MAX_ARGUMENT_BYTES / long_ones.max(1)));
    }
    lines
}

/// The start and the end of `text`, in whole lines where it has them, with a mark between.
fn cut(text: &str, max_bytes: usize) -> Cow<'_, str> {
    if text.len() <= max_bytes {
        return text.into();
    }
    let start_bytes = (START_SHARE * max_bytes as f64) as usize;
    let mut start = &text[..text.floor_char_boundary(start_bytes)];
    let mut end = &text[text.ceil_char_boundary(text.len() - (max_bytes - start_bytes))..];
    if let Some(line_end) = start.rfind('\n').filter(|at| *at > start.len() / 2) {
        start = &start[..line_end];
    }
    if let Some(line_end) = end.find('\n').filter(|at| *at < end.len() / 2) {
        end = &end[line_end + 1..];
    }
    format!("{start}\n[{} bytes cut]\n{end}", text.len() - start.len() - end.len()).into()
}

impl Quote<'_> {
    fn bytes(&self) -> usize {
        let result_bytes = self.result.map_or(0, |place| place.result.text.len());
        self.opening.len() + result_bytes.min(self.max_result_bytes + STUB_BYTES as usize)
    }
}

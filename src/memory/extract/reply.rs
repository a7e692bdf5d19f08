//! The checks on a model's reply.

use serde::Deserialize;

use super::{Candidate, Extracted, Extraction, Outcome, digest, support};
use crate::memory::claim::Terms;
use crate::memory::fact::{DEFAULT_TOPIC, Scope, Source, topic_slug};
use crate::memory::model;
use crate::memory::observation::FactType;
use crate::secrets;

const MAX_ITEMS_PER_TURN: usize = 8;
const MAX_BODY_CHARS: usize = 2048;

#[derive(Deserialize)]
struct Reply {
    outcome: Option<String>,
    observations: Option<Vec<Item>>,
}

/// A reply that is an answer, and not some other object in the prose around one.
#[derive(Deserialize)]
#[serde(try_from = "Reply")]
struct Items(Vec<Item>);

impl TryFrom<Reply> for Items {
    type Error = &'static str;

    fn try_from(reply: Reply) -> Result<Self, Self::Error> {
        match (reply.outcome.as_deref(), reply.observations) {
            (Some("noop"), _) => Ok(Self(Vec::new())),
            (None | Some("observations"), Some(items)) => Ok(Self(items)),
            _ => Err("it has neither the outcome noop nor observations"),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    #[serde(rename = "type")]
    fact_type: FactType,
    topic_hint: Option<String>,
    statement: String,
    quote: Option<String>,
    scope: Option<Scope>,
    body: Option<String>,
    repeats: Option<String>,
    replaces: Option<String>,
}

/// What a model's `reply` extracts from each of `turns`, or why it is not to be used. One bad item voids it.
pub fn accept(turns: &[&Candidate], reply: &str) -> Result<Vec<Extraction>, String> {
    let Items(items) = model::json_in(reply)?;
    let max_items = MAX_ITEMS_PER_TURN * turns.len();
    if items.len() > max_items {
        return Err(format!("it has more than {max_items} observations"));
    }
    if items.iter().any(|item| !(4..=1024).contains(&item.statement.trim().chars().count())) {
        return Err("a statement needs 4 to 1024 characters".into());
    }
    let all_have_secrets = !items.is_empty() && items.iter().all(Item::has_secret);
    let mut found = vec![Vec::new(); turns.len()];
    for item in items.into_iter().filter(|item| !item.has_secret()) {
        let (number, quote) = item.source_among(turns);
        found[number].push(item.into_extracted(turns[number], quote));
    }
    let mut extractions = Vec::new();
    for (turn, observations) in turns.iter().zip(found) {
        let mut extraction = Extraction::of(observations, turn.forget.clone());
        if all_have_secrets {
            extraction.outcome = Outcome::Filtered;
        }
        extractions.push(extraction);
    }
    Ok(extractions)
}

impl Item {
    fn has_secret(&self) -> bool {
        let texts = [Some(&self.statement), self.body.as_ref(), self.topic_hint.as_ref(), self.quote.as_ref()];
        texts.into_iter().flatten().any(|text| secrets::contains(text))
    }

    /// The last turn that supports it, with the supporting words. Without one, the turn that is most like it.
    fn source_among(&self, turns: &[&Candidate]) -> (usize, Option<String>) {
        for (number, turn) in turns.iter().enumerate().rev() {
            if let Some(quote) = support::find(&self.statement, self.quote.as_deref(), &turn.said) {
                return (number, Some(quote));
            }
        }
        let terms = Terms::of(&self.statement);
        let likeness = turns.iter().map(|turn| terms.share_in(&Terms::of(&turn.digest)));
        (likeness.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(number, _)| number), None)
    }

    fn into_extracted(self, turn: &Candidate, quote: Option<String>) -> Extracted {
        let statement = self.statement.trim();
        let mut body = digest::head(self.body.as_deref().unwrap_or_default().trim(), MAX_BODY_CHARS);
        // The statement's support does not cover a body that comes from elsewhere.
        if quote.is_some() && !Terms::of(body).draws_on(&Terms::of(&turn.said)) {
            body = "";
        }
        let is_verbatim = turn.said.contains(statement) && turn.said.contains(body);
        let is_supported = is_verbatim || quote.is_some();
        let is_personal = self.scope.map_or(self.fact_type == FactType::User, |scope| scope == Scope::Global);
        Extracted {
            text: if body.is_empty() { statement.into() } else { format!("{statement}\n\n{body}") },
            topic: topic_slug(self.topic_hint.as_deref().unwrap_or(DEFAULT_TOPIC)),
            scope: if is_personal && is_supported { Scope::Global } else { Scope::Workspace },
            fact_type: self.fact_type,
            source: if is_verbatim { Source::User } else { Source::Derived },
            guess: !is_supported,
            requested: is_supported && turn.by_rules.iter().any(|found| found.requested),
            quote,
            repeats: self.repeats,
            replaces: self.replaces,
        }
    }
}

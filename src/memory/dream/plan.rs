//! A model's plan for a dream: checked whole, then applied so that it can neither drop a fact nor make one up.
//!
//! The checks compare words, not meanings, which is why a model's dream reports its coverage as unverified.

use foldhash::HashSet;
use serde::Deserialize;

use super::assignment::Assignment;
use super::filing;
use crate::memory::claim::Terms;
use crate::memory::fact::{Fact, Source, Trust, topic_slug};
use crate::memory::observation::Observation;
use crate::memory::store::draft::Draft;
use crate::memory::store::topic::Topic;
use crate::secrets;

const MAX_TOPICS: usize = 16;
const MAX_CONTENT_BYTES: usize = 256 << 10;
/// Models like to offer a second way that nobody named.
const FALLBACK_WORDS: [&str; 9] =
    ["fallback", "fall back", "alternativ", "otherwise", "if that fails", "或者", "备选", "否则", "不行就"];

/// The topics that a model wants written, renamed and deleted.
#[derive(Debug, Deserialize)]
pub struct Plan {
    topics: Vec<Written>,
    #[serde(default)]
    rename: Vec<Rename>,
    #[serde(default)]
    delete: Vec<String>,
}

#[derive(Debug, Deserialize)]
struct Written {
    slug: String,
    content: String,
}

#[derive(Debug, Deserialize)]
struct Rename {
    from: String,
    to: String,
}

/// What a plan came to.
#[derive(Debug, Default)]
pub struct Applied {
    pub renamed: Vec<String>,
    pub deleted: Vec<String>,
    pub superseded: usize,
    /// Facts that the plan left out for no visible reason, and that were put back.
    pub restored: usize,
    /// Lines of the plan that no source supports.
    pub discarded: usize,
}

/// A fact that the plan may draw on.
struct Original {
    /// Its topic, or `None` for an observation.
    topic: Option<String>,
    fact: Fact,
    terms: Terms,
}

impl Plan {
    /// The plan in `reply`, or why it is none.
    pub fn parse(reply: &str, assignment: &Assignment, draft: &Draft) -> Result<Self, String> {
        let mut plan: Self = crate::memory::model::json_in(reply)?;
        let written = plan.topics.iter_mut().map(|topic| &mut topic.slug);
        let renamed = plan.rename.iter_mut().flat_map(|rename| [&mut rename.from, &mut rename.to]);
        for name in written.chain(renamed).chain(&mut plan.delete) {
            require(!name.trim().is_empty() && !name.contains(['/', '\\', '\0']), "a slug is blank or a path")?;
            *name = topic_slug(name);
        }
        let written: HashSet<_> = plan.topics.iter().map(|topic| topic.slug.clone()).collect();
        let renamed: HashSet<_> = plan.rename.iter().flat_map(|rename| [&rename.from, &rename.to]).collect();
        require(plan.topics.len() <= MAX_TOPICS, "it writes too many topics")?;
        require(written.len() == plan.topics.len(), "it writes a topic twice")?;
        require(renamed.len() == 2 * plan.rename.len(), "its renames share a name")?;
        for Written { content, .. } in &plan.topics {
            require(content.trim_start().starts_with("# "), "a topic has no title")?;
            require(content.len() <= MAX_CONTENT_BYTES, "a topic is too long")?;
            require(!secrets::contains(content), "a topic holds a secret")?;
        }
        plan.rename.retain(|rename| !written.contains(&rename.from) && draft.has_topic(&rename.from));
        let is_renamed = |slug: &String| plan.rename.iter().any(|rename| rename.from == *slug);
        plan.delete.retain(|slug| !written.contains(slug) && draft.has_topic(slug) && !is_renamed(slug));
        for Rename { from, to } in &plan.rename {
            require(written.contains(to) || !draft.has_topic(to), "it renames a topic onto another")?;
            require(assignment.shown.contains(from), "it renames a topic that it was not shown")?;
        }
        require(
            plan.delete.iter().all(|slug| assignment.shown.contains(slug)),
            "it deletes a topic that it was not shown",
        )?;
        Ok(plan)
    }

    pub fn apply(self, assignment: &Assignment, draft: &mut Draft) -> Applied {
        let mut applied = Applied::default();
        let originals = self.clear(assignment, draft, &mut applied);
        let mut stated = Vec::new();
        for Written { slug, content } in &self.topics {
            let mut topic = Topic::parse(&format!("{}{}\n", draft.topic(slug).front_matter(), content.trim()));
            applied.discarded += attribute(&mut topic, &originals);
            stated.extend(topic.facts().map(|(_, fact)| (fact.text.clone(), Terms::of(&fact.text))));
            let existing = draft.topic(slug);
            if existing.is_empty() {
                *existing = topic;
                continue;
            }
            for (_, fact) in topic.facts() {
                if existing.facts().all(|(_, known)| known.text != fact.text) {
                    existing.push(fact.clone());
                }
            }
        }

        let is_stated =
            |it: &Original| stated.iter().any(|(text, terms)| *text == it.fact.text || it.terms.is_restated_by(terms));
        let mut unfiled = Vec::new();
        for (number, original) in originals.iter().enumerate() {
            let is_about_it = |later: &Original| {
                later.topic.is_none() && is_stated(later) && original.terms.share_in(&later.terms) >= 1.0 / 3.0
            };
            let is_kept = is_stated(original);
            let is_corrected = !is_kept && originals[number + 1..].iter().any(is_about_it);
            let is_verbatim = stated.iter().any(|(text, _)| *text == original.fact.text);
            // The model did not see it, or saw it without its secret.
            let is_hidden = original.fact.keeps_its_words() || secrets::contains(&original.fact.text);
            match &original.topic {
                Some(topic) if is_hidden || !(is_kept || is_corrected) => {
                    applied.restored += usize::from(!is_hidden);
                    draft.push(topic, original.fact.clone());
                }
                Some(topic) if !is_verbatim => {
                    applied.superseded += usize::from(is_corrected);
                    draft.archive(Observation::of(&original.fact, topic));
                }
                None if !is_corrected => unfiled.push(&original.fact.text),
                _ => {}
            }
        }
        // The rules file what the plan left out, and find corrections in the topics that the model did not see.
        let unfiled: Vec<_> =
            assignment.batch.iter().map(|it| &it.observation).filter(|it| unfiled.contains(&&it.text)).collect();
        let filed = filing::file(draft, &unfiled, |draft, text| {
            let own = Terms::of(text);
            let is_live = |text: &str| draft.facts().any(|(_, fact)| fact.text == text);
            stated.iter().any(|(text, terms)| own.is_restated_by(terms) && is_live(text))
        });
        applied.superseded += filed.superseded;
        applied.deleted = self.delete.into_iter().filter(|slug| !draft.has_topic(slug)).collect();
        applied
    }

    /// Renames topics and empties those that the plan replaces. Returns their facts, then the observations.
    fn clear(&self, assignment: &Assignment, draft: &mut Draft, applied: &mut Applied) -> Vec<Original> {
        let original = |topic: Option<&String>, fact: &Fact| Original {
            topic: topic.cloned(),
            terms: Terms::of(&fact.text),
            fact: fact.clone(),
        };
        let mut originals = Vec::new();
        let mut replaced = self.delete.clone();
        replaced
            .extend(self.topics.iter().map(|topic| topic.slug.clone()).filter(|slug| assignment.shown.contains(slug)));
        for Rename { from, to } in &self.rename {
            let topic = std::mem::take(draft.topic(from));
            if self.topics.iter().any(|written| written.slug == *to) {
                originals.extend(topic.facts().map(|(_, fact)| original(Some(to), fact)));
            } else {
                *draft.topic(to) = topic;
            }
            applied.renamed.push(format!("{from} -> {to}"));
        }
        for slug in &replaced {
            let topic = draft.topic(slug);
            originals.extend(topic.facts().map(|(_, fact)| original(Some(slug), fact)));
            *topic = Topic::parse(&format!("{}# {}\n\n", topic.front_matter(), topic.title().unwrap_or(slug)));
        }
        originals.extend(assignment.batch.iter().map(|it| original(None, &it.observation.fact())));
        originals
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// Gives each fact of a written topic the date and source of its original. Removes and counts those that have none.
fn attribute(topic: &mut Topic, originals: &[Original]) -> usize {
    // The model was not shown the others. Words that it shares with one are no sign that it kept the meaning.
    let originals: Vec<_> = originals.iter().filter(|it| !it.fact.keeps_its_words()).collect();
    let all = originals.iter().map(|it| &*it.fact.text).collect::<Vec<_>>().join("\n");
    let all_terms = Terms::of(&all);
    let all = all.to_lowercase();
    let unsupported = topic.remove_where(|fact| {
        let text = fact.text.to_lowercase();
        let invents_a_way = FALLBACK_WORDS.iter().any(|word| text.contains(word) && !all.contains(word));
        let is_copy = originals.iter().any(|it| it.fact.text == fact.text);
        let terms = Terms::of(&fact.text);
        let is_opposite = |it: &&Original| it.terms.is_opposite_of(&terms);
        let inverts = originals.iter().any(is_opposite) && !originals.iter().any(|it| it.terms.is_restated_by(&terms));
        !is_copy && (invents_a_way || inverts || text.contains("[redacted]") || !terms.draws_on(&all_terms))
    });
    let facts: Vec<_> = topic.facts().map(|(position, fact)| (position, fact.clone())).collect();
    for (position, fact) in facts {
        let terms = Terms::of(&fact.text);
        let likeness = |it: &Original| if it.fact.text == fact.text { 2.0 } else { terms.share_in(&it.terms) };
        let Some(closest) = originals.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else { continue };
        // A rewording is no more to be trusted than its original.
        let source = if closest.fact.text == fact.text || closest.fact.trust() < Trust::Trusted {
            closest.fact.source
        } else {
            Source::Derived
        };
        let mut attributed = Fact { text: fact.text.clone(), given_id: None, source, ..closest.fact.clone() };
        attributed.provenance.qualified = fact.provenance.qualified;
        if attributed != fact {
            topic.replace(position, attributed);
        }
    }
    unsupported.len()
}

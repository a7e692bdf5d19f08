//! Which documents a search may find. It applies before the best are picked.

use tantivy::{DocId, Result, Term};

use super::ranking::Scored;
use super::schema::{POSITION_NAME, SCOPE, TIME_NAME};
use super::segment::Segment;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A document must have a scope of each of these lists.
    pub required: Vec<Vec<String>>,
    /// And none of these.
    pub excluded: Vec<String>,
    /// The earliest and the latest Unix time of a document.
    pub since: Option<i64>,
    pub until: Option<i64>,
    /// The most documents of one group, so that one large log does not take every place.
    pub per_group: Option<usize>,
}

impl Filter {
    /// A quick test that spares reading the segment.
    pub(super) fn may_pass_some_of(&self, segment: &Segment) -> Result<bool> {
        for scopes in &self.required {
            let mut holders = 0;
            for scope in scopes {
                holders += segment.reader.inverted_index(SCOPE)?.doc_freq(&Term::from_field_text(SCOPE, scope))?;
            }
            if holders == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Leaves the documents of `segment` that are alive and pass.
    pub(super) fn apply(&self, segment: &Segment, documents: &mut Vec<Scored>) -> Result<()> {
        documents.retain(|document| segment.is_alive(document.address.1));
        if documents.is_empty() {
            return Ok(());
        }
        for scopes in &self.required {
            let has_scope = having_any(segment, scopes)?;
            documents.retain(|document| has_scope[document.address.1 as usize]);
        }
        if !self.excluded.is_empty() {
            let has_scope = having_any(segment, &self.excluded)?;
            documents.retain(|document| !has_scope[document.address.1 as usize]);
        }
        if self.since.is_some() || self.until.is_some() {
            let period = self.since.unwrap_or(i64::MIN)..=self.until.unwrap_or(i64::MAX);
            let times = segment.reader.fast_fields().i64(TIME_NAME)?;
            documents.retain(|document| times.first(document.address.1).is_some_and(|time| period.contains(&time)));
        }
        Ok(())
    }

    /// Applies [`Self::per_group`] to documents of `segment`, which come in order.
    pub(super) fn best_of_groups(&self, segment: &Segment, mut documents: Vec<Scored>) -> Result<Vec<Scored>> {
        let limit = self.per_group.unwrap_or(usize::MAX);
        if documents.len() <= limit {
            return Ok(documents);
        }
        let positions = segment.reader.fast_fields().u64(POSITION_NAME)?;
        let group_start = |doc: DocId| u64::from(doc).wrapping_sub(positions.first(doc).unwrap_or_default());
        let mut best = Vec::new();
        for group in documents.chunk_by_mut(|a, b| group_start(a.address.1) == group_start(b.address.1)) {
            group.sort_by(|a, b| b.score.total_cmp(&a.score));
            best.extend(group.iter().take(limit));
        }
        Ok(best)
    }
}

/// For each document, whether it has any of the scopes.
fn having_any(segment: &Segment, scopes: &[String]) -> Result<Vec<bool>> {
    let mut has_scope = vec![false; segment.size()];
    for scope in scopes {
        segment.for_each_with(SCOPE, scope, |doc| has_scope[doc as usize] = true)?;
    }
    Ok(has_scope)
}

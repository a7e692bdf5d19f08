//! Which documents a search may find.

use tantivy::{DocId, Result};

use super::schema::{POSITION_NAME, SCOPE, TIME_NAME};
use super::segment::Segment;

#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    /// A document must be in one of these. `None` is any scope.
    pub scopes: Option<&'a [&'a str]>,
    /// And in none of these.
    pub excluded: &'a [&'a str],
    /// The earliest Unix time of its group.
    pub since: Option<i64>,
    /// The most documents of one group, so that one large log does not take every place.
    pub per_group: Option<usize>,
}

impl Filter<'_> {
    /// The documents that have a score and pass, with it.
    pub(super) fn passing(&self, segment: &Segment, scores: &[f32]) -> Result<Vec<(DocId, f32)>> {
        let mut is_in_scope = vec![self.scopes.is_none(); scores.len()];
        for (scopes, verdict) in [(self.scopes.unwrap_or_default(), true), (self.excluded, false)] {
            for scope in scopes {
                segment.for_each_with(SCOPE, scope, |doc| is_in_scope[doc as usize] = verdict)?;
            }
        }
        let passes = |(doc, score): &(DocId, f32)| *score > 0.0 && is_in_scope[*doc as usize] && segment.is_alive(*doc);
        let mut docs: Vec<_> = (0..).zip(scores.iter().copied()).filter(passes).collect();
        if let Some(since) = self.since {
            let times = segment.reader.fast_fields().i64(TIME_NAME)?;
            docs.retain(|(doc, _)| times.first(*doc) >= Some(since));
        }
        let Some(limit) = self.per_group.filter(|limit| docs.len() > *limit) else { return Ok(docs) };
        let positions = segment.reader.fast_fields().u64(POSITION_NAME)?;
        let group = |doc: DocId| u64::from(doc).wrapping_sub(positions.first(doc).unwrap_or_default());
        let groups = docs.chunk_by_mut(|(left, _), (right, _)| group(*left) == group(*right));
        let best = groups.flat_map(|group| {
            group.sort_by(|(_, left), (_, right)| right.total_cmp(left));
            group.iter().copied().take(limit)
        });
        Ok(best.collect())
    }
}

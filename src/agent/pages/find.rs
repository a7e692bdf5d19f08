//! The operations that search.

use anyhow::Result;
use serde_json::{Value, json};

use super::Pages;
use super::field::Words;
use super::inputs::{self, Search};
use crate::base::Error;
use crate::index::{self, Query};
use crate::notes::{Candidate, Note};
use crate::project::Workspace;
use crate::search::{self, Hit, Kind, MAX_QUERY_CHARS, NoteReach, PARTIAL_NOTE, Results, SearchRequest};
use crate::secrets;

const DEFAULT_HITS: usize = 5;
/// How much of a note `organize` compares.
const COMPARED_CHARS: usize = 4000;
const ORGANIZE_CANDIDATES: usize = 30;

impl Pages {
    /// A search of the session's notes and the project's saved outputs, which a caller may widen or narrow.
    pub fn search_request(&self, query: &str) -> Result<SearchRequest> {
        Ok(SearchRequest {
            query: query.into(),
            kinds: vec![Kind::Note, Kind::Output],
            project: self.cwd.as_deref().and_then(Workspace::of),
            other_projects: false,
            notes: NoteReach::Session(self.notes.scope()?),
            limit: DEFAULT_HITS,
            // A reply that is a list of hits has no place for a remark.
            is_plain: true,
            follows_links: true,
            groups_runs: false,
            ..SearchRequest::default()
        })
    }

    /// The hits as [`hit_as_json`] gives them, and whether they are partial.
    pub(super) fn search(&self, search: &Search) -> Result<(Vec<Value>, bool)> {
        let mut request = self.search_request(&search.query.0)?;
        request.limit = search.limit.map_or(DEFAULT_HITS, |limit| limit.0 as usize);
        request.follows_links = search.expand_links.unwrap_or(true);
        request.other_projects = search.all_workspaces;
        if search.outputs == Some(false) {
            request.kinds = vec![Kind::Note];
        }
        if search.all_sessions {
            request.notes = NoteReach::AllSessions;
        }
        let results = search::search(&self.home, &request, self.index_wait)?;
        Ok((results.hits.iter().map(|hit| hit_as_json(hit, search.all_sessions)).collect(), results.partial))
    }

    /// How notes are searched. Replies call it `embedding`, as dsh-vcontext did.
    pub(super) fn ranking(&self) -> Result<&'static str> {
        Ok(if index::model_folder(&self.home)?.is_some() { "bm25+semantic" } else { "bm25" })
    }

    pub(super) fn recall(&self, query: &inputs::Query) -> Result<Value> {
        let words: Words<MAX_QUERY_CHARS> =
            query.text().parse().map_err(|refusal| Error::invalid(format!("query {refusal}")))?;
        let found = self.search_notes(&words.0, query.limit.map_or(DEFAULT_HITS, |limit| limit.0 as usize), true)?;
        let candidates = Vec::from_iter(found.hits.into_iter().map(|hit| Candidate { id: hit.id, score: hit.score }));
        Ok(self.notes.change("recall", |notes| {
            let mut reply = json!(notes.recall(&candidates)?);
            reply["context"] = json!(notes.publish()?);
            if found.partial {
                reply["partial"] = PARTIAL_NOTE.into();
            }
            Ok(reply)
        })?)
    }

    pub(super) fn organize(&self, id: &str, threshold: f64, limit: usize) -> Result<Value> {
        if threshold == 0.0 {
            return Err(Error::invalid("threshold must be a number above 0 and at most 1, not 0").into());
        }
        let compared_text = |note: &Note| -> String {
            let start = note.revision.content.chars().take(COMPARED_CHARS);
            note.revision.title.chars().chain(['\n']).chain(start).take(MAX_QUERY_CHARS).collect()
        };
        let note = self.notes.inspect(|notes| notes.note(id))?;
        let text = compared_text(&note);
        let query = Query::new(&text);
        let mut candidates = Vec::new();
        if !text.trim().is_empty() {
            candidates = self.search_notes(&text, ORGANIZE_CANDIDATES, false)?.hits;
        }
        for other in &mut candidates {
            let other_text = other.note.as_ref().map(compared_text).unwrap_or_default();
            other.score = index::similarity(&query, &Query::new(&other_text));
        }
        candidates.retain(|other| other.id != note.id && other.score >= threshold);
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates.truncate(limit);

        let ids: Vec<_> = candidates.iter().map(|other| other.id.as_str()).collect();
        let changed = self.notes.change("organize", |notes| notes.link(&note.id, &ids))?;
        let listed =
            |other: &Hit| json!({ "id": other.id, "title": other.title, "score": (other.score * 1e4).round() / 1e4 });
        Ok(json!({
            "changed": changed,
            "candidates": Vec::from_iter(candidates.iter().map(listed)),
            "policy": "a link means that two notes share words, not that they agree",
        }))
    }

    fn search_notes(&self, query: &str, limit: usize, follows_links: bool) -> Result<Results> {
        let request = SearchRequest { kinds: vec![Kind::Note], limit, follows_links, ..self.search_request(query)? };
        search::search(&self.home, &request, self.index_wait)
    }
}

/// A note or an output with the fields that the `search` operation has always given.
pub fn hit_as_json(hit: &Hit, names_session: bool) -> Value {
    let mut fields =
        json!({ "id": hit.id, "kind": hit.kind, "title": hit.title, "score": hit.score, "lines": hit.lines });
    let Some(Note { version, tier, revision, .. }) = &hit.note else {
        fields["ranges"] = hit.passages.iter().map(|it| format!("{}-{}", it.first_line, it.last_line)).collect();
        fields["date"] = json!(hit.date);
        return fields;
    };
    fields["version"] = json!(version);
    fields["tier"] = json!(tier);
    fields["summary"] = secrets::mask(&revision.summary).into();
    fields["tags"] = revision.tags.iter().map(|tag| secrets::mask(tag)).collect();
    fields["links"] = json!(revision.links);
    if names_session {
        fields["scope"] = json!(hit.session);
    }
    fields
}

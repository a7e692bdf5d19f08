//! The index of notes, and the hits in it.

use anyhow::Result;
use jiff::Timestamp;

use super::hit::LINES_PER_HIT;
use super::project::{Projects, project_scope};
use super::searcher::Search;
use super::time::local_date;
use super::{Hit, Kind, NoteReach, Passage};
use crate::base::config;
use crate::base::home::Home;
use crate::index::{self, Batch, Document, Filter, Index, MatchedLine, Query, Source};
use crate::notes::{Note, Notes, Store, StoredNote};
use crate::secrets;

/// The share of a hit's score that the notes it links to get.
const LINK_SHARE: f64 = 0.65;
/// A shorter run of hex digits is more likely a word or a number than the start of a note's id.
const MIN_ID_CHARS: usize = 6;
/// A hit's command prints a note whole up to this length, and else around its first match.
const SHORT_NOTE_LINES: usize = 60;

pub fn index(home: &Home) -> Index {
    Index::new(home, "pages")
}

fn session_scope(scope: &str) -> String {
    format!("session {scope}")
}

pub struct NoteSource {
    store: Store,
    projects: Projects,
}

impl NoteSource {
    pub fn new(home: &Home) -> Self {
        Self { store: Store::new(home), projects: Projects::default() }
    }

    pub fn has_content(&self) -> bool {
        self.store.exists()
    }

    pub fn has_session(&self, name: &str) -> Result<bool> {
        Ok(self.store.sessions()?.iter().any(|listed| listed.session == name || listed.scope == name))
    }

    fn workspace_of(&self, stored: &StoredNote) -> Option<String> {
        self.projects.id_of(stored.folder.as_deref()?)
    }

    fn document(&self, stored: &StoredNote) -> Document {
        Document {
            scopes: vec![session_scope(&stored.scope), project_scope(self.workspace_of(stored).as_deref())],
            text: secrets::mask(&stored.note.revision.searchable_text()).into_owned(),
            time: stored.written as i64,
            ..Document::default()
        }
    }
}

impl Source for NoteSource {
    fn state(&self) -> Result<String> {
        Ok(self.store.last_change()?)
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let changes = self.store.changes_since(since)?;
        if changes.is_whole {
            batch.clear();
        }
        for (done, change) in (1..).zip(&changes.notes) {
            let stored = self.store.load(&change.id)?;
            if stored.is_none() && !changes.is_whole {
                batch.request_purge();
            }
            batch.put(&change.id, stored.map(|stored| self.document(&stored)));
            let rest = &changes.notes[done..];
            if batch.is_full() && !rest.is_empty() {
                for later in rest {
                    batch.remove(&later.id);
                }
                batch.stop_at(change.state.clone(), rest.len());
                break;
            }
        }
        Ok(())
    }
}

/// A note that was found.
struct Found {
    stored: StoredNote,
    score: f64,
}

pub fn hits(index: &mut index::Searcher, search: &Search) -> Result<Vec<Hit>> {
    let Search { home, request, query, .. } = *search;
    let source = NoteSource::new(home);
    let mut found = named(&source, search)?;
    for filter in filters(search)? {
        let mut taken = 0;
        for hit in index.search(query, &filter, search.candidates(request.limit))? {
            if taken == request.limit {
                break;
            }
            if let Some(stored) = source.store.load(&hit.key)?
                && found.iter().all(|other| other.stored.note.id != hit.key)
                && (!query.has_phrases() || query.has_phrases_in(&source.document(&stored).text))
            {
                found.push(Found { stored, score: hit.score });
                taken += 1;
            }
        }
    }
    if request.follows_links {
        add_linked(&source.store, &mut found)?;
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.stored.note.id.cmp(&b.stored.note.id)));
    Ok(found.into_iter().map(|found| hit(found, &source, search)).collect())
}

pub fn has_hits_outside(index: &mut index::Searcher, scope: &str, query: &Query) -> Result<bool> {
    let filter = Filter { excluded: vec![session_scope(scope)], ..Filter::default() };
    Ok(!index.search(query, &filter, 1)?.is_empty())
}

fn filters(Search { home, request, session, .. }: &Search) -> Result<Vec<Filter>> {
    let mut filters = match &request.notes {
        NoteReach::Projects => request.sides().iter().map(|side| request.filter(*side)).collect(),
        NoteReach::Session(scope) => vec![Filter { required: vec![vec![session_scope(scope)]], ..request.period() }],
        NoteReach::AllSessions => vec![request.period()],
    };
    if let Some(session) = session {
        let scope = Notes::new(home, Some(&session.name), config::load(home)?)?.scope()?;
        for filter in &mut filters {
            filter.required.push(vec![session_scope(&scope)]);
        }
    }
    Ok(filters)
}

/// The notes whose ids start with the query, as perfect hits. An id needs no filter, but stays within the projects.
fn named(source: &NoteSource, Search { request, .. }: &Search) -> Result<Vec<Found>> {
    let id = request.query.trim();
    let is_id = id.len() >= MIN_ID_CHARS && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    if !is_id || request.notes != NoteReach::Projects {
        return Ok(Vec::new());
    }
    let mut notes = source.store.starting_with(id, request.limit)?;
    notes
        .retain(|note| request.other_projects || source.workspace_of(note).is_none_or(|id| request.is_of_project(&id)));
    Ok(notes.into_iter().map(|stored| Found { stored, score: 1.0 }).collect())
}

/// Adds the notes of the same session that are one link away from those found.
fn add_linked(store: &Store, found: &mut Vec<Found>) -> Result<()> {
    for index in 0..found.len() {
        let score = (found[index].score * LINK_SHARE * 1e4).ceil() / 1e4;
        for id in found[index].stored.note.revision.links.clone() {
            if let Some(other) = found.iter_mut().find(|other| other.stored.note.id == id) {
                other.score = other.score.max(score);
            } else if let Some(stored) = store.load(&id)?
                && stored.scope == found[index].stored.scope
            {
                found.push(Found { stored, score });
            }
        }
    }
    Ok(())
}

fn hit(Found { stored, score }: Found, source: &NoteSource, Search { request, query, .. }: &Search) -> Hit {
    let workspace = source.workspace_of(&stored);
    let this_project =
        request.notes != NoteReach::Projects || workspace.as_ref().is_none_or(|id| request.is_of_project(id));
    let StoredNote { note, scope, written, .. } = stored;
    let lines = query.excerpt(&secrets::mask(&note.revision.content), LINES_PER_HIT);
    let command = command(&note, &lines);
    let title = secrets::mask(&note.revision.title).into_owned();
    let hit = Hit::new(Kind::Note, note.id.clone(), &title, workspace, vec![Passage::of_lines(lines)]);
    let date = Timestamp::from_second(written as i64).ok().map(local_date);
    Hit { this_project, date, score, command, session: Some(scope), note: Some(note), ..hit }
}

fn command(note: &Note, lines: &[MatchedLine]) -> String {
    let length = note.revision.content.lines().count();
    match lines.first() {
        Some(line) if length > SHORT_NOTE_LINES => {
            let first = (line.number as usize).saturating_sub(SHORT_NOTE_LINES / 4).max(1);
            format!("vctx-page read {} --lines {first}-{}", note.id, length.min(first + SHORT_NOTE_LINES / 2))
        }
        _ => format!("vctx-page read {}", note.id),
    }
}

//! Answering a request from the indexes of all kinds.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::conversations::{self, ConversationSource, Conversations, Recent};
use super::facts::Facts;
use super::hit::own_first;
use super::notes::{self, NoteSource};
use super::outputs::{self, OutputSource};
use super::request::Side;
use super::{Hit, Kind, NoteReach, Results, SearchRequest};
use crate::base::ErrorKind;
use crate::base::home::Home;
use crate::history;
use crate::index::{self, Index, OnProgress, Query, Source, Vocabulary};
use crate::memory::Memory;
use crate::session::{Card, SessionId};

/// How long a search indexes before it answers from what it has: for a model or the dashboard, and for a command.
pub const TOOL_INDEX_WAIT: Duration = Duration::from_secs(3);
pub const COMMAND_INDEX_WAIT: Duration = Duration::from_secs(10);
/// Long enough for one batch. An index whose turn comes after the time is up still gets that.
const ONE_BATCH: Duration = Duration::from_millis(1);
/// A phrase's words are in many more documents than the phrase is.
const CANDIDATES_FOR_PHRASES: usize = 2000;

/// One search, with a searcher of its own.
pub fn search(home: &Home, request: &SearchRequest, index_wait: Option<Duration>) -> Result<Results> {
    Searcher::new(home, index_wait).search(request)
}

/// Any number of searches, each over the stores as they are then. The indexes stay open between them.
pub struct Searcher {
    home: Home,
    index_wait: Option<Duration>,
    on_progress: Option<OnProgress>,
    notes: Option<index::Searcher<'static>>,
    conversations: Option<index::Searcher<'static>>,
    outputs: Option<index::Searcher<'static>>,
    output_source: Rc<OutputSource>,
    recent: Recent,
}

/// Where a search of one session's notes and one project's outputs would have had hits if it had looked there.
#[derive(Debug, Default)]
pub struct Elsewhere {
    pub other_sessions: bool,
    /// Only as far as their outputs have been indexed.
    pub other_workspaces: bool,
    pub conversations: bool,
}

/// The session that a request names.
pub(super) struct NamedSession {
    pub conversation: Option<SessionId>,
    /// What its notes and outputs know it by.
    pub name: String,
}

/// A request as it is being answered.
pub(super) struct Search<'a> {
    pub home: &'a Home,
    pub request: &'a SearchRequest,
    pub session: Option<&'a NamedSession>,
    pub query: &'a Query,
}

impl Search<'_> {
    /// How many documents to ask an index for, when `wanted` are needed that have the query's phrases.
    pub fn candidates(&self, wanted: usize) -> usize {
        if self.query.has_phrases() { CANDIDATES_FOR_PHRASES.max(wanted) } else { wanted }
    }
}

/// The indexes that one request covers. One whose store is empty is left out.
struct Indexes<'a> {
    facts: Option<Facts<'a>>,
    notes: Option<&'a mut index::Searcher<'static>>,
    conversations: Option<&'a mut index::Searcher<'static>>,
    outputs: Option<&'a mut index::Searcher<'static>>,
    output_source: &'a OutputSource,
}

impl Searcher {
    /// Each search indexes what is new for up to `index_wait`. `None` is as long as that takes, and zero is not at all.
    pub fn new(home: &Home, index_wait: Option<Duration>) -> Self {
        Self {
            home: home.clone(),
            index_wait,
            on_progress: None,
            notes: None,
            conversations: None,
            outputs: None,
            output_source: Rc::new(OutputSource::new(home)),
            recent: Recent::default(),
        }
    }

    pub fn reporting(self, on_progress: OnProgress) -> Self {
        Self { on_progress: Some(on_progress), ..self }
    }

    pub fn search(&mut self, request: &SearchRequest) -> Result<Results> {
        request.check()?;
        let session = request.session.as_deref().map(|name| NamedSession::of(&self.home, name)).transpose()?;
        let results = self.answer(request, session.as_ref())?;
        // A name that nothing has is a mistake, which `resolve` puts in words.
        if results.hits.is_empty()
            && let Some(NamedSession { conversation: None, name }) = &session
            && !self.has_session(name)?
        {
            history::resolve(&self.home, name)?;
        }
        Ok(results)
    }

    /// Call it after a search, since it spends next to no time on indexing.
    pub fn elsewhere(&mut self, request: &SearchRequest) -> Result<Elsewhere> {
        let query = Query::new(&request.query);
        let mut elsewhere = Elsewhere::default();
        let home = self.home.clone();
        let indexes = self.open(request, Some(Duration::ZERO), Instant::now())?;
        if let Some(index) = indexes.notes
            && let NoteReach::Session(scope) = &request.notes
        {
            elsewhere.other_sessions = notes::has_hits_outside(index, scope, &query)?;
        }
        if !request.covers(Kind::Output) {
            return Ok(elsewhere);
        }
        if let Some(index) = indexes.outputs
            && !request.other_projects
        {
            elsewhere.other_workspaces = !index.search(&query, &request.filter(Side::OtherProjects), 1)?.is_empty();
        }
        let source = ConversationSource::new(&home);
        if source.has_content() {
            let mut index = conversations::index(&home).within(Some(ONE_BATCH)).searcher(source)?;
            elsewhere.conversations = !index.search(&query, &request.period(), 1)?.is_empty();
        }
        Ok(elsewhere)
    }

    fn answer(&mut self, request: &SearchRequest, session: Option<&NamedSession>) -> Result<Results> {
        if !request.has_query() && request.speakers.is_empty() && request.file.is_none() {
            return Ok(Results { hits: self.recent.hits(&self.home, request, session), ..Results::default() });
        }
        let start = Instant::now();
        let memory = request.covers(Kind::Memory).then(|| Memory::open(&self.home, request.project.clone()));
        let catalog = memory.as_ref().map(|memory| memory.catalog().within(time_left(self.index_wait, start)));
        let facts = memory.as_ref().zip(catalog.as_ref()).map(|(memory, catalog)| Facts::open(memory, catalog));
        let facts = facts.transpose()?;
        let home = self.home.clone();
        let mut indexes = Indexes { facts, ..self.open(request, self.index_wait, start)? };

        let words = request.read(&request.query);
        let phrases = words.clone().with_phrases();
        let search = Search { home: &home, request, session, query: &words };
        if request.is_plain || !phrases.has_phrases() {
            return indexes.answer(&search);
        }
        let exact = indexes.answer(&Search { query: &phrases, ..search })?;
        if !exact.hits.is_empty() {
            return Ok(exact);
        }
        Ok(Results { phrase_missing: true, ..indexes.answer(&search)? })
    }

    /// Brings the indexes that `request` covers up to date, as far as time allows.
    fn open(&mut self, request: &SearchRequest, wait: Option<Duration>, start: Instant) -> Result<Indexes<'_>> {
        let limited = |index: Index| index.within(time_left(wait, start)).reporting(self.on_progress.clone());
        let source = NoteSource::new(&self.home);
        let has_notes = request.covers(Kind::Note) && source.has_content();
        if has_notes {
            let index = limited(notes::index(&self.home));
            open_or_refresh(&mut self.notes, index, source)?;
        }
        let source = ConversationSource::new(&self.home);
        let has_conversations = request.covers(Kind::Conversation) && source.has_content();
        if has_conversations {
            let index = limited(conversations::index(&self.home));
            open_or_refresh(&mut self.conversations, index, source.favouring(request))?;
        }
        let has_outputs = request.covers(Kind::Output) && self.output_source.has_content();
        if has_outputs {
            self.output_source.keep_to(request);
            let index = limited(outputs::index(&self.home));
            open_or_refresh(&mut self.outputs, index, self.output_source.clone())?;
        }
        Ok(Indexes {
            facts: None,
            notes: if has_notes { self.notes.as_mut() } else { None },
            conversations: if has_conversations { self.conversations.as_mut() } else { None },
            outputs: if has_outputs { self.outputs.as_mut() } else { None },
            output_source: &self.output_source,
        })
    }

    /// Whether any note or output belongs to a session of this name.
    fn has_session(&self, name: &str) -> Result<bool> {
        Ok(self.output_source.has_session(name) || NoteSource::new(&self.home).has_session(name)?)
    }
}

fn time_left(wait: Option<Duration>, start: Instant) -> Option<Duration> {
    let wait = wait?;
    Some(if wait.is_zero() { wait } else { wait.saturating_sub(start.elapsed()).max(ONE_BATCH) })
}

fn open_or_refresh(
    open: &mut Option<index::Searcher<'static>>,
    index: Index,
    source: impl Source + 'static,
) -> Result<()> {
    match open {
        Some(searcher) => searcher.refresh(index)?,
        None => *open = Some(index.searcher(source)?),
    }
    Ok(())
}

impl NamedSession {
    fn of(home: &Home, name: &str) -> Result<Self> {
        let conversation = match history::resolve(home, name) {
            Ok(id) => Some(id),
            Err(err) if err.kind() == ErrorKind::NotFound => None,
            Err(err) => return Err(err.into()),
        };
        let card = conversation.and_then(|id| Card::load(home, id));
        Ok(Self { conversation, name: card.map_or(name.into(), |card| card.session) })
    }
}

impl Indexes<'_> {
    /// Searches with the query's typos mended.
    fn answer(&mut self, search: &Search) -> Result<Results> {
        let Search { request, query, .. } = *search;
        let partial = self.all().any(index::Searcher::is_partial);
        // A word that is not indexed yet is no typo.
        let typos = if request.is_plain || partial { Vec::new() } else { query.typos(self) };
        if typos.is_empty() {
            return Ok(Results { hits: self.hits(search)?, partial, ..Results::default() });
        }
        let mut mended = request.read(&query.mended(&typos, ""));
        if query.has_phrases() {
            mended = mended.with_phrases();
        }
        let hits = self.hits(&Search { query: &mended.meaning(query), ..*search })?;
        let lines = hits.iter().flat_map(|hit| &hit.passages).flat_map(|passage| &passage.lines);
        let shown = Vec::from_iter(lines.map(|line| line.text.as_str())).join("\n");
        let corrected = if hits.is_empty() { None } else { Some(query.mended(&typos, &shown)) };
        Ok(Results { hits, corrected, ..Results::default() })
    }

    fn hits(&mut self, search: &Search) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        if let Some(index) = &mut self.conversations {
            hits = Conversations { index, search }.hits()?;
        }
        if !search.request.has_query() {
            return Ok(hits);
        }
        if let Some(facts) = &mut self.facts {
            hits.extend(facts.hits(search)?);
        }
        if let Some(index) = &mut self.notes {
            hits.extend(notes::hits(index, search)?);
        }
        if let Some(index) = &mut self.outputs {
            hits.extend(outputs::hits(index, self.output_source, search)?);
        }
        // Each kind's own order decides between equal scores.
        hits.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.kind.cmp(&b.kind)));
        Ok(own_first(hits, search.request.limit, |hit| hit.this_project))
    }

    fn all(&self) -> impl Iterator<Item = &index::Searcher<'_>> {
        let facts = self.facts.as_ref().and_then(Facts::index);
        [facts, self.notes.as_deref(), self.conversations.as_deref(), self.outputs.as_deref()].into_iter().flatten()
    }
}

impl Vocabulary for Indexes<'_> {
    fn holders(&self, term: &str) -> u32 {
        self.all().map(|index| index.holders(term)).sum()
    }

    fn completes(&self, start: &str) -> bool {
        self.all().any(|index| index.completes(start))
    }
}

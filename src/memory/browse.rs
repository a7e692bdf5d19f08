//! Listing and reading what is stored.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::capture::queue;
use super::error;
use super::fact::{Fact, Scope, Source, Trust, topic_slug};
use super::provenance::Provenance;
use super::store::activity::{Action, Activity};
use super::store::topic::{TOPIC_ONLY_MARK, Topic};
use super::store::{self, CONFLICTS, Folder, INBOX, TOPICS, guesses};
use super::view::Memory;
use crate::base::{Error, Result};

/// A topic, with the observations that wait to join it. It may have no file yet.
#[derive(Debug, Serialize)]
pub struct TopicSummary {
    pub topic: String,
    pub title: String,
    pub scope: Scope,
    pub workspace: Option<String>,
    pub description: String,
    /// The waiting ones included.
    pub facts: usize,
    pub inbox: usize,
    pub path: PathBuf,
    #[serde(skip)]
    pub content: Topic,
}

/// A fact as commands and the dashboard show it.
#[derive(Debug, Serialize)]
pub struct FactRow {
    pub id: String,
    pub topic: String,
    pub text: String,
    pub scope: Scope,
    pub date: Option<String>,
    pub source: Source,
    pub trust: Trust,
    pub guess: bool,
    /// The host or command that stored it, and the host's session.
    pub host: Option<String>,
    pub session: Option<String>,
    /// How often the user has said it again.
    pub repeats: u32,
}

/// What is stored for one workspace, and what memory last did.
#[derive(Debug, Serialize)]
pub struct Status {
    pub root: PathBuf,
    pub workspace: Option<String>,
    pub origin: Option<String>,
    pub topics: usize,
    pub facts: usize,
    pub inbox: usize,
    pub conflicts: usize,
    pub guesses: usize,
    /// Turns that wait for a model, in all workspaces.
    pub queued: usize,
    /// An imported folder that may be this repository's.
    pub legacy_workspace: Option<String>,
    pub last_dream: Option<Value>,
    pub last_capture: Option<Action>,
    pub last_injection: Option<Action>,
}

impl FactRow {
    pub fn new(scope: Scope, topic: &str, fact: &Fact) -> Self {
        let Fact { text, date, source, provenance, .. } = fact.clone();
        let Provenance { host, session, repeats, .. } = provenance;
        Self {
            id: fact.id(),
            topic: topic.into(),
            text,
            scope,
            date,
            source,
            trust: fact.trust(),
            guess: false,
            host,
            session,
            repeats,
        }
    }
}

impl Memory {
    pub fn topics(&self, all_workspaces: bool) -> Result<Vec<TopicSummary>> {
        let lists = self.reach(all_workspaces)?.iter().map(topics_of).collect::<Result<Vec<_>>>()?;
        Ok(lists.into_iter().flatten().collect())
    }

    /// The one topic that `name` means: a slug, file name or title, after `global:` or `workspace:` if need be.
    pub fn topic(&self, name: &str, scope: Option<Scope>) -> Result<TopicSummary> {
        let prefixed = name.split_once(':').and_then(|(scope, name)| Some((Some(scope.parse().ok()?), name)));
        let (scope, name) = prefixed.unwrap_or((scope, name));
        let name = name.trim();
        let stem = store::stem(name.strip_prefix("topics/").unwrap_or(name));
        let mut topics = self.topics(false)?;
        topics.retain(|topic| scope.is_none_or(|scope| topic.scope == scope));
        if topics.iter().any(|topic| topic.topic == stem) {
            topics.retain(|topic| topic.topic == stem);
        }
        let spelling = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        topics.retain(|it| spelling(&it.topic) == spelling(stem) || spelling(&it.title) == spelling(name));
        // A subfolder's own topic hides its parent's of the same name.
        if topics.iter().any(|it| it.workspace.is_some() && it.workspace.as_deref() == self.workspace_id()) {
            topics.retain(|it| it.workspace.is_none() || it.workspace.as_deref() == self.workspace_id());
        }
        match topics.len() {
            0 => Err(Error::not_found(format!("there is no topic {name:?}\nhint: jiyi-index list"))),
            1 => Ok(topics.remove(0)),
            _ => {
                let names: Vec<_> = topics.iter().map(|it| format!("{}:{}", it.scope.name(), it.topic)).collect();
                Err(Error::invalid(format!("{name:?} fits several topics\nhint: say {}", names.join(" or "))))
            }
        }
    }

    /// The workspace's facts as Markdown that `jiyi-index add` reads back, and the number of agents' saves left out.
    pub fn export(&self) -> Result<(String, usize)> {
        self.workspace_id().ok_or_else(error::no_workspace)?;
        let mut sections = Vec::new();
        let mut unconfirmed = 0;
        for folder in self.own_folders() {
            for topic in topics_of(&folder)? {
                let mut items = String::new();
                for (_, fact) in topic.content.facts() {
                    if fact.trust() == Trust::Agent {
                        unconfirmed += 1;
                    } else {
                        items += &format!("- {}\n", fact.statement().trim().replace('\n', "\n  "));
                    }
                }
                if !items.is_empty() {
                    sections.push(format!("## {} {TOPIC_ONLY_MARK}\n\n{items}", topic.title));
                }
            }
        }
        let markdown = sections.join("\n");
        Ok((crate::secrets::mask_prose(&markdown).into_owned(), unconfirmed))
    }

    /// The facts that wait for a dream, newest first.
    pub fn inbox(&self) -> Result<Vec<FactRow>> {
        self.rows_in(INBOX)
    }

    /// The facts that the original plugin parked as conflicts, newest first. A dream files them too.
    pub fn conflicts(&self) -> Result<Vec<FactRow>> {
        self.rows_in(CONFLICTS)
    }

    fn rows_in(&self, dir: &'static str) -> Result<Vec<FactRow>> {
        let mut all = Vec::new();
        for folder in self.visible() {
            all.extend(folder.observations(&[dir])?.into_iter().map(|file| (folder.scope(), file.observation)));
        }
        all.sort_by_key(|(_, observation)| std::cmp::Reverse(observation.recency()));
        Ok(all.iter().map(|(scope, it)| FactRow::new(*scope, &topic_slug(&it.topic), &it.fact())).collect())
    }

    /// Counts, and the last capture, injection and dream. With `session`, the last capture and injection are that session's.
    pub fn status(&self, session: Option<&str>) -> Result<Status> {
        let topics = self.topics(false)?;
        let activity = Activity::load(&self.store);
        let count =
            |dir| self.visible().iter().map(|folder| Ok(folder.files(dir, ".md")?.len())).sum::<Result<usize>>();
        let legacy_id = self.workspace.as_ref().and_then(|workspace| workspace.legacy_id());
        Ok(Status {
            root: self.store.root().into(),
            workspace: self.workspace_id().map(Into::into),
            origin: self.origin().map(Into::into),
            topics: topics.len(),
            facts: topics.iter().map(|topic| topic.facts).sum(),
            inbox: count(INBOX)?,
            conflicts: count(CONFLICTS)?,
            guesses: self.visible().iter().map(|folder| Ok(guesses::live(folder)?.len())).sum::<Result<usize>>()?,
            queued: queue::names(&self.store)?.len(),
            legacy_workspace: legacy_id
                .filter(|id| Some(&**id) != self.workspace_id() && self.store.folder(Some(id)).path.exists()),
            last_capture: activity.last_capture(session, self.workspace_id()).cloned(),
            last_injection: activity.last_injection(session, self.workspace_id()).cloned(),
            last_dream: activity.last_dream,
        })
    }
}

fn topics_of(folder: &Folder) -> Result<Vec<TopicSummary>> {
    let pending = folder.pending()?;
    let mut topics: BTreeMap<_, _> = folder.topics()?.into_iter().map(|(stem, topic)| (stem, (topic, 0))).collect();
    for observation in pending.iter().map(|pending| &pending.observation).filter(|it| !it.text.is_empty()) {
        let new = || (Topic::titled(&observation.topic), 0);
        let (topic, waiting) = topics.entry(topic_slug(&observation.topic)).or_insert_with(new);
        let texts = observation.texts_when_filed();
        if !topic.facts().any(|(_, fact)| texts.contains(&fact.text)) {
            topic.push(observation.fact());
            *waiting += 1;
        }
    }
    let summary = |(stem, (content, inbox)): (String, (Topic, usize))| TopicSummary {
        title: content.title().unwrap_or(&stem).into(),
        scope: folder.scope(),
        workspace: folder.workspace().map(Into::into),
        description: content.description(),
        facts: content.facts().count(),
        inbox,
        path: folder.file(TOPICS, &format!("{stem}.md")),
        topic: stem,
        content,
    };
    Ok(topics.into_iter().map(summary).collect())
}

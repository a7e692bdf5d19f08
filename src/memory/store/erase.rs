//! Removing facts from every file of a scope that holds them.

use foldhash::HashSet;

use super::draft::Draft;
use super::journal::Journal;
use super::topic::Topic;
use super::{ARCHIVE, CONFLICTS, Folder, GUESSES, INBOX, Lock, SET_ASIDE, TOPICS, index_file};
use crate::base::{At, ErrorKind, Result};
use crate::memory::claim::Terms;
use crate::memory::fact::{Fact, Source, topic_slug};
use crate::memory::observation::Observation;
use crate::memory::repeat;
use crate::memory::store;

/// Recognises forgotten facts in the records of the past.
pub struct Traces {
    facts: Vec<Fact>,
    keys: HashSet<String>,
    /// Of the facts that a model worded. The archive has them in the words that they came in.
    reworded: Vec<Terms>,
    phrase: Option<String>,
}

impl Traces {
    /// `earlier` are the versions that the facts replaced, which go with them.
    pub fn new(facts: Vec<Fact>, earlier: &[Fact], phrase: Option<&str>) -> Self {
        let keys = facts.iter().chain(earlier).map(|fact| repeat::key(&fact.text)).collect();
        let reworded = facts.iter().filter(|fact| fact.source == Source::Derived).map(|fact| Terms::of(&fact.text));
        Self { keys, reworded: reworded.collect(), phrase: phrase.map(str::to_lowercase), facts }
    }

    /// Whether `text` is one of the facts.
    fn include(&self, text: &str) -> bool {
        let is_rewording = |own: &Terms| {
            let terms = Terms::of(text);
            own.is_restated_by(&terms) && terms.is_restated_by(own)
        };
        self.has_phrase(text) || self.keys.contains(&repeat::key(text)) || self.reworded.iter().any(is_rewording)
    }

    /// Whether a longer text, such as a turn, quotes one of the facts.
    pub fn are_quoted_in(&self, text: &str) -> bool {
        self.has_phrase(text) || self.facts.iter().any(|fact| text.contains(fact.text.trim()))
    }

    fn has_phrase(&self, text: &str) -> bool {
        self.phrase.as_ref().is_some_and(|phrase| text.to_lowercase().contains(phrase))
    }
}

/// Removes the facts of `traces`, from one topic alone if that is given. Returns how many records of the past held one.
pub fn erase(lock: &Lock, folder: &Folder, traces: &Traces, only_topic: Option<&str>) -> Result<usize> {
    let mut draft = Draft::open(lock, folder)?;
    let ids: HashSet<_> = traces.facts.iter().map(Fact::id).collect();
    let is_in_reach = |topic: &str| only_topic.is_none_or(|only| only == topic || only == topic_slug(topic));
    let (doomed, kept): (Vec<_>, Vec<_>) =
        draft.facts().partition(|(place, fact)| ids.contains(&fact.id()) && is_in_reach(draft.topic_at(*place)));
    // A repeat that waits would bring the fact back.
    let sentences: HashSet<_> =
        traces.facts.iter().filter(|fact| fact.given_id.is_none()).map(|fact| repeat::sentence(&fact.text)).collect();
    let (doomed_files, kept_files): (Vec<_>, Vec<_>) =
        folder.observations(&[CONFLICTS, INBOX, GUESSES, SET_ASIDE])?.into_iter().partition(|file| {
            let Observation { topic, text, .. } = &file.observation;
            is_in_reach(topic) && sentences.contains(&repeat::sentence(text))
                || traces.has_phrase(text)
                || file.observation.given_id.as_ref().is_some_and(|id| ids.contains(id))
        });
    let kept = kept.iter().map(|(_, fact)| &*fact.text);
    let kept: HashSet<&str> = kept.chain(kept_files.iter().map(|file| &*file.observation.text)).collect();
    // The past goes first: if this is cut short, the fact is still there to be forgotten again.
    let records = erase_history(lock, folder, traces, &kept)?;
    let doomed: Vec<_> = doomed.into_iter().map(|(place, _)| place).collect();
    for place in doomed {
        draft.remove(place);
    }
    draft.commit(Vec::new())?;
    for file in &doomed_files {
        store::remove_file(lock, &folder.file(file.dir, &file.name))?;
    }
    index_file::write(lock, folder)?;
    Ok(records + doomed_files.iter().filter(|file| file.dir == SET_ASIDE).count())
}

fn erase_history(lock: &Lock, folder: &Folder, traces: &Traces, kept: &HashSet<&str>) -> Result<usize> {
    let is_trace = |text: &str| !kept.contains(text) && traces.include(text);
    let mut records = 0;
    for (name, text) in folder.texts(ARCHIVE)? {
        if is_trace(&Observation::parse(&text).text) {
            store::remove_file(lock, &folder.file(ARCHIVE, &name))?;
            records += 1;
        }
    }
    for path in folder.files(ARCHIVE, ".json")?.iter().map(|(_, file)| file.path()) {
        let mut journal = match Journal::load(&path) {
            Ok(Some(journal)) => journal,
            Err(err)
                if err.kind() == ErrorKind::Damaged
                    && !store::read_text(&path)?.is_some_and(|it| traces.are_quoted_in(&it)) =>
            {
                continue;
            }
            Ok(None) => continue,
            Err(err) => return Err(err),
        };
        let mut found = 0;
        for text in journal.before.iter_mut().chain(&mut journal.after).filter_map(|topic| topic.text.as_mut()) {
            let mut topic = Topic::parse(text);
            found += topic.remove_where(|fact| is_trace(&fact.text)).len();
            *text = topic.render();
        }
        for files in [&mut journal.inbox, &mut journal.conflicts] {
            found += files.extract_if(.., |file| is_trace(&Observation::parse(&file.text).text)).count();
        }
        if found > 0 {
            journal.save(&path)?;
            records += 1;
        }
    }
    // What killed writers left behind may hold anything.
    for dir in ["", TOPICS, INBOX, GUESSES, SET_ASIDE, ARCHIVE].map(|dir| folder.path.join(dir)) {
        for entry in std::fs::read_dir(&dir).if_present(&dir)?.into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(".tmp") {
                store::remove_file(lock, &entry.path())?;
            }
        }
    }
    Ok(records)
}

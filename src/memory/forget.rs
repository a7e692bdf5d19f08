//! Removing facts from every file of a scope that holds them.

use foldhash::HashSet;

use super::claim::{self, Terms};
use super::draft::Draft;
use super::error::{At, MemoryError, Result};
use super::fact::{Fact, Source};
use super::index_file;
use super::journal::Journal;
use super::observation::Observation;
use super::store::{self, ARCHIVE, Folder, INBOX, Lock, TOPICS};
use super::topic::Topic;

/// Recognises forgotten facts in the records of the past, where the wording may differ.
pub struct Traces {
    facts: Vec<(Fact, Terms)>,
    phrase: Option<String>,
}

impl Traces {
    pub fn new(facts: impl Iterator<Item = Fact>, phrase: Option<&str>) -> Self {
        let facts = facts.map(|fact| (fact.clone(), Terms::of(&fact.text))).collect();
        Self { facts, phrase: phrase.map(str::to_lowercase) }
    }

    pub fn are_in(&self, text: &str) -> bool {
        let terms = Terms::of(text);
        let is_trace = |(fact, own): &(Fact, Terms)| match fact.source {
            _ if fact.text.trim() == text.trim() => true,
            Source::Derived => own.is_restated_by(&terms) || terms.is_restated_by(own),
            _ => own.share_in(&terms) == 1.0,
        };
        self.phrase.as_ref().is_some_and(|phrase| text.to_lowercase().contains(phrase))
            || self.facts.iter().any(is_trace)
    }
}

/// Removes the facts of `traces` and their repeats. Returns how many records of the past held a trace.
pub fn erase(lock: &Lock, folder: &Folder, traces: &Traces) -> Result<usize> {
    let mut draft = Draft::open(lock, folder)?;
    let key = |fact: &Fact| fact.given_id.clone().ok_or_else(|| claim::fingerprint(&fact.text));
    let unwanted: HashSet<_> = traces.facts.iter().map(|(fact, _)| key(fact)).collect();
    let (doomed, kept): (Vec<_>, Vec<_>) = draft.facts().partition(|(_, fact)| unwanted.contains(&key(fact)));
    let kept: HashSet<&str> = kept.iter().map(|(_, fact)| &*fact.text).collect();
    // The past goes first: if this is cut short, the fact is still there to be forgotten again.
    let records = erase_history(lock, folder, |text| !kept.contains(text) && traces.are_in(text))?;
    let doomed: Vec<_> = doomed.into_iter().map(|(place, _)| place).collect();
    for place in doomed {
        draft.remove(place);
    }
    draft.commit(Vec::new())?;
    for pending in folder.pending()?.iter().filter(|it| unwanted.contains(&key(&it.observation.fact()))) {
        store::remove_file(lock, &folder.file(pending.dir, &pending.name))?;
    }
    index_file::write(lock, folder).map(|()| records)
}

fn erase_history(lock: &Lock, folder: &Folder, is_trace: impl Fn(&str) -> bool) -> Result<usize> {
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
            Err(MemoryError::Damaged { .. }) if !store::read_text(&path)?.is_some_and(|text| is_trace(&text)) => {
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
    for dir in ["", TOPICS, INBOX, ARCHIVE].map(|dir| folder.path.join(dir)) {
        for entry in std::fs::read_dir(&dir).if_present(&dir)?.into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(".tmp") {
                store::remove_file(lock, &entry.path())?;
            }
        }
    }
    Ok(records)
}

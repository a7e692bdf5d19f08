//! A log file as a stream of records, with what only several of them show.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::lines::{Lines, MAX_LINE_BYTES};
use super::queue::Queue;
use super::turns::{NeedsEarlierRecords, Turns};
use super::{Cue, Item, QueueChange, Record, decode, fingerprint, json};

const CHECKED_BYTES: u64 = 4096;

/// Where a later reading can go on. It holds none of the log's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    offset: u64,
    /// A hash of the bytes just before it, which tells a log that grew from one that was written anew.
    check: String,
    #[serde(flatten)]
    carried: Carried,
}

/// What a reading knows of the records behind it, and hands to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Carried {
    /// The origin of the next record of talk that has none of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    recent: Vec<u64>,
    #[serde(skip_serializing_if = "Queue::is_empty")]
    queue: Queue,
}

/// What a reading could not use.
#[derive(Clone, Debug, Default)]
pub struct Skipped {
    /// Lines that are damaged, cut short, too long or no host's.
    pub lines: u64,
    /// Counted from where the reading began.
    first_line: u64,
    /// Why the reading stopped before the end.
    pub failure: Option<String>,
}

impl Skipped {
    pub(super) fn add(&mut self, line_number: u64) {
        if self.lines == 0 {
            self.first_line = line_number;
        }
        self.lines += 1;
    }

    pub fn warnings(&self) -> Vec<String> {
        let Self { lines, first_line, failure } = self;
        let limit = MAX_LINE_BYTES >> 20;
        let mut warnings = Vec::from_iter(failure.clone());
        if *lines > 0 {
            warnings.push(format!(
                "left out {lines} line(s) that are not JSON, pass {limit} MiB or are no host's, the first at line {first_line}"
            ));
        }
        warnings
    }
}

/// The records of a log in JSON Lines.
pub struct LogFile {
    pub skipped: Skipped,
    path: PathBuf,
    lines: Lines,
    line_number: u64,
    is_from_start: bool,
    has_looked_elsewhere: bool,
    chain: u64,
    queue: Queue,
    turns: Turns,
    /// Titles that wait for their session's record, by its id.
    titles: HashMap<String, String>,
    /// What was known at the offset, while the reading is ahead of that.
    at_offset: Option<Carried>,
}

impl LogFile {
    /// Starts at `from` if the log still holds what it held there, else at its beginning.
    pub fn open(path: &Path, from: Option<&Position>) -> io::Result<Self> {
        let still_holds = |from: &&Position| check_at(path, from.offset).is_ok_and(|check| check == from.check);
        let from = from.filter(|from| from.offset > 0).filter(still_holds);
        let mut log = Self {
            skipped: Skipped::default(),
            path: path.into(),
            lines: Lines::open(path, from.map_or(0, |from| from.offset))?,
            line_number: 0,
            is_from_start: from.is_none(),
            has_looked_elsewhere: false,
            chain: 0,
            queue: Queue::default(),
            turns: Turns::default(),
            titles: HashMap::default(),
            at_offset: None,
        };
        if let Some(Position { check, carried, .. }) = from {
            log.chain = carried.chain.unwrap_or_else(|| fingerprint::hash(check.as_bytes()));
            log.turns = Turns::after(&carried.recent);
            log.queue = with_its_texts(carried.queue.clone(), path);
        }
        Ok(log)
    }

    /// No record before it is left to read.
    pub fn position(&mut self) -> io::Result<Position> {
        let offset = self.lines.offset();
        let carried = self.at_offset.clone().unwrap_or_else(|| self.carried());
        Ok(Position { offset, check: check_at(&self.path, offset)?, carried })
    }

    fn carried(&self) -> Carried {
        Carried { chain: Some(self.chain), recent: self.turns.recent(), queue: self.queue.clone() }
    }

    /// Adds to a record, which stands at `offset`, what follows from those before it.
    fn complete(&mut self, record: &mut Record, offset: u64) {
        let prompts = match self.turns.add(record) {
            Ok(prompts) => prompts,
            Err(NeedsEarlierRecords) => {
                self.turns = turns_before(&self.path, record);
                self.turns.add(record).unwrap_or_default()
            }
        };
        match record.cue.take() {
            Some(Cue::Queue(change)) => self.queue.apply(change, record, offset),
            Some(Cue::TitleOf { leaf, text }) if self.turns.holds(&leaf) => {
                record.items.extend(Item::title(Some(&text), false));
            }
            Some(Cue::TitleOf { leaf, text }) => {
                self.titles.insert(leaf, text);
            }
            Some(Cue::Family(name)) => self.chain = fingerprint::hash(name.as_bytes()),
            Some(Cue::RolledBack(_)) | None => self.queue.reconcile(record),
        }
        if record.fingerprint.is_none() {
            record.fingerprint = fingerprint::of_talk(&self.chain.to_be_bytes(), &record.items);
            self.chain = record.fingerprint.unwrap_or(self.chain);
        } else if record.starts_turn() {
            self.chain = record.fingerprint.unwrap_or(self.chain);
        }
        if !prompts.is_empty() {
            record.items.insert(0, Item::TakenBack { prompts });
        }
        record.items.extend(Item::title(self.titles.remove(&record.id).as_deref(), false));
        if !std::mem::replace(&mut self.has_looked_elsewhere, true) {
            record.items.extend((record.host.log.kept_elsewhere)(&self.path, self.is_from_start));
        }
    }
}

impl Iterator for LogFile {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.skipped.failure.is_none() {
            let offset = self.lines.offset();
            let (record, is_blank) = match self.lines.read() {
                Ok(Some(line)) => (decode_line(line), line.is_empty()),
                Ok(None) => {
                    if self.lines.offset() > offset {
                        self.at_offset = None;
                    }
                    break;
                }
                Err(err) => {
                    self.skipped.failure = Some(format!("cannot read past line {}: {err}", self.line_number));
                    break;
                }
            };
            self.line_number += 1;
            if self.lines.offset() == offset && self.at_offset.is_none() {
                self.at_offset = Some(self.carried());
            }
            if let Some(mut record) = record {
                self.complete(&mut record, offset);
                return Some(record);
            }
            if !is_blank {
                self.skipped.add(self.line_number);
            }
        }
        None
    }
}

/// Decodes a line by itself. A record that says something, but has no id of its own, is named by the line's hash.
fn decode_line(line: &[u8]) -> Option<Record> {
    let mut record = decode(&json::parse(line).ok()?)?;
    let says_something = !record.items.is_empty() || matches!(record.cue, Some(Cue::Queue(_) | Cue::RolledBack(_)));
    if record.id.is_empty() && says_something && record.time.is_some() {
        record.id = fingerprint::hex_hash(line);
    }
    Some(record)
}

/// The records of a log, each decoded by itself, as far as it can be read.
pub fn records_alone(path: &Path) -> impl Iterator<Item = Record> + use<> {
    let mut lines = Lines::open(path, 0).ok();
    std::iter::from_fn(move || Some(decode_line(lines.as_mut()?.read().ok()??))).flatten()
}

/// Reads the log again, up to `record`. Only a rewind makes a reading that goes on do that.
fn turns_before(path: &Path, record: &Record) -> Turns {
    let mut turns = Turns::default();
    for earlier in records_alone(path).take_while(|earlier| earlier.id != record.id) {
        let _reported_by_an_earlier_reading = turns.add(&earlier);
    }
    turns
}

/// Reads the waiting messages of a stored queue from the log.
fn with_its_texts(mut queue: Queue, path: &Path) -> Queue {
    queue.waiting.retain_mut(|message| {
        let record = Lines::open(path, message.offset).ok().and_then(|mut lines| decode_line(lines.read().ok()??));
        let Some(Record { id, cue: Some(Cue::Queue(QueueChange::Added(text))), .. }) = record else { return false };
        message.id = id;
        message.text = text;
        true
    });
    queue
}

fn check_at(path: &Path, offset: u64) -> io::Result<String> {
    let mut before = vec![0; offset.min(CHECKED_BYTES) as usize];
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset - before.len() as u64))?;
    file.read_exact(&mut before)?;
    Ok(fingerprint::hex_hash(&before))
}

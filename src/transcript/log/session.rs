//! The sessions in a log, or the reason why it cannot be read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::assembly::Assembly;
use super::lines::Lines;
use super::{Header, Item, LogFile, Parent, Position, Record, Skipped, decode, json};
use crate::base::{Error, ErrorKind, Result};
use crate::transcript::opencode::{Database, Messages};
use crate::transcript::{Event, Host, OPENCODE, Transcript};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// The length of a UUID, by which Claude Code names its logs.
const SESSION_ID_CHARS: usize = 36;

/// One session in a log file or a database.
#[derive(Clone, Debug)]
pub struct LoggedSession {
    pub host: &'static Host,
    pub header: Header,
    path: PathBuf,
    is_in_database: bool,
}

/// The sessions in a file: one in a log, any number in a database, and none in a log of bookkeeping alone.
///
/// The error says why the file cannot be read, and leaves it to the caller to name the file.
pub fn sessions(path: &Path) -> Result<Vec<LoggedSession>> {
    if !path.metadata().map_err(unreadable)?.is_file() {
        let cause = path.read_dir().err().filter(|err| err.kind() == io::ErrorKind::PermissionDenied);
        return Err(cause.map_or_else(|| Error::invalid("it is not a regular file"), unreadable));
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SQLITE_MAGIC.len() as u64).read_to_end(&mut start))
        .map_err(unreadable)?;
    let is_in_database = start == SQLITE_MAGIC;
    let session = |(host, header)| LoggedSession { host, header, path: path.into(), is_in_database };
    if !is_in_database {
        return Ok(session_of_log(path)?.into_iter().map(session).collect());
    }
    let headers = Database::open(path).and_then(|database| database.sessions());
    let headers = headers.map_err(|err| Error::invalid(format!("it is not a database of OpenCode: {err}")))?;
    Ok(headers.into_iter().map(|header| session((&OPENCODE, header))).collect())
}

impl LoggedSession {
    /// Its records, oldest first. A database is always read from the session's start.
    pub fn records(&self, from: Option<&Position>) -> Result<Records> {
        let source = if self.is_in_database {
            Source::Database(Box::new(Messages::open(&self.path, &self.header.session).map_err(unreadable)?))
        } else {
            Source::File(Box::new(LogFile::open(&self.path, from).map_err(unreadable)?))
        };
        Ok(Records { skipped: Skipped::default(), source, count: 0 })
    }

    /// The whole session, and a warning for each kind of thing in it that could not be read.
    pub fn transcript(&self) -> Result<(Transcript, Vec<String>)> {
        let mut records = self.records(None)?;
        let mut assembly = Assembly::default();
        for record in records.by_ref() {
            assembly.add(record);
        }
        let transcript = Transcript { cwd: self.header.cwd.clone(), ..assembly.finish(self.host) };
        Ok((transcript, records.skipped.warnings()))
    }
}

/// The records of one session, read as they are asked for.
pub struct Records {
    /// Complete once the last record has been read.
    pub skipped: Skipped,
    source: Source,
    count: u64,
}

enum Source {
    File(Box<LogFile>),
    Database(Box<Messages>),
}

impl Records {
    /// Where a later reading can go on. A database has no such place.
    pub fn position(&mut self) -> io::Result<Option<Position>> {
        match &mut self.source {
            Source::File(log) => LogFile::position(log).map(Some),
            Source::Database(_) => Ok(None),
        }
    }
}

impl Iterator for Records {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let messages = match &mut self.source {
            Source::Database(messages) => messages,
            Source::File(log) => {
                let record = log.next();
                self.skipped.clone_from(&log.skipped);
                return record;
            }
        };
        while self.skipped.failure.is_none() {
            self.count += 1;
            match messages.next()? {
                Ok(Some(record)) => return Some(record),
                Ok(None) => self.skipped.add(self.count),
                Err(err) => self.skipped.failure = Some(format!("cannot read all of its messages: {err}")),
            }
        }
        None
    }
}

/// Reads only as far as the first record that names the session or holds talk.
fn session_of_log(path: &Path) -> Result<Option<(&'static Host, Header)>> {
    let mut lines = Lines::open(path, 0).map_err(unreadable)?;
    let mut has_unknown_lines = false;
    while let Some(line) = lines.read().map_err(unreadable)? {
        let Ok(value) = json::parse(line) else {
            has_unknown_lines |= !line.is_empty();
            continue;
        };
        if let Some(reason) = why_foreign(&value) {
            return Err(Error::invalid(reason));
        }
        let Some(record) = decode(&value) else {
            has_unknown_lines = true;
            continue;
        };
        if record.header.is_some() || record.items.iter().any(is_talk) {
            return Ok(Some((record.host, own_header(record.header.unwrap_or_default(), path, &mut lines))));
        }
    }
    if has_unknown_lines {
        return Err(Error::invalid("it holds no conversation of DeepSeek Harness, Claude Code, Codex, OpenCode or pi"));
    }
    Ok(None)
}

fn is_talk(item: &Item) -> bool {
    matches!(item, Item::Event(event) if !matches!(event, Event::Injected(_)))
}

/// The header of the log's own session, given its first one.
fn own_header(mut header: Header, path: &Path, rest: &mut Lines) -> Header {
    // Where the header is damaged, the file stands for the session.
    if header.session.is_empty() {
        header.session = std::path::absolute(path).unwrap_or_else(|_| path.into()).to_string_lossy().into();
        return header;
    }
    // Some versions of Claude Code start a log with records of the session before, under that session's id.
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if name.len() == SESSION_ID_CHARS && name != header.session && !header.is_subagent {
        let own_id = format!(r#""sessionId":"{name}""#);
        while let Ok(Some(line)) = rest.read() {
            if memchr::memmem::find(line, own_id.as_bytes()).is_some() {
                let parent = std::mem::replace(&mut header.session, name.into());
                header.parent = Some(Parent { session: parent, ends_before: None });
                break;
            }
        }
    }
    header
}

/// Names a log that ctxkit does not read, by one of its first records. Some look much like a host's.
fn why_foreign(record: &Value) -> Option<String> {
    let has = |key: &str| record.get(key).is_some();
    let agent = if has("sessionId") && record["message"]["parts"].is_array() {
        "Qwen Code"
    } else if has("sessionId") && has("projectHash") {
        "Gemini CLI"
    } else if record["type"] == "session.start" {
        "Copilot CLI"
    } else if record["type"] == "session_start" {
        "Droid"
    } else if has("role") && has("message") && !has("type") {
        "Cursor"
    } else if has("record_type") || (has("id") && has("timestamp") && has("instructions") && !has("type")) {
        return Some("it is in a format that Codex gave up in 2025, which ctxkit does not read".into());
    } else {
        return None;
    };
    Some(format!("it looks like a log of {agent}, which ctxkit does not read"))
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(ErrorKind::Storage, format!("cannot read it: {cause}"))
}

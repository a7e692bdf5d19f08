//! The logs of every host, and the conversations that are saved from them.
//!
//! An input is a byte that picks a host's sample log, one that picks a record, one that picks where a first save
//! finds the log cut, and a change to that record.

use std::io::Read;
use std::path::Path;

use super::{changed, replayed, scratch_home};
use crate::base::home::Home;
use crate::history::{open, save_log};
use crate::session::SessionRef;
use crate::transcript::{CLAUDE, CODEX, DSH, Host, OPENCODE, PI};

const LOGS: [(&Host, &str); 5] = [
    (&CLAUDE, include_str!("../../tests/fixtures/logs/claude.jsonl")),
    (&CODEX, include_str!("../../tests/fixtures/logs/codex.jsonl")),
    (&DSH, include_str!("../../tests/fixtures/logs/dsh.jsonl")),
    (&OPENCODE, include_str!("../../tests/fixtures/logs/opencode.jsonl")),
    (&PI, include_str!("../../tests/fixtures/logs/pi.jsonl")),
];

pub(super) fn log_of(host: &str) -> &'static str {
    LOGS.iter().find(|(known, _)| known.name == host).unwrap().1
}

pub fn conversations(data: &[u8]) {
    let Some((&[choice, record, cut], change)) = data.split_first_chunk() else { return };
    let (host, log) = LOGS[usize::from(choice) % LOGS.len()];
    let mut records: Vec<String> = log.lines().map(String::from).collect();
    let at = usize::from(record) % records.len();
    records[at] = changed(serde_json::from_str(&records[at]).unwrap(), change).to_string();
    let log = (records.join("\n") + "\n").into_bytes();

    let ((dir, at_once), (_other_dir, in_two_saves)) = (scratch_home(), scratch_home());
    let path = dir.path().join("log.jsonl");
    let session = SessionRef { host, id: "s", cwd: dir.path() };
    let whole = save(&at_once, &session, &path, &log);
    assert_eq!(save(&at_once, &session, &path, &log), whole, "a second save added something");
    replayed(&path);

    let start = save(&in_two_saves, &session, &path, &log[..log.len() * usize::from(cut) / 256]);
    let grown = save(&in_two_saves, &session, &path, &log);
    assert!(grown.starts_with(&start), "saved lines have changed");
    let missing = whole.lines().find(|line| !grown.contains(line));
    assert_eq!(missing, None, "a save in the middle of the log lost a line");
}

/// Returns the whole conversation.
fn save(home: &Home, session: &SessionRef, path: &Path, log: &[u8]) -> String {
    std::fs::write(path, log).unwrap();
    save_log(home, session, path, None).unwrap();
    let (Ok(conversation), mut text) = (open(home, session.session_id()), String::new()) else {
        return String::new();
    };
    let lines = conversation.lines();
    conversation.text_from(1).read_to_string(&mut text).unwrap();
    assert_eq!(text.matches('\n').count() as u64, lines);
    text
}

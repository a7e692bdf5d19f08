//! The checks of the home and of what it holds.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Finding, Status};
use crate::base::Error;
use crate::base::config::{self, Config};
use crate::base::home::{HOME_VARIABLE, Home};
use crate::history;
use crate::index::Index;
use crate::memory;
use crate::notes;
use crate::outputs::{self, Store};
use crate::{search, settings};

/// With less room than this, saving is about to fail.
const PROBE_BYTES: usize = 1 << 20;

pub(super) fn examine(home: &Home) -> Vec<Finding> {
    let mut findings = vec![Finding::of("home", check_home(home))];
    findings.extend(examine_settings(home));
    if !home.path().is_dir() {
        return findings;
    }
    let conversations = history::ids(home).len();
    let saved = format!("{conversations} conversation(s), {}", on_disk(history::disk_bytes(home)));
    findings.push(Finding::new("history", Status::Ok, saved));
    findings.extend(examine_index(home, "conversations", conversations > 0));
    let stores = [
        ("outputs", "saved output(s)", count_outputs(home)),
        ("pages", "note(s)", notes::check(home).map(Option::unwrap_or_default)),
        ("memory", "fact(s)", memory::check(home).map(|facts| facts as u64).map_err(Into::into)),
    ];
    for (store, unit, count) in stores {
        let has_content = count.as_ref().is_ok_and(|count| *count > 0);
        findings.push(Finding::of(store, count.map(|count| format!("{count} {unit}"))));
        if store == "outputs" && has_content {
            findings.extend(examine_disk_use(home));
        }
        findings.extend(examine_index(home, store, has_content));
    }
    findings.push(Finding::of("index", search::index_bytes(home).map(on_disk).map_err(Into::into)));
    findings
}

fn on_disk(bytes: u64) -> String {
    format!("{:.1} MB on disk", bytes as f64 / 1e6)
}

fn examine_disk_use(home: &Home) -> Option<Finding> {
    let used = Store::new(home).disk_bytes().ok()?;
    let settings = config::load::<outputs::Settings>(home).ok()?;
    let text = format!("{} on disk", settings.describe_use(used));
    if used > settings.max_bytes() {
        return Some(Finding::new("outputs", Status::Warning, text).with_remedy("vctx-page outputs purge --expired"));
    }
    Some(Finding::new("outputs", Status::Ok, text))
}

/// An index is a cache, so the worst that it can be is a warning.
fn examine_index(home: &Home, store: &str, has_content: bool) -> Vec<Finding> {
    let index = Index::new(home, store);
    if has_content && !index.exists() {
        let note =
            Finding::new("index", Status::Note, format!("the index of {store} was deleted, or is not built yet"));
        return vec![note.with_remedy("none needed: the next search builds it")];
    }
    let warn = |dir: PathBuf| {
        Finding::new("index", Status::Warning, format!("{} is damaged or unfinished", dir.display()))
            .with_remedy("delete that folder, and the next search rebuilds it")
    };
    index.damaged_folders().into_iter().map(warn).collect()
}

fn check_home(home: &Home) -> Result<String> {
    let path = std::path::absolute(home.path())?;
    let nearest = path.ancestors().find(|dir| dir.exists()).unwrap_or(&path);
    probe(nearest, PROBE_BYTES).map_err(|err| unwritable(nearest, &err))?;
    if nearest != path {
        return Ok(format!("{} will be created when it is first needed", path.display()));
    }
    // One run under sudo is enough to leave a folder that belongs to someone else.
    for dir in fs::read_dir(&path)?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()) {
        probe(&dir, 1).map_err(|err| unwritable(&dir, &err))?;
    }
    Ok(format!("{} can be written", path.display()))
}

/// Writes a file that has no name, so nothing is left behind. Unlike a look at the free space, this sees quotas too.
fn probe(dir: &Path, bytes: usize) -> io::Result<()> {
    let mut file = tempfile::tempfile_in(dir)?;
    file.write_all(&vec![1; bytes])?;
    file.sync_data()
}

fn unwritable(dir: &Path, err: &io::Error) -> Error {
    let (cause, remedy) = match err.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => ("the disk is full".into(), "free some space"),
        ErrorKind::ReadOnlyFilesystem => ("it is read-only".into(), "run this outside any sandbox, mount it writable"),
        ErrorKind::PermissionDenied => ("it is read-only for you".into(), "mend its owner and mode"),
        ErrorKind::NotADirectory => ("it is not a folder".into(), "move it away"),
        _ => (err.to_string(), "mend the folder"),
    };
    Error::new(crate::base::ErrorKind::Storage, format!("cannot write in {}: {cause}", dir.display()))
        .with_hint(format!("{remedy}, or set {HOME_VARIABLE} to another folder"))
}

fn examine_settings(home: &Home) -> Vec<Finding> {
    let problems = Config::load(home).map_or_else(|err| vec![err.to_string()], |config| settings::problems(&config));
    if problems.is_empty() {
        let path = Config::path(home);
        let text = if path.exists() { format!("{} is valid", path.display()) } else { "the defaults".into() };
        return vec![Finding::new("settings", Status::Ok, text)];
    }
    problems.iter().map(|problem| Finding::new("settings", Status::Problem, problem)).collect()
}

/// How many outputs are saved. This opens each file's index, and not its content, which can run to gigabytes.
fn count_outputs(home: &Home) -> Result<u64> {
    let store = Store::new(home);
    let saved = store.list().map_err(|err| {
        Error::new(crate::base::ErrorKind::Storage, format!("cannot list the saved outputs: {err}"))
            .with_hint(format!("mend or move {}", home.join("outputs").display()))
    })?;
    let mut faults = saved
        .iter()
        .filter_map(|listing| store.open(listing.id).err())
        .filter(|err| err.kind() != crate::base::ErrorKind::NotFound);
    if let Some(first) = faults.next() {
        bail!("{} of {} cannot be opened; the first: {first}", faults.count() + 1, saved.len());
    }
    Ok(saved.len() as u64)
}

//! Searching saved outputs. The first search after a save indexes it, so saving costs nothing more.
//!
//! Each workspace has an index of its own, which holds masked terms and line numbers but no text.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::find::{Hit, HitKind, LINES_PER_HIT};
use crate::home::Home;
use crate::memory::workspace::Workspace;
use crate::ops::read_output::LineRange;
use crate::outputs::{OutputId, Store};
use crate::recall::{self, Batch, Document, Query, Source, Stamped};
use crate::secrets;

const FOLDER: &str = "outputs";
/// A passage, which is what a search finds, ends at either limit.
const PASSAGE_LINES: usize = 30;
const PASSAGE_BYTES: usize = 3000;
/// Of a larger output, this much is indexed at each end.
const END_BYTES: u64 = 8 << 20;
/// Of a longer line, only the start is indexed.
const LINE_BYTES: u64 = 4 << 20;
const RANGES_PER_HIT: usize = 3;
/// One large log can have most of the best passages.
const PASSAGES_PER_HIT: usize = 30;
/// Enough to see the start of a private key that reaches into a passage.
const MASK_CONTEXT_LINES: u64 = 200;
const MASK_CONTEXT_LINE_BYTES: u64 = 1 << 16;
/// A folder's time is too coarse to tell two changes this close apart.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

pub struct OutputIndex {
    store: Store,
    /// `None` for every workspace.
    workspace: Option<String>,
}

impl OutputIndex {
    /// Searches the outputs of `folder`'s workspace, or of all.
    pub fn search(home: &Home, folder: Option<&Path>, query: &Query, limit: usize) -> Result<Vec<Hit>> {
        let store = Store::new(home);
        if store.last_changed().is_none() {
            return Ok(Vec::new());
        }
        let source = Self { store, workspace: folder.map(workspace_of) };
        let index = recall::Index::new(home, &format!("{FOLDER}/{}", source.workspace.as_deref().unwrap_or("all")))
            .words_only();
        let mut outputs: Vec<(recall::Hit, Vec<String>)> = Vec::new();
        for passage in index.searcher(&source)?.search(query, None, limit * PASSAGES_PER_HIT)? {
            let range = passage.stored.clone();
            match outputs.iter_mut().find(|(best, _)| best.key == passage.key) {
                Some((_, ranges)) => ranges.extend((ranges.len() < RANGES_PER_HIT).then_some(range)),
                None => outputs.push((passage, vec![range])),
            }
        }
        // An output that has expired meanwhile is no hit.
        Ok(outputs.into_iter().filter_map(|(best, ranges)| source.hit(best, ranges, query)).take(limit).collect())
    }

    fn hit(&self, best: recall::Hit, ranges: Vec<String>, query: &Query) -> Option<Hit> {
        let (id, range): (OutputId, LineRange) = (best.key.parse().ok()?, best.stored.parse().ok()?);
        let from = range.first.saturating_sub(MASK_CONTEXT_LINES).max(1);
        let mut original = self.store.open(id).ok()?.text_from(from).ok()?;
        let text = masked((from..range.last + MASK_CONTEXT_LINES).map_while(|number| {
            let limit = if (range.first..=range.last).contains(&number) { LINE_BYTES } else { MASK_CONTEXT_LINE_BYTES };
            Some(start_of_line(&mut original, limit).ok()??.0)
        }));
        let passage = text.split_inclusive('\n').take((range.last + 1 - from) as usize);
        let passage: String = passage.skip((range.first - from) as usize).collect();
        let mut lines = query.matching_lines(&passage, LINES_PER_HIT);
        lines.iter_mut().for_each(|line| line.number += range.first - 1);
        let mut origins = self.store.origins(id).into_iter();
        let origin = origins
            .rfind(|origin| self.workspace.as_ref().is_none_or(|own| *own == workspace_of(origin.cwd.as_ref())))?;
        let title = secrets::mask(if origin.command.is_empty() { &origin.tool } else { &origin.command }).into_owned();
        Some(Hit { id: best.key, title, score: best.score, lines, kind: HitKind::Output { ranges } })
    }

    fn groups(&self) -> Result<Vec<Stamped>> {
        let mut workspaces = HashMap::new();
        let mut belongs = |id: &OutputId| {
            self.workspace.as_ref().is_none_or(|own| {
                let mut folders = self.store.origins(*id).into_iter().map(|origin| PathBuf::from(origin.cwd));
                folders.any(|folder| workspaces.entry(folder).or_insert_with_key(|key| workspace_of(key)) == own)
            })
        };
        let listings = self.store.list().context("cannot list the saved outputs")?;
        let ids = listings.into_iter().map(|listing| listing.id).filter(&mut belongs);
        // An output never changes, so it needs no stamp.
        Ok(ids.map(|id| Stamped { key: id.to_string(), stamp: String::new() }).collect())
    }

    fn passages(&self, id: &str) -> Result<Vec<Document>> {
        let output = self.store.open(id.parse()?)?;
        let middle = END_BYTES..output.bytes().saturating_sub(END_BYTES);
        let (mut head, mut tail, mut skipped, mut offset) = (Vec::new(), Vec::new(), 0, 0);
        let mut text = output.text_from(1)?;
        while let Some((line, bytes)) = start_of_line(&mut text, LINE_BYTES)? {
            let start = offset;
            offset += bytes;
            match (start < middle.start, offset <= middle.end) {
                (true, _) => head.push(line),
                (false, true) => skipped += 1,
                (false, false) if skipped == 0 => head.push(line),
                (false, false) => tail.push(line),
            }
        }
        let tail_start = head.len() + skipped + 1;
        Ok([split(&masked(head), 1), split(&masked(tail), tail_start)].concat())
    }
}

impl Source for OutputIndex {
    fn state(&self) -> Result<String> {
        let changed = self.store.last_changed().unwrap_or(SystemTime::UNIX_EPOCH);
        if changed.elapsed().is_ok_and(|age| age > CLOCK_GRAIN) {
            return Ok(format!("{:?}", changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()));
        }
        Ok(recall::fingerprint(&self.groups()?))
    }

    fn changes(&self, _: Option<&str>, batch: &mut Batch) -> Result<()> {
        batch.request_purge();
        // A damaged output must not stop the search of the others. Reading it tells what is wrong.
        batch.mirror(&self.groups()?, |group| Ok(self.passages(&group.key).unwrap_or_default()))
    }
}

/// For after outputs were removed on request: no index is left that has their words.
pub fn discard_output_indexes(home: &Home) -> Result<()> {
    let folder = recall::Index::new(home, FOLDER);
    let entries = match fs::read_dir(folder.path()) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    let names = entries.flatten().filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name());
    names.into_iter().try_for_each(|name| recall::Index::new(home, &format!("{FOLDER}/{}", name.display())).discard())
}

/// A scratch folder is in no workspace, and so stands for itself.
fn workspace_of(folder: &Path) -> String {
    let scratch = || {
        let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
        format!("folder-{}", hex::encode(&Sha256::digest(real.as_os_str().as_encoded_bytes())[..8]))
    };
    Workspace::of(folder).map_or_else(scratch, |workspace| workspace.id)
}

/// Up to `limit` bytes of the next line, without its end, and the size of all of it.
fn start_of_line(text: &mut impl BufRead, limit: u64) -> io::Result<Option<(Vec<u8>, u64)>> {
    let mut line = Vec::new();
    let mut bytes = text.take(limit).read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_none() {
        bytes += text.skip_until(b'\n')?;
    }
    Ok((bytes > 0).then_some((line, bytes as u64)))
}

/// The lines as one text, without escapes or secrets.
fn masked(lines: impl IntoIterator<Item = Vec<u8>>) -> String {
    let mut text = String::new();
    for line in lines {
        let line = String::from_utf8_lossy(&line);
        if line.contains('\x1b') {
            text.extend(anstream::adapter::strip_str(&line));
        } else {
            text.push_str(&line);
        }
        text.push('\n');
    }
    secrets::mask(&text).into_owned()
}

fn split(text: &str, first_line: usize) -> Vec<Document> {
    let (mut passages, mut passage, mut first) = (Vec::new(), String::new(), first_line);
    let mut lines = (first_line..).zip(text.split_inclusive('\n')).peekable();
    while let Some((number, line)) = lines.next() {
        passage.push_str(line);
        if number + 1 - first == PASSAGE_LINES || passage.len() >= PASSAGE_BYTES || lines.peek().is_none() {
            let stored = format!("{first}-{number}");
            passages.push(Document { scopes: Vec::new(), text: std::mem::take(&mut passage), stored });
            first = number + 1;
        }
    }
    passages
}

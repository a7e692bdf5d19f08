//! `cordis.patch.yml`, a YAML list of rows that insert or change plugins.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::patch_layout::Layout;
use crate::hosts::installation::{Change, read_or_empty, refusal};

const MAX_DEPTH: usize = 64;
const MAX_LOADED_MIB: usize = 16;

/// A patch file in memory. Edits keep the user's rows and comments byte for byte.
pub struct PatchFile {
    path: PathBuf,
    text: String,
    rows: Vec<Yaml>,
    is_edited: bool,
}

impl PatchFile {
    /// Reads the file. A missing one counts as empty.
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = read_or_empty(&path)?;
        let rows = parse(&text).map_err(|err| refusal(&path, err))?;
        Ok(Self { path, text, rows, is_edited: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn rows(&self) -> &[Yaml] {
        &self.rows
    }

    /// Puts `row`, one line of JSON, in place of the first row that `replaces` picks, or else after the last.
    pub fn put(&mut self, row: &str, replaces: impl Fn(&Yaml) -> bool) -> Result<()> {
        let index = self.rows.iter().position(replaces);
        let new = parse(&format!("- {row}"))?;
        let mut rows = self.rows.clone();
        rows.splice(index.map_or(rows.len()..rows.len(), |index| index..index + 1), new);
        if rows == self.rows { Ok(()) } else { self.edit(rows, |layout| layout.with_row(row, index)) }
    }

    pub fn remove(&mut self, goes: impl Fn(&Yaml) -> bool) -> Result<()> {
        while let Some(index) = self.rows.iter().rposition(&goes) {
            let mut rows = self.rows.clone();
            rows.remove(index);
            self.edit(rows, |layout| layout.without_row(index))?;
        }
        Ok(())
    }

    /// Takes the changed text only if a YAML parser reads it as `rows`.
    fn edit(&mut self, rows: Vec<Yaml>, change: impl FnOnce(&Layout) -> String) -> Result<()> {
        let edited = Layout::parse(&self.text).and_then(|layout| {
            let text = (layout.len() == self.rows.len()).then(|| change(&layout));
            text.filter(|text| parse(text).is_ok_and(|parsed| parsed == rows))
                .context("cannot edit a list that is laid out like this without changing other rows")
        });
        self.text = edited.map_err(|err| refusal(&self.path, err))?;
        self.rows = rows;
        self.is_edited = true;
        Ok(())
    }
}

/// The patch files that one command edits, so that each is written once.
#[derive(Default)]
pub struct Patches(BTreeMap<PathBuf, PatchFile>);

impl Patches {
    pub fn open(&mut self, path: &Path) -> Result<&mut PatchFile> {
        Ok(match self.0.entry(path.into()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(slot) => slot.insert(PatchFile::read(path.into())?),
        })
    }

    pub fn into_changes(self) -> impl Iterator<Item = Change> {
        self.0.into_values().filter(|file| file.is_edited).filter_map(|file| Change::write(file.path, file.text))
    }
}

/// The plugins that a row inserts.
pub fn inserted(row: &Yaml) -> &[Yaml] {
    row["insert"].as_vec().map_or(&[], Vec::as_slice)
}

fn parse(text: &str) -> Result<Vec<Yaml>> {
    let text = text.trim_start_matches('\u{feff}');
    ensure_bounded(text)?;
    let mut documents = YamlLoader::load_from_str(text)?;
    ensure!(documents.len() <= 1, "it holds several YAML documents");
    match documents.pop() {
        Some(Yaml::Array(rows)) => Ok(rows),
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Vec::new()),
        Some(_) => bail!("it is not a YAML list"),
    }
}

/// The loader recurses, and copies what an alias names, so a small file could take all the stack or memory.
fn ensure_bounded(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    let mut bytes = 0;
    let mut open = Vec::new();
    let mut anchored = BTreeMap::new();
    loop {
        let start = bytes;
        bytes += size_of::<Yaml>();
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => open.push((anchor, start)),
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, start)| (anchor, bytes - start)));
            }
            Event::Scalar(value, _, anchor, _) => {
                bytes += value.len();
                anchored.insert(anchor, bytes - start);
            }
            Event::Alias(anchor) => bytes += anchored.get(&anchor).unwrap_or(&0),
            _ => {}
        }
        ensure!(open.len() <= MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH}");
        ensure!(bytes <= MAX_LOADED_MIB << 20, "with its aliases it passes the limit of {MAX_LOADED_MIB} MiB");
    }
}

//! `cordis.patch.yml`, a YAML list of rows that insert or change plugins.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use super::patch_layout::Layout;
use crate::host::installation::Change;

/// A patch file in memory. Edits keep the user's rows and comments byte for byte.
pub struct PatchFile {
    path: PathBuf,
    text: String,
    rows: Vec<Yaml>,
    is_edited: bool,
}

impl PatchFile {
    /// A missing file is an empty one.
    pub fn read(path: PathBuf) -> Result<Self> {
        let text = match fs::read_to_string(&path) {
            Err(err) if err.kind() == io::ErrorKind::NotFound => String::new(),
            result => result.with_context(|| format!("cannot read {}", path.display()))?,
        };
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
        let (index, new) = (self.rows.iter().position(replaces), parse(&format!("- {row}"))?);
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
        (self.rows, self.is_edited) = (rows, true);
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
    let mut documents = YamlLoader::load_from_str(text.trim_start_matches('\u{feff}'))?;
    ensure!(documents.len() <= 1, "it holds several YAML documents");
    match documents.pop() {
        Some(Yaml::Array(rows)) => Ok(rows),
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Vec::new()),
        Some(_) => bail!("it is not a YAML list"),
    }
}

fn refusal(path: &Path, cause: anyhow::Error) -> anyhow::Error {
    anyhow!("{}: {cause}\nhint: mend the file, which was left as it is", path.display())
}

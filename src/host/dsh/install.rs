//! Putting the hook script in the Harness's home and naming it in a patch file, and undoing both.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::patch_file::{PatchFile, ROW_ID};
use crate::host::installation::{Change, Locations};

const PATCH_FILE: &str = "cordis.patch.yml";
/// The first is the one that the Harness loads.
const SCRIPTS: [(&str, &str); 5] = [
    ("plugin.mjs", include_str!("../../../scripts/dsh/plugin.mjs")),
    ("bridge.mjs", include_str!("../../../scripts/dsh/bridge.mjs")),
    ("client.mjs", include_str!("../../../scripts/dsh/client.mjs")),
    ("history.mjs", include_str!("../../../scripts/dsh/history.mjs")),
    ("services.mjs", include_str!("../../../scripts/dsh/services.mjs")),
];

pub struct DshHome(PathBuf);

impl DshHome {
    /// `$DSH_HOME`, else `~/.dsh`.
    pub fn locate() -> Result<Self> {
        let path = match std::env::var_os("DSH_HOME").filter(|path| !path.is_empty()) {
            Some(path) => path.into(),
            None => std::env::home_dir().context("cannot find the Harness's home\nhint: set DSH_HOME")?.join(".dsh"),
        };
        Ok(Self(std::path::absolute::<PathBuf>(path)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The scripts come first, so that a row never names a file that is not there.
    pub fn install(&self, profile: Option<&str>, locations: &Locations) -> Result<Vec<Change>> {
        let path = self.patch_path(profile)?;
        let config = serde_json::to_value(locations).context("the Harness needs paths that are valid Unicode")?;
        let script = self.script_path(SCRIPTS[0].0);
        let row =
            format!(r#"{{"insert": [{{"id": "{ROW_ID}", "name": {}, "config": {config}}}]}}"#, json!(script.to_str()));
        let patched = edit(&path, |file| file.with_row(&row))?;
        Ok(self.script_changes().chain(Change::write(path, patched)).collect())
    }

    /// With no profile, from every patch file. The scripts go with the last row that names them.
    pub fn uninstall(&self, profile: Option<&str>) -> Result<Vec<Change>> {
        let only = profile.map(|_| self.patch_path(profile)).transpose()?;
        let (mut changes, mut still_used) = (Vec::new(), false);
        for path in self.patch_paths() {
            // A file that does not mention ctxkit need not even parse.
            if !read(&path)?.contains(ROW_ID) || !edit(&path, |file| Ok(file.own_row().is_some()))? {
                continue;
            }
            if only.as_ref().is_some_and(|only| *only != path) {
                still_used = true;
            } else {
                changes.push(Change::Write { text: edit(&path, |file| file.without_row())?, path });
            }
        }
        let scripts = SCRIPTS.iter().map(|(name, _)| self.script_path(name));
        changes.extend(scripts.filter(|path| !still_used && path.exists()).map(Change::Remove));
        Ok(changes)
    }

    /// The scripts that are missing or differ from this version's.
    pub(super) fn script_changes(&self) -> impl Iterator<Item = Change> {
        SCRIPTS.iter().filter_map(|(name, text)| Change::write(self.script_path(name), (*text).into()))
    }

    /// The home's patch file, then each profile's. They need not exist.
    pub(super) fn patch_paths(&self) -> Vec<PathBuf> {
        let profiles = fs::read_dir(self.0.join("profiles")).into_iter().flatten().flatten();
        let mut dirs: Vec<_> = profiles.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        dirs.retain(|dir| !dir.ends_with("node_modules"));
        dirs.sort();
        [self.0.clone()].iter().chain(&dirs).map(|dir| dir.join(PATCH_FILE)).collect()
    }

    fn patch_path(&self, profile: Option<&str>) -> Result<PathBuf> {
        let Some(name) = profile else { return Ok(self.0.join(PATCH_FILE)) };
        let is_name = !name.contains(['/', '\\', ':']) && !matches!(name, "" | "." | "..");
        ensure!(is_name, "{name:?} is not the name of a profile\nhint: give a name such as desktop, web or headless");
        Ok(self.0.join("profiles").join(name).join(PATCH_FILE))
    }

    fn script_path(&self, name: &str) -> PathBuf {
        self.0.join("ctxkit").join(name)
    }
}

/// Parses the patch file at `path` for `work`. A missing file is an empty one.
pub(super) fn edit<T>(path: &Path, work: impl FnOnce(&PatchFile) -> Result<T>) -> Result<T> {
    PatchFile::parse(&read(path)?)
        .and_then(|file| work(&file))
        .map_err(|err| anyhow::anyhow!("{}: {err}\nhint: mend the file, which was left as it is", path.display()))
}

fn read(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        result => result.with_context(|| format!("cannot read {}", path.display())),
    }
}

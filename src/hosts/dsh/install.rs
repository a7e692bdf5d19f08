//! Putting the hook script in the Harness's home and naming it in a patch file, and undoing both.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use serde_json::json;
use yaml_rust2::Yaml;

use super::patch_file::{PatchFile, Patches, inserted};
use crate::hosts::installation::{Change, Locations};
use crate::hosts::scripts::{self, Script};
use crate::transcript::DSH;

pub(super) const ROW_ID: &str = "ctxkit";
const PATCH_FILE: &str = "cordis.patch.yml";
/// The first is the one that the Harness loads.
const SCRIPTS: &[Script] = &[
    ("plugin.mjs", include_str!("../../../scripts/hosts/dsh/plugin.mjs")),
    ("bridge.mjs", include_str!("../../../scripts/hosts/dsh/bridge.mjs")),
    ("client.mjs", scripts::CLIENT),
    ("node.mjs", scripts::NODE),
    ("conversations.mjs", include_str!("../../../scripts/hosts/dsh/conversations.mjs")),
    ("history.mjs", include_str!("../../../scripts/hosts/dsh/history.mjs")),
    ("window.mjs", include_str!("../../../scripts/hosts/dsh/window.mjs")),
    ("services.mjs", include_str!("../../../scripts/hosts/dsh/services.mjs")),
    ("panel.js", include_str!("../../../scripts/hosts/dsh/panel.js")),
    ("package.json", include_str!("../../../scripts/hosts/dsh/package.json")),
];

/// The Harness's own folder, with its patch files.
pub struct DshHome(PathBuf);

impl DshHome {
    /// `$DSH_HOME`, else `~/.dsh`.
    pub fn locate() -> Result<Self> {
        Ok(Self(DSH.folder()?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where the jiyi plugin keeps its store.
    /// The patch files that insert ctxkit. One that does not mention it need not even parse.
    fn wired_patches(&self) -> Result<Vec<PatchFile>> {
        let mentions = |path: &PathBuf| fs::read(path).is_ok_and(|text| text.contains_str(ROW_ID));
        let files: Vec<_> =
            self.patch_paths().into_iter().filter(mentions).map(PatchFile::read).collect::<Result<_>>()?;
        Ok(files.into_iter().filter(|file| file.rows().iter().any(is_own)).collect())
    }

    pub fn install(&self, profile: Option<&str>, locations: &Locations) -> Result<Vec<Change>> {
        let mut patches = Patches::default();
        self.wire(&self.patch_path(profile)?, locations, &mut patches)?;
        // The scripts come first, so that a row never names a file that is not there.
        Ok(self.script_changes().chain(patches.into_changes()).collect())
    }

    /// The home's row covers every profile, and a second row would load the plugin twice.
    pub(super) fn wire(&self, asked: &Path, locations: &Locations, patches: &mut Patches) -> Result<()> {
        let shared = self.patch_path(None)?;
        let wired = self.wired_patches()?;
        let path = if wired.iter().any(|file| file.path() == shared) { &shared } else { asked };
        let config = serde_json::to_value(locations).context("the Harness needs paths that are valid Unicode")?;
        let script = json!(self.script_path(SCRIPTS[0].0).to_str());
        let row = format!(r#"{{"insert": [{{"id": "{ROW_ID}", "name": {script}, "config": {config}}}]}}"#);
        ensure_rows_are_own(patches.open(path)?)?.put(&row, is_own)?;
        if *path == shared {
            for other in wired.iter().filter(|file| file.path() != shared) {
                ensure_rows_are_own(patches.open(other.path())?)?.remove(is_own)?;
            }
        }
        Ok(())
    }

    pub fn uninstall(&self, profile: Option<&str>) -> Result<Vec<Change>> {
        let mut patches = Patches::default();
        let removals = self.unwire(profile, &mut patches)?;
        Ok(patches.into_changes().chain(removals).collect())
    }

    /// With no profile, from every patch file. Returns the scripts' removal, if the last row that names them goes.
    pub(super) fn unwire(&self, profile: Option<&str>, patches: &mut Patches) -> Result<Vec<Change>> {
        let asked = self.patch_path(profile)?;
        let shared = self.patch_path(None)?;
        let (going, staying): (Vec<_>, Vec<_>) =
            self.wired_patches()?.into_iter().partition(|file| profile.is_none() || file.path() == asked);
        ensure!(
            staying.iter().all(|file| file.path() != shared),
            "ctxkit is installed for every profile at once\n\
             hint: ctxkit uninstall dsh, then install it with --profile where it should stay"
        );
        for file in going {
            ensure_rows_are_own(patches.open(file.path())?)?.remove(is_own)?;
        }
        if !staying.is_empty() {
            return Ok(Vec::new());
        }
        let scripts = SCRIPTS.iter().map(|(name, _)| self.script_path(name));
        Ok(scripts.filter(|path| path.exists()).map(Change::Remove).collect())
    }

    /// The scripts that are missing or differ from this version's.
    pub(super) fn script_changes(&self) -> impl Iterator<Item = Change> {
        scripts::changes(self.script_path(""), SCRIPTS)
    }

    /// The home's patch file, then each profile's. They need not exist.
    pub(super) fn patch_paths(&self) -> Vec<PathBuf> {
        let profiles = fs::read_dir(self.0.join("profiles")).into_iter().flatten().flatten();
        let mut dirs: Vec<_> = profiles.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        dirs.retain(|dir| !dir.ends_with("node_modules"));
        dirs.sort();
        [self.0.clone()].iter().chain(&dirs).map(|dir| dir.join(PATCH_FILE)).collect()
    }

    pub(super) fn patch_path(&self, profile: Option<&str>) -> Result<PathBuf> {
        let Some(name) = profile else { return Ok(self.0.join(PATCH_FILE)) };
        let is_name = !name.contains(['/', '\\', ':']) && !matches!(name, "" | "." | "..");
        ensure!(is_name, "{name:?} is not the name of a profile\nhint: give a name such as desktop, web or headless");
        Ok(self.0.join("profiles").join(name).join(PATCH_FILE))
    }

    fn script_path(&self, name: &str) -> PathBuf {
        self.0.join("ctxkit").join(name)
    }
}

fn is_own(row: &Yaml) -> bool {
    inserted(row).iter().any(|plugin| plugin["id"].as_str() == Some(ROW_ID))
}

fn ensure_rows_are_own(file: &mut PatchFile) -> Result<&mut PatchFile> {
    ensure!(
        file.rows().iter().all(|row| !is_own(row) || inserted(row).len() == 1),
        "{}: ctxkit shares an `insert` row with another plugin\nhint: give it a row of its own, or take it out",
        file.path().display()
    );
    Ok(file)
}

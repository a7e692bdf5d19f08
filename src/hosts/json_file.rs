//! A host's JSON file of settings. Edits leave the rest as the user wrote it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use jsonc_parser::cst::CstRootNode;
use serde_json::{Value, json};

use super::installation::{Change, read_or_empty};

const BOM: &str = "\u{feff}";

/// Parses the file at `path` for `work`, and gives its text afterwards. A missing or blank file is an empty one.
pub fn with<T>(path: &Path, work: impl FnOnce(&CstRootNode) -> Result<T>) -> Result<(T, String)> {
    let text = read_or_empty(path)?;
    let (bom, text) = text.strip_prefix(BOM).map_or(("", &*text), |text| (BOM, text));
    let text = if text.trim().is_empty() { "{}\n" } else { text };
    let run = || {
        // The editor would take comments and stray commas, which the hosts do not.
        ensure!(serde_json::from_str::<Value>(text)?.is_object(), "it is not a JSON object");
        let root = CstRootNode::parse(text, &Default::default())?;
        Ok((work(&root)?, format!("{bom}{root}")))
    };
    run().map_err(|err| anyhow!("{}: {err}\nhint: mend the file, which was left as it is", path.display()))
}

pub fn read(path: &Path) -> Result<Value> {
    Ok(with(path, |root| Ok(root.to_serde_value().unwrap_or_default()))?.0)
}

pub fn add(path: PathBuf, edit: impl FnOnce(&CstRootNode) -> Result<()>) -> Result<Option<Change>> {
    let ((), text) = with(&path, edit)?;
    Ok(Change::write(path, text))
}

/// The file goes too, if it held nothing else. One that does not mention ctxkit need not even parse.
pub fn take_out(path: PathBuf, edit: impl FnOnce(&CstRootNode) -> Result<()>) -> Result<Option<Change>> {
    if !read_or_empty(&path)?.contains("ctxkit") {
        return Ok(None);
    }
    let (is_empty, text) = with(&path, |root| edit(root).map(|()| root.to_serde_value() == Some(json!({}))))?;
    Ok(if is_empty && !path.is_symlink() { Some(Change::Remove(path)) } else { Change::write(path, text) })
}

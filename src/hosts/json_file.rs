//! A host's JSON file of settings. Edits leave the rest as the user wrote it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use jsonc_parser::cst::CstRootNode;
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};

use super::installation::{Change, read_or_empty, refusal};

const BOM: &str = "\u{feff}";
const PRIVATE_CHARACTERS: std::ops::RangeInclusive<char> = '\u{f0000}'..='\u{ffffd}';

/// An escaped backslash, a whole surrogate pair, or half of one, whose digits are captured.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|\\u([dD][89a-fA-F][[:xdigit:]]{2})")
        .expect("a valid pattern")
});

/// Parses the file at `path` for `work`, and gives its text afterwards. A missing or blank file counts as `{}`.
pub fn with<T>(path: &Path, work: impl FnOnce(&CstRootNode) -> Result<T>) -> Result<(T, String)> {
    let file = read_or_empty(path)?;
    let bom = if file.starts_with(BOM) { BOM } else { "" };
    let text = &file[bom.len()..];
    let text = if text.trim().is_empty() { "{}\n" } else { text };
    let (outcome, edited) = edit_text(text, work).map_err(|err| refusal(path, err))?;
    Ok((outcome, format!("{bom}{edited}")))
}

pub fn read(path: &Path) -> Result<Value> {
    Ok(with(path, |root| Ok(root.to_serde_value().unwrap_or_default()))?.0)
}

/// The change that adds ctxkit's entries, if they are not there.
pub fn add(path: PathBuf, edit: impl FnOnce(&CstRootNode) -> Result<()>) -> Result<Option<Change>> {
    let ((), text) = with(&path, edit)?;
    Ok(Change::write(path, text))
}

/// The change that takes ctxkit's entries out, and the file too if it held nothing else.
pub fn take_out(path: PathBuf, edit: impl FnOnce(&CstRootNode) -> Result<()>) -> Result<Option<Change>> {
    // A file that does not mention ctxkit need not even parse.
    if !read_or_empty(&path)?.contains("ctxkit") {
        return Ok(None);
    }
    let (is_empty, text) = with(&path, |root| edit(root).map(|()| root.to_serde_value() == Some(json!({}))))?;
    Ok(if is_empty && !path.is_symlink() { Some(Change::Remove(path)) } else { Change::write(path, text) })
}

/// JavaScript writes half a surrogate pair for a string that was cut inside an emoji. That is valid JSON, but no Rust
/// string can hold it, so an unused character stands for its `\u` during the edit.
fn edit_text<T>(text: &str, work: impl FnOnce(&CstRootNode) -> Result<T>) -> Result<(T, String)> {
    let stand_in = PRIVATE_CHARACTERS.take(64).find(|character| !text.contains(*character));
    let stand_in = stand_in.context("it holds too many private-use characters")?;
    let text = ESCAPE.replace_all(text, |escape: &Captures| match escape.get(1) {
        Some(digits) => format!("{stand_in}{}", digits.as_str()),
        None => escape[0].to_owned(),
    });
    // The editor would take comments and stray commas, which the hosts do not.
    ensure!(serde_json::from_str::<Value>(&text)?.is_object(), "it is not a JSON object");
    let root = CstRootNode::parse(&text, &Default::default())?;
    let outcome = work(&root)?;
    Ok((outcome, root.to_string().replace(stand_in, r"\u")))
}

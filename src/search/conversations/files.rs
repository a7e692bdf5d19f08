//! How the index knows which files an edit changed.

use std::path::{Component, Path, PathBuf};

use crate::search::SearchRequest;

/// What a request calls the file that someone in `cwd` has named: its absolute path if that is clear, else the name
/// as it is, which stands for every path that ends in it.
pub fn named_file(name: &str, cwd: Option<&Path>) -> String {
    let starts_here = matches!(Path::new(name).components().next(), Some(Component::CurDir | Component::ParentDir));
    match cwd.map(|cwd| cwd.join(name)) {
        Some(path) if starts_here || path.is_file() => path.to_string_lossy().into_owned(),
        _ => name.into(),
    }
}

/// The scopes of an edit of `file` in a conversation that was held in `cwd`.
pub fn scopes_of_edit(file: &str, cwd: &Path, workspace: Option<&str>) -> Vec<String> {
    let path = tidied(&cwd.join(file));
    let names = names_in(&path);
    let mut scopes: Vec<_> = (0..names.len()).map(|first| ending_scope(&names[first..])).collect();
    scopes.push(path_scope("", &path));
    // A worktree that is gone no longer tells where its top was, but sessions mostly start there.
    let top = if cwd.exists() { repository_top(cwd).unwrap_or(cwd) } else { cwd };
    if let Some(workspace) = workspace
        && let Ok(within) = path.strip_prefix(top)
    {
        scopes.push(path_scope(workspace, within));
    }
    scopes
}

/// The lists of scopes that may stand for the request's file, the surest first.
pub fn scopes_to_try(file: &str, request: &SearchRequest) -> Vec<Vec<String>> {
    let path = tidied(Path::new(file));
    if !path.has_root() {
        return vec![vec![ending_scope(&names_in(&path))]];
    }
    let mut exact = vec![path_scope("", &path)];
    exact.extend(path.canonicalize().map(|real| path_scope("", &real)));
    let Some(within) = repository_top(&path).and_then(|top| path.strip_prefix(top).ok()) else { return vec![exact] };
    // The same file in the project's other worktrees and clones.
    exact.extend(request.project_ids().map(|workspace| path_scope(workspace, within)));
    let names = names_in(within);
    // Failing that, in a copy that was elsewhere. A name alone, such as `README.md`, would be another project's.
    if names.len() > 1 { vec![exact, vec![ending_scope(&names)]] } else { vec![exact] }
}

fn repository_top(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

fn ending_scope(names: &[String]) -> String {
    format!("ending {}", names.join("/"))
}

fn path_scope(workspace: &str, path: &Path) -> String {
    format!("path {workspace}/{}", names_in(path).join("/"))
}

/// Splits at backslashes too, for a conversation that was held on Windows.
fn names_in(path: &Path) -> Vec<String> {
    path.to_string_lossy().split(['/', '\\']).filter(|name| !name.is_empty()).map(String::from).collect()
}

/// Without `.` and `..`.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(tidy.pop()),
            _ => tidy.push(component),
        }
    }
    tidy
}

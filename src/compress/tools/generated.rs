//! What tools wrote, not people: caches and installed packages in a listing, lock files and bundles in a diff.

use crate::compress::line::{Detail, Line, Reason, contains_any, starts_with_any};
use crate::compress::subject::Subject;

const FOLDERS: &[&str] = &[
    ".git",
    ".hg",
    "node_modules",
    "site-packages",
    "__pycache__",
    ".venv",
    ".tox",
    ".nox",
    ".hypothesis",
    ".cache",
    ".gradle",
    ".next",
    ".turbo",
    ".terraform",
    ".fingerprint",
    "incremental",
];
const LOCK_FILES: &[&str] =
    &["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum", "packages.lock.json", "Package.resolved"];
const GENERATED_ENDS: &[&str] = &[".lock", ".lockfile", ".min.js", ".min.css", ".js.map", ".css.map", "bundle.js"];
/// A smaller change to a lock file is one that a reader checks.
const SMALLEST_CHANGE_BYTES: usize = 1500;
/// No one writes a line of script this long.
const BUNDLED_LINE_BYTES: usize = 2000;
const LEAST_PATHS: usize = 8;
const TREE_MARKS: &[char] = &['│', '├', '└', '─', '┬', '|', '`', '+', '-', ' ', '\u{a0}'];

fn is_generated_name(name: &str) -> bool {
    // `incremental` is cargo's only under `target`, which `folder_in` checks.
    (FOLDERS.contains(&name) && name != "incremental") || (name.starts_with('.') && name.ends_with("_cache"))
}

/// The start of `path` up to a generated folder that it lies in, and that is not among the `named`.
pub fn folder_in<'a>(path: &'a str, named: &[String]) -> Option<&'a str> {
    let mut start = 0;
    for (end, _) in path.match_indices(['/', '\\']) {
        let name = &path[std::mem::replace(&mut start, end + 1)..end];
        let is_cargos = matches!(name, "incremental" | "deps" | "build")
            && contains_any(&path[..end], &["target/debug/", "target/release/"]);
        if (is_generated_name(name) || is_cargos) && !names(named, name) {
            return Some(&path[..=end]);
        }
    }
    None
}

fn names(named: &[String], name: &str) -> bool {
    named.iter().any(|part| part == name)
}

fn fold_within(line: &mut Line, folder: &str) {
    line.fold_as(Reason::Paths);
    line.detail = Some(Detail::Within(folder.into()).into());
}

/// The rows of `find` and its kin.
pub fn fold_paths(lines: &mut [Line], subject: &Subject) {
    let folder = |line: &Line| {
        let is_message = line.text.contains(": ");
        if is_message { None } else { folder_in(&line.text, subject.path_parts()).map(String::from) }
    };
    let folders: Vec<Option<String>> = lines.iter().map(folder).collect();
    // Where all that was found is generated, that is what was looked for.
    if folders.iter().flatten().count() < LEAST_PATHS || !folders.contains(&None) {
        return;
    }
    for (line, folder) in lines.iter_mut().zip(folders) {
        if let Some(folder) = folder {
            fold_within(line, &folder);
        }
    }
}

/// `ls -R` heads each folder's rows with `path:`. Of a generated folder that was asked for, two levels stay.
pub fn fold_sections(lines: &mut [Line], subject: &Subject) {
    let depth = |path: &str| path.trim_end_matches('/').matches('/').count();
    let mut root = None;
    for section in lines.split_mut(Line::is_blank).filter(|section| !section.is_empty()) {
        let Some(path) = section[0].text.strip_suffix(':').map(|path| format!("{}/", path.trim_end_matches('/')))
        else {
            continue;
        };
        let root: &String = match &mut root {
            Some(root) if path.starts_with::<&String>(root) => root,
            root => root.insert(path.clone()),
        };
        let is_deep = folder_in(root, &[]).is_some() && depth(&path) > depth(root) + 1;
        if let Some(folder) = folder_in(&path, subject.path_parts()).or(is_deep.then_some(&path)) {
            for line in section.iter_mut().filter(|line| !line.text.starts_with("ls: ")) {
                fold_within(line, folder);
            }
        }
    }
}

/// How far the name in a row of a drawn tree is indented, and the name.
fn branch(text: &str) -> (usize, &str) {
    let name = text.trim_start_matches(TREE_MARKS);
    (text[..text.len() - name.len()].chars().count(), name)
}

/// `tree`
pub fn fold_branches(lines: &mut [Line], subject: &Subject) {
    let mut within: Option<(usize, String)> = None;
    for line in lines {
        let (indent, name) = branch(&line.text);
        let name = name.rsplit(['/', ' ']).find(|part| !part.is_empty()).unwrap_or(name);
        match &within {
            Some((least, folder)) if indent > *least => fold_within(line, folder),
            _ => {
                within = (is_generated_name(name) && !names(subject.path_parts(), name))
                    .then(|| (indent, format!("{name}/")))
            }
        }
    }
}

/// `npm ls`: the project's own dependencies stay, and any package with a problem, under those that need it.
pub fn fold_packages(lines: &mut [Line]) {
    let own_indent = lines.iter().map(|line| branch(&line.text).0).find(|indent| *indent > 0).unwrap_or(0);
    let mut needed_above = 0;
    for line in lines.iter_mut().rev() {
        let (indent, name) = branch(&line.text);
        let has_problem = contains_any(name, &[" invalid", " extraneous", " overridden", " -> "])
            || starts_with_any(name, &["UNMET DEPENDENCY", "UNMET PEER"]);
        if has_problem || indent < needed_above {
            needed_above = indent;
        } else if indent > own_indent && line.text.contains(['─', '`', '+']) {
            line.fold_as(Reason::Packages);
        }
    }
}

fn is_generated_file(path: &str) -> bool {
    LOCK_FILES.contains(&path.rsplit('/').next().unwrap_or(path))
        || GENERATED_ENDS.iter().any(|end| path.ends_with(end))
        || folder_in(path, &[]).is_some()
}

/// The hunks of generated files in a diff, unless the command names the file. Their headers stay.
pub fn fold_hunks(lines: &mut [Line], subject: &Subject) {
    for file in lines.chunk_by_mut(|_, next| !next.text.starts_with("diff ")) {
        let Some(start) = file.iter().position(|line| line.text.starts_with("@@ ")) else { continue };
        let length = file[start..].iter().take_while(|line| line.text.starts_with([' ', '+', '-', '@', '\\'])).count();
        let (header, hunks) = file[..start + length].split_at_mut(start);
        let Some(title) = header.first().filter(|line| line.text.starts_with("diff ")) else { continue };
        let path = title.text.trim_end().rsplit(' ').next().unwrap_or_default();
        let is_bundle = [".js", ".mjs", ".css"].iter().any(|end| path.ends_with(end))
            && contains_any(path, &["dist/", "build/", "assets/", "static/"])
            && hunks.iter().any(|line| line.text.len() > BUNDLED_LINE_BYTES);
        let is_asked_for = names(subject.path_parts(), path.rsplit('/').next().unwrap_or(path));
        let is_large = hunks.iter().map(Line::bytes).sum::<usize>() >= SMALLEST_CHANGE_BYTES;
        if (is_generated_file(path) || is_bundle) && is_large && !is_asked_for {
            // A conflict left in a lock file is news.
            let is_conflict = |line: &Line| line.text.trim_start_matches([' ', '+']).starts_with("<<<<<<< ");
            for line in hunks.iter_mut().filter(|line| !is_conflict(line)) {
                line.fold_as(Reason::Generated);
            }
        }
    }
}

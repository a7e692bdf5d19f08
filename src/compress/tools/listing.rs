//! grep, rg, find and ls: a path that rows share is printed once, above them.

use crate::compress::line::{Line, after_number};

#[derive(Clone, Copy, PartialEq)]
enum Shared<'a> {
    File(&'a str),
    /// With its last separator.
    Folder(&'a str),
}

/// Whether `text` is a match or a path, or what [`hoist_paths`] makes of one.
pub fn is_entry(text: &str) -> bool {
    let is_finding =
        |rest: &str| [" error", " warning", " note"].iter().any(|verdict| rest.contains(&format!(":{verdict}")));
    match split(text) {
        // A column, as in `a.c:1:2: message`, is a compiler's.
        Some((Shared::File(_), rest)) => !is_finding(rest) && rest.split(':').nth(1).and_then(after_number) != Some(""),
        Some((Shared::Folder(folder), _)) => !folder.contains(' '),
        None => match text.strip_prefix("  ") {
            Some(row) => after_number(row).is_some_and(|rest| rest.starts_with([':', '-'])) || !row.contains(' '),
            None => text.ends_with(" matches)") || text.ends_with('/') || text == "--",
        },
    }
}

pub fn hoist_paths(lines: &mut Vec<Line>) {
    let mut hoisted = Vec::with_capacity(lines.len());
    let shared = |line: &'_ Line| {
        split(&line.text).map(|(shared, _)| match shared {
            Shared::File(path) | Shared::Folder(path) => path.len(),
        })
    };
    let share = |a: &Line, b: &Line| {
        shared(a).is_some_and(|length| shared(b) == Some(length) && a.text[..length] == b.text[..length])
    };
    for group in lines.chunk_by(share) {
        let heading = split(&group[0].text).map(|(shared, _)| match shared {
            Shared::File(path) => {
                format!("{path} ({} matches)", group.iter().filter(|line| is_match(&line.text)).count())
            }
            Shared::Folder(path) => path.to_owned(),
        });
        let rows: Vec<_> = group.iter().filter_map(|line| Some((line.number, split(&line.text)?.1))).collect();
        let before: usize = group.iter().map(|line| line.text.len()).sum();
        let after: usize = rows.iter().map(|(_, rest)| rest.len() + 2).sum();
        match heading.filter(|heading| heading.len() + 1 + after < before) {
            Some(heading) => {
                let at = hoisted.len();
                hoisted.push(Line::new(group[0].number, heading));
                hoisted.extend(rows.into_iter().map(|(number, rest)| Line::new(number, format!("  {rest}"))));
                hoisted[at + 1..].iter_mut().for_each(|row| row.heading = Some(at));
            }
            None => hoisted.extend_from_slice(group),
        }
    }
    *lines = hoisted;
}

fn is_match(text: &str) -> bool {
    split(text).is_some_and(|(_, rest)| after_number(rest).is_some_and(|rest| rest.starts_with(':')))
}

fn split(text: &str) -> Option<(Shared<'_>, &str)> {
    if text.starts_with([' ', '\t']) {
        return None;
    }
    if let Some((file, rest)) =
        split_match(text, ':').into_iter().chain(split_match(text, '-')).min_by_key(|(file, _)| file.len())
    {
        return Some((Shared::File(file), rest));
    }
    let (folder, name) = text.split_at(text.rfind(['/', '\\'])? + 1);
    let is_path =
        !name.is_empty() && !text.get(2..)?.contains(':') && !folder.contains("  ") && !folder.contains(" -> ");
    is_path.then_some((Shared::Folder(folder), name))
}

/// `path:12:text`, or with `-` a line of context. `12:30:45` has no path, and `C:\a.rs:1:x` has one.
fn split_match(text: &str, separator: char) -> Option<(&str, &str)> {
    text.match_indices(separator).take(8).find_map(|(at, _)| {
        let (path, rest) = (&text[..at], &text[at + 1..]);
        let has_extension = path
            .rsplit_once('.')
            .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric));
        let is_name = separator == ':' && path.ends_with(char::is_alphabetic) && !path.contains(' ');
        let is_numbered = after_number(rest).is_some_and(|rest| rest.starts_with(separator));
        (is_numbered && (has_extension || is_name) && !path.get(2..)?.contains(':')).then_some((path, rest))
    })
}

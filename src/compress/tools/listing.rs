//! grep, rg, find and ls: a path that rows share is printed once, above them.

use crate::compress::line::{Line, after_number, contains_any};

const MOST_SEPARATORS_IN_PATH: usize = 8;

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
            Some(row) => {
                after_number(row).is_some_and(|rest| rest.starts_with(": ") || rest.starts_with("- "))
                    || !row.contains(' ')
            }
            None => text.ends_with(" matches)") || text.ends_with(" match)") || text.ends_with('/') || text == "--",
        },
    }
}

pub fn hoist_paths(lines: &mut Vec<Line>) {
    let mut entries: Vec<(&Line, Option<(Shared, &str)>)> =
        lines.iter().map(|line| (line, split(&line.text))).collect();
    // `grep -C` divides the passages of one file too, and the count in a heading is the whole file's.
    for at in 1..entries.len().saturating_sub(1) {
        if let (Some((before, _)), Some((after, _))) = (entries[at - 1].1, entries[at + 1].1)
            && before == after
            && entries[at].0.text == "--"
        {
            entries[at].1 = Some((before, "--"));
        }
    }
    let mut hoisted = Vec::with_capacity(lines.len());
    for group in entries.chunk_by(|a, b| a.1.is_some() && a.1.map(|split| split.0) == b.1.map(|split| split.0)) {
        let rows = group.iter().filter_map(|(line, split)| Some(Line::new(line.number, row(split.as_ref()?))));
        let heading = group[0].1.map(|(shared, _)| match shared {
            Shared::File(path) => match group.iter().filter(|(line, _)| is_match(&line.text)).count() {
                1 => format!("{path} (1 match)"),
                count => format!("{path} ({count} matches)"),
            },
            Shared::Folder(path) => path.to_owned(),
        });
        let grouped: Vec<Line> =
            heading.map(|text| Line::new(group[0].0.number, text)).into_iter().chain(rows).collect();
        let size = |line: &Line| line.text.len() + 1;
        if group.len() > 1 && grouped.iter().map(size).sum::<usize>() < group.iter().map(|(line, _)| size(line)).sum() {
            let at = hoisted.len();
            hoisted.extend(grouped);
            hoisted[at + 1..].iter_mut().for_each(|row| row.heading = Some(at));
        } else {
            hoisted.extend(group.iter().map(|(line, _)| (*line).clone()));
        }
    }
    *lines = hoisted;
}

fn row((shared, rest): &(Shared, &str)) -> String {
    match (shared, after_number(rest)) {
        (Shared::File(_), Some(text)) => {
            format!("  {} {}", &rest[..=rest.len() - text.len()], &text[1..]).trim_end().into()
        }
        _ => format!("  {rest}"),
    }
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
    let is_path = !name.is_empty() && !text.get(2..)?.contains(':') && !contains_any(folder, &["  ", "\t", " -> "]);
    is_path.then_some((Shared::Folder(folder), name))
}

/// `path:12:text`, or with `-` a line of context. `12:30:45` has no path, and `C:\a.rs:1:x` has one.
fn split_match(text: &str, separator: char) -> Option<(&str, &str)> {
    text.match_indices(separator).take(MOST_SEPARATORS_IN_PATH).find_map(|(at, _)| {
        let (path, rest) = (&text[..at], &text[at + 1..]);
        let has_extension = path
            .rsplit_once('.')
            .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric));
        let is_name = separator == ':' && path.ends_with(char::is_alphabetic) && !path.contains(' ');
        let is_numbered = after_number(rest).is_some_and(|rest| rest.starts_with(separator));
        (is_numbered && (has_extension || is_name) && !path.get(2..)?.contains(':')).then_some((path, rest))
    })
}

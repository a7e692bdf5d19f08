//! grep, rg, find and ls: a path that rows share is printed once, above them. The rest of each row stays as it is.

use crate::compress::line::{Line, after_number};
use crate::compress::search::Rows;

const PASSAGE_DIVIDER: &str = "--";

#[derive(Clone, Copy, PartialEq)]
enum Shared<'a> {
    File(&'a str),
    /// With its last separator.
    Folder(&'a str),
}

#[derive(Clone, Copy)]
struct Row<'a> {
    shared: Shared<'a>,
    /// What follows the path and its separator.
    rest: &'a str,
    is_match: bool,
}

/// Whether `text` is a match or a path, or what [`hoist_paths`] makes of one.
pub fn is_entry(text: &str) -> bool {
    let is_finding =
        |rest: &str| [" error", " warning", " note"].iter().any(|verdict| rest.contains(&format!(":{verdict}")));
    match (numbered_match(text), text.strip_prefix("  ")) {
        // A column, as in `a.c:1:2: message`, is a compiler's.
        (Some(Row { rest, .. }), _) => !is_finding(rest) && rest.split(':').nth(1).and_then(after_number) != Some(""),
        (None, Some(row)) => {
            after_number(row).is_some_and(|rest| rest.starts_with(": ") || rest.starts_with("- ")) || !row.contains(' ')
        }
        (None, None) => {
            let is_context = |(at, _)| {
                is_file(&text[..at]) && after_number(&text[at + 1..]).is_some_and(|rest| rest.starts_with('-'))
            };
            // `service/web unchanged` reports on something, and names no file.
            path(text).is_some_and(|row| !row.rest.contains(' ') || is_file(row.rest))
                || text.match_indices('-').take(8).any(is_context)
                || [" matches)", " match)", "/"].iter().any(|end| text.ends_with(end))
                || text == PASSAGE_DIVIDER
        }
    }
}

pub fn hoist_paths(lines: &mut Vec<Line>, format: &Rows) {
    let rows = rows(lines, format);
    let entries: Vec<(&Line, Option<Row>)> = lines.iter().zip(rows).collect();
    let mut hoisted = Vec::with_capacity(lines.len());
    for group in entries.chunk_by(|a, b| a.1.zip(b.1).is_some_and(|(a, b)| a.shared == b.shared)) {
        let grouped = grouped(group, format);
        let size = |line: &Line| line.text.len() + 1;
        if group.len() > 1 && grouped.iter().map(size).sum::<usize>() < group.iter().map(|(line, _)| size(line)).sum() {
            let at = hoisted.len();
            hoisted.extend(grouped);
            for row in &mut hoisted[at + 1..] {
                row.heading = Some(at);
            }
        } else {
            hoisted.extend(group.iter().map(|(line, _)| (*line).clone()));
        }
    }
    *lines = hoisted;
}

/// A heading and its rows.
fn grouped(group: &[(&Line, Option<Row>)], format: &Rows) -> Vec<Line<'static>> {
    let rows: Vec<Row> = group.iter().filter_map(|(_, row)| *row).collect();
    let heading = match rows.first().map(|row| row.shared) {
        None => return Vec::new(),
        Some(Shared::Folder(path)) => path.to_owned(),
        Some(Shared::File(path)) => match rows.iter().filter(|row| row.is_match).count() {
            1 => format!("{path} (1 match)"),
            count => format!("{path} ({count} matches)"),
        },
    };
    let numbers = || rows.iter().filter_map(|row| split_number(row.rest));
    let has_numbers = matches!(rows[0].shared, Shared::File(_))
        && match format {
            Rows::Numbered { .. } => true,
            // Line numbers rise, and a time of day goes on with digits.
            Rows::Unknown => {
                numbers().is_sorted_by(|a, b| a.0 < b.0)
                    && numbers().all(|(_, text)| after_number(&text[1..]).is_none_or(|rest| !rest.starts_with(':')))
            }
            _ => false,
        };
    let text = |row: &Row| match split_number(row.rest) {
        Some((_, text)) if has_numbers && text.len() > 1 => {
            format!("  {} {}", &row.rest[..=row.rest.len() - text.len()], &text[1..])
        }
        _ => format!("  {}", row.rest),
    };
    let rows = group.iter().zip(&rows).map(|((line, _), row)| Line::new(line.number, text(row)));
    [Line::new(group[0].0.number, heading)].into_iter().chain(rows).collect()
}

fn rows<'a>(lines: &'a [Line], format: &Rows) -> Vec<Option<Row<'a>>> {
    let each = |parse: &dyn Fn(&'a str) -> Option<Row<'a>>| {
        lines.iter().map(|line| line.is_shown().then(|| parse(&line.text)).flatten()).collect()
    };
    match format {
        Rows::Plain => each(&|_| None),
        Rows::Paths => each(&path),
        Rows::Named { places } => each(&|text| named_match(text, places)),
        Rows::Numbered { has_context: false } => each(&numbered_match),
        Rows::Unknown if lines.iter().all(|line| numbered_match(&line.text).is_none()) => each(&path),
        Rows::Unknown if lines.iter().all(|line| line.text != PASSAGE_DIVIDER) => each(&numbered_match),
        Rows::Numbered { has_context: true } | Rows::Unknown => rows_of_passages(lines),
    }
}

fn rows_of_passages<'a>(lines: &'a [Line]) -> Vec<Option<Row<'a>>> {
    let mut rows: Vec<Option<Row>> = Vec::with_capacity(lines.len() + 1);
    for passage in lines.split(|line| line.text == PASSAGE_DIVIDER) {
        let mut files = passage.iter().filter_map(|line| numbered_match(&line.text)).take(8);
        let parsed = files.find_map(|row| passage_in(row.shared, passage)).unwrap_or_default();
        // The count in a heading is the whole file's, so a divider within a file is one of its rows.
        if let ([.., Some(before), divider], Some(first)) = (&mut rows[..], parsed.first())
            && before.shared == first.shared
        {
            *divider = Some(Row { rest: PASSAGE_DIVIDER, is_match: false, ..*first });
        }
        rows.extend((0..=passage.len()).map(|at| parsed.get(at).copied()));
    }
    rows
}

/// A line of context is known only by the path of its match, and by numbers that follow one another.
fn passage_in<'a>(shared: Shared<'a>, passage: &'a [Line]) -> Option<Vec<Row<'a>>> {
    let Shared::File(file) = shared else { return None };
    let mut expected = None;
    let row = |line: &'a Line| {
        let (separator, rest) = line.text.strip_prefix(file)?.split_at_checked(1)?;
        let (number, text) = split_number(rest)?;
        let follows = expected.replace(number.checked_add(1)?).is_none_or(|expected| expected == number);
        (follows && text.starts_with(separator)).then_some(Row { shared, rest, is_match: separator == ":" })
    };
    passage.iter().map(row).collect()
}

/// The number that starts `12:text` or `12-text`, and what follows it.
fn split_number(text: &str) -> Option<(u64, &str)> {
    let rest = after_number(text).filter(|rest| rest.starts_with([':', '-']))?;
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// `12:30:45` has no path, and `C:\a.rs:1:x` has one.
fn split_file(text: &str) -> Option<Row<'_>> {
    let has_drive = text.get(1..3).is_some_and(|drive| drive == ":\\" || drive == ":/");
    let (at, _) = text.match_indices(':').nth(usize::from(has_drive))?;
    let is_name = text[..at].ends_with(char::is_alphabetic) && !text[..at].contains(' ');
    (!text.starts_with([' ', '\t']) && (is_name || is_file(&text[..at]))).then(|| Row {
        shared: Shared::File(&text[..at]),
        rest: &text[at + 1..],
        is_match: true,
    })
}

fn is_file(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric))
}

fn numbered_match(text: &str) -> Option<Row<'_>> {
    split_file(text).filter(|row| split_number(row.rest).is_some_and(|(_, text)| text.starts_with(':')))
}

fn named_match<'a>(text: &'a str, places: &[String]) -> Option<Row<'a>> {
    let row = split_file(text)?;
    let Shared::File(file) = row.shared else { return None };
    let holds = |place: &String| match file.strip_prefix(place.trim_end_matches('/')) {
        Some("") => places.len() > 1,
        Some(rest) => rest.starts_with(['/', '\\']),
        None => place.split_once('*').is_some_and(|(start, _)| file.starts_with(start)),
    };
    (is_file(file) && !file.contains(' ') && (places.is_empty() || places.iter().any(holds))).then_some(row)
}

fn path(text: &str) -> Option<Row<'_>> {
    let (folder, name) = text.split_at(text.rfind(['/', '\\'])? + 1);
    let is_path = !name.is_empty() && !text.get(2..)?.contains(':') && !folder.contains([' ', '\t']);
    is_path.then_some(Row { shared: Shared::Folder(folder), rest: name, is_match: false })
}

//! git's status, history and hunks. Subjects and hunks always stay as they are.

use super::generated;
use crate::compress::line::{Detail, Line, Reason, starts_with_any};

/// A run of files with one status folds from this length, if their names differ only in numbers or lie in a cache.
const SHORTEST_SERIES: usize = 12;
/// The same for files that people named.
const SHORTEST_RUN: usize = 60;
/// How many files stay at each end of a series, and how many of each folder in a longer run.
const KEPT_FILES: usize = 3;
const COMMITTED_FILE_STARTS: &[&str] = &[" create mode ", " delete mode ", " rename ", " mode change "];
/// Unique in all but the very largest repositories.
const SHORT_HASH: usize = 12;
const FULL_HASH: usize = 40;

pub fn status(lines: &mut [Line]) {
    for line in lines.iter_mut().filter(|line| line.text.starts_with("  (use \"git ")) {
        // How to go on with a merge or a rebase is worth its line.
        if !line.text.contains("--abort") && !line.text.contains("--continue") {
            line.fold_as(Reason::Boilerplate);
        }
    }
    fold_runs(lines, status_and_path);
}

pub fn is_committed_file(text: &str) -> bool {
    starts_with_any(text, COMMITTED_FILE_STARTS)
}

/// The files that `git commit`, `git merge` and `git pull` list.
pub fn commit(lines: &mut [Line]) {
    fold_runs(lines, |text| {
        let start = COMMITTED_FILE_STARTS.iter().find(|start| text.starts_with(**start))?;
        Some(text.split_at(
            text.len() - text[start.len()..].trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().len(),
        ))
    });
}

/// From the long or the short format. A file with a conflict has none, so that it never folds.
fn status_and_path(text: &str) -> Option<(&str, &str)> {
    if let Some(entry) = text.strip_prefix('\t') {
        let (status, path) = entry.split_once(":  ").or_else(|| entry.split_once(": ")).unwrap_or(("", entry));
        return (!status.starts_with("both ") && !status.contains(" by ")).then(|| (status, path.trim_start()));
    }
    let (status, path) = text.split_at_checked(2)?;
    let is_settled = status.bytes().all(|code| b" MADRCT?!".contains(&code)) && !matches!(status, "AA" | "DD" | "  ");
    is_settled.then_some((status, path.strip_prefix(' ')?))
}

fn fold_runs(lines: &mut [Line], split: fn(&str) -> Option<(&str, &str)>) {
    let path_of = |line: &Line| split(&line.text).map_or("", |(_, path)| path).to_owned();
    let folder_of = |line: &Line| {
        let path = path_of(line);
        generated::folder_in(&path, &[]).unwrap_or(&path[..path.rfind('/').map_or(0, |at| at + 1)]).to_owned()
    };
    let series_of = |line: &Line| {
        let path = path_of(line);
        generated::folder_in(&path, &[]).map_or_else(|| path.replace(|c: char| c.is_ascii_digit(), ""), String::from)
    };
    let fold = |lines: &mut [Line]| {
        for line in lines {
            line.fold_as(Reason::Paths);
            line.detail =
                Some(Detail::Within(Some(folder_of(line)).filter(|at| !at.is_empty()).unwrap_or("./".into())).into());
        }
    };
    for run in lines.chunk_by_mut(|a, b| split(&a.text).zip(split(&b.text)).is_some_and(|(a, b)| a.0 == b.0)) {
        for line in run.iter_mut().filter(|line| split(&line.text).is_some()) {
            line.is_judged = true;
        }
        for series in
            run.chunk_by_mut(|a, b| series_of(a) == series_of(b)).filter(|series| series.len() >= SHORTEST_SERIES)
        {
            let end = series.len() - 1;
            fold(&mut series[KEPT_FILES..end]);
        }
        if run.iter().filter(|line| line.is_shown()).count() >= SHORTEST_RUN {
            for folder in
                run.chunk_by_mut(|a, b| folder_of(a) == folder_of(b)).filter(|files| files.len() >= SHORTEST_SERIES)
            {
                let end = folder.len() - 1;
                fold(&mut folder[KEPT_FILES..end]);
            }
        }
    }
}

pub fn log(lines: &mut [Line], keeps_hashes: bool) {
    let mut awaits_subject = false;
    for line in lines {
        if let Some(rest) = line.text.strip_prefix("commit ") {
            let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
            if digits >= FULL_HASH && !keeps_hashes {
                line.text = format!("commit {}{}", &rest[..SHORT_HASH], &rest[digits..]).into();
                line.is_shortened = true;
            }
            awaits_subject = true;
            line.pin();
        } else if line.text.starts_with("    ") && std::mem::take(&mut awaits_subject) {
            line.pin();
        }
    }
}

fn is_hunk_header(text: &str) -> bool {
    text.starts_with("@@ -")
}

/// Keeps the other filters off a diff within a log.
pub fn pin_hunks(lines: &mut [Line]) {
    let mut left: usize = 0;
    for line in lines {
        if is_hunk_header(&line.text) {
            let counts = line.text.split(' ').skip(1).take(2);
            let counts = counts.map(|range| range.split_once(',').map_or(1, |(_, count)| count.parse().unwrap_or(0)));
            left = counts.fold(0, usize::saturating_add);
        } else if left > 0 && (line.is_blank() || line.text.starts_with([' ', '+', '-'])) {
            left = left.saturating_sub(if line.text.starts_with(['+', '-']) { 1 } else { 2 });
            line.pin();
        } else {
            left = 0;
        }
    }
}

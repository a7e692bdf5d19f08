//! git's status, history and hunks. File names, subjects and hunks always stay as they are.

use crate::compress::line::{Line, Reason};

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
}

pub fn log(lines: &mut [Line]) {
    let mut awaits_subject = false;
    for line in lines {
        if let Some(rest) = line.text.strip_prefix("commit ") {
            let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
            if digits >= FULL_HASH {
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

pub fn is_hunk_header(text: &str) -> bool {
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

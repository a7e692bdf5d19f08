//! Files from a host's read tool.

use crate::compress::line::{Line, after_number};

/// Empties each run of numbered blank lines down to its first. The rest keep their numbers, so nothing shifts.
pub fn squeeze_blanks(lines: &mut [Line]) {
    let mut follows_blank = false;
    for line in lines {
        let rest = after_number(line.trimmed()).map(|rest| rest.trim_end_matches([' ', '\r']));
        let is_blank = matches!(rest, Some(":" | "\t" | "→"));
        if std::mem::replace(&mut follows_blank, is_blank) && is_blank {
            line.text = "".into();
        }
    }
}

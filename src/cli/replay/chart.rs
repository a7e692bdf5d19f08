//! The size of the context over a session's requests, in block characters.

use std::io::{self, Write};

use crate::cli::terminal::{FAINT, GOOD, human_bytes};
use crate::replay::Lanes;

const WIDTH: usize = 64;
const HEIGHT: u64 = 10;

pub fn print(out: &mut dyn Write, sizes: &[Lanes<u64>]) -> io::Result<()> {
    let width = sizes.len().min(WIDTH);
    // Each column shows the last request of its share.
    let columns: Vec<_> = (1..=width).map(|column| sizes[column * sizes.len() / width - 1]).collect();
    let top = sizes.iter().map(|size| size.logged.max(size.paged)).max().unwrap_or_default().max(1);
    for row in (1..=HEIGHT).rev() {
        let reaches = |bytes: u64| (bytes * HEIGHT).div_ceil(top) >= row;
        let has_label = row == HEIGHT || row == HEIGHT / 2;
        let label = if has_label { human_bytes((top * row / HEIGHT) as i64) } else { String::new() };
        write!(out, "{label:>10} │")?;
        let filled = columns.iter().rposition(|size| reaches(size.logged.max(size.paged))).map_or(0, |last| last + 1);
        for size in &columns[..filled] {
            match (reaches(size.paged), reaches(size.logged)) {
                (true, _) => write!(out, "{GOOD}█{GOOD:#}")?,
                (_, true) => write!(out, "{FAINT}░{FAINT:#}")?,
                _ => write!(out, " ")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{:>10} └{}", 0, "─".repeat(width))?;
    writeln!(out, "{:12}{GOOD}█{GOOD:#} with ctxkit   {FAINT}░{FAINT:#} as logged   requests 1 to {}", "", sizes.len())
}

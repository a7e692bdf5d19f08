//! Shortening a line that is too long to show whole.

use super::line::Line;

pub const CUT_MARK: &str = " bytes cut from line ";
const FAILURE_STEMS: [&str; 8] = ["error", "Error", "ERROR", "fail", "FAIL", "panic", "错误", "失败"];
/// Room for two marks.
const MARKS_BYTES: usize = 100;

/// Cuts each line to `limit` bytes, and says whether any was longer.
pub fn cut_long_lines(lines: &mut [Line], limit: usize) -> bool {
    let mut has_cut = false;
    for line in lines.iter_mut().filter(|line| line.text.len() > limit) {
        line.text = cut(&line.text, line.number, limit).into();
        has_cut = true;
    }
    has_cut
}

/// Keeps the start, the end, and the first word of failure between them.
fn cut(text: &str, number: u64, limit: usize) -> String {
    let room = limit.saturating_sub(MARKS_BYTES).max(limit / 4);
    let mark = |bytes: usize| format!("[… {bytes}{CUT_MARK}{number} …]");
    let head = text.floor_char_boundary(room / 2);
    let tail = text.ceil_char_boundary(text.len() - room / 4);
    let middle = &text[head..tail];
    let failure = FAILURE_STEMS.iter().filter_map(|stem| middle.find(stem)).min().unwrap_or(0);
    let from = middle.floor_char_boundary(failure.saturating_sub(room / 16));
    let to = middle.floor_char_boundary(from + room / 4);
    let marked = |bytes: usize| if bytes == 0 { String::new() } else { mark(bytes) };
    [&text[..head], &marked(from), &middle[from..to], &marked(middle.len() - to), &text[tail..]].concat()
}

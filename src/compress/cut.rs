//! Shortening a line that is too long to show whole.

use std::borrow::Cow;

use super::line::Line;

pub const CUT_MARK: &str = "[… cut from line ";
const FAILURE_STEMS: [&str; 8] = ["error", "Error", "ERROR", "fail", "FAIL", "panic", "错误", "失败"];
/// Room for two marks.
const MARKS_BYTES: usize = 70;

pub fn mark(number: u64) -> String {
    format!("{CUT_MARK}{number} …]")
}

/// The whole texts of the lines that are cut, by index, so that no cut is made in the mark of another.
#[derive(Default)]
pub struct Cuts<'a>(Vec<(usize, Cow<'a, str>)>);

impl<'a> Cuts<'a> {
    /// Cuts each line to `limit` bytes, in place of any earlier cut.
    pub fn apply(&mut self, lines: &mut [Line<'a>], limit: usize) {
        self.0.drain(..).for_each(|(at, whole)| lines[at].text = whole);
        for (at, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.text.len() > limit) {
            let short = cut(&line.text, line.number, limit).into();
            self.0.push((at, std::mem::replace(&mut line.text, short)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Keeps the start, the end, and the first word of failure between them.
fn cut(text: &str, number: u64, limit: usize) -> String {
    let room = limit.saturating_sub(MARKS_BYTES).max(limit / 4);
    let head = text.floor_char_boundary(room / 2);
    let tail = text.ceil_char_boundary(text.len() - room / 4);
    let middle = &text[head..tail];
    let failure = FAILURE_STEMS.iter().filter_map(|stem| middle.find(stem)).min().unwrap_or(0);
    let from = middle.floor_char_boundary(failure.saturating_sub(room / 16));
    let to = middle.floor_char_boundary(from + room / 4);
    let mark_if = |is_cut: bool| if is_cut { mark(number) } else { String::new() };
    [&text[..head], &mark_if(from > 0), &middle[from..to], &mark_if(to < middle.len()), &text[tail..]].concat()
}

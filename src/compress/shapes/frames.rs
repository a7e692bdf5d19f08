//! Stack frames in runtimes and dependencies, which seldom hold the fault.

use crate::compress::line::{Line, Reason, after_number, contains_any, fold_all};

const LIBRARY_MARKS: &[&str] = &[
    "node_modules/",
    "node_modules\\",
    "node:",
    "(<anonymous>)",
    "site-packages",
    "dist-packages",
    "/lib/python3",
    "<frozen ",
    "/rustc/",
    "/.cargo/registry/",
    "java.base/",
    "at java.",
    "at jdk.",
    "at sun.",
    "org.junit.",
    "org.apache.maven.",
    "org.codehaus.",
    "org.gradle.",
    "org.springframework.",
    // Not all of `/go/src/`, which is also where GOPATH keeps the user's code.
    "/go/src/runtime/",
    "/go/src/testing/",
    "/go/src/reflect/",
    "/go/src/internal/",
    "/go/src/sync/",
    "/go/src/net/",
    "/go/src/time/",
    "/go/src/os/",
    "/go/src/database/",
    "/pkg/mod/",
    "/gems/",
    "at System.",
    "at Microsoft.",
];

/// A longer trace is a runaway recursion, whose frames may fold as repeats.
const LONGEST_TRACE: usize = 150;

struct Frame {
    lines: usize,
    is_library: bool,
    /// Python prints the frame that raised last; the others print it first.
    is_innermost_last: bool,
}

/// Folds library frames, apart from the one where the error arose.
pub fn fold(lines: &mut [Line]) {
    let mut at = 0;
    while at < lines.len() {
        let mut trace = Vec::new();
        while let Some(frame) = frame_at(&lines[at..]) {
            let start = at;
            at += frame.lines;
            trace.push((start..at, frame));
        }
        for (position, (span, frame)) in trace.iter().enumerate() {
            let innermost = if frame.is_innermost_last { trace.len() - 1 } else { 0 };
            if frame.is_library && position != innermost {
                fold_all(&mut lines[span.clone()], Reason::Frame);
                for line in &mut lines[span.clone()] {
                    line.is_quoted = true;
                }
            } else if trace.len() <= LONGEST_TRACE {
                for line in &mut lines[span.clone()] {
                    line.is_judged = true;
                }
            }
        }
        at += usize::from(trace.is_empty());
    }
}

pub fn is_in_library(frame: &str) -> bool {
    contains_any(frame, LIBRARY_MARKS)
}

fn frame_at(lines: &[Line]) -> Option<Frame> {
    let (first, rest) = lines.split_first().filter(|(first, _)| first.is_shown())?;
    let text = first.trimmed();
    let next = rest.first().map_or("", |line| &line.text);
    let frame = |lines, place: &str, is_innermost_last| {
        Some(Frame { lines, is_library: is_in_library(place), is_innermost_last })
    };
    if (text.starts_with("File \"") && text.contains("\", line ")) || is_pytest_frame(text) {
        let source = rest.iter().take_while(|line| line.indent() > first.indent()).count();
        return frame(1 + source, text, true);
    }
    if first.indent() > 0 && after_number(text).is_some_and(|rest| rest.starts_with(": ")) {
        // Rust: a numbered function, then its place if that is known.
        if next.trim_start().starts_with("at ") {
            return frame(2, next, false);
        }
        let is_library = contains_any(text, &["std[", "std::", "core[", "core::", "__rust", "__libc", "<unknown>"]);
        return Some(Frame { lines: 1, is_library, is_innermost_last: false });
    }
    if first.indent() == 0 && next.starts_with('\t') && next.contains(".go:") {
        return frame(2, next, false);
    }
    // gdb and the sanitizers, which some runners quote behind a mark.
    let numbered = text.trim_start_matches(['=', ' ']).strip_prefix('#').and_then(after_number);
    if numbered.is_some_and(|rest| rest.trim_start().starts_with("0x") || rest.contains(") at ")) {
        return frame(1, text, false);
    }
    let is_bare_java_frame =
        text.ends_with(')') && contains_any(text, &[".java:", "(Native Method)"]) && !text.contains(": ");
    let is_bare_node_frame = text.ends_with(|c: char| c == ')' || c.is_ascii_digit()) && text.contains("node:");
    if first.indent() > 0
        && (text.starts_with("at ")
            || text.starts_with("❯ ")
            || text.starts_with("from ")
            || is_bare_node_frame
            || is_bare_java_frame)
    {
        return frame(1, text, false);
    }
    None
}

/// `path.py:12: in function`
fn is_pytest_frame(text: &str) -> bool {
    text.split_once(": in ")
        .is_some_and(|(place, name)| place.ends_with(|c: char| c.is_ascii_digit()) && !name.contains(' '))
}

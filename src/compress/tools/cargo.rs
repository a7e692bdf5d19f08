//! `cargo test` and nextest. Compiler output is left to the diagnostics and progress filters.

use crate::compress::line::{Line, Reason, after_number};

pub fn recognises(text: &str) -> bool {
    is_running(text) || is_nextest_pass(text) || text.starts_with("test result: ")
}

pub fn apply(lines: &mut [Line]) {
    let mut is_in_failures = false;
    for line in lines {
        let text = &*line.text;
        if let Some(result) = text.strip_prefix("test result: ") {
            is_in_failures = false;
            if result.starts_with("ok. 0 passed; 0 failed; 0 ignored") {
                line.fold_as(Reason::Boilerplate);
            } else {
                line.pin();
            }
        } else if is_in_failures {
            // A failing test may print anything, even lines that look like passes.
            if text.starts_with("test ") || text.ends_with(" stdout ----") {
                line.pin();
            }
        } else if text == "failures:" {
            is_in_failures = true;
        } else if (text.starts_with("test ") && text.ends_with(" ... ok")) || is_nextest_pass(text) {
            line.fold_as(Reason::Pass);
        } else if text.ends_with(" ... FAILED") || line.trimmed().starts_with("Summary [") {
            line.pin();
        } else if text == "running 0 tests" {
            line.fold_as(Reason::Boilerplate);
        }
    }
}

fn is_running(text: &str) -> bool {
    matches!(text.strip_prefix("running ").and_then(after_number), Some(" tests" | " test"))
}

fn is_nextest_pass(text: &str) -> bool {
    text.starts_with("        PASS [")
}

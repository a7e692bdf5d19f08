//! The Test Anything Protocol, as node's runner, tape, bats and prove write it.

use crate::compress::line::{Line, Reason, after_number, fold_all, starts_with_any};

pub fn recognises(text: &str) -> bool {
    text.trim_ascii_start().strip_prefix("ok ").and_then(after_number).is_some()
}

pub fn apply(lines: &mut [Line]) {
    // The `# Subtest:` lines of tests that have not ended.
    let mut started: Vec<usize> = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let text = lines[at].trimmed();
        let indent = lines[at].indent();
        let is_pass = recognises(text) && !text.contains("# SKIP") && !text.contains("# TODO");
        if text.starts_with("# Subtest: ") {
            started.push(at);
        } else if is_pass || text.starts_with("not ok ") {
            let details = details(&lines[at + 1..]);
            let start = started.pop_if(|start| lines[*start].indent() == indent);
            if is_pass {
                let is_suite = lines[at + 1..][..details].iter().any(|line| line.trimmed() == "type: 'suite'");
                lines[at].fold_as(if is_suite { Reason::PassDetail } else { Reason::Pass });
                fold_all(&mut lines[at + 1..][..details], Reason::PassDetail);
                if let Some(start) = start {
                    lines[start].fold_as(Reason::PassDetail);
                    lines[start].is_quoted = true;
                }
            } else {
                lines[at].pin();
            }
            at += details;
        } else if indent > 0 && text.starts_with("1..") {
            lines[at].fold_as(Reason::PassDetail);
        } else if lines[at].text == "ok" {
            fold_passed_file(&mut lines[..=at]);
        } else if starts_with_any(text, &["# tests ", "# pass ", "# fail "]) {
            lines[at].pin();
        }
        at += 1;
    }
    fold_passed_groups(lines);
}

/// tape heads the assertions of each test with `# name`, which goes if they all passed and nothing was printed.
fn fold_passed_groups(lines: &mut [Line]) {
    for group in lines.chunk_by_mut(|_, next| !next.text.starts_with("# ") && !next.text.starts_with("1..")) {
        let has_passed = group.get(1).is_some_and(|line| line.fold == Some(Reason::Pass));
        if group[0].text.starts_with("# ") && has_passed && !group[1..].iter().any(Line::is_shown) {
            group[0].fold_as(Reason::PassDetail);
            group[0].is_quoted = true;
        }
    }
}

/// `prove -v` puts `t/a.t ..` above a file's tests and `ok` below. They go if only passes and the plan lie between.
fn fold_passed_file(lines: &mut [Line]) {
    let is_quiet = |line: &Line| !line.is_shown() || line.text.starts_with("1..");
    let name = lines[..lines.len() - 1].iter().rposition(|line| !is_quiet(line));
    if let Some(name) = name.filter(|name| lines[*name].text.ends_with("..")) {
        fold_all(&mut lines[name..], Reason::PassDetail);
    }
}

/// The length of the YAML block that `lines` start with.
fn details(lines: &[Line]) -> usize {
    let Some(first) = lines.first().filter(|line| line.trimmed() == "---") else { return 0 };
    let mut block = lines.iter().take_while(|line| line.is_blank() || line.indent() >= first.indent());
    block.position(|line| line.trimmed() == "..." && line.indent() == first.indent()).map_or(0, |end| end + 1)
}

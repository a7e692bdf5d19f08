//! The READMEs' `console` examples print what they say.

#![cfg(unix)]

mod support;

use support::Sandbox;

fn run_examples(readme: &str) {
    let sandbox = Sandbox::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    std::os::unix::fs::symlink(examples, sandbox.project().join("examples")).unwrap();
    let blocks = readme.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() >= 3);
    for step in steps {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let printed = sandbox.ok(&["sh", "-c", &format!("{command} 2>&1")], "");
        assert!(matches(expected.trim_end(), printed.trim_end()), "$ {command}\n{printed}");
    }
}

/// `…` stands for any text.
fn matches(expected: &str, printed: &str) -> bool {
    let Some((start, rest)) = expected.split_once('…') else { return expected == printed };
    let Some(printed) = printed.strip_prefix(start) else { return false };
    (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|tail| matches(rest, tail))
}

#[test]
fn english() {
    run_examples(include_str!("../README.md"));
}

#[test]
fn chinese() {
    run_examples(include_str!("../README.zh.md"));
}

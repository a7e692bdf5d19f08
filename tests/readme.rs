//! The `console` examples of the READMEs and the guides print what they say.

#![cfg(unix)]

mod support;

use support::Sandbox;

/// The reader of a README stands in a clone.
fn in_a_clone() -> Sandbox {
    let sandbox = Sandbox::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    std::os::unix::fs::symlink(examples, sandbox.project().join("examples")).unwrap();
    sandbox
}

/// The reader of a guide has only the commands, a repository, and one earlier conversation with Claude Code.
fn in_a_users_project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["git", "init", "-q"], "");
    let log = include_str!("fixtures/guide/postage.jsonl").replace("PROJECT", sandbox.project().to_str().unwrap());
    let logs = sandbox.root().join(".claude/projects/shop");
    std::fs::create_dir_all(&logs).unwrap();
    std::fs::write(logs.join("5b1f0c52-7d3e-4a19-9c60-2f8e41d7a903.jsonl"), log).unwrap();
    sandbox
}

fn run_examples(sandbox: &Sandbox, page: &str) {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() >= 3);
    for step in steps {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let printed = sandbox.ok(&["sh", "-c", &format!("exec 2>&1; {command}")], "");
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
fn english_readme() {
    run_examples(&in_a_clone(), include_str!("../README.md"));
}

#[test]
fn chinese_readme() {
    run_examples(&in_a_clone(), include_str!("../README.zh.md"));
}

#[test]
fn english_guide() {
    run_examples(&in_a_users_project(), include_str!("../docs/guide.md"));
}

#[test]
fn chinese_guide() {
    run_examples(&in_a_users_project(), include_str!("../docs/guide.zh.md"));
}

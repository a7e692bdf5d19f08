//! What the mod of Claude Code reports, without the client. `tests/hosts/` runs the real one.

use serde_json::{Value, json};

use crate::agent::{bash, reply_of, request};
use crate::dsh::{read_back, test_log, write};
use crate::support::{Run, Sandbox};

fn envelope(sandbox: &Sandbox, event: Value) -> String {
    let session = json!({ "id": "s", "cwd": sandbox.project(), "subagent": false });
    format!(r#"{{"protocol":2,"timeout_ms":60000,"session":{session},"event":{event}}}"#)
}

/// The text that takes the result's place, if any.
fn answer(sandbox: &Sandbox, event: Value) -> Option<String> {
    let reply = reply_of(sandbox.run(&["ctxkit", "hook", "claude"], envelope(sandbox, event)));
    reply["answer"]["text"].as_str().map(String::from)
}

/// The report of a failure, cut as the client cuts it.
fn failed(output: &str) -> Value {
    let read = &output[..output.len().min(30_000)];
    let head = &read[..5000];
    let tail = &read[read.len() - 5000..];
    let text = format!("Exit code 101\n{head}\n\n... [{} characters truncated] ...\n\n{tail}", read.len() - 10_000);
    json!({ "failed": { "name": "Bash", "arguments": { "command": "cargo test" }, "text": text, "is_error": true } })
}

/// The answer to `event`, after commands have written `outputs` to files that the client then deleted.
#[cfg(target_os = "linux")]
fn answer_after_holding(sandbox: &Sandbox, outputs: &[&str], event: Value) -> String {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::MetadataExt;
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    let mut command = sandbox.command(&["ctxkit", "hook", "claude", "--hold", "s"]);
    command.env("CLAUDE_CODE_TMPDIR", sandbox.root()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut holder = command.spawn().unwrap();
    let mut lines = BufReader::new(holder.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "");
    let user = sandbox.root().metadata().unwrap().uid();
    for (number, output) in outputs.iter().enumerate() {
        let path = write(sandbox, &format!("claude-{user}/project/s/tasks/{number}.output"), output);
        let is_held = || {
            let mut descriptors = std::fs::read_dir(format!("/proc/{}/fd", holder.id())).unwrap().flatten();
            descriptors.any(|descriptor| descriptor.path().read_link().is_ok_and(|target| target == path))
        };
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_held() {
            assert!(Instant::now() < deadline, "the file was never opened");
            std::thread::sleep(Duration::from_millis(5));
        }
        std::fs::remove_file(&path).unwrap();
    }
    holder.stdin.take().unwrap().write_all(envelope(sandbox, event).as_bytes()).unwrap();
    let reply: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    holder.wait().unwrap();
    reply["answer"]["text"].as_str().unwrap().into()
}

#[cfg(target_os = "linux")]
#[test]
fn folds_the_whole_of_a_cut_failure_from_the_file_that_starts_like_it() {
    for passing in [500, 3000] {
        let sandbox = Sandbox::new();
        let log = test_log(passing);
        let folded = answer_after_holding(&sandbox, &[&log.replace("parser", "lexer"), &log], failed(&log));
        assert!(folded.starts_with("Exit code 101\n") && folded.contains("right: 42"), "{folded}");
        assert_eq!(read_back(&sandbox, &folded), log);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn takes_neither_of_two_files_that_differ_only_in_what_was_cut() {
    let log = test_log(3000);
    let text = answer_after_holding(&Sandbox::new(), &[&log, &log.replace("right: 42", "right: 43")], failed(&log));
    assert!(text.contains("its end is missing") && !text.contains("right: 4"), "{text}");
}

#[test]
fn says_what_a_cut_failure_lacks_where_no_file_was_held() {
    let sandbox = Sandbox::new();
    assert!(answer(&sandbox, failed(&test_log(3000))).unwrap().contains("its end is missing"));
    assert!(answer(&sandbox, failed(&test_log(500))).unwrap().contains("its middle is missing"));
}

#[test]
fn leaves_a_refusal_as_it_is() {
    let text = format!("Permission to use Bash has been denied.\n{}", test_log(200));
    let refusal = json!({ "name": "Bash", "arguments": { "command": "cargo test" }, "text": text, "is_error": true });
    assert_eq!(answer(&Sandbox::new(), json!({ "failed": refusal })), None);
}

#[test]
fn folds_a_moved_output_only_if_no_other_hook_was_meant_to_see_it() {
    let log = test_log(3000);
    let redacting = json!({ "PostToolUse": [{ "hooks": [{ "type": "command", "command": "./redact.sh" }] }] });
    for (was_replaced, hooks, is_folded) in
        [(false, json!({}), true), (true, json!({}), false), (false, redacting, false)]
    {
        let sandbox = Sandbox::new();
        let path = write(&sandbox, "logs/s/tool-results/1.txt", &log);
        let notice = format!("Output too large (90KB). Full output saved to: {}", path.display());
        let mut success = bash("cargo test", json!({ "stdout": log[..30_000] }));
        success["text"] =
            format!("<persisted-output>\n{notice}\n\nPreview (first 2KB):\n{}\n...\n</persisted-output>", &log[..2000])
                .into();
        success["transcript_path"] = json!(sandbox.root().join("logs/s.jsonl"));
        success["was_replaced"] = was_replaced.into();
        success["hooks"] = hooks;
        let folded = answer(&sandbox, json!({ "succeeded": success }));
        assert_eq!(folded.map(|folded| read_back(&sandbox, &folded) == log), is_folded.then_some(true));
    }
}

#[test]
fn the_hook_leaves_folding_to_the_mod_of_its_own_session_alone() {
    let sandbox = Sandbox::new();
    for (session_with_mod, is_folded) in [("s", false), ("the one that started this client", true)] {
        let mut hook = sandbox.command(&["ctxkit", "hook", "claude"]);
        hook.env("CTXKIT_CLAUDE_MOD", session_with_mod);
        let event = request(&sandbox, "PostToolUse", bash("cargo test", json!({ "stdout": test_log(300) })));
        assert_eq!(reply_of(Run::of(hook, event)).is_object(), is_folded);
    }
}

//! `ctxkit replay`. A log that the real Harness wrote is replayed in `tests/dsh/paging.test.mjs`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, fixture};

/// A tool, its arguments and its output.
type Step = (&'static str, Value, String);

fn write(sandbox: &Sandbox, path: &str, bytes: impl AsRef<[u8]>) {
    let path = sandbox.root().join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

fn claude_log(steps: &[Step]) -> String {
    let mut lines = vec![json!({ "type": "summary" }), json!({ "type": "user", "message": { "content": "Go." } })];
    for (n, (tool, input, output)) in steps.iter().enumerate() {
        let id = n.to_string();
        let reply = |block| json!({ "type": "assistant", "message": { "id": id, "content": [block] } });
        lines.push(reply(json!({ "type": "thinking", "thinking": "hm" })));
        lines.push(reply(json!({ "type": "tool_use", "id": id, "name": tool, "input": input })));
        let result = json!({ "type": "tool_result", "tool_use_id": id, "content": output });
        lines.push(json!({ "type": "user", "cwd": "/p", "message": { "content": [result] } }));
    }
    lines.push(
        json!({ "type": "assistant", "message": { "id": "last", "content": [{ "type": "text", "text": "Done." }] } }),
    );
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Each line in a zstd frame of its own.
fn dsh_log(steps: &[Step]) -> Vec<u8> {
    let mut events = vec![("user/message", json!({ "content": [{ "type": "text", "text": "Go." }] }))];
    for (n, (tool, input, output)) in steps.iter().enumerate() {
        let call = json!({ "type": "tool-call", "id": n.to_string(), "name": tool.to_lowercase(), "arguments": input.to_string() });
        events.push(("assistant/message", json!({ "message": { "content": [call] } })));
        let result = json!({ "toolCallId": n.to_string(), "content": [{ "type": "text", "text": output }] });
        events.push(("tool/result", json!({ "message": result })));
    }
    events.push(("assistant/message", json!({ "message": { "content": [] } })));
    let events = events.iter().enumerate().map(|(seq, (kind, data))| json!({ "type": kind, "seq": seq, "data": data }));
    let lines = [json!({ "type": "session", "cwd": "/p" })].into_iter().chain(events);
    lines.flat_map(|line| zstd::encode_all(format!("{line}\n").as_bytes(), 1).unwrap()).collect()
}

fn long_session() -> Vec<Step> {
    let read = |n| ("Read", json!({ "file_path": format!("/p/src/{n}.rs") }), "let x = 1;\n".repeat(700));
    let plan = ("Bash", json!({ "command": "cd infra && acmectl plan -out secret" }), "3 to add\n".to_owned());
    let tests: String = (0..400).map(|n| format!("test suite::case_{n} ... ok\n")).collect();
    let tests = format!("running 400 tests\n{tests}\ntest result: ok. 400 passed; 0 failed\n");
    [plan, ("Bash", json!({ "command": "cargo test" }), tests)].into_iter().chain((0..60).map(read)).collect()
}

fn replay(sandbox: &Sandbox, log: impl AsRef<[u8]>) -> Run {
    write(sandbox, "project/log", log);
    sandbox.run(&["ctxkit", "replay", "--json", "log"], "")
}

#[test]
fn prices_a_small_session_by_hand() {
    let run = replay(&Sandbox::new(), claude_log(&vec![("Read", json!({}), "x".repeat(995)); 2]));
    let session = run.json_lines().remove(0);
    // The three requests hold 3, 1000 and 1997 bytes, and each finds the one before in the cache.
    assert_eq!(session["cost"]["logged"], 3 + 997 + (100 + 997));
    // With nothing to fold, ctxkit only adds its own 1,500 bytes to each.
    assert_eq!(session["bytes_sent"], json!({ "logged": 3000, "compressed": 7500, "paged": 7500 }));
    assert_eq!(session["cost"]["paged"], 1503 + (150 + 997) + (250 + 997));
    assert_eq!(session["usd"], Value::Null);
}

#[test]
fn a_log_shows_only_the_savings_that_its_host_can_have() {
    let sandbox = Sandbox::new();
    let dsh = replay(&sandbox, dsh_log(&long_session())).json_lines().remove(0);
    let figure = |path: &str| dsh.pointer(path).unwrap().as_u64().unwrap();
    assert_eq!(
        (figure("/requests"), figure("/tools/read/bytes"), figure("/tools/read/bytes_folded")),
        (63, 462_000, 0)
    );
    assert!(figure("/tools/bash/bytes_folded") > 10_000 && figure("/tools/read/bytes_paged_out") > 200_000);
    assert!(figure("/cost/paged") < figure("/cost/compressed") && figure("/cost/compressed") < figure("/cost/logged"));
    assert_eq!(dsh["unfiltered"], json!({ "acmectl plan": { "calls": 1, "bytes": 9 } }));

    // Claude Code cannot page between steps.
    let claude = replay(&sandbox, claude_log(&long_session())).json_lines().remove(0);
    assert_eq!(claude["cost"]["logged"], dsh["cost"]["logged"]);
    assert_eq!((&claude["cost"]["paged"], &claude["cache_breaks"]), (&claude["cost"]["compressed"], &json!(0)));
}

/// Gives each reply of a Claude Code log `model`, and the usage that `usage` makes of its number.
fn with_usage(log: &str, model: &str, usage: impl Fn(u64) -> Value) -> String {
    let mut ids = Vec::new();
    let mut add = |mut line: Value| {
        if line["type"] == "assistant" {
            ids.push(line["message"]["id"].clone());
            ids.dedup();
            line["message"]["model"] = model.into();
            line["message"]["usage"] = usage(ids.len() as u64 - 1);
        }
        format!("{line}\n")
    };
    log.lines().map(|line| add(serde_json::from_str(line).unwrap())).collect()
}

/// A prefix of 20,000 tokens, and `step` more with each request.
fn growing_by(step: u64) -> impl Fn(u64) -> Value {
    move |n| {
        let (read, written) = if n == 0 { (0, 20_000) } else { (20_000 + (n - 1) * step, step) };
        json!({ "input_tokens": 0, "cache_read_input_tokens": read, "cache_creation_input_tokens": written, "output_tokens": 100 })
    }
}

#[test]
fn prices_the_recorded_usage_at_the_model_s_prices() {
    let log = claude_log(&vec![("Read", json!({}), "x".repeat(2998)); 2]);
    let session = |model| replay(&Sandbox::new(), with_usage(&log, model, growing_by(1000))).json_lines().remove(0);
    let written = 22_000 * 5 / 4;
    let read = 41_000;
    let output = 300 * 5;
    assert_eq!(session("claude-opus-5-5")["cost"]["logged"], written + read / 20 + output);
    let opus = session("claude-opus-4-6");
    assert_eq!(opus["cost"]["logged"], written + read / 10 + output);

    let part = |name: &str| opus["cost_by_part"][name].as_u64().unwrap();
    assert_eq!(part("output"), output);
    assert!(part("prefix").abs_diff(25_000 + 2 * 2000) < 10, "{opus}");
    assert!(part("reads").abs_diff(2 * 1250 + 100) < 10, "{opus}");
}

/// Three requests that write 22,000 tokens to the cache, read 41,000 from it, and have 300 of output.
fn small_log(model: &str) -> String {
    with_usage(&claude_log(&vec![("Read", json!({}), "x".repeat(2998)); 2]), model, growing_by(1000))
}

/// Gives each record of a Claude Code log its own id, a time and a folder.
fn placed(log: &str, ids: &str, day: &str, cwd: &str) -> String {
    let place = |(n, line): (usize, &str)| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        line["uuid"] = format!("{ids}{n}").into();
        line["timestamp"] = format!("2026-03-{day}T12:00:00Z").into();
        line["cwd"] = cwd.into();
        format!("{line}\n")
    };
    log.lines().enumerate().map(place).collect()
}

/// The words of the report's line that starts with `name`.
fn row<'a>(report: &'a str, name: &str) -> Vec<&'a str> {
    let line = report.lines().find_map(|line| line.strip_prefix(name));
    line.unwrap_or_else(|| panic!("{name} is not in\n{report}")).split_whitespace().collect()
}

#[test]
fn the_usual_folders_are_priced_by_model_project_and_day() {
    let sandbox = Sandbox::new();
    for (model, day, cwd) in
        [("claude-opus-5-6", "01", "/shop"), ("claude-haiku-4-5-20251001", "02", "/shop"), ("acme-1", "03", "/lab")]
    {
        write(&sandbox, &format!(".claude/projects/p/{day}.jsonl"), placed(&small_log(model), day, day, cwd));
    }
    let report = sandbox.ok(&["ctxkit", "replay"], "");
    // For Opus that is 22,000 × $5 + 41,000 × $0.20 + 300 × $20, over a million.
    assert_eq!(row(&report, "claude-opus-5-6"), ["22.0k", "41.0k", "300", "$0.12"]);
    assert_eq!(row(&report, "2026-03-02"), ["22.0k", "41.0k", "300", "$0.0331"]);
    assert_eq!(row(&report, "/shop"), ["44.0k", "82.0k", "600", "$0.16"]);
    assert_eq!(row(&report, "/lab")[3..], ["no", "price"]);
    assert!(row(&report, "as logged").contains(&"$0.16") && report.contains("No price is known for acme-1,"));

    let usd = || sandbox.run(&["ctxkit", "replay", "--json"], "").json_lines()[2]["usd"]["logged"].as_f64();
    assert_eq!(usd(), None);
    sandbox.write_config("[paging.models.acme-1]\nusd = { input = 2, output = 10, cache_read = 1 }");
    assert!((usd().unwrap() - 0.088).abs() < 1e-9);
    sandbox.write_config("[paging.models.acme-1]\nusd = { input = 0, output = 10 }");
    assert!(sandbox.run(&["ctxkit", "replay"], "").stderr.contains("usd of acme-1 must have"));
}

#[test]
fn a_long_request_has_its_model_s_higher_price() {
    let usage = |_| json!({ "input_tokens": 300_000, "output_tokens": 1000 });
    let session = replay(&Sandbox::new(), with_usage(&claude_log(&[]), "gpt-5.5", usage)).json_lines().remove(0);
    assert!((session["usd"]["logged"].as_f64().unwrap() - 3.045).abs() < 1e-9, "{session}");
}

#[test]
fn what_a_fork_copied_is_billed_once_whichever_is_read_first() {
    let sandbox = Sandbox::new();
    let log = |steps| with_usage(&claude_log(&long_session()[..steps]), "claude-opus-5-6", growing_by(1000));
    write(&sandbox, "project/parent.jsonl", placed(&log(2), "shared", "01", "/p"));
    // It shares the parent's two calls, and makes two more before its own last reply.
    write(&sandbox, "project/fork.jsonl", placed(&log(4), "shared", "01", "/p"));
    let requests = |first, second| {
        let sessions = sandbox.run(&["ctxkit", "replay", "--json", first, second], "").json_lines();
        sessions.iter().map(|session| session["requests"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(requests("parent.jsonl", "fork.jsonl"), [3, 3]);
    assert_eq!(requests("fork.jsonl", "parent.jsonl"), [5, 1]);
}

/// Sixty reads that fill the context, a compaction, and one more request of 30,000 tokens.
fn compacted_log(trigger: &str) -> String {
    let before = with_usage(&claude_log(&long_session()[2..]), "claude-opus-4-6", growing_by(2500));
    let boundary =
        json!({ "type": "system", "subtype": "compact_boundary", "compactMetadata": { "trigger": trigger } });
    let summary = json!({ "type": "user", "isCompactSummary": true, "message": { "content": "x".repeat(14_000) } });
    let usage = json!({ "input_tokens": 0, "cache_read_input_tokens": 20_000, "cache_creation_input_tokens": 10_000 });
    let after = json!({ "type": "assistant", "message": { "id": "after", "content": "Going on.", "usage": usage } });
    format!("{before}{boundary}\n{summary}\n{after}\n")
}

#[test]
fn the_brief_saves_the_summary_s_request_and_is_paid_for_in_its_place() {
    let session = replay(&Sandbox::new(), compacted_log("auto")).json_lines().remove(0);
    let figure = |path: &str| session.pointer(path).unwrap().as_i64().unwrap();
    assert_eq!((figure("/summaries/paged"), figure("/summaries_avoided")), (0, 1));
    // The summary reads 170,000 cached tokens and its instruction, and writes 4,000.
    let summary = 17_000 + 6000 * 2 / 7 + 4000 * 5;
    assert!((figure("/cost_by_part/summaries") - summary - 4000 * 5 / 4).abs() < 100, "{session}");
    let after_summary = 10_000 + figure("/context_bytes/61/compressed").saturating_sub(14_000 + 1500) * 2 / 7;
    let saving = summary - (16_000 - after_summary) * 5 / 4;
    assert!((figure("/cost/compressed") - figure("/cost/paged") - saving).abs() < 100, "{session}");
}

#[test]
fn a_summary_that_the_user_asked_for_or_prefers_still_runs() {
    for (trigger, config) in
        [("manual", ""), ("auto", "[paging]\nat_compaction = 'summary'"), ("auto", "[conversations]\nenabled = false")]
    {
        let sandbox = Sandbox::new();
        sandbox.write_config(config);
        let session = replay(&sandbox, compacted_log(trigger)).json_lines().remove(0);
        assert_eq!((&session["summaries"]["paged"], &session["summaries_avoided"]), (&json!(1), &json!(0)));
        assert_eq!(session["cost"]["paged"], session["cost"]["compressed"]);
    }
}

#[test]
fn what_many_sessions_declared_and_none_called_is_listed_with_its_setting() {
    let sandbox = Sandbox::new();
    let session = |number: usize, tools: &[&str], steps: &[Step]| {
        let tools: Vec<_> = tools.iter().map(|name| json!({ "name": name, "description": "x".repeat(4000) })).collect();
        let shape = json!({ "type": "api-request-shape", "sessionId": "s", "shape": { "tools": tools } });
        let listing = json!({ "type": "skill_listing", "content": "- pdf: Reads them\n- deploy: Ships\n- workflow-authoring: How" });
        let skills = json!({ "type": "attachment", "sessionId": "s", "attachment": listing });
        let log = with_usage(&claude_log(steps), "claude-opus-4-6", growing_by(1000));
        let day = format!("{:02}", number + 1);
        write(
            &sandbox,
            &format!("project/{day}.jsonl"),
            placed(&format!("{shape}\n{skills}\n{log}"), &day, &day, "/p"),
        );
    };
    let tools = ["Workflow", "Agent", "ToolSearch", "mcp__mail__send", "mcp__mail__list", "mcp__db__query"];
    let advised = || {
        let report = sandbox.ok(&["ctxkit", "replay", "."], "");
        let rows = report.lines().filter(|line| line.ends_with("}}"));
        rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    let call = |tool, input| (tool, input, "ok".to_owned());
    session(
        0,
        &tools,
        &[call("Agent", json!({})), call("mcp__db__other", json!({})), call("Skill", json!({ "skill": "pdf" }))],
    );
    for number in 1..9 {
        session(number, &tools, &[]);
    }
    assert_eq!(advised(), [""; 0], "nine sessions are too few");

    session(9, &tools, &[]);
    // Each session writes the tool's 1,000 tokens to the cache at $6.25 a million, and the first reads them three times.
    assert_eq!(
        advised(),
        [
            r#"MCP server mail 10 8.1 kB $0.13 {"permissions":{"deny":["mcp__mail"]}}"#,
            r#"tool Workflow 10 4.0 kB $0.0646 {"permissions":{"deny":["Workflow"]}}"#,
            r#"skill deploy 10 16 B $0.0003 {"skillOverrides":{"deploy":"off"}}"#,
        ]
    );
    session(10, &tools[1..3], &[]);
    assert_eq!(advised().len(), 1, "what the latest session lacks has been removed");
}

#[test]
fn replays_a_log_of_each_real_client() {
    for host in ["dsh", "claude", "codex", "pi"] {
        let session = replay(&Sandbox::new(), std::fs::read(fixture(&format!("logs/{host}.jsonl"))).unwrap());
        let session = session.json_lines().remove(0);
        let parts = session["cost_by_part"].as_object().unwrap().values().map(|cost| cost.as_f64().unwrap());
        assert!((parts.sum::<f64>() / session["cost"]["logged"].as_f64().unwrap() - 1.0).abs() < 0.02, "{session}");
        assert_eq!((&session["hosts"], &session["requests_with_usage"]), (&json!([host]), &session["requests"]));
    }
}

#[test]
fn reports_on_a_folder_and_changes_nothing() {
    let sandbox = Sandbox::new();
    write(&sandbox, "project/logs/a/session.v4.jsonl.zstd", dsh_log(&long_session()));
    write(&sandbox, "project/logs/b.jsonl", claude_log(&long_session()[..5]));
    write(&sandbox, "project/logs/empty.jsonl", "");
    let report = sandbox.ok(&["ctxkit", "replay", "logs"], "");
    assert!(!sandbox.home().exists());
    for words in
        ["2 session(s), 69 model request(s)", "█░", "requests 1 to 63", "acmectl plan", "a cost model, not a bill"]
    {
        assert!(report.replace("░█", "█░").contains(words), "{words} is not in\n{report}");
    }
}

#[test]
fn a_compaction_empties_the_context_and_a_subagent_is_not_part_of_it() {
    let part = claude_log(&long_session()[..3]);
    let aside = json!({ "type": "assistant", "isSidechain": true, "message": { "id": "s", "content": "aside" } });
    let again = part.replace(r#"id":""#, r#"id":"again "#);
    let log = format!("{part}{aside}\n{}\n{again}", json!({ "type": "system", "subtype": "compact_boundary" }));
    let session = replay(&Sandbox::new(), log).json_lines().remove(0);
    let sizes = session["context_bytes"].as_array().unwrap();
    assert_eq!(sizes[..4], sizes[4..]);
}

#[test]
fn a_request_that_a_compaction_wrote_again_counts_once() {
    let part = claude_log(&long_session()[..3]);
    let log = format!("{part}{}\n{part}", json!({ "type": "system", "subtype": "compact_boundary" }));
    assert_eq!(replay(&Sandbox::new(), log).json_lines()[0]["requests"], 4);
}

#[test]
fn a_log_as_windows_saves_it_reads_the_same() {
    let sandbox = Sandbox::new();
    let log = claude_log(&long_session()[..3]);
    let saved = format!("\u{feff}{}", log.replace('\n', "\r\n\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = replay(&sandbox, &log).text();
    assert_eq!((replay(&sandbox, saved).text(), replay(&sandbox, utf16).text()), (clean.clone(), clean));
}

#[test]
fn a_log_cut_short_is_read_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    let plain = claude_log(&long_session());
    let packed = dsh_log(&long_session());
    for (log, warning) in [(plain.as_bytes(), "left out 1 line(s)"), (&packed, "cannot read past line")] {
        let run = replay(&sandbox, &log[..log.len() - 9]);
        assert!(run.code == 0 && run.stderr.contains(warning), "{}", run.stderr);
        assert_eq!(run.json_lines()[0]["requests"], 62);
    }
}

#[test]
fn a_file_that_is_no_log_is_named_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    write(&sandbox, "project/notes.txt", "hello\n[1]\n");
    write(&sandbox, "project/log", claude_log(&[]));
    let run = sandbox.run(&["ctxkit", "replay", "notes.txt", "gone", "log"], "");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("notes.txt: it holds no") && run.stderr.contains("gone: cannot read"));
    assert!(run.text().starts_with("1 session(s)"));
}

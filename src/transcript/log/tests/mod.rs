//! Each fixture is what the real client wrote in the same scripted session, less its long built-in prompts.

mod records;

use std::path::Path;

use super::*;
use crate::transcript::{Compaction, Event, Transcript, Usage};

fn read(path: &Path) -> (Transcript, Vec<String>) {
    sessions(path).unwrap()[0].transcript().unwrap()
}

fn fixture(host: &str) -> Transcript {
    let (transcript, warnings) =
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/logs/{host}.jsonl")));
    assert_eq!((transcript.host.name, warnings), (host, Vec::new()));
    transcript
}

fn read_text(log: &str) -> Transcript {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, log).unwrap();
    read(file.path()).0
}

/// A letter for each entry but injected text. A request is `?`, a replaced result `~` and a compaction `|`.
fn outline(transcript: &Transcript) -> String {
    let letter = |event: &Event| match event {
        Event::Prompt(_) => "P",
        Event::Injected(_) => "",
        Event::Request { .. } => "?",
        Event::Thinking(_) => "t",
        Event::Reply(_) => "A",
        Event::Call(_) => "c",
        Event::Result(_) => "r",
        Event::Replaced { .. } => "~",
        Event::Compaction(_) => "|",
    };
    transcript.entries.iter().map(|entry| letter(&entry.event)).collect()
}

fn requests(transcript: &Transcript) -> Vec<(&str, Usage)> {
    let requests = transcript.entries.iter().filter_map(|entry| match &entry.event {
        Event::Request { model, usage } => Some((model.as_deref()?, (*usage)?)),
        _ => None,
    });
    requests.collect()
}

fn compactions(transcript: &Transcript) -> Vec<&Compaction> {
    let compactions = transcript.entries.iter().filter_map(|entry| match &entry.event {
        Event::Compaction(compaction) => Some(compaction),
        _ => None,
    });
    compactions.collect()
}

#[test]
fn each_host_s_log_has_each_entry_and_request_once() {
    for (host, expected, model, input_tokens) in [
        ("dsh", "P?cr?cr?AP?cr?cr|?cr?A", "deepseek-flash", 950_640),
        ("claude", "P?tcr?cr?cr|~?A|P?A", "claude-opus-5-6", 990_400),
        ("codex", "P?cr?cr?AP?cr|?cr?A", "gpt-5.5", 990_500),
        ("pi", "P?tcr?cr~?A~P?cr|?A~", "claude-sonnet-4-5", 990_400),
        ("opencode", "P?tcr?cr?cr?AP?cr|?A", "claude-sonnet-4-5", 990_500),
    ] {
        let transcript = fixture(host);
        assert_eq!(outline(&transcript), expected, "{host}");
        let requests = requests(&transcript);
        assert_eq!(requests.len(), expected.matches('?').count(), "{host}");
        assert!(requests.iter().all(|(name, _)| *name == model), "{host}");
        assert_eq!(requests.iter().map(|(_, usage)| usage.input()).sum::<u64>(), input_tokens, "{host}");
    }
}

#[test]
fn a_compaction_knows_what_it_kept_and_what_it_cost() {
    let first_kept = |transcript: &Transcript, number: usize| {
        compactions(transcript)[number].first_kept.map(|index| transcript.entries[index].event.clone())
    };
    let dsh = fixture("dsh");
    let claude = fixture("claude");
    assert!(matches!(first_kept(&dsh, 0), Some(Event::Request { usage: Some(Usage { uncached: 950_000, .. }), .. })));
    assert_eq!(first_kept(&claude, 0), Some(Event::Prompt("Why does the export hang?".into())));
    assert!(matches!(first_kept(&claude, 1), Some(Event::Request { .. })));
    let kinds: Vec<_> = compactions(&claude).iter().map(|it| (it.summary.is_some(), it.is_manual)).collect();
    assert_eq!(kinds, [(false, false), (true, true)]);
    for host in ["dsh", "codex", "pi", "opencode"] {
        assert_eq!(compactions(&fixture(host))[0].usage.map(|usage| usage.input()), Some(100), "{host}");
    }
}

#[test]
fn claude_s_kept_records_count_once_where_nothing_marks_them_as_copies() {
    let reply = |uuid: &str, output: u32| {
        format!(
            r#"{{"type":"assistant","uuid":"{uuid}","message":{{"id":"m1","model":"m","content":[{{"type":"tool_use","id":"c","name":"Bash"}}],"usage":{{"input_tokens":1,"cache_creation_input_tokens":7,"cache_creation":{{"ephemeral_1h_input_tokens":5}},"output_tokens":{output}}}}}}}
{{"type":"user","uuid":"{uuid}r","message":{{"content":[{{"type":"tool_result","tool_use_id":"c","content":"x"}}]}}}}
"#
        )
    };
    let boundary = "{\"type\":\"system\",\"subtype\":\"compact_boundary\"}\n".to_owned();
    let transcript = read_text(&[reply("a", 9), boundary, reply("a", 0), reply("b", 0)].concat());
    assert_eq!(outline(&transcript), "?cr|~");
    let usage = Usage { uncached: 1, cache_read: 0, cache_write: 2, cache_write_hour: 5, output: 9 };
    assert_eq!(requests(&transcript), [("m", usage)]);
}

#[test]
fn an_older_codex_log_has_no_marks_on_its_text_and_repeats_its_usage() {
    let usage = r#"{"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"total_tokens":105},"last_token_usage":{"input_tokens":100,"cached_input_tokens":60,"output_tokens":5}}}}"#;
    let message = |role: &str, text: &str| {
        format!(
            r#"{{"type":"response_item","payload":{{"type":"message","role":"{role}","content":[{{"text":"{text}"}}]}}}}"#
        )
    };
    let log = [
        r#"{"type":"turn_context","payload":{"model":"m"}}"#,
        &message("user", "<environment_context>here</environment_context>"),
        &message("user", "<div> is not closed"),
        usage,
        &message("assistant", "Closed."),
        usage,
    ];
    let transcript = read_text(&log.join("\n"));
    assert_eq!(outline(&transcript), "P?A");
    assert_eq!(requests(&transcript), [("m", Usage { uncached: 40, cache_read: 60, output: 5, ..Usage::default() })]);
}

#[test]
fn half_an_emoji_does_not_cost_its_record() {
    let transcript = read_text(r#"{"type":"user","message":{"content":"\ud83d\ude00 \\ud83d \ud83d"}}"#);
    assert_eq!(transcript.entries[0].event, Event::Prompt("😀 \\ud83d \u{fffd}".into()));
}

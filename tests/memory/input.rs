//! The forms that the filters take.

use super::*;

const SAID: &str = "Remember: we deploy on Mondays.";

#[test]
fn a_turn_can_be_text_indented_json_or_the_usual_chat_form() {
    let sandbox = Sandbox::new();
    let blocks = json!([{ "type": "image" }, { "type": "text", "text": SAID }]);
    let messages = json!([{ "role": "USER", "content": blocks }, { "role": "assistant", "content": null }]);
    let wanted = sandbox.ok(&["jiyi-extract"], lines([turn(SAID)]));
    assert!(wanted.contains("Mondays"));
    for input in [
        format!("\u{FEFF}\r\n{SAID}\r\n"),
        format!("{:#}", turn(SAID)).replace('\n', "\r\n\r\n"),
        format!("{messages:#}"),
        json!({ "messages": messages }).to_string(),
        json!({ "role": "User", "content": SAID }).to_string(),
    ] {
        assert_eq!(sandbox.ok(&["jiyi-extract"], &input), wanted, "{input}");
    }
    assert_eq!(sandbox.ok(&["jiyi-extract"], format!("{0:#}\n{0:#}\n{0}", turn(SAID))), wanted.repeat(3));
}

#[test]
fn what_cannot_be_read_is_an_error_and_never_text() {
    let sandbox = widget();
    for (input, cause) in [
        (r#"{"messages":[{"role":"user","body":"x"}]}"#, "message 1: it has neither"),
        (r#"{"messages":[{"role":"user","content":7}]}"#, "message 1: its content"),
        (r#"{"messages":[{"content":"x"}]}"#, "role"),
        (r#"{"text":"x"}"#, "messages"),
        (r#"{"status": completed}"#, "column 12"),
        ("\n{\n  \"messages\": [\n    oops\n  ]\n}\n", "line 2: expected value at line 4"),
    ] {
        let run = sandbox.run(&["jiyi-extract"], input);
        let [reply] = &run.json_lines()[..] else { panic!("{run:?}") };
        assert!(run.code == 2 && reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    let run = sandbox.run(&["jiyi-index", "add"], "{\"text\":\"Kept.\"}\nWe use pnpm.\n{\n\"text\":\"x\"}\n");
    assert_eq!((run.code, run.json_lines().len()), (2, 4));
    assert_eq!(sandbox.run(&["jiyi-index", "add", "--json"], "We use pnpm.\n").code, 2);
    assert_eq!(shown(&sandbox), ["Kept."]);
}

#[test]
fn exported_markdown_adds_back_to_the_same_facts_and_topics() {
    let (ours, theirs) = (widget(), widget());
    for (topic, fact) in
        [("C++", "Headers use pragma once."), ("Build", "To build:\nmake all"), ("Build", "[WIP] no CI")]
    {
        index(&ours, &["add", "--topic", topic, fact]);
    }
    index(&ours, &["add", "--scope", "global", "I like tea."]);
    let markdown = index(&ours, &["export"]);
    assert_eq!(
        markdown,
        "## Build <!-- topic -->\n\n- To build:\n  make all\n- [WIP] no CI\n\n## C++ <!-- topic -->\n\n- Headers use pragma once.\n"
    );
    for _ in 0..2 {
        theirs.ok(&["jiyi-index", "add"], markdown.replace('\n', "\r\n"));
        index(&theirs, &["dream"]);
    }
    assert_eq!(index(&theirs, &["export"]), markdown);
}

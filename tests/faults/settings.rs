//! `config.toml` as editors save it, and as they break it.

use super::*;

#[test]
fn broken_settings_are_named_and_left_as_they_are() {
    let cases: [(&[u8], &str); 2] = [(b"[memory\n", "line 1"), (b"# \xd6\xd0\xce\xc4\n", "not UTF-8")];
    for (text, cause) in cases {
        let (sandbox, output) = used_home();
        fs::write(sandbox.home().join("config.toml"), text).unwrap();
        assert_filters_work(&|argv, stdin| sandbox.run(argv, stdin), cause);
        assert_eq!(sandbox.run(&["rtk-rewrite", "make"], "").code, 1);
        assert_eq!(sandbox.ok(&["vctx-page", "read", &output], ""), passing_tests("apple"));
        let set = ["ctxkit", "config", "set", "compress.budget", "9000"];
        for argv in [&["vctx-page", "write"][..], &["jiyi-index", "dream"], &set] {
            assert_refused(&sandbox.run(argv, "A pear."), cause, "mend the file");
        }
        assert_eq!(fs::read(sandbox.home().join("config.toml")).unwrap(), text);
    }
}

#[test]
fn a_bom_or_utf16_changes_nothing() {
    let text = "\u{feff}# 设置\r\n[compress]\r\nbudget = 20000\r\n";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.home()).unwrap();
        fs::write(sandbox.home().join("config.toml"), bytes).unwrap();
        assert!(sandbox.ok(&["ctxkit", "config"], "").contains("budget = 20000"));
        sandbox.ok(&["ctxkit", "config", "set", "compress.git", "false"], "");
        assert!(fs::read_to_string(sandbox.home().join("config.toml")).unwrap().contains("# 设置"));
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_with_a_right_one() {
    let sandbox = Sandbox::new();
    let cases = [
        ("outputs.keep_days", "soon", "30"),
        ("outputs.max_mib", "2G", "2048"),
        ("compress.budget", "-1", "30000"),
        ("rewrite.include", "3", "[]"),
        ("rewrite.enabled", "maybe", "true"),
    ];
    for (key, value, default) in cases {
        let run = sandbox.run(&["ctxkit", "config", "set", key, value], "");
        assert_refused(&run, value, &format!("the default of {key} is {default}"));
    }
}

#[test]
fn a_misspelt_table_switches_nothing_on() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[conversation]\nenabled = false\n");
    let log = crate::support::fixture("logs/claude.jsonl");
    let run = sandbox.run(&["ctxkit", "import", "conversations", log.to_str().unwrap()], "");
    assert!(run.code == 2 && run.stderr.contains("conversation is not a table"), "{run:?}");
    let shown = sandbox.run(&["ctxkit", "config"], "");
    assert!(shown.code == 2 && shown.text().contains("[conversations]"), "{shown:?}");
    sandbox.write_config("");
    assert!(!sandbox.run(&["vctx-page", "sessions", "--json"], "").text().contains("claude"));
}

#[test]
fn only_values_in_force_are_shown() {
    let sandbox = Sandbox::new();
    let get = ["ctxkit", "config", "get", "paging.cache_price_ratio"];
    assert_eq!(sandbox.run(&get, "").code, 1);
    sandbox.ok(&["ctxkit", "config", "set", "paging.cache_price_ratio", "0.25"], "");
    assert_eq!(sandbox.ok(&get, ""), "0.25\n");

    let mut command = sandbox.command(&["ctxkit", "config", "--json"]);
    command.env("CTXKIT_MODEL", "/models/small").env("CTXKIT_REWRITE", "off");
    let shown = &Run::of(command, "").json_lines()[0];
    assert_eq!(shown["recall"]["model"], "/models/small");
    assert_eq!(shown["rewrite"]["enabled"], false);
}

#[test]
fn the_settings_that_are_shown_can_be_saved_as_they_are() {
    let sandbox = Sandbox::new();
    let shown = sandbox.ok(&["ctxkit", "config"], "");
    sandbox.write_config(&shown);
    assert_eq!(sandbox.ok(&["ctxkit", "config"], ""), shown);
}

//! `ctxkit install`, `uninstall` and `doctor` for Claude Code and Codex.

use serde_json::{Value, json};

use crate::doctor::complaints;
use crate::dsh::{read, tree, write};
use crate::support::{Run, Sandbox};

const SETTINGS: &str = ".claude/settings.json";
const FILES: [(&str, &str); 2] = [("claude", SETTINGS), ("codex", ".codex/hooks.json")];
const USERS: &str = r#"{
    "permissions": {"deny": ["Bash(rm:*)"], "allow": ["Bash(make)"]},
    "hooks": {
        "Stop": [
            {"hooks": [{"type": "command", "command": "echo ctxkit hook claude \u00e9 中文"}]}
        ]
    },
    "big": 12345678901234567890123, "a": 1.0
}
"#;

fn json_of(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(read(sandbox, file).trim_start_matches('\u{feff}')).unwrap()
}

#[test]
fn installs_its_hooks_and_leaves_no_trace() {
    for (agent, file) in FILES {
        let sandbox = Sandbox::new();
        let before = tree(sandbox.root());
        assert!(sandbox.ok(&["ctxkit", "install", agent, "--dry-run"], "").starts_with("would write"));
        assert_eq!(tree(sandbox.root()), before);
        sandbox.ok(&["ctxkit", "install", agent], "");
        let installed = json_of(&sandbox, file);
        let events: Vec<_> = installed["hooks"].as_object().unwrap().keys().collect();
        assert_eq!(events, ["PostToolUse", "PreCompact", "SessionEnd", "SessionStart", "Stop", "UserPromptSubmit"]);
        assert_eq!(installed.as_object().unwrap().len(), 1);
        assert_eq!(sandbox.ok(&["ctxkit", "install", agent], ""), "Already installed.\n");
        sandbox.ok(&["ctxkit", "uninstall", agent], "");
        assert_eq!(tree(sandbox.root()), before);
        assert_eq!(sandbox.ok(&["ctxkit", "uninstall", agent], ""), "Not installed.\n");
    }
}

#[test]
fn keeps_every_byte_of_the_users_settings() {
    let plain = "{\n\t\"model\": \"x\"\n}";
    for (agent, file) in FILES {
        for text in [USERS.into(), USERS.replace('\n', "\r\n"), format!("\u{feff}\n{USERS}\n\n"), plain.into()] {
            let sandbox = Sandbox::new();
            write(&sandbox, file, &text);
            let before = json_of(&sandbox, file);
            sandbox.ok(&["ctxkit", "install", agent], "");
            assert_eq!(json_of(&sandbox, file)["permissions"], before["permissions"]);
            assert_eq!(read(&sandbox, file).contains("\r\n"), text.contains("\r\n"));
            sandbox.ok(&["ctxkit", "uninstall", agent], "");
            assert_eq!(read(&sandbox, file), text);
        }
    }
}

#[test]
fn mends_a_moved_executable_in_place_and_drops_doubles() {
    let sandbox = Sandbox::new();
    let old = json!({ "type": "command", "command": "'/old place/ctxkit' hook claude", "timeout": 99 });
    let users = json!({ "type": "command", "command": "say done" });
    write(&sandbox, SETTINGS, json!({ "hooks": { "Stop": [{ "hooks": [old, users, old] }] } }).to_string());
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    let handlers = json_of(&sandbox, SETTINGS)["hooks"]["Stop"][0]["hooks"].take();
    let command = format!("{} hook claude", shlex::try_quote(env!("CARGO_BIN_EXE_ctxkit")).unwrap());
    assert_eq!(handlers, json!([{ "type": "command", "command": command, "timeout": 99 }, users]));
    sandbox.ok(&["ctxkit", "uninstall", "claude"], "");
    assert_eq!(json_of(&sandbox, SETTINGS), json!({ "hooks": { "Stop": [{ "hooks": [users] }] } }));
}

#[test]
fn takes_over_a_hook_that_was_written_with_args() {
    let sandbox = Sandbox::new();
    let old = json!({ "type": "command", "command": "/old place/ctxkit", "args": ["hook", "claude"] });
    write(&sandbox, SETTINGS, json!({ "hooks": { "Stop": [{ "hooks": [old] }] } }).to_string());
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    let new = json!({ "type": "command", "command": env!("CARGO_BIN_EXE_ctxkit"), "args": ["hook", "claude"] });
    assert_eq!(json_of(&sandbox, SETTINGS)["hooks"]["Stop"], json!([{ "hooks": [new] }]));
    assert_eq!(complaints(&sandbox), "");
}

#[test]
fn an_install_of_the_first_release_works_and_gains_the_rest() {
    let sandbox = Sandbox::new();
    let command = format!("{} hook claude", shlex::try_quote(env!("CARGO_BIN_EXE_ctxkit")).unwrap());
    let hooks = json!([{ "type": "command", "command": command }]);
    let plain = json!([{ "hooks": hooks }]);
    let tools = json!([{ "matcher": "Bash|PowerShell|Grep", "hooks": hooks }]);
    let events = json!({
        "SessionStart": plain, "UserPromptSubmit": plain, "Stop": plain, "PreToolUse": tools, "PostToolUse": tools,
    });
    write(&sandbox, SETTINGS, json!({ "hooks": events }).to_string());
    let found = complaints(&sandbox);
    assert!(["no tools", "without the mod", "PreCompact"].iter().all(|words| found.contains(words)), "{found}");
    assert!(!found.contains("problem"), "{found}");
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    assert_eq!(complaints(&sandbox), "");
    assert_eq!(json_of(&sandbox, SETTINGS)["hooks"]["PreToolUse"], Value::Null);
}

#[test]
fn adds_its_server_beside_the_users_and_keeps_their_bytes() {
    let claude = "{\n  \"mcpServers\": {\n    \"mine\": { \"command\": \"x\" }\n  }\n}\n";
    let codex = "# Mine\nmodel = 'x'\n\n[mcp_servers.mine]\ncommand = \"x\" # this one\n";
    for (agent, file, text) in [("claude", ".claude.json", claude), ("codex", ".codex/config.toml", codex)] {
        for text in [text.into(), text.replace('\n', "\r\n"), format!("\u{feff}{text}\n")] {
            let sandbox = Sandbox::new();
            write(&sandbox, file, &text);
            sandbox.ok(&["ctxkit", "install", agent], "");
            assert!(read(&sandbox, file).contains("--no-inject"));
            sandbox.ok(&["ctxkit", "uninstall", agent], "");
            assert_eq!(read(&sandbox, file), text);
        }
    }
}

#[cfg(unix)]
#[test]
fn an_old_client_gets_no_mod_and_a_warning_if_it_ignores_hooks() {
    use std::os::unix::fs::PermissionsExt;
    for (version, has_mod, is_warned) in [("2.1.120", false, true), ("2.1.200", false, false), ("2.1.287", true, false)]
    {
        let sandbox = Sandbox::new();
        let client = write(&sandbox, "bin/claude", format!("#!/bin/sh\necho '{version} (Claude Code)'\n"));
        std::fs::set_permissions(&client, std::fs::Permissions::from_mode(0o755)).unwrap();
        let run = |args: &[&str]| {
            let mut command = sandbox.command(&[&[env!("CARGO_BIN_EXE_ctxkit")], args].concat());
            command.env("PATH", client.parent().unwrap());
            Run::of(command, "")
        };
        assert_eq!(run(&["install", "claude"]).stderr.contains("nothing is folded"), is_warned);
        assert_eq!(sandbox.root().join(".claude/skills/ctxkit").exists(), has_mod);
        let report = run(&["doctor"]).text();
        assert_eq!((report.contains("warning "), report.contains("has no mods")), (is_warned, !has_mod), "{report}");
    }
}

#[test]
fn rewrites_only_for_as_long_as_it_is_asked_to() {
    let sandbox = Sandbox::new();
    let hook = || json_of(&sandbox, ".codex/hooks.json")["hooks"]["PreToolUse"].take();
    sandbox.ok(&["ctxkit", "install", "codex", "--rewrite"], "");
    assert!(sandbox.ok(&["ctxkit", "doctor"], "").contains("hooks.json, with --rewrite"));
    sandbox.ok(&["ctxkit", "install"], "");
    assert_eq!(hook()[0]["matcher"], "Bash");
    sandbox.ok(&["ctxkit", "install", "codex"], "");
    assert_eq!(hook(), Value::Null);
}

#[test]
fn gives_back_empty_files_one_line_and_half_an_emoji() {
    let json =
        ["", "\n", "{}", "{}\n", "{ }\r\n", r#"{"a":1}"#, r#"{"hooks":{},"mcpServers":{}}"#, r#"{"cut":"\ud83d"}"#];
    let toml =
        ["", "\n", "# only a comment", "a = 1", "[mcp_servers]\n", "mcp_servers = {}\n", "a = 1\r\nb = 2\n# end\n"];
    for (agent, file, texts) in [
        ("claude", SETTINGS, &json[..]),
        ("claude", ".claude.json", &json[..]),
        ("codex", ".codex/hooks.json", &json[..]),
        ("codex", ".codex/config.toml", &toml[..]),
    ] {
        for text in texts {
            let sandbox = Sandbox::new();
            write(&sandbox, file, text);
            let before = tree(sandbox.root());
            sandbox.ok(&["ctxkit", "install", agent], "");
            assert!(read(&sandbox, file).contains("ctxkit"), "{file}: {text:?}");
            sandbox.ok(&["ctxkit", "uninstall", agent], "");
            assert_eq!(tree(sandbox.root()), before, "{file}: {text:?}");
        }
    }
}

#[test]
fn keeps_what_the_user_changed_after_the_install() {
    let sandbox = Sandbox::new();
    let config = ".codex/config.toml";
    write(&sandbox, config, "model = \"a\"\napproval_policy = \"never\"\n");
    write(&sandbox, SETTINGS, "{}");
    sandbox.ok(&["ctxkit", "install"], "");
    write(&sandbox, config, read(&sandbox, config).replace("approval_policy", "# approval_policy") + "# the end\n");
    write(&sandbox, SETTINGS, read(&sandbox, SETTINGS).replacen('{', r#"{"model": "b","#, 1));
    for (agent, _) in FILES {
        sandbox.ok(&["ctxkit", "uninstall", agent], "");
    }
    assert_eq!(read(&sandbox, config), "model = \"a\"\n# approval_policy = \"never\"\n# the end\n");
    assert_eq!(json_of(&sandbox, SETTINGS), json!({ "model": "b" }));
}

#[test]
fn gives_codex_no_timeout_that_it_warns_of() {
    let sandbox = Sandbox::new();
    let file = ".codex/hooks.json";
    let timeout = || json_of(&sandbox, file)["hooks"]["SessionEnd"][0]["hooks"][0]["timeout"].take();
    sandbox.ok(&["ctxkit", "install", "codex"], "");
    assert_eq!(timeout(), 3);
    write(&sandbox, file, read(&sandbox, file).replace("\"timeout\": 3", "\"timeout\": 10"));
    sandbox.ok(&["ctxkit", "install", "codex"], "");
    assert_eq!(timeout(), 3);
}

#[test]
fn refuses_a_damaged_file_untouched() {
    for (text, cause) in [
        (&b"{\"model\": "[..], "line 1"),
        (b"// mine\n{}", "line 1"),
        (b"[]", "not a JSON object"),
        (br#"{"hooks": []}"#, "\"hooks\" is not an object"),
        (br#"{"hooks": {"Stop": {}}}"#, "\"Stop\" is not a list"),
        (b"\xff\xfe{\0}\0", "UTF-8"),
    ] {
        let sandbox = Sandbox::new();
        let path = write(&sandbox, SETTINGS, text);
        let run = sandbox.run(&["ctxkit", "install", "claude"], "");
        assert!(run.code == 2 && run.stderr.contains(cause) && run.stderr.contains("settings.json"), "{run:?}");
        assert_eq!(std::fs::read(path).unwrap(), text);
    }
}

#[test]
fn refuses_the_options_of_another_host() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["ctxkit", "install", "codex", "--profile", "web"], "").stderr.contains("for dsh alone"));
    assert!(sandbox.run(&["ctxkit", "install", "claude", "--rewrite"], "").stderr.contains("for codex alone"));
}

#[test]
fn follows_the_agents_own_variable() {
    for (agent, variable, file) in
        [("claude", "CLAUDE_CONFIG_DIR", "settings.json"), ("codex", "CODEX_HOME", "hooks.json")]
    {
        let sandbox = Sandbox::new();
        let mut install = sandbox.command(&["ctxkit", "install", agent]);
        install.env(variable, "../other");
        assert_eq!(Run::of(install, "").code, 0);
        assert!(read(&sandbox, &format!("other/{file}")).contains("hook"));
    }
}

#[cfg(unix)]
#[test]
fn keeps_a_linked_file_linked() {
    let sandbox = Sandbox::new();
    let target = write(&sandbox, "dotfiles/claude.json", "");
    let link = sandbox.root().join(SETTINGS);
    std::fs::create_dir(link.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(target, &link).unwrap();
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    assert!(read(&sandbox, "dotfiles/claude.json").contains("hook claude"));
    sandbox.ok(&["ctxkit", "uninstall", "claude"], "");
    assert!(link.is_symlink() && read(&sandbox, SETTINGS).is_empty());
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_yet_to_be_made_stays_a_link() {
    let sandbox = Sandbox::new();
    let link = sandbox.root().join(SETTINGS);
    std::fs::create_dir(link.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink("../claude.json", &link).unwrap();
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    assert!(link.is_symlink() && read(&sandbox, "claude.json").contains("hook claude"));
}

#[test]
fn doctor_finds_what_keeps_the_hooks_from_running() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    assert_eq!(complaints(&sandbox), "");
    let healthy = read(&sandbox, SETTINGS);
    for (text, found) in [
        (healthy.replace("\"Stop\"", "\"Other\""), "has no hook for Stop: ctxkit install claude"),
        (healthy.replace(" hook claude", "/gone/ctxkit hook claude"), "missing or another version"),
        (healthy.replacen('{', r#"{"disableAllHooks": true,"#, 1), "warning: claude: all hooks are switched off"),
        (healthy.replacen('{', "", 1), "problem: claude: "),
    ] {
        write(&sandbox, SETTINGS, text);
        assert!(complaints(&sandbox).contains(found), "{}", complaints(&sandbox));
    }

    let sandbox = Sandbox::new();
    sandbox.ok(&["ctxkit", "install", "codex"], "");
    assert_eq!(complaints(&sandbox), "");
    assert!(sandbox.ok(&["ctxkit", "doctor"], "").contains("enter /hooks"));
    write(&sandbox, ".codex/sessions/rollout-1.jsonl", "{}\n");
    assert!(complaints(&sandbox).contains("has not been told to trust"));
    write(&sandbox, ".codex/config.toml", "features.hooks = false");
    assert!(complaints(&sandbox).contains("all hooks are switched off"));
}

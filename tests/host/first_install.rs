//! `ctxkit install` with no host, from a script and at a terminal.

use serde_json::json;

use crate::doctor::complaints;
use crate::dsh::{read, tree, write};
use crate::support::Sandbox;

const INSTALL: &[&str] = &["ctxkit", "install"];
const SETTINGS: &str = ".claude/settings.json";

/// A user of Claude Code, who has had one conversation, and of pi.
fn user() -> Sandbox {
    let sandbox = Sandbox::new();
    let record = json!({
        "type": "user", "sessionId": "s1", "uuid": "u1", "cwd": sandbox.project(), "timestamp": "2026-03-04T10:00:00Z",
        "message": { "role": "user", "content": "Why does the zeppelin export hang?" },
    });
    write(&sandbox, ".claude/projects/shop/s1.jsonl", format!("{record}\n"));
    write(&sandbox, ".pi/agent/settings.json", "{}");
    sandbox
}

fn is_imported(sandbox: &Sandbox) -> bool {
    sandbox.run(&["ctxkit", "search", "zeppelin"], "").code == 0
}

fn learning(sandbox: &Sandbox) -> Option<bool> {
    let settings = std::fs::read_to_string(sandbox.home().join("config.toml")).unwrap_or_default();
    settings.lines().find_map(|line| line.strip_prefix("learn = ")?.parse().ok())
}

#[test]
fn wires_the_agents_that_are_there_and_asks_a_script_nothing() {
    let sandbox = user();
    let said = sandbox.ok(INSTALL, "y\ny\ny\n");
    assert!(said.contains("Found Claude Code") && said.contains("Found pi") && !said.contains("[Y/n]"), "{said}");
    assert!(said.contains("ctxkit import conversations"), "{said}");
    assert!(read(&sandbox, SETTINGS).contains("hook claude") && !sandbox.root().join(".codex").exists());
    assert_eq!(complaints(&sandbox), "");
    assert_eq!(learning(&sandbox), None);
    assert!(!is_imported(&sandbox));
    assert!(sandbox.ok(INSTALL, "").contains("installed already"));
}

#[test]
fn changes_nothing_in_a_dry_run_or_without_an_agent() {
    let sandbox = user();
    let before = tree(sandbox.root());
    assert!(sandbox.ok(&["ctxkit", "install", "--dry-run", "--learn"], "").contains("would write"));
    assert_eq!(tree(sandbox.root()), before);
    let run = Sandbox::new().run(INSTALL, "");
    assert!(run.code == 1 && run.stderr.contains("found no coding agent"), "{run:?}");
}

#[test]
fn wires_the_others_when_one_agents_file_is_damaged() {
    let sandbox = user();
    write(&sandbox, SETTINGS, "{");
    let run = sandbox.run(INSTALL, "");
    assert!(run.code == 2 && run.stderr.contains("Claude Code is left out"), "{run:?}");
    assert!(sandbox.root().join(".pi/agent/extensions/ctxkit").exists() && read(&sandbox, SETTINGS) == "{");
}

#[test]
fn a_script_answers_the_question_on_learning_with_an_option() {
    let sandbox = user();
    assert!(sandbox.ok(&["ctxkit", "install", "claude", "--learn"], "").contains("It sends"));
    sandbox.ok(&["ctxkit", "install", "claude"], "");
    assert_eq!(learning(&sandbox), Some(true));
    sandbox.ok(&["ctxkit", "install", "--no-learn"], "");
    assert_eq!(learning(&sandbox), Some(false));
}

#[cfg(unix)]
mod at_a_terminal {
    use std::io::{Read, Write};
    use std::sync::mpsc;
    use std::time::Duration;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const LONGEST_SILENCE: Duration = Duration::from_secs(120);

    /// Runs `ctxkit install` in a pseudo-terminal. It must ask exactly these questions. Returns all that it printed.
    fn install(sandbox: &Sandbox, answers: &[(&str, &str)]) -> String {
        let model = sandbox.command(INSTALL);
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ctxkit"));
        command.arg("install");
        command.cwd(sandbox.project());
        command.env_clear();
        for (name, value) in model.get_envs() {
            command.env(name, value.unwrap_or_default());
        }
        let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = terminal.slave.spawn_command(command).unwrap();
        drop(terminal.slave);
        let mut keys = terminal.master.take_writer().unwrap();
        let reader = std::io::BufReader::new(terminal.master.try_clone_reader().unwrap());
        let (sender, bytes) = mpsc::channel();
        std::thread::spawn(move || reader.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
        let mut screen = Vec::new();
        let mut answers = answers.iter();
        while let Ok(byte) = bytes.recv_timeout(LONGEST_SILENCE) {
            screen.push(byte);
            if screen.ends_with(b"[Y/n] ") || screen.ends_with(b"[y/N] ") {
                let text = String::from_utf8_lossy(&screen);
                let asked = text.lines().last().unwrap();
                let (question, answer) = answers.next().unwrap_or_else(|| panic!("one question too many: {text}"));
                assert!(asked.contains(question), "{text}");
                writeln!(keys, "{answer}").unwrap();
            }
        }
        let _ = child.kill();
        child.wait().unwrap();
        let text = String::from_utf8_lossy(&screen).into_owned();
        assert!(answers.next().is_none(), "a question was not asked: {text}");
        text
    }

    #[test]
    fn asks_once_imports_and_ends_with_the_users_own_data() {
        let sandbox = user();
        let screen = install(&sandbox, &[("Go ahead?", ""), ("Learn", "maybe"), ("Learn", "y"), ("Import", "")]);
        assert!(screen.contains(SETTINGS) && screen.contains("Why does the zeppelin export hang?"), "{screen}");
        assert!(is_imported(&sandbox) && learning(&sandbox) == Some(true));
        // The indexer that the import started is at work, so the store is not compared with what it was.
        let report = sandbox.ok(&["ctxkit", "doctor"], "");
        assert!(!report.contains("warning ") && report.contains("on, with each agent's own model"), "{report}");
        assert!(report.contains("1 conversation(s), 0.0 MB on disk"), "{report}");
        assert!(screen.contains("1 conversation from 1 project, back to 2026-03-04"), "{screen}");
        let suggestion = screen.lines().last().unwrap();
        assert!(sandbox.ok(&["sh", "-c", suggestion], "").contains("zeppelin"), "{suggestion}");
        assert!(install(&sandbox, &[]).contains("installed already"));
    }

    #[test]
    fn takes_no_for_an_answer() {
        let sandbox = user();
        let before = tree(sandbox.root());
        install(&sandbox, &[("Go ahead?", "n")]);
        assert_eq!(tree(sandbox.root()), before);
        install(&sandbox, &[("Go ahead?", "y"), ("Learn", ""), ("Import", "no")]);
        assert!(!is_imported(&sandbox) && learning(&sandbox) == Some(false));
    }
}

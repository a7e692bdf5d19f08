//! The finder in a real pseudo-terminal, and `ctxkit resume`. A script stands in for each agent.

#![cfg(unix)]

mod finder;
mod resume;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use support::Sandbox;

/// Prints how it was started, an argument a line.
const AGENT: &str = "#!/bin/sh\necho \"started ${0##*/} in ${PWD##*/}\"\nprintf 'argument: %s\\n' \"$@\"\nexit 7\n";

/// A user with two projects and three conversations of Claude Code.
struct User {
    sandbox: Sandbox,
}

impl User {
    fn new() -> Self {
        let user = Self { sandbox: Sandbox::new() };
        let here = user.sandbox.project();
        let elsewhere = user.sandbox.root().join("other project");
        for project in [&here, &elsewhere] {
            user.sandbox.ok(&["git", "init", "-q", project.to_str().unwrap()], "");
        }
        fs::create_dir(user.agents()).unwrap();
        for name in ["claude", "codex"] {
            fs::write(user.agents().join(name), AGENT).unwrap();
            fs::set_permissions(user.agents().join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        user.has_talked("postage", &here, "2026-03-01", &[("Why is the postage a cent short?", "It is rounded down.")]);
        user.has_talked("gateway", &here, "2026-03-02", &[("修复网关的超时问题", "连接池太小，已经调大。")]);
        user.has_talked("invoice", &elsewhere, "2026-03-03", &[("Add a due date to invoices", "The column is in.")]);
        user
    }

    fn agents(&self) -> PathBuf {
        self.sandbox.root().join("agents")
    }

    fn log_of(&self, session: &str) -> PathBuf {
        self.sandbox.root().join(format!(".claude/projects/p/{}.jsonl", session.replace('/', "_")))
    }

    /// Writes a log of prompts and replies, imports it and indexes it.
    fn has_talked(&self, session: &str, folder: &Path, day: &str, turns: &[(&str, &str)]) {
        let mut log = String::new();
        let mut parent = None;
        for (number, (prompt, reply)) in turns.iter().enumerate() {
            for (role, text) in [("user", prompt), ("assistant", reply)] {
                let uuid = format!("{session}-{role}-{number}");
                let record = json!({
                    "type": role, "uuid": uuid, "parentUuid": parent, "sessionId": session, "cwd": folder,
                    "timestamp": format!("{day}T12:00:00Z"),
                    "message": { "role": role, "content": [{ "type": "text", "text": text }] },
                });
                log += &format!("{record}\n");
                parent = Some(uuid);
            }
        }
        let path = self.log_of(session);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, log).unwrap();
        self.sandbox.ok(&["ctxkit", "import", "conversations", path.to_str().unwrap()], "");
        self.sandbox.run(&["ctxkit", "search", "--wait", "word"], "");
    }

    /// A command that finds the stand-in agents first.
    fn command(&self, argv: &[&str]) -> Command {
        let mut command = self.sandbox.command(argv);
        let path = command.get_envs().find(|(name, _)| *name == "PATH").unwrap().1.unwrap().to_owned();
        command.env(
            "PATH",
            std::env::join_paths([self.agents()].into_iter().chain(std::env::split_paths(&path))).unwrap(),
        );
        command
    }
}

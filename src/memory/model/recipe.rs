//! How to have a host's own executable answer one question, with the user's log-in and with no hook or tool of ctxkit.

use std::io;
use std::process::Command;

/// Each host's name, which is also that of its executable, and the arguments.
#[rustfmt::skip]
const RECIPES: [(&str, &[&str]); 2] = [
    ("claude", &[
        "-p", "--model", "haiku", "--tools", "", "--strict-mcp-config", "--no-session-persistence",
        "--settings", r#"{"disableAllHooks":true}"#,
        // In place of the agent's own, which is many times the size of the question.
        "--system-prompt", "Follow the instructions at the start of the message.",
    ]),
    ("codex", &[
        "exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only", "--disable", "hooks",
        "-c", r#"mcp_servers.ctxkit={command="ctxkit",enabled=false}"#,
    ]),
];

pub fn installed_hosts() -> impl Iterator<Item = &'static str> {
    RECIPES.iter().map(|(host, _)| *host).filter(|host| which::which(host).is_ok())
}

pub fn command(host: &str) -> io::Result<Command> {
    let recipe = RECIPES.iter().find(|(name, _)| *name == host);
    let (_, arguments) = recipe.ok_or_else(|| io::Error::other(format!("{host} has no recipe")))?;
    let executable = which::which(host).map_err(|_| io::Error::other(format!("{host} is not on PATH")))?;
    let mut command = Command::new(executable);
    // With this variable, Claude Code takes itself for a session inside a session.
    command.args(*arguments).env_remove("CLAUDECODE");
    Ok(command)
}

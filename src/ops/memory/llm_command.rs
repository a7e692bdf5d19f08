//! A model behind a shell command: the prompt on its stdin, the reply on its stdout.

use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::time::Duration;

use wait_timeout::ChildExt;

use super::{Answer, Question};

/// Set for the command. It may be an agent with ctxkit's hooks, which must not remember the extractor's own turn.
const NESTED_VARIABLE: &str = "CTXKIT_MEMORY_LLM";
const MAX_REPLY_BYTES: u64 = 8 << 20;

/// Whether this process runs inside a model's command.
pub fn is_nested() -> bool {
    std::env::var_os(NESTED_VARIABLE).is_some()
}

pub fn ask(question: &Question) -> Answer {
    let Some(command) = &question.model else { return Answer::NoModel };
    run(command, question).unwrap_or_else(|err| Answer::Failed(format!("cannot run the command: {err}")))
}

fn run(command: &str, question: &Question) -> io::Result<Answer> {
    // Files, unlike pipes, neither fill up nor stay open in a process that the command leaves behind.
    let (mut prompt, mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    writeln!(prompt, "{}\n\n{}", question.system, question.prompt)?;
    prompt.rewind()?;
    let mut shell = shell(command);
    shell.env(NESTED_VARIABLE, "1").stdin(prompt).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = shell.spawn()?;
    let Some(status) = child.wait_timeout(Duration::from_secs(question.timeout_seconds))? else {
        stop(&mut child)?;
        return Ok(Answer::Failed(format!("no reply in {} s", question.timeout_seconds)));
    };
    let mut bytes = Vec::new();
    let output = if status.success() { &mut stdout } else { &mut stderr };
    output.rewind()?;
    output.take(MAX_REPLY_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    if status.success() {
        return Ok(Answer::Text(text.into()));
    }
    let last_words = crate::secrets::mask_prose(text.trim().lines().last().unwrap_or_default());
    Ok(Answer::Failed(format!("{status} {last_words:.200}").trim_end().into()))
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(shell.arg("-c").arg(command), 0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/C"), command);
    shell
}

fn stop(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    child.kill()?;
    child.wait().map(drop)
}

//! A model behind a shell command: the prompt on its stdin, the reply on its stdout.

use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::time::Duration;

use wait_timeout::ChildExt;

use super::{Answer, Question, Route, recipe};
use crate::base::background;

/// Set for the command. It may be an agent with ctxkit's hooks, which must not remember the extractor's own turn.
const NESTED_VARIABLE: &str = "CTXKIT_MEMORY_LLM";
const MAX_REPLY_BYTES: u64 = 8 << 20;
/// Of each stream of a command that fails. A longer one is a log, whose end says why.
const MAX_MESSAGE_BYTES: usize = 4000;

/// Whether this process runs inside a model's command.
pub fn is_nested() -> bool {
    std::env::var_os(NESTED_VARIABLE).is_some()
}

/// Runs the command or the recipe that `question` names.
pub fn ask(question: &Question) -> Answer {
    let Some(model) = &question.model else { return Answer::NoModel };
    let answer =
        if question.route == Route::Recipe { run_recipe(model, question) } else { run(shell(model), question) };
    answer.unwrap_or_else(|err| Answer::Failed(format!("cannot run the command: {err}")))
}

/// Names a command without its other arguments, which may hold a key: its program, what that runs, and the model.
pub fn name(command: &str) -> String {
    let words: Vec<_> = command.split_whitespace().skip_while(|word| word.contains('=')).collect();
    let is_plain =
        |word: &&&str| !word.starts_with('-') && word.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    let model = words.windows(2).find(|pair| matches!(pair[0], "-m" | "--model")).map(|pair| &pair[1]);
    let rest = words.iter().skip(1).take(2).take_while(is_plain).chain(model);
    words.first().into_iter().chain(rest).copied().collect::<Vec<_>>().join(" ")
}

/// Starts a dream, which reads the queued turns. A model can take a minute, and an agent waits for its hooks.
pub fn dream_in_the_background() -> io::Result<()> {
    background::command(&["jiyi-index", "dream"])?.spawn().map(drop)
}

fn run_recipe(host: &str, question: &Question) -> io::Result<Answer> {
    // In an empty folder, the agent finds no project's instructions to send along.
    let folder = tempfile::tempdir()?;
    let mut command = recipe::command(host)?;
    command.current_dir(&folder);
    run(command, question)
}

fn run(mut command: Command, question: &Question) -> io::Result<Answer> {
    // Files, unlike pipes, neither fill up nor stay open in a process that the command leaves behind.
    let mut prompt = tempfile::tempfile()?;
    let mut stdout = tempfile::tempfile()?;
    let mut stderr = tempfile::tempfile()?;
    writeln!(prompt, "{}\n\n{}", question.system, question.prompt)?;
    prompt.rewind()?;
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
        .env(NESTED_VARIABLE, "1")
        .env("CTXKIT", "off")
        .stdin(prompt)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let mut child = command.spawn()?;
    let Some(status) = child.wait_timeout(Duration::from_secs(question.timeout_seconds))? else {
        stop(&mut child)?;
        return Ok(Answer::Failed(format!("no reply in {} s", question.timeout_seconds)));
    };
    let reply = text_of(&mut stdout)?;
    if status.success() {
        return Ok(Answer::Text(reply));
    }
    // Some agents say why on stdout.
    let mut message = status.to_string();
    for text in [text_of(&mut stderr)?, reply].iter().map(|text| crate::secrets::mask_prose(text.trim())) {
        if !text.is_empty() {
            message += ": ";
            message += &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_MESSAGE_BYTES))..];
        }
    }
    Ok(Answer::Failed(message))
}

fn text_of(file: &mut std::fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_REPLY_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command);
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

//! Which tools wrote the output of a command line.

use std::collections::HashMap;

use super::runs::{self, Run};
use super::{Destination, Invocation, Prints, SimpleCommand, parse};

/// The rest of a longer line is a script or data, not more commands worth knowing.
const ROUGHLY_READ_BYTES: usize = 4096;

/// How many shells within shells are read, as in `ssh host docker exec app sh -c '…'`.
const MAX_INNER_SCRIPTS: usize = 3;

/// The tools whose lines reach the caller: in `cd x && cargo test 2>&1 | tail`, cargo.
pub fn producers(script: &str) -> Vec<Invocation> {
    producers_within(script, MAX_INNER_SCRIPTS)
}

/// A rough reading, for PowerShell and whatever else the bash parser must not or cannot take.
pub fn producers_of_plain_words(script: &str) -> Vec<Invocation> {
    follow_pipes(rough_stages(script), 0)
}

fn producers_within(script: &str, depth: usize) -> Vec<Invocation> {
    let stage = |command: SimpleCommand| Stage {
        invocation: Invocation::of(&command.words),
        reads_pipe: command.reads_pipe,
        stdout: command.stdout,
        stdout_file: command.stdout_file,
    };
    match parse(script) {
        Ok(commands) => follow_pipes(commands.into_iter().map(stage).collect(), depth),
        Err(_) => follow_pipes(rough_stages(script), depth),
    }
}

/// A tool in its pipeline.
struct Stage {
    invocation: Invocation,
    reads_pipe: bool,
    stdout: Destination,
    stdout_file: Option<String>,
}

fn rough_stages(script: &str) -> Vec<Stage> {
    let script = &script[..script.floor_char_boundary(ROUGHLY_READ_BYTES)];
    let mut stages: Vec<Stage> = Vec::new();
    let mut before = "";
    // In PowerShell a backslash divides a path, and escapes nothing.
    for Run { words, operator } in runs::split(&script.replace('\\', "/")) {
        let names_target = before.contains(['<', '>']);
        if !names_target {
            let assignments = words.iter().take_while(|word| word.contains('=')).count();
            stages.push(Stage {
                invocation: Invocation::of(&words[assignments..]),
                reads_pipe: matches!(before, "|" | "|&"),
                stdout: Destination::Caller,
                stdout_file: None,
            });
        }
        if let ("|" | "|&", Some(stage)) = (operator, stages.last_mut()) {
            stage.stdout = Destination::Pipe;
        }
        before = operator;
    }
    stages
}

fn follow_pipes(stages: Vec<Stage>, depth: usize) -> Vec<Invocation> {
    let mut producers = Vec::new();
    let mut in_pipe = Vec::new();
    let mut in_files = HashMap::<String, Vec<Invocation>>::new();
    for Stage { invocation, reads_pipe, stdout, stdout_file } in stages {
        let mut writers = if reads_pipe { std::mem::take(&mut in_pipe) } else { Vec::new() };
        // `cat x | grep y` is a search of x.
        let is_search = invocation.prints() == Prints::Matches && writers.iter().all(Invocation::prints_files);
        // The `tail` of `make > log; tail log` prints the lines of make.
        if !reads_pipe
            && invocation.prints_files()
            && let Some(earlier) = invocation.args.last().and_then(|file| in_files.get(file))
        {
            writers.clone_from(earlier);
        } else if !(reads_pipe && invocation.passes_lines_on()) || is_search {
            writers = match invocation.inner_script() {
                Some(inner) if depth > 0 => {
                    let within = |tool| Invocation { outer: Some(invocation.clone().into()), ..tool };
                    producers_within(&inner, depth - 1).into_iter().map(within).collect()
                }
                _ => vec![invocation],
            };
        }
        writers.retain(|writer| writer.prints() != Prints::Little);
        match (stdout, stdout_file) {
            (Destination::Caller | Destination::Background, _) => producers.append(&mut writers),
            (Destination::Pipe, _) => in_pipe.append(&mut writers),
            (Destination::File, Some(file)) if !writers.is_empty() => drop(in_files.insert(file, writers)),
            (Destination::File, _) => {}
        }
    }
    producers
}

//! Which tools wrote the output of a command line.

use super::{Destination, Invocation, Prints, parse};

/// The rest of a longer line is a script or data, not more commands worth knowing.
const ROUGHLY_READ_BYTES: usize = 4096;

/// The tools whose lines reach the caller: in `cd x && cargo test 2>&1 | tail`, cargo.
pub fn producers(script: &str) -> Vec<Invocation> {
    let Ok(commands) = parse(script) else {
        return producers_of_plain_words(script);
    };
    let stages = commands.iter().map(|command| (Invocation::of(&command.words), command.reads_pipe, command.stdout));
    follow_pipes(stages)
}

/// A rough reading, for PowerShell and whatever else the bash parser must not or cannot take.
pub fn producers_of_plain_words(script: &str) -> Vec<Invocation> {
    let script = &script[..script.floor_char_boundary(ROUGHLY_READ_BYTES)];
    let script = script.replace("&&", ";").replace("||", ";");
    let stages = script.split([';', '\n']).flat_map(|pipeline| {
        let last = pipeline.matches('|').count();
        pipeline.split('|').enumerate().map(move |(stage, text)| {
            let words = text.split_whitespace().skip_while(|word| *word == "&" || word.contains('='));
            let words: Vec<String> = words.map(|word| word.trim_matches(['"', '\'']).into()).collect();
            (Invocation::of(&words), stage > 0, if stage == last { Destination::Caller } else { Destination::Pipe })
        })
    });
    follow_pipes(stages)
}

fn follow_pipes(stages: impl Iterator<Item = (Invocation, bool, Destination)>) -> Vec<Invocation> {
    let (mut producers, mut in_pipe) = (Vec::new(), Vec::new());
    for (invocation, reads_pipe, stdout) in stages {
        let mut writers = if reads_pipe { std::mem::take(&mut in_pipe) } else { Vec::new() };
        if !(reads_pipe && invocation.passes_lines_on()) {
            writers = vec![invocation];
        }
        match stdout {
            Destination::Caller | Destination::Background => producers.append(&mut writers),
            Destination::Pipe => in_pipe.append(&mut writers),
            Destination::File => {}
        }
    }
    producers.retain(|producer| producer.prints() != Prints::Little);
    producers
}

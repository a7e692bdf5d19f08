//! What a line mentions anywhere: in a pipe, a substitution, a here-document or a quoted argument too.
//!
//! These answers keep output off the disk, so they err toward yes, and take any text, whether or not it is valid bash.

use super::{Invocation, runs};
use crate::base::config;

/// How many quotations within quotations are read.
const MAX_DEPTH: usize = 4;
/// Room for a program, its global options and a pattern's arguments.
const MAX_LEADING_WORDS: usize = 24;

/// Whether `line` sets `CTXKIT=off`, for one command or for the rest of the line.
pub fn switches_off(line: &str) -> bool {
    let sets_off = |word: &String| {
        let assignment = word.strip_prefix("$env:").unwrap_or(word).split_once('=');
        assignment.is_some_and(|(name, value)| name == config::SWITCH_VARIABLE && config::means_off(value))
    };
    // PowerShell allows spaces: `$env:CTXKIT = 'off'`.
    let has_switch = |words: &Vec<String>| words.iter().any(sets_off) || sets_off(&words.concat());
    line.contains(config::SWITCH_VARIABLE) && word_runs(line).iter().any(has_switch)
}

/// Whether `line` names a command that starts with one of `patterns`, each a program and its first arguments.
pub fn mentions(line: &str, patterns: &[String]) -> bool {
    let has_match = |words: &Vec<String>| {
        (0..words.len()).any(|start| {
            let invocation = Invocation::of(&words[start..words.len().min(start + MAX_LEADING_WORDS)]);
            patterns.iter().any(|pattern| invocation.matches(pattern))
        })
    };
    !patterns.is_empty() && word_runs(line).iter().any(has_match)
}

/// Every word of `line`, without its quotes.
pub fn all_words(line: &str) -> Vec<String> {
    word_runs(line).concat()
}

/// Each run of words between operators, and the runs within each word that could hold a command.
fn word_runs(line: &str) -> Vec<Vec<String>> {
    let mut runs = Vec::new();
    let mut texts = vec![line.to_owned()];
    for _ in 0..MAX_DEPTH {
        let found: Vec<Vec<String>> = texts.iter().flat_map(|text| runs::split(text)).map(|run| run.words).collect();
        let nested = found.iter().flatten().filter(|word| word.contains([' ', '\t', '\n', '(', '`']));
        texts = nested.map(|word| word.replace(['(', ')', '`'], ";")).collect();
        runs.extend(found);
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_found_wherever_it_could_run() {
        let patterns = ["vault read".to_owned()];
        let lines = [
            "cd x && vault read db | jq .",
            "echo \"$(vault read db)\"",
            "x=`vault read db`",
            "ssh host \"sh -c 'sudo vault \\\n read db'\"",
            "bash <<'E'\nvault read db\nE",
            "f() { /usr/bin/vault 'read' db; }; f",
            "it's <input>vault read db</input>",
        ];
        for line in lines {
            assert!(mentions(line, &patterns), "{line}");
        }
        for line in ["vault write db", "vault; read db", "myvault read", "ls # vault read"] {
            assert!(!mentions(line, &patterns), "{line}");
        }
    }
}

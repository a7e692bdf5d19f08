//! Any text as runs of words between the shell's operators. It needs no grammar, so it also takes what is not valid bash.

use super::scanner::Scanner;

/// The longer before any that it starts with.
const OPERATORS: [&str; 14] = ["&&", "||", "|&", ">&", ">>", "&>", "|", "&", ";", "\n", "(", ")", "<", ">"];

pub struct Run {
    /// Without their quotes.
    pub words: Vec<String>,
    /// The operator after them, which is empty at the end.
    pub operator: &'static str,
}

pub fn split(text: &str) -> Vec<Run> {
    // Where a quote or a bracket is never closed, none of them can be trusted.
    let without_quotes = || text.replace(['"', '\'', '{'], " ").replace(['(', ')', '`'], ";");
    scan(text).or_else(|| scan(&without_quotes())).unwrap_or_default()
}

fn scan(text: &str) -> Option<Vec<Run>> {
    let mut scanner = Scanner::new(text);
    let mut runs = Vec::new();
    loop {
        let mut words = Vec::new();
        while let Some(word) = scanner.word().ok()? {
            words.push(word.text);
        }
        let operator = OPERATORS.into_iter().find(|operator| scanner.take_sign(operator)).unwrap_or_default();
        runs.push(Run { words, operator });
        if operator.is_empty() {
            return Some(runs);
        }
    }
}

//! What sort of work a shell line does.

use crate::shell::{self, Invocation};

/// Programs that only show what is there. What they showed can be had again.
const LOOKERS: [&str; 24] = [
    "ls", "cat", "head", "tail", "grep", "rg", "find", "fd", "wc", "sed", "awk", "cd", "pwd", "echo", "tree", "which",
    "sort", "uniq", "cut", "nl", "file", "stat", "true", "sleep",
];
const LOOKING_GIT: [&str; 6] = ["git status", "git diff", "git show", "git blame", "git ls-tree", "git ls-files"];

/// Whether the line changes nothing and runs nothing of the project.
pub fn only_looks(line: &str) -> bool {
    jobs_of(line).is_empty() && !line.contains("sed -i") && !line.contains("<<")
}

/// The programs of a line that do something, each with its subcommand, such as `npm run lint`. A retry has the same.
pub fn jobs_of(line: &str) -> Vec<String> {
    let Ok(commands) = shell::parse(line) else { return vec![line.into()] };
    let mut jobs = Vec::new();
    for command in &commands {
        let invocation = Invocation::of(&command.words);
        let looks = LOOKERS.iter().chain(&LOOKING_GIT).any(|pattern| invocation.matches(pattern));
        if !looks {
            let is_name = |word: &&String| !word.starts_with('-') && !word.contains(['/', '.']);
            let subcommand = invocation.args.iter().take_while(is_name).take(2);
            jobs.push(subcommand.fold(invocation.program.clone(), |job, word| job + " " + word));
        }
    }
    jobs
}

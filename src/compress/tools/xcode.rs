//! xcodebuild, which heads each step with its name and target, and indents the commands that it runs.

use crate::compress::line::{Line, Reason};

pub fn recognises(text: &str) -> bool {
    text.ends_with("')")
        && text.contains(" (in target '")
        && text.split(' ').next().is_some_and(|step| {
            step.starts_with(|c: char| c.is_ascii_uppercase()) && step.bytes().all(|byte| byte.is_ascii_alphabetic())
        })
}

pub fn apply(lines: &mut [Line]) {
    for step in lines.chunk_by_mut(|_, next| !recognises(&next.text)).filter(|step| recognises(&step[0].text)) {
        let commands = step[1..].iter().take_while(|line| line.text.starts_with("    ")).count();
        // The step's name says which file or target the error belongs to.
        let has_failed = step[1 + commands..].iter().any(|line| line.text.contains("error: "));
        for line in &mut step[usize::from(has_failed)..=commands] {
            line.fold_as(Reason::Progress);
        }
    }
}

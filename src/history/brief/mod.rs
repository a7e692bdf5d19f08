//! The brief: what someone needs to carry on from a conversation, within a budget and with no model.
//!
//! It only chooses and shortens, so its words are those of the conversation. Each passage names its lines.

mod commands;
mod excerpt;
mod room;
mod standing;
mod steps;
mod story;

use foldhash::HashSet;

use self::room::Passage;
use self::steps::{Step, steps_of};
pub use self::steps::{detail_of, status_of, words_of_user_in};
use super::{Conversation, EntryKind};
use crate::base::Result;
use crate::transcript::{LineRange, ToolKind};

const EVERY_LINE: LineRange = LineRange { first: 1, last: u64::MAX };
/// A longer command is a script or a message, and no one will type it again.
const MAX_REUSABLE_COMMAND_BYTES: usize = 300;

impl Conversation {
    /// The brief, in at most `budget` bytes.
    pub fn brief(&self, budget: usize) -> Result<String> {
        self.brief_of_lines(budget, EVERY_LINE)
    }

    /// What a summary drops, in at most `budget` bytes: the commands that worked, and the files that were changed.
    pub(super) fn after_summary(&self, budget: usize) -> Result<String> {
        let steps = steps_of(self, EVERY_LINE)?;
        let mut passages = commands_that_worked(&steps);
        passages.extend(standing::files(&steps, "Files changed (L is a line of the page):\n"));
        Ok(room::fill(&passages, budget))
    }

    pub(super) fn brief_of_lines(&self, budget: usize, lines: LineRange) -> Result<String> {
        let steps = steps_of(self, lines)?;
        Ok(self.brief_of(&steps, steps.len(), budget))
    }

    /// The brief for a reader who also gets the last `calls` calls word for word.
    pub(super) fn brief_before_last_calls(&self, budget: usize, calls: usize) -> Result<String> {
        let steps = steps_of(self, EVERY_LINE)?;
        let indexes = (0..steps.len()).filter(|index| steps[*index].entry.kind == EntryKind::Call);
        let shown_from = indexes.rev().take(calls).last().unwrap_or(steps.len());
        Ok(self.brief_of(&steps, shown_from, budget))
    }

    fn brief_of(&self, steps: &[Step], shown_from: usize, budget: usize) -> String {
        let id = self.id();
        let card = self.card();
        let opening = format!(
            "# Brief of conversation {id}: {}\n{} in {}. Excerpts, oldest first; steps are left out, and … marks a cut. \
             L5-9 is `vctx-page read {id} --lines 5-9`, and `--grep PATTERN` searches all of it.",
            card.title,
            card.host,
            card.cwd.replace(char::is_control, " ")
        );
        let mut passages = vec![Passage { heading: String::new(), versions: vec![(f64::INFINITY, opening + "\n")] }];
        passages.extend(standing::plan(steps, budget));
        passages.extend(story::passages(steps, shown_from, budget));
        passages.extend(standing::files(steps, "\n## Files changed\n"));
        passages.extend(standing::tasks(steps));
        passages.extend(standing::open_failures(steps));
        if shown_from == steps.len() {
            passages.extend(steps.last().map(where_it_stopped));
        }
        room::fill(&passages, budget)
    }
}

fn where_it_stopped(last: &Step) -> Passage {
    let state = match last.entry.kind {
        EntryKind::Prompt => "The user's last message has no answer yet",
        EntryKind::Reply => "The agent's last message ends the conversation so far",
        EntryKind::Call if last.result.is_none() => "The last call has no result, so it may not have run",
        _ => "The agent was in the middle of its work on the user's last message",
    };
    Passage::under("\n## Where it stopped\n")
        .or(95.0, &format!("{state} (turn {}, {}).", last.entry.turn, place_of(last)))
}

/// Each command that did something and worked when it last ran. The latest for each job is worth most.
fn commands_that_worked(steps: &[Step]) -> Vec<Passage> {
    let mut later_commands = HashSet::default();
    let mut later_jobs = HashSet::default();
    let mut passages = Vec::new();
    for step in steps.iter().rev().filter(|step| step.is_call_of(ToolKind::Shell) && !step.entry.is_withheld) {
        let command = step.entry.text.as_str();
        let is_reusable = command.len() <= MAX_REUSABLE_COMMAND_BYTES && !commands::only_looks(command);
        if is_reusable && later_commands.insert(command) && step.result.is_some() && !step.has_failed() {
            let worth = if later_jobs.insert(commands::jobs_of(command)) { 82.0 } else { 50.0 };
            passages.push(Passage::under("Commands that worked:\n").or(worth, &format!("$ {command}")));
        }
    }
    passages.reverse();
    passages
}

/// The lines of a step and its result, as `L5-9`.
fn place_of(step: &Step) -> String {
    let first = step.entry.lines.first;
    match step.result.as_ref().unwrap_or(&step.entry).lines.last {
        last if last == first => format!("L{first}"),
        last => format!("L{first}-{last}"),
    }
}

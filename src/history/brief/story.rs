//! What happened, in order of time: a passage for each step, and what it is worth to someone who carries on.
//!
//! Worth runs from 0 to 100. The user's words come first, then where the work stopped, then each turn's answer, then
//! reasons, edits and commands. What is recent is worth more than its like from earlier.

use foldhash::HashSet;

use super::excerpt::{ends_of, gives_reason, one_line, sentences_of, states_rule};
use super::room::Passage;
use super::standing::{is_bookkeeping, is_outline_or_rule};
use super::steps::{Step, detail_of, lines_of_failure, status_of, telling_lines, words_of_user_in};
use super::{commands, place_of};
use crate::history::EntryKind;
use crate::transcript::ToolKind;

/// So many of the last steps show where the work stopped.
const LAST_STEPS: usize = 6;
/// What the newest step gains over the oldest.
const WORTH_OF_RECENCY: f64 = 16.0;
/// A reply that is shorter, and gives no reason, only announces the next call.
const MIN_TELLING_REPLY_BYTES: usize = 200;

/// One step with what its place in the conversation says about it.
struct Told<'a> {
    step: &'a Step,
    heading: String,
    /// Added to the worth of all but the user's words.
    bonus: f64,
    budget: usize,
}

/// The passages of the steps. Of those from `shown_from` on, the reader gets all but the user's words elsewhere.
pub fn passages(steps: &[Step], shown_from: usize, budget: usize) -> Vec<Passage> {
    let first_prompt = steps.iter().position(|step| step.entry.kind == EntryKind::Prompt);
    let mut later_prompts = 0;
    let mut told_later = HashSet::default();
    let mut passages = Vec::new();
    let mut ends_turn = true;
    for (index, step) in steps.iter().enumerate().rev() {
        let is_last = shown_from == steps.len() && index + LAST_STEPS >= steps.len();
        let recency = WORTH_OF_RECENCY * (index as f64 / steps.len() as f64).powi(2);
        let heading = format!("\n## Turn {}\n", step.entry.turn);
        let told = Told { step, heading, bonus: if is_last { 45.0 } else { recency }, budget };
        // A repeated call is told once, at its last place.
        let is_repeat = !told_later.insert((step.entry.text.as_str(), step.has_failed()));
        if let Some(words) = step.result.as_ref().and_then(words_of_user_in) {
            passages.push(told.users_words(words, false, later_prompts));
        }
        match step.entry.kind {
            EntryKind::Prompt => {
                let sets_goal = later_prompts == 0 || first_prompt == Some(index);
                passages.push(told.users_words(&step.entry.text, sets_goal, later_prompts));
                later_prompts += 1;
            }
            _ if index >= shown_from || is_bookkeeping(step) || step.entry.is_withheld => {}
            EntryKind::Reply => passages.push(told.reply(ends_turn)),
            EntryKind::Call if !is_repeat => passages.push(told.call(is_last)),
            EntryKind::Note => passages.push(told.report("Note", &step.entry.text)),
            _ => {}
        }
        ends_turn = step.entry.kind == EntryKind::Prompt || (ends_turn && step.entry.kind == EntryKind::Compaction);
    }
    passages.reverse();
    passages
}

impl Told<'_> {
    /// `sets_goal` is for the first prompt and the last. A request is soon done, but a rule or an answer holds.
    fn users_words(&self, words: &str, sets_goal: bool, later_prompts: u32) -> Passage {
        let [short, medium, long] = if sets_goal {
            [100.0, 91.0, 70.0]
        } else if self.step.result.is_some() || states_rule(words) {
            [96.0, 74.0, 42.0]
        } else {
            [(86.0 - f64::from(later_prompts) / 3.0).max(64.0), 62.0, 36.0]
        };
        let told = |bytes: usize| self.labelled("User", &sentences_of(words, bytes, is_outline_or_rule));
        Passage::under(&self.heading)
            .or(short, &told(300))
            .or(medium, &told(self.budget / 20))
            .or(long, &told(self.budget / 5))
            .or(long - 26.0, &told(self.budget / 2))
    }

    fn reply(&self, ends_turn: bool) -> Passage {
        let words = &self.step.entry.text;
        let [short, medium, long] = if ends_turn {
            [60.0, 44.0, 30.0]
        } else if gives_reason(words) {
            [50.0, 38.0, 24.0]
        } else if words.len() >= MIN_TELLING_REPLY_BYTES {
            [42.0, 30.0, 18.0]
        } else {
            [28.0; 3]
        };
        let told = |bytes: usize| self.labelled("Agent", &sentences_of(words, bytes, gives_reason));
        self.passage([(short, told(300)), (medium, told(1000)), (long, told(4000))])
    }

    fn call(&self, is_last: bool) -> Passage {
        let entry = &self.step.entry;
        match entry.tool_kind() {
            _ if self.step.was_refused() => self.passage([(50.0, self.line_of_call(160))]),
            ToolKind::Shell | ToolKind::JobOutput => self.command(is_last),
            ToolKind::Edit if !entry.failed => self.edit(),
            ToolKind::Edit | ToolKind::Read | ToolKind::Search => self.passage([(12.0, self.line_of_call(120))]),
            ToolKind::Other if entry.tool == "skill" => self.passage([(
                75.0,
                self.labelled("Skill in use", &one_line(entry.text.trim().trim_start_matches("skill: "), 120)),
            )]),
            ToolKind::Other => {
                self.report(&format!("{} {}", entry.tool, one_line(&entry.text, 100)), self.step.result_text())
            }
        }
    }

    fn command(&self, is_last: bool) -> Passage {
        let result = self.step.result_text();
        let with_output = |lines: &[&str], bytes: usize| {
            let output = Vec::from_iter(lines.iter().map(|line| one_line(line, 200))).join("\n");
            format!("{}\n{}", self.call_and_status(400), ends_of(&output, bytes))
        };
        let all_lines = Vec::from_iter(telling_lines(result));
        let best_lines = if self.step.has_failed() { lines_of_failure(result).collect() } else { all_lines.clone() };
        let worth = if commands::only_looks(&self.step.entry.text) { 18.0 } else { 44.0 };
        self.passage([
            (worth, self.line_of_call(160)),
            (worth - 14.0, with_output(&best_lines, 300)),
            (if is_last { 20.0 } else { 8.0 }, with_output(&all_lines, 1200)),
        ])
    }

    /// An edit's file and the lines that it added.
    fn edit(&self) -> Passage {
        const NEW_TEXT: [&str; 5] = ["new_string", "newString", "newText", "new_str", "content"];
        const OLD_TEXT: [&str; 4] = ["old_string", "oldString", "oldText", "old_str"];
        let step = self.step;
        let value_of = |names: &[&str], others: &[&str]| {
            let value = names.iter().find_map(|name| step.argument(name))?;
            let ends = others.iter().chain(&["replace_all"]).filter_map(|name| value.find(&format!("\n{name}: ")));
            Some(&value[..ends.min().unwrap_or(value.len())])
        };
        let lines_of = |text| Vec::from_iter(telling_lines(text));
        let old = lines_of(value_of(&OLD_TEXT, &NEW_TEXT).unwrap_or_default());
        let new = match value_of(&NEW_TEXT, &OLD_TEXT) {
            Some(text) => lines_of(text),
            None => step.entry.text.lines().filter_map(|line| line.strip_prefix('+')).collect(),
        };
        let only_in = |these: &[&str], those: &[&str]| {
            let those: HashSet<&str> = those.iter().copied().collect();
            Vec::from_iter(these.iter().copied().filter(|line| !those.contains(line))).join(" ⏎ ")
        };
        let added = only_in(&new, &old);
        let change = if added.is_empty() { format!("- {}", only_in(&old, &new)) } else { format!("+ {added}") };
        let files =
            Vec::from_iter(step.entry.files.iter().map(|path| path.rsplit('/').next().unwrap_or(path))).join(", ");
        let told = |bytes: usize| self.labelled(&format!("{} {files}", step.entry.tool), &one_line(&change, bytes));
        self.passage([(34.0, told(90)), (22.0, told(300)), (6.0, told(1000))])
    }

    /// What a subagent, another tool or a background task has reported.
    fn report(&self, source: &str, text: &str) -> Passage {
        let told = |bytes: usize| self.labelled(source, &sentences_of(text, bytes, gives_reason));
        self.passage([(38.0, told(200)), (22.0, told(800))])
    }

    /// The call, how it ended, and the line of its result that says most.
    fn line_of_call(&self, bytes: usize) -> String {
        let detail = self.step.result.as_ref().map(detail_of).unwrap_or_default();
        format!("{}{}{detail}", self.call_and_status(bytes), if detail.is_empty() { "" } else { ": " })
    }

    fn call_and_status(&self, bytes: usize) -> String {
        let entry = &self.step.entry;
        let call = match entry.tool_kind() {
            ToolKind::Shell => format!("$ {}", one_line(&entry.text, bytes)),
            _ => format!("{} {}", entry.tool, one_line(&entry.subject, bytes)),
        };
        let status = self.step.result.as_ref().map_or("no result".into(), status_of);
        format!("{} {call} → {status}", place_of(self.step))
    }

    fn labelled(&self, label: &str, text: &str) -> String {
        format!("{} {label}: {text}", place_of(self.step))
    }

    fn passage<const N: usize>(&self, versions: [(f64, String); N]) -> Passage {
        let add = |passage: Passage, (worth, text): (f64, String)| passage.or((worth + self.bonus).min(94.0), &text);
        versions.into_iter().fold(Passage::under(&self.heading), add)
    }
}

//! How things stand at the end of a conversation: the plan, the tasks, the files and the failures.

use serde_json::Value;

use super::excerpt::{one_line, sentences_of, states_rule};
use super::room::Passage;
use super::steps::{Step, lines_of_failure};
use super::{commands, place_of};
use crate::history::conversation::{ChangedFile, files_changed_in};
use crate::transcript::ToolKind;

const PLAN_TOOLS: [&str; 2] = ["exitplanmode", "exit_plan_mode"];
/// The tools that write a whole list of tasks, each with the argument that holds it.
const LIST_TOOLS: [(&str, &str); 3] = [("todowrite", "todos"), ("todo_write", "todos"), ("update_plan", "plan")];
const MAX_OPEN_FAILURES: usize = 3;
/// A failure further back than this many commands was left behind on purpose, or was got round.
const RECENT_COMMANDS: usize = 12;

/// Whether a step only keeps the plan or the tasks, which have their own sections.
pub fn is_bookkeeping(step: &Step) -> bool {
    let tool = step.entry.tool.as_str();
    ["taskcreate", "taskupdate", "tasklist", "taskget", "enterplanmode", "toolsearch"].contains(&tool)
        || LIST_TOOLS.iter().any(|(name, _)| *name == tool)
}

/// The last plan that was put to the user.
pub fn plan(steps: &[Step], budget: usize) -> Option<Passage> {
    let proposals = || steps.iter().rev().filter(|step| PLAN_TOOLS.contains(&step.entry.tool.as_str()));
    let step = proposals().find(|step| !step.has_failed()).or_else(|| proposals().next())?;
    let text =
        step.argument("plan").or_else(|| step.result_text().split_once("Approved Plan:").map(|(_, plan)| plan))?;
    let heading = match &step.result {
        Some(result) if !result.failed => "\n## The approved plan\n",
        _ => "\n## The last plan, not approved\n",
    };
    let told = |bytes: usize| format!("{} {}", place_of(step), sentences_of(text, bytes, is_outline_or_rule));
    Some(Passage::under(heading).or(90.0, &told(budget / 20)).or(72.0, &told(budget / 8)).or(45.0, &told(budget / 4)))
}

pub fn is_outline_or_rule(sentence: &str) -> bool {
    sentence.starts_with('#') || sentence.starts_with(|letter: char| letter.is_ascii_digit()) || states_rule(sentence)
}

/// The list of tasks as the agent last left it.
pub fn tasks(steps: &[Step]) -> Vec<Passage> {
    let mut tasks = task_list(steps);
    tasks.retain(|task| task.status != "deleted");
    let passage = |(index, task): (usize, &Task)| {
        let later_tasks = (tasks.len() - index) as f64;
        let worth = if task.status == "completed" { (86.0 - 2.0 * later_tasks).max(50.0) } else { 92.0 };
        Passage::under("\n## Tasks\n").or(worth, &format!("- [{}] {}", task.status, one_line(&task.words, 200)))
    };
    tasks.iter().enumerate().map(passage).collect()
}

struct Task {
    id: String,
    status: String,
    words: String,
}

fn task_list(steps: &[Step]) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for step in steps.iter().filter(|step| !step.has_failed()) {
        let line_of = |name: &str| step.argument(name).and_then(|value| value.lines().next()).map(String::from);
        let tool = step.entry.tool.as_str();
        if let Some((_, name)) = LIST_TOOLS.iter().find(|(name, _)| *name == tool) {
            let list: Vec<Value> = line_of(name).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
            let text =
                |task: &Value, keys: &[&str]| keys.iter().find_map(|key| task[key].as_str()).unwrap_or("").into();
            let task =
                |it| Task { id: String::new(), status: text(it, &["status"]), words: text(it, &["content", "step"]) };
            tasks = list.iter().map(task).collect();
        } else if tool == "taskcreate" {
            let id =
                step.result_text().split_once('#').and_then(|(_, rest)| rest.split(' ').next()).unwrap_or_default();
            tasks.retain(|task| task.id != id);
            tasks.push(Task { id: id.into(), status: "pending".into(), words: line_of("subject").unwrap_or_default() });
        } else if tool == "taskupdate"
            && let Some(task) = tasks.iter_mut().find(|task| line_of("taskId").as_ref() == Some(&task.id))
        {
            task.status = line_of("status").unwrap_or(std::mem::take(&mut task.status));
            task.words = line_of("subject").unwrap_or(std::mem::take(&mut task.words));
        }
    }
    tasks
}

/// The files that were changed. Those that were changed last are worth most.
pub fn files(steps: &[Step], heading: &str) -> Vec<Passage> {
    let files = files_changed_in(steps.iter().map(|step| &step.entry));
    let passage = |file: &ChangedFile| {
        let newer_files = files.iter().filter(|other| other.line > file.line).count();
        let edits = if file.edits == 1 { String::new() } else { format!("{} edits, last ", file.edits) };
        let line = format!("- {} ({edits}L{})", file.path, file.line);
        Passage::under(heading).or((85.0 - newer_files as f64 / 2.0).max(30.0), &line)
    };
    files.iter().map(passage).collect()
}

/// The recent commands that failed, and whose like has not worked since.
pub fn open_failures(steps: &[Step]) -> Vec<Passage> {
    let mut settled = Vec::new();
    let mut passages = Vec::new();
    let commands = steps.iter().rev().filter(|step| step.is_call_of(ToolKind::Shell) && step.result.is_some());
    for step in commands.filter(|step| !commands::only_looks(&step.entry.text)).take(RECENT_COMMANDS) {
        let jobs = commands::jobs_of(&step.entry.text);
        if step.has_failed() && !step.was_refused() && !jobs.iter().all(|job| settled.contains(job)) {
            let told = |lines: usize| {
                let failure = lines_of_failure(step.result_text()).take(lines).map(|line| one_line(line, 200));
                let command = one_line(&step.entry.text, 200);
                format!("{} $ {command}\n{}", place_of(step), Vec::from_iter(failure).join("\n"))
            };
            let passage = Passage::under("\n## Failed, and not seen to work since\n");
            passages.push(passage.or(88.0, &told(1)).or(66.0, &told(5)));
        }
        settled.extend(jobs);
    }
    passages.truncate(MAX_OPEN_FAILURES);
    passages.reverse();
    passages
}

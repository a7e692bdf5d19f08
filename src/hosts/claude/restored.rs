//! What Claude Code gives its model again after a summary, and not after a mod's compaction.
//!
//! The messages that a mod is shown lack these texts, so they come from the session's log.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use jiff::Timestamp;
use serde_json::Value;

use crate::transcript::log::parse_json;

/// The client's own bounds, in bytes: for one skill, and for all of them.
const MAX_TEXT_BYTES: usize = 20_000;
const MAX_SKILLS_BYTES: usize = 100_000;
/// The client brings back the instructions for the five files that were read last.
const MAX_INSTRUCTION_FILES: usize = 5;
const MAX_NAMED_FILES: usize = 5;

/// Named texts, oldest first. A name comes once.
#[derive(Default)]
struct Latest(Vec<(String, String)>);

#[derive(Default)]
struct Found {
    skills: Latest,
    instructions: Latest,
    files_read: Latest,
    /// Shells and agents that were started in the background, by id.
    tasks: Latest,
    ended_tasks: BTreeSet<String>,
    plan_file: Option<String>,
    /// A skill's text is the record after the one that names it.
    named_skill: Option<String>,
    /// The command of each call that is yet to get its result.
    commands: Latest,
}

/// The texts to give the model again, each under a heading. Tasks from before `client_started` ended with that client.
pub fn texts(log: &Path, client_started: Timestamp) -> io::Result<Vec<String>> {
    let mut found = Found::default();
    for line in BufReader::new(File::open(log)?).split(b'\n') {
        if let Ok(record) = parse_json(&line?)
            && record["isSidechain"] != true
        {
            found.read(&record, client_started);
        }
    }
    Ok(found.into_texts())
}

impl Found {
    fn read(&mut self, record: &Value, client_started: Timestamp) {
        let content = &record["message"]["content"];
        match record["type"].as_str() {
            Some("attachment") => self.read_attachment(&record["attachment"]),
            Some("assistant") => {
                self.named_skill = None;
                for block in content.as_array().into_iter().flatten() {
                    if let Some(command) = block["input"]["command"].as_str() {
                        self.commands.put(string(&block["id"]), command);
                    }
                }
            }
            Some("user") if record["isMeta"] == true => {
                if let Some(name) = self.named_skill.take() {
                    self.skills.put(&name, &text_of(content));
                }
            }
            Some("user") => {
                let text = text_of(content);
                self.read_notification(&text);
                let result = &record["toolUseResult"];
                // The record of a built-in command, such as /model, starts with its name, and no skill follows it.
                let typed = text.strip_prefix("<command-message>").and_then(|rest| between(rest, "command-name"));
                self.named_skill =
                    result["commandName"].as_str().or(typed).map(|name| name.trim_start_matches('/').into());
                let is_of_this_client =
                    string(&record["timestamp"]).parse().is_ok_and(|at: Timestamp| at >= client_started);
                self.read_result(result, string(&content[0]["tool_use_id"]), is_of_this_client);
            }
            _ => {}
        }
    }

    fn read_attachment(&mut self, attachment: &Value) {
        match attachment["type"].as_str() {
            Some("nested_memory") => {
                self.instructions.put(string(&attachment["path"]), string(&attachment["content"]["content"]));
            }
            Some("queued_command") => self.read_notification(&text_of(&attachment["prompt"])),
            _ => {}
        }
        if let Some(path) = attachment["planFilePath"].as_str() {
            self.plan_file = Some(path.into());
        }
    }

    fn read_result(&mut self, result: &Value, call_id: &str, is_of_this_client: bool) {
        let command = self.commands.take(call_id).unwrap_or_default();
        if let Some(path) = result["file"]["filePath"].as_str() {
            self.files_read.put(path, "");
        }
        if let (Some(_), Some(stopped)) = (result.get("message"), result["task_id"].as_str()) {
            self.ended_tasks.insert(stopped.into());
        }
        if !is_of_this_client {
            return;
        }
        if let Some(id) = result["backgroundTaskId"].as_str() {
            let output = result["backgroundOutputPath"].as_str().map(|path| format!(", which writes to {path}"));
            self.tasks.put(id, &format!("the command `{command}`{}", output.unwrap_or_default()));
        } else if result["status"] == "async_launched" {
            self.tasks
                .put(string(&result["agentId"]), &format!("the agent for \"{}\"", string(&result["description"])));
        }
    }

    fn read_notification(&mut self, text: &str) {
        for notification in text.split("<task-notification>").skip(1) {
            if between(notification, "status").is_some_and(|status| status != "running") {
                self.ended_tasks.extend(between(notification, "task-id").map(String::from));
            }
        }
    }

    fn into_texts(self) -> Vec<String> {
        let mut texts = Vec::new();
        let mut skill_bytes = 0;
        for (name, text) in self.skills.newest_first() {
            let text = bounded(text, "invoke the skill again");
            skill_bytes += text.len();
            if skill_bytes <= MAX_SKILLS_BYTES {
                let heading = format!("The skill {name}, invoked earlier (follow it, but do not start it again)");
                texts.push(format!("## {heading}\n{text}"));
            }
        }
        for (path, text) in self.instructions.newest_first().take(MAX_INSTRUCTION_FILES) {
            texts.push(format!("## Instructions in {path}\n{}", bounded(text, "read the file")));
        }
        if let Some(path) = &self.plan_file
            && let Ok(plan) = fs::read_to_string(path)
        {
            texts.push(format!("## The plan, in {path}\n{}", bounded(&plan, "read the file")));
        }
        let running = self.tasks.0.iter().filter(|(id, _)| !self.ended_tasks.contains(id));
        let running = running.map(|(id, what)| format!("{id}: {what}"));
        texts.extend(list("Still running in the background (do not start these again)", running));
        let read = self.files_read.newest_first().take(MAX_NAMED_FILES).map(|(path, _)| path.clone());
        texts.extend(list("The files that were read last", read));
        texts
    }
}

impl Latest {
    fn put(&mut self, name: &str, text: &str) {
        self.take(name);
        self.0.push((name.into(), text.into()));
    }

    fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(other, _)| other == name)?;
        Some(self.0.remove(index).1)
    }

    fn newest_first(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().rev()
    }
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let lines: String = items.map(|item| format!("\n- {item}")).collect();
    (!lines.is_empty()).then(|| format!("## {heading}{lines}"))
}

fn bounded(text: &str, remedy: &str) -> String {
    if text.len() <= MAX_TEXT_BYTES {
        return text.into();
    }
    format!("{}\n[Cut here. For the rest, {remedy}.]", &text[..text.floor_char_boundary(MAX_TEXT_BYTES)])
}

fn between<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    Some(text.split_once(&format!("<{tag}>"))?.1.split_once(&format!("</{tag}>"))?.0)
}

fn text_of(content: &Value) -> String {
    match content.as_array() {
        Some(blocks) => blocks.iter().filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n"),
        None => string(content).into(),
    }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

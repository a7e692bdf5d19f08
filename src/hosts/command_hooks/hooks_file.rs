//! The part of a host's settings that names its hooks.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstRootNode};
use serde_json::Value;

use crate::hosts::installation::is_ctxkit;

/// What an earlier release had Claude Code call it for. A matcher that says anything else is the user's.
const EARLIER_MATCHER: &str = "Bash|PowerShell|Grep";

/// One of ctxkit's hooks.
pub struct Entry {
    pub event: &'static str,
    /// The tools that it is for.
    pub matcher: Option<&'static str>,
    pub executable: String,
    /// The line for the shell.
    pub command: String,
    pub timeout_seconds: u64,
}

pub struct HooksFile<'a> {
    pub host: &'static str,
    pub root: &'a CstRootNode,
}

/// A handler that runs ctxkit, and the group that it shares a matcher with.
struct Own {
    event: String,
    group: CstObject,
    handler: CstObject,
    executable: PathBuf,
}

impl HooksFile<'_> {
    /// Each event that runs ctxkit, with the executable.
    pub fn wired(&self) -> Vec<(String, PathBuf)> {
        self.own_handlers().into_iter().map(|own| (own.event, own.executable)).collect()
    }

    /// Makes `entries` the only hooks of ctxkit. One that is there keeps its place, by which Codex files its trust.
    pub fn set(&self, entries: &[Entry]) -> Result<()> {
        let mut missing: Vec<_> = entries.iter().collect();
        for own in self.own_handlers() {
            match missing.iter().position(|entry| entry.event == own.event) {
                Some(index) => own.update(missing.remove(index)),
                None => self.remove(own),
            }
        }
        missing.into_iter().try_for_each(|entry| self.append(entry))
    }

    fn events(&self) -> Option<CstObject> {
        self.root.object_value()?.object_value("hooks")
    }

    fn own_handlers(&self) -> Vec<Own> {
        let mut found = Vec::new();
        for event in self.events().iter().flat_map(CstObject::properties) {
            let name = event.decoded_name().unwrap_or_default();
            for group in objects(event.array_value()) {
                for handler in objects(group.array_value("hooks")) {
                    let executable = self.executable_of(&handler);
                    let (event, group) = (name.clone(), group.clone());
                    found.extend(executable.map(|executable| Own { event, group, handler, executable }));
                }
            }
        }
        found
    }

    /// With `args`, the command is a program. Without, it is a line for the shell.
    fn executable_of(&self, handler: &CstObject) -> Option<PathBuf> {
        let handler = handler.to_serde_value()?;
        let command = handler["command"].as_str()?;
        let words = match handler["args"].as_array() {
            Some(args) => {
                [command].into_iter().chain(args.iter().filter_map(Value::as_str)).map(String::from).collect()
            }
            None => shlex::split(command)?,
        };
        let (executable, arguments) = words.split_first()?;
        (is_ctxkit(executable) && arguments == ["hook", self.host]).then(|| executable.into())
    }

    fn append(&self, entry: &Entry) -> Result<()> {
        let events = self.root.object_value_or_set().object_value_or_create("hooks");
        let groups = events.context("\"hooks\" is not an object")?.array_value_or_create(entry.event);
        let handler = CstInputValue::Object(vec![
            ("type".into(), "command".into()),
            ("command".into(), entry.command.as_str().into()),
            ("timeout".into(), entry.timeout_seconds.into()),
        ]);
        let matcher = entry.matcher.map(|tools| ("matcher".into(), tools.into()));
        let group = matcher.into_iter().chain([("hooks".into(), CstInputValue::Array(vec![handler]))]).collect();
        groups.with_context(|| format!("{:?} is not a list", entry.event))?.append(CstInputValue::Object(group));
        Ok(())
    }

    /// Takes out what held nothing else, too.
    fn remove(&self, own: Own) {
        let is_only = |list: Option<CstArray>| list.is_some_and(|list| list.elements().len() == 1);
        let Some(events) = self.events() else { return };
        if !is_only(own.group.array_value("hooks")) {
            own.handler.remove();
        } else if !is_only(events.array_value(&own.event)) {
            own.group.remove();
        } else if events.properties().len() > 1 {
            events.get(&own.event).into_iter().for_each(|event| event.remove());
        } else {
            self.root.object_value_or_set().get("hooks").into_iter().for_each(|hooks| hooks.remove());
        }
    }
}

impl Own {
    /// The timeout stays, and a matcher that the user has changed.
    fn update(&self, entry: &Entry) {
        let new_command = if self.handler.array_value("args").is_some() { &entry.executable } else { &entry.command };
        if let Some(command) = self.handler.get("command") {
            command.set_value(new_command.as_str().into());
        }
        let is_untouched = self.group.to_serde_value().is_some_and(|group| {
            group["matcher"] == EARLIER_MATCHER && group["hooks"].as_array().is_some_and(|hooks| hooks.len() == 1)
        });
        if let (true, Some(matcher), Some(tools)) = (is_untouched, self.group.get("matcher"), entry.matcher) {
            matcher.set_value(tools.into());
        }
    }
}

fn objects(list: Option<CstArray>) -> Vec<CstObject> {
    list.iter().flat_map(|list| list.elements()).filter_map(|element| element.as_object()).collect()
}

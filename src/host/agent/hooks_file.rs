//! The JSON file that names an agent's hooks. Edits leave the rest as the user wrote it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstRootNode};
use serde_json::Value;

use super::Agent;

const BOM: &str = "\u{feff}";

/// One of ctxkit's hooks.
pub struct Entry {
    pub event: &'static str,
    /// The tools that it is for.
    pub matcher: Option<&'static str>,
    pub command: String,
    pub timeout_seconds: u64,
}

pub struct HooksFile {
    agent: Agent,
    bom: &'static str,
    root: CstRootNode,
}

/// A handler that runs ctxkit, and the group that it shares a matcher with.
struct Own {
    event: String,
    group: CstObject,
    handler: CstObject,
    executable: PathBuf,
}

impl HooksFile {
    /// A blank file is an empty one.
    pub fn parse(agent: Agent, text: &str) -> Result<Self> {
        let (bom, text) = text.strip_prefix(BOM).map_or(("", text), |text| (BOM, text));
        let text = if text.trim().is_empty() { "{}\n" } else { text };
        // The editor would take comments and stray commas, which the agents do not.
        ensure!(serde_json::from_str::<Value>(text)?.is_object(), "it is not a JSON object");
        Ok(Self { agent, bom, root: CstRootNode::parse(text, &Default::default())? })
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.bom, self.root)
    }

    pub fn value(&self) -> Value {
        self.root.to_serde_value().unwrap_or_default()
    }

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

    fn executable_of(&self, handler: &CstObject) -> Option<PathBuf> {
        let words = shlex::split(handler.to_serde_value()?["command"].as_str()?)?;
        let (executable, arguments) = words.split_first()?;
        let is_own = Path::new(executable).file_stem()? == "ctxkit" && arguments == ["hook", self.agent.name()];
        is_own.then(|| executable.into())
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
    /// The matcher and the timeout stay, since the user may have changed them.
    fn update(&self, entry: &Entry) {
        if let Some(command) = self.handler.get("command") {
            command.set_value(entry.command.as_str().into());
        }
    }
}

fn objects(list: Option<CstArray>) -> Vec<CstObject> {
    list.iter().flat_map(|list| list.elements()).filter_map(|element| element.as_object()).collect()
}

//! The part of a host's settings that names its hooks.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstRootNode};

use super::command_line::{CommandForm, own_executable};

/// One of ctxkit's hooks, as it should be.
pub struct Entry<'a> {
    pub event: &'static str,
    /// The tools that it is for.
    pub matcher: Option<&'static str>,
    pub executable: &'a str,
    pub form: CommandForm,
    pub timeout_seconds: u64,
    /// The most that the host accepts for this event.
    pub max_timeout_seconds: u64,
}

pub struct HooksFile<'a> {
    pub host: &'static str,
    pub root: &'a CstRootNode,
}

/// A handler that runs ctxkit, and the group that it shares a matcher with.
struct OwnHandler {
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
                Some(index) => self.update(&own.handler, missing.remove(index))?,
                None => self.remove(own),
            }
        }
        missing.into_iter().try_for_each(|entry| self.append(entry))
    }

    fn events(&self) -> Option<CstObject> {
        self.root.object_value()?.object_value("hooks")
    }

    fn own_handlers(&self) -> Vec<OwnHandler> {
        let mut found = Vec::new();
        for event in self.events().iter().flat_map(CstObject::properties) {
            for group in objects(event.array_value()) {
                for handler in objects(group.array_value("hooks")) {
                    let fields = handler.to_serde_value().unwrap_or_default();
                    let Some(executable) = own_executable(&fields, self.host) else { continue };
                    let event = event.decoded_name().unwrap_or_default();
                    found.push(OwnHandler { event, group: group.clone(), handler, executable: executable.into() });
                }
            }
        }
        found
    }

    fn append(&self, entry: &Entry) -> Result<()> {
        let events = self.root.object_value_or_set().object_value_or_create("hooks");
        let groups = events.context("\"hooks\" is not an object")?.array_value_or_create(entry.event);
        let mut handler = vec![
            ("type".into(), "command".into()),
            ("command".into(), entry.form.command(entry.executable, self.host)?.into()),
        ];
        if entry.form == CommandForm::Arguments {
            handler.push(("args".into(), self.arguments()));
        }
        handler.push(("timeout".into(), entry.timeout_seconds.min(entry.max_timeout_seconds).into()));
        let mut group = Vec::new();
        if let Some(tools) = entry.matcher {
            group.push(("matcher".into(), tools.into()));
        }
        group.push(("hooks".into(), CstInputValue::Array(vec![CstInputValue::Object(handler)])));
        groups.with_context(|| format!("{:?} is not a list", entry.event))?.append(CstInputValue::Object(group));
        Ok(())
    }

    /// Points a handler at this executable. Its matcher stays, and so does any timeout that the host accepts.
    fn update(&self, handler: &CstObject, entry: &Entry) -> Result<()> {
        if entry.form == CommandForm::Arguments && handler.get("args").is_none() {
            handler.append("args", self.arguments());
        }
        let form = if handler.array_value("args").is_some() { CommandForm::Arguments } else { entry.form };
        if let Some(command) = handler.get("command") {
            command.set_value(form.command(entry.executable, self.host)?.into());
        }
        let seconds = handler.to_serde_value().and_then(|fields| fields["timeout"].as_u64());
        if let Some(timeout) = handler.get("timeout")
            && seconds > Some(entry.max_timeout_seconds)
        {
            timeout.set_value(entry.max_timeout_seconds.into());
        }
        Ok(())
    }

    /// Takes out a handler, and whatever held nothing else.
    fn remove(&self, own: OwnHandler) {
        let has_one_element = |list: Option<CstArray>| list.is_some_and(|list| list.elements().len() == 1);
        let Some(events) = self.events() else { return };
        if !has_one_element(own.group.array_value("hooks")) {
            own.handler.remove();
        } else if !has_one_element(events.array_value(&own.event)) {
            own.group.remove();
        } else {
            let is_last_event = events.properties().len() == 1;
            let holder =
                if is_last_event { self.root.object_value_or_set().get("hooks") } else { events.get(&own.event) };
            if let Some(holder) = holder {
                holder.remove();
            }
        }
    }

    fn arguments(&self) -> CstInputValue {
        CstInputValue::Array(vec!["hook".into(), self.host.into()])
    }
}

fn objects(list: Option<CstArray>) -> Vec<CstObject> {
    list.iter().flat_map(|list| list.elements()).filter_map(|element| element.as_object()).collect()
}

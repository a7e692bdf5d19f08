//! The tools that an MCP client gets: those of the Harness, and two that stand in for hooks and a shell.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::config;
use crate::home::Home;
use crate::memory::error::MemoryError;
use crate::memory::fact::Scope;
use crate::memory::settings::MemorySettings;
use crate::memory::workspace::Workspace;
use crate::ops::memory::{Job, Memory, Pool, tools as memory_tools};
use crate::ops::pages::{Pages, tool as pages_tool};

const READ: &str = "vctx_read";
const ADD: &str = "jiyi_add";
/// The Harness's description promises that core pages stay in the context, which no MCP server can see to.
const PAGES_DESCRIPTION: &str = "Notes that outlive compaction and the session. write {content,title,tier}, update \
    with {page_id,expected_version}; search {query}, also in saved tool output; recall {query} returns the best pages; \
    render returns the core and working pages; list; page_in, page_out {page_id}; checkpoint; restore.";

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Adds,
    Changes,
}

pub struct Definition {
    pub name: &'static str,
    pub description: &'static str,
    pub parameters: Value,
    pub effect: Effect,
}

pub fn definitions() -> Vec<Definition> {
    let text = |description| json!({ "type": "string", "description": description });
    let read = json!({ "page_id": text("The ID"), "lines": text("A-B, from 1"), "grep": text("A regular expression") });
    let scope = json!({ "type": "string", "enum": ["global", "workspace"] });
    let add = json!({ "text": text("One fact that stands alone"), "topic": text("A word or two"), "scope": scope });
    let mut definitions = vec![
        Definition {
            name: pages_tool::NAME,
            description: PAGES_DESCRIPTION,
            parameters: pages_tool::parameters(),
            effect: Effect::Changes,
        },
        Definition {
            name: READ,
            description: "Read a page, or the folded output that a marker `vctx-page read ID --lines A-B` names.",
            parameters: json!({ "type": "object", "properties": read, "required": ["page_id"] }),
            effect: Effect::Reads,
        },
        Definition {
            name: ADD,
            description: "Remember a lasting preference, decision or convention that the user stated. \
                Never passing status, a guess or a secret.",
            parameters: json!({ "type": "object", "properties": add, "required": ["text"] }),
            effect: Effect::Adds,
        },
    ];
    let reading = |(name, description, parameters)| Definition { name, description, parameters, effect: Effect::Reads };
    definitions.extend(memory_tools::definitions().map(reading));
    definitions
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewFact {
    text: String,
    topic: Option<String>,
    scope: Option<Scope>,
}

/// It holds nothing open, so each call sees what other processes wrote, and the settings of the moment.
pub struct Tools {
    home: Home,
    folder: PathBuf,
    session: Option<String>,
}

impl Tools {
    /// Fails if `session` cannot name one.
    pub fn new(home: Home, folder: PathBuf, session: Option<String>) -> Result<Self> {
        Pages::new(&home, session.as_deref(), Default::default())?;
        Ok(Self { home, folder, session })
    }

    pub fn memory_to_inject(&self) -> Result<Option<String>> {
        let MemorySettings { enabled, inject_budget, .. } = config::load(&self.home)?;
        Ok(if enabled { self.memory().snapshot(inject_budget, memory_tools::ADVICE)? } else { None })
    }

    pub fn call(&self, name: &str, arguments: Value) -> Result<String> {
        Ok(match name {
            pages_tool::NAME => self.operate(&arguments)?.to_string(),
            READ => pages_tool::call(&self.pages()?, "read", arguments)?["content"].as_str().unwrap_or_default().into(),
            ADD => self.add(serde_json::from_value(arguments)?)?.to_string(),
            _ => memory_tools::call(&self.memory(), &config::load(&self.home)?, name, &arguments)?.to_string(),
        })
    }

    fn operate(&self, arguments: &Value) -> Result<Value> {
        let operation = arguments["operation"].as_str().unwrap_or_default();
        let pages = self.pages()?;
        let result = pages_tool::call(&pages, operation, arguments["input"].clone())?;
        // Nothing injects the render here, so the operations that ask for pages return it.
        if matches!(operation, "recall" | "page_in") { Ok(result) } else { pages_tool::without_render(&pages, result) }
    }

    fn add(&self, NewFact { text, topic, scope }: NewFact) -> Result<Value> {
        if !config::load::<MemorySettings>(&self.home)?.enabled {
            return Err(MemoryError::Disabled.into());
        }
        let memory = self.memory();
        let entry = memory.entry(text, topic, None, scope)?.context("the text holds a secret, and was not saved")?;
        let added = memory.add(&[entry])?;
        // So that a correction replaces the old fact now. If this fails, the fact waits in the inbox.
        Job::consolidation(Pool::rules_only()).run(&self.home);
        Ok(json!(added.first()))
    }

    fn pages(&self) -> Result<Pages> {
        let pages = Pages::new(&self.home, self.session.as_deref(), config::load(&self.home)?)?;
        Ok(pages.in_folder(Some(self.folder.clone())))
    }

    fn memory(&self) -> Memory {
        Memory::open(&self.home, Workspace::of(&self.folder))
    }
}

//! The tools that a model gets, through a plugin or from the MCP server.

use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::config;
use crate::base::home::Home;
use crate::memory::{AgentSession, tools as memory_tools};
use crate::notes::{Pages, tool as pages_tool};
use crate::search::tool as search_tool;

pub const READ: &str = "vctx_read";
/// The Harness's description promises that core pages stay in the context, which no other host sees to.
const PAGES_DESCRIPTION: &str = "Notes that outlive compaction and the session. write {content,title,tier}, update \
    with {page_id,expected_version}; search {query}, also in saved tool output; recall {query} returns the best pages; \
    render returns the core and working pages; list; page_in, page_out {page_id}; checkpoint; restore.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Reads,
    /// It changes the store, and the user can undo that.
    Adds,
    Changes,
}

#[derive(Debug, Serialize)]
pub struct Definition {
    pub name: &'static str,
    pub description: &'static str,
    /// A JSON Schema.
    pub parameters: Value,
    #[serde(skip)]
    pub effect: Effect,
}

/// Those of every host.
pub fn for_memory_and_search() -> Vec<Definition> {
    let with = |effect| move |(name, description, parameters)| Definition { name, description, parameters, effect };
    let search = (search_tool::NAME, search_tool::DESCRIPTION, search_tool::parameters());
    let reading = memory_tools::definitions().into_iter().chain([search]).map(with(Effect::Reads));
    reading.chain(memory_tools::writing_definitions().map(with(Effect::Adds))).collect()
}

/// For a host that does not inject pages.
pub fn for_pages() -> Vec<Definition> {
    let text = |description| json!({ "type": "string", "description": description });
    let around = json!({ "type": "integer", "description": "Bytes to show around a match" });
    let read = json!({ "page_id": text("The ID"), "lines": text("A-B, from 1"), "grep": text("A regular expression"), "around": around });
    vec![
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
    ]
}

pub fn all() -> Vec<Definition> {
    for_pages().into_iter().chain(for_memory_and_search()).collect()
}

/// Who calls a tool. Nothing is held open, so each call sees what other processes wrote, and the settings of the moment.
pub struct Caller<'a> {
    pub home: &'a Home,
    pub host: &'a str,
    pub session: Option<&'a str>,
    pub cwd: Option<&'a Path>,
}

impl Caller<'_> {
    pub fn call(&self, name: &str, arguments: &Value) -> Result<String> {
        Ok(match name {
            pages_tool::NAME => self.operate(arguments)?.to_string(),
            READ => pages_tool::call(&self.pages()?, "read", arguments.clone())?["content"]
                .as_str()
                .unwrap_or_default()
                .into(),
            search_tool::NAME => search_tool::call(self.home, self.cwd, arguments)?,
            _ if memory_tools::has(name) => self.memory()?.call_tool(name, arguments)?.to_string(),
            _ => bail!("there is no tool {name}"),
        })
    }

    pub fn memory(&self) -> Result<AgentSession> {
        AgentSession::open(self.home, self.host, self.session.unwrap_or_default(), self.cwd)
    }

    pub fn pages(&self) -> Result<Pages> {
        Ok(Pages::new(self.home, self.session, config::load(self.home)?)?.in_folder(self.cwd.map(Into::into)))
    }

    fn operate(&self, arguments: &Value) -> Result<Value> {
        let operation = arguments["operation"].as_str().unwrap_or_default();
        let pages = self.pages()?;
        let result = pages_tool::call(&pages, operation, arguments["input"].clone())?;
        // Nothing injects the render here, so the operations that ask for pages return it.
        if matches!(operation, "recall" | "page_in") { Ok(result) } else { pages_tool::without_render(&pages, result) }
    }
}

//! The tools that a model gets, through a plugin or from the MCP server.

use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use super::pages::{Pages, tool as pages_tool};
use crate::base::config;
use crate::base::home::Home;
use crate::memory::{AgentSession, tools as memory_tools};
use crate::search::tool as search_tool;
use crate::settings::hook::Settings;

pub const READ: &str = "vctx_read";
/// The tools that most sessions need. Every request pays for each one that is offered.
const USUAL: [&str; 4] = [search_tool::NAME, READ, "jiyi_add", "jiyi_forget"];
/// The Harness's description promises that core notes stay in the context, which no other host sees to.
const NOTES_DESCRIPTION: &str = "Notes that outlive compaction and the session. write {content,title,tier}, plus \
    {page_id,expected_version} to edit; search {query}, also in saved tool output; recall {query} returns the best notes; \
    render returns the core and working notes; list; page_in, page_out {page_id}; checkpoint; restore.";

/// What a call of a tool does to the store.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Reads,
    /// It changes the store, and the user can undo that.
    Adds,
    Changes,
}

/// A tool, as a model is told of it.
#[derive(Debug, Serialize)]
pub struct Definition {
    pub name: &'static str,
    pub description: &'static str,
    /// A JSON Schema.
    pub parameters: Value,
    #[serde(skip)]
    pub effect: Effect,
}

/// The tools that an install offers outside the Harness.
pub fn offered(home: &Home) -> Vec<Definition> {
    let mut tools = all();
    // Broken settings are reported when a tool is called.
    if !config::load::<Settings>(home).is_ok_and(|settings| settings.all_tools) {
        tools.retain(|tool| USUAL.contains(&tool.name));
    }
    tools
}

pub fn all() -> Vec<Definition> {
    let notes = Definition {
        name: pages_tool::NAME,
        description: NOTES_DESCRIPTION,
        parameters: pages_tool::parameters(),
        effect: Effect::Changes,
    };
    [notes, read()].into_iter().chain(for_memory_and_search()).collect()
}

/// The tools that the Harness shares with the other hosts.
pub fn for_memory_and_search() -> Vec<Definition> {
    let with = |effect| move |(name, description, parameters)| Definition { name, description, parameters, effect };
    let search = (search_tool::NAME, search_tool::DESCRIPTION, search_tool::parameters());
    let reading = memory_tools::definitions().into_iter().chain([search]).map(with(Effect::Reads));
    reading.chain(memory_tools::writing_definitions().map(with(Effect::Adds))).collect()
}

fn read() -> Definition {
    let text = json!({ "type": "string" });
    let properties = json!({ "page_id": text, "lines": text, "grep": text, "around": { "type": "integer" } });
    Definition {
        name: READ,
        description: "Read what `vctx-page read ID --lines A-B` names. grep is a regex.",
        parameters: json!({ "type": "object", "properties": properties, "required": ["page_id"] }),
        effect: Effect::Reads,
    }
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

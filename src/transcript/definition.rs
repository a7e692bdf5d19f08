//! The tools and skills that every request declares, and how a user takes one out.

use super::{Event, Host};

/// A tool or a skill, which every request declares whether or not it is used.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub name: String,
    pub is_skill: bool,
    /// What it adds to a request.
    pub bytes: u64,
}

/// A setting that takes definitions out of the request. Each was seen to shrink a request of the real client.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Removal {
    /// Where the setting goes, as the end of a sentence that starts with "Put this".
    pub place: &'static str,
    /// All that goes with it, such as `MCP server tracker`.
    pub what: String,
    pub setting: String,
}

impl Removal {
    /// The way that most hosts have to keep a skill from the model. The user can still run it by name.
    pub(super) fn of_skill_file(skill: &str) -> Self {
        Self {
            place: "in the front matter of the skill's SKILL.md",
            what: format!("skill {skill}"),
            setting: "disable-model-invocation: true".into(),
        }
    }
}

impl Host {
    /// `None` for what the agent cannot work without, and for what no setting is known to remove at a gain.
    pub fn removal(&self, definition: &Definition) -> Option<Removal> {
        if definition.is_skill {
            (self.tools.skill_removal)(&definition.name)
        } else {
            (self.tools.tool_removal)(&definition.name)
        }
    }

    /// The removals that would have made this event impossible.
    pub fn removals_ruled_out_by(&self, event: &Event) -> Vec<Removal> {
        let mut removals = Vec::new();
        if let Event::Call(call) = event {
            removals.extend((self.tools.tool_removal)(&call.name));
        }
        removals.extend(skill_used_in(event).and_then(self.tools.skill_removal));
        removals
    }
}

/// The server of a tool that is named `mcp__SERVER__TOOL`.
pub(super) fn mcp_server(tool: &str) -> Option<&str> {
    Some(tool.strip_prefix("mcp__")?.split_once("__")?.0)
}

/// A skill is used by the user's slash command, by the host's tool for skills, or by a read of its file.
fn skill_used_in(event: &Event) -> Option<&str> {
    match event {
        Event::Prompt(text) => {
            let command = text.split_whitespace().next()?.strip_prefix('/')?;
            Some(command.strip_prefix("skill:").unwrap_or(command))
        }
        Event::Call(call) if call.name.eq_ignore_ascii_case("skill") => {
            let name = call.arguments["skill"].as_str().or(call.arguments["name"].as_str())?;
            Some(name.trim_start_matches('/'))
        }
        Event::Call(call) => call.arguments.as_object()?.values().find_map(|argument| {
            let (folder, _) = argument.as_str()?.rsplit_once("SKILL.md")?;
            folder.strip_suffix(['/', '\\'])?.rsplit(['/', '\\']).next()
        }),
        _ => None,
    }
}

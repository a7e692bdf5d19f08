//! The settings that take a tool or a skill out of Claude Code's requests.

use serde_json::json;

use crate::transcript::Removal;
use crate::transcript::definition::mcp_server;

const PLACE: &str = "in settings.json";
/// `Skill` and `ToolSearch` are not among them: without either, the client sends much more.
const OPTIONAL_TOOLS: [&str; 16] = [
    "Agent",
    "CronCreate",
    "CronDelete",
    "CronList",
    "EnterWorktree",
    "ExitWorktree",
    "ListAgents",
    "Monitor",
    "NotebookEdit",
    "ReportFindings",
    "ScheduleWakeup",
    "SendMessage",
    "TaskStop",
    "WebFetch",
    "WebSearch",
    "Workflow",
];
/// Without this skill the client puts its whole text, 18 kB, into the description of a tool.
const INLINED_SKILL: &str = "workflow-authoring";

pub fn of_tool(tool: &str) -> Option<Removal> {
    let (what, rule) = match mcp_server(tool) {
        Some(server) => (format!("MCP server {server}"), format!("mcp__{server}")),
        None if OPTIONAL_TOOLS.contains(&tool) => (format!("tool {tool}"), tool.into()),
        // Older versions have this name for it.
        None if tool == "Task" => return of_tool("Agent"),
        None => return None,
    };
    Some(Removal { place: PLACE, what, setting: json!({ "permissions": { "deny": [rule] } }).to_string() })
}

pub fn of_skill(skill: &str) -> Option<Removal> {
    let is_of_plugin = skill.contains(':');
    if is_of_plugin || skill == INLINED_SKILL {
        return None;
    }
    let setting = json!({ "skillOverrides": { skill: "off" } }).to_string();
    Some(Removal { place: PLACE, what: format!("skill {skill}"), setting })
}

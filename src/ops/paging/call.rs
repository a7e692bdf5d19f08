//! A tool call as the policy sees it. DeepSeek Harness and Claude Code name their arguments alike.

use std::path::Path;

use serde_json::Value;

use super::policy::ToolResult;
use crate::ops::read_output::LineRange;

impl ToolResult {
    /// Fills in the tool, the command and the range.
    pub fn of_call(tool: &str, arguments: &Value, cwd: &Path) -> Self {
        let text = |key: &str| arguments[key].as_str();
        let tool = match (tool.to_ascii_lowercase().as_str(), text("command")) {
            ("str_replace_editor", Some("view")) => "read".into(),
            ("str_replace_editor" | "multiedit", _) => "edit".into(),
            ("powershell", _) => "pwsh".into(),
            (tool, _) => tool.to_owned(),
        };
        let path = text("file_path").or(text("path")).map(|path| {
            // One spelling a file, so that an edit is matched with its read.
            let full = cwd.join(path);
            full.strip_prefix(cwd).unwrap_or(&full).components().as_path().to_string_lossy().into_owned()
        });
        let command = match (text("pattern"), path) {
            (Some(pattern), Some(path)) => format!("{pattern} {path}"),
            (_, Some(path)) => path,
            _ => ["pattern", "command", "query", "url", "description", "job_id"]
                .into_iter()
                .find_map(text)
                .unwrap_or("")
                .into(),
        };
        let range = (tool == "read").then(|| lines_asked_for(arguments)).flatten();
        Self { tool, command, range, ..Self::default() }
    }
}

fn lines_asked_for(arguments: &Value) -> Option<LineRange> {
    let view = &arguments["view_range"];
    let (offset, limit) = (arguments["offset"].as_u64().or(view[0].as_u64()), arguments["limit"].as_u64());
    let first = offset.or(limit.map(|_| 1))?.max(1);
    let last = limit.map(|limit| first.saturating_add(limit.max(1) - 1)).or(view[1].as_u64());
    Some(LineRange { first, last: last.unwrap_or(u64::MAX) })
}

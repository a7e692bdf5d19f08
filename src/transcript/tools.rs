//! What a call does, in terms that are the same for every host.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{DSH, HOSTS, Host, LineRange, Outcome, Removal};

/// Arguments that say what some other tool was used on, best first.
const SUBJECT_KEYS: [&str; 5] = ["query", "url", "description", "job_id", "bash_id"];
const SKILL_FILE: &str = "SKILL.md";
/// How many lines from a result's end the host's notice of a cut can stand.
const NOTICE_LINES: usize = 3;

/// How one host spells its tools.
pub(super) struct ToolNames {
    /// The host's name for a tool, then the common one.
    pub(super) common_names: &'static [(&'static str, &'static str)],
    /// The tools that carry the user's answers, plans and skills.
    pub(super) never_paged: &'static [&'static str],
    pub(super) plans_folder: Option<&'static str>,
    pub(super) command_keys: &'static [&'static str],
    pub(super) path_keys: &'static [&'static str],
    /// The most that a read with no limit of its own shows.
    pub(super) read_lines: u64,
    /// What stands before the number of the next line, when the host has cut a read short.
    pub(super) next_line_notice: Option<&'static str>,
    pub(super) outcome: fn(&str, bool) -> Outcome<'_>,
    /// The setting that takes the tool, or the skill, of this name out of a request.
    pub(super) tool_removal: fn(&str) -> Option<Removal>,
    pub(super) skill_removal: fn(&str) -> Option<Removal>,
}

/// The sort of work that a tool does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ToolKind {
    Shell,
    /// More output of a command that runs in the background.
    JobOutput,
    Read,
    /// An edit or a write.
    Edit,
    Search,
    #[default]
    Other,
}

/// One call: which tool it used, and on what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolUse {
    /// The common name, which folding, stubs and statistics use: `bash`, `pwsh`, `job_output`, `read`, `edit`, `write`,
    /// `grep`, `glob`, or else the host's name in lower case.
    pub tool: String,
    /// The shell command, the file's path, or the pattern and where it was looked for.
    pub subject: String,
    /// The most that a read can have shown.
    pub lines: Option<LineRange>,
    /// A read asked for part of its file, or the host cut it short.
    pub is_partial: bool,
    pub is_never_paged: bool,
}

impl Host {
    /// The host's names for the tools of one kind.
    pub fn names(&self, kind: ToolKind) -> impl Iterator<Item = &'static str> {
        self.tools.common_names.iter().filter(move |(_, common)| ToolKind::of(common) == kind).map(|(name, _)| *name)
    }

    /// A path under `cwd` comes out relative to it, so that an edit is matched with its read.
    pub fn classify(&self, name: &str, arguments: &Value, cwd: &Path) -> ToolUse {
        let is_viewing = name == "str_replace_editor" && arguments["command"] == "view";
        let tool = if is_viewing { Some("read") } else { self.common_name(name) };
        let tool = tool.map_or_else(|| name.to_ascii_lowercase(), String::from);
        let text = |keys: &[&str]| keys.iter().find_map(|key| arguments[key].as_str());
        let path = text(self.tools.path_keys).or_else(|| patched_file(arguments)).map(|path| relative(path, cwd));
        let kind = ToolKind::of(&tool);
        let subject = match (text(&["pattern"]), path) {
            _ if kind == ToolKind::Shell => self.command(arguments).unwrap_or_default(),
            (Some(pattern), Some(path)) => format!("{pattern} {path}"),
            (Some(pattern), None) => pattern.into(),
            (None, Some(path)) => path,
            (None, None) => text(self.tools.command_keys).or(text(&SUBJECT_KEYS)).unwrap_or_default().into(),
        };
        let asked = if kind == ToolKind::Read { lines_asked_for(arguments) } else { None };
        self.tool_use(tool, subject, asked, self.never_pages(name))
    }

    /// A shell call's command. Codex once gave it as a list of words, most often `bash -lc SCRIPT`.
    pub fn command(&self, arguments: &Value) -> Option<String> {
        match self.tools.command_keys.iter().find_map(|key| arguments.get(key))? {
            Value::Array(words) => match words.iter().filter_map(Value::as_str).collect::<Vec<_>>()[..] {
                [_, "-c" | "-lc", script] => Some(script.into()),
                ref words => shlex::try_join(words.iter().copied()).ok(),
            },
            command => command.as_str().map(String::from),
        }
    }

    /// Splits a result into the tool's output and the host's own lines around it.
    pub fn outcome<'a>(&self, text: &'a str, is_error: bool) -> Outcome<'a> {
        (self.tools.outcome)(text, is_error)
    }

    /// Narrows a read to the lines that it showed, if its text, or the end of that, says that the host cut it short.
    pub fn narrow_read(&self, read: &mut ToolUse, text: &str) {
        let (Some(lines), Some(notice)) = (&mut read.lines, self.tools.next_line_notice) else { return };
        let after_notice = text.lines().rev().take(NOTICE_LINES).find_map(|line| line.rsplit_once(notice));
        let next = after_notice.and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
        if let Some(next) = next.filter(|next: &u64| *next > lines.first) {
            lines.last = lines.last.min(next - 1);
            read.is_partial = true;
        }
    }

    fn common_name(&self, name: &str) -> Option<&'static str> {
        self.tools.common_names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, common)| *common)
    }

    fn never_pages(&self, name: &str) -> bool {
        self.tools.never_paged.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn tool_use(&self, tool: String, subject: String, asked: Option<LineRange>, is_never_paged: bool) -> ToolUse {
        let kind = ToolKind::of(&tool);
        let lines = (kind == ToolKind::Read).then(|| match asked {
            Some(lines) if lines.last != u64::MAX => lines,
            _ => LineRange::starting_at(asked.map_or(1, |lines| lines.first), self.tools.read_lines),
        });
        let is_skill = kind == ToolKind::Read && subject.ends_with(SKILL_FILE);
        let in_plans = |folder| Path::new(&subject).parent().is_some_and(|parent| parent.ends_with(folder));
        let is_plan = matches!(kind, ToolKind::Read | ToolKind::Edit) && self.tools.plans_folder.is_some_and(in_plans);
        let is_never_paged = is_never_paged || is_skill || is_plan;
        ToolUse { tool, subject, lines, is_partial: lines.is_some() && asked.is_some(), is_never_paged }
    }
}

impl ToolUse {
    /// For a caller that does not say which host it is. `name` may be in the spelling of any.
    pub fn of_any_host(name: &str, subject: String, asked: Option<LineRange>) -> Self {
        let common = HOSTS.into_iter().find_map(|host| host.common_name(name));
        let tool = common.map_or_else(|| name.to_ascii_lowercase(), String::from);
        DSH.tool_use(tool, subject, asked, HOSTS.into_iter().any(|host| host.never_pages(name)))
    }

    pub fn kind(&self) -> ToolKind {
        ToolKind::of(&self.tool)
    }
}

impl ToolKind {
    fn of(common_name: &str) -> Self {
        match common_name {
            "bash" | "pwsh" => Self::Shell,
            "job_output" => Self::JobOutput,
            "read" => Self::Read,
            "edit" | "write" => Self::Edit,
            "grep" | "glob" => Self::Search,
            _ => Self::Other,
        }
    }
}

fn relative(path: &str, cwd: &Path) -> String {
    let full = cwd.join(path);
    full.strip_prefix(cwd).unwrap_or(&full).components().as_path().to_string_lossy().into_owned()
}

/// The first file that an `apply_patch` call names.
fn patched_file(arguments: &Value) -> Option<&str> {
    let patch =
        arguments.as_str().or_else(|| ["patchText", "input"].into_iter().find_map(|key| arguments[key].as_str()))?;
    let header = patch.strip_prefix("*** Begin Patch")?.trim_start().lines().next()?;
    Some(header.split_once(" File: ")?.1)
}

fn lines_asked_for(arguments: &Value) -> Option<LineRange> {
    let view = &arguments["view_range"];
    let offset = arguments["offset"].as_u64().or(view[0].as_u64());
    let limit = arguments["limit"].as_u64();
    let first = offset.or(limit.map(|_| 1))?.max(1);
    Some(match limit {
        Some(limit) => LineRange::starting_at(first, limit),
        None => LineRange { first, last: view[1].as_u64().unwrap_or(u64::MAX).max(first) },
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::transcript::{CLAUDE, CODEX, OPENCODE, PI};

    fn classify(host: &Host, name: &str, arguments: Value) -> ToolUse {
        host.classify(name, &arguments, Path::new("/project"))
    }

    #[test]
    fn a_read_is_the_same_in_every_spelling() {
        let read = classify(&DSH, "read", json!({ "file_path": "src/a.rs", "offset": 5, "limit": 10 }));
        assert_eq!((read.subject.as_str(), read.lines), ("src/a.rs", Some(LineRange { first: 5, last: 14 })));
        for (host, name, arguments) in [
            (&CLAUDE, "Read", json!({ "file_path": "/project/src/a.rs", "offset": 5, "limit": 10 })),
            (&OPENCODE, "read", json!({ "filePath": "./src/a.rs", "offset": 5, "limit": 10 })),
            (&PI, "read", json!({ "path": "src/a.rs", "offset": 5, "limit": 10 })),
            (&DSH, "str_replace_editor", json!({ "command": "view", "path": "src/a.rs", "view_range": [5, 14] })),
        ] {
            assert_eq!(classify(host, name, arguments), read, "{}", host.name);
        }
    }

    #[test]
    fn a_read_reaches_no_further_than_the_host_showed() {
        let mut read = classify(&DSH, "read", json!({ "file_path": "a" }));
        assert_eq!((read.lines, read.is_partial), (Some(LineRange { first: 1, last: 2000 }), false));
        DSH.narrow_read(
            &mut read,
            "700: x\n\n(Output capped. Showing lines 1-700. Use offset=701 to continue.)\n</content>",
        );
        assert_eq!((read.lines, read.is_partial), (Some(LineRange { first: 1, last: 700 }), true));
    }

    #[test]
    fn codex_names_its_command_and_its_patched_file() {
        assert_eq!(classify(&CODEX, "exec_command", json!({ "cmd": "ls -l" })).subject, "ls -l");
        assert_eq!(classify(&CODEX, "shell", json!({ "command": ["bash", "-lc", "ls -l"] })).subject, "ls -l");
        let patch = classify(&CODEX, "apply_patch", json!("*** Begin Patch\n*** Update File: src/a.rs\n@@\n"));
        assert_eq!((patch.kind(), patch.subject.as_str()), (ToolKind::Edit, "src/a.rs"));
    }

    #[test]
    fn skills_and_plans_are_never_paged_where_they_are_files() {
        assert!(classify(&PI, "read", json!({ "path": "/home/me/.pi/skills/pdf/SKILL.md" })).is_never_paged);
        assert!(classify(&CLAUDE, "Write", json!({ "file_path": "/home/me/.claude/plans/a.md" })).is_never_paged);
        assert!(!classify(&CLAUDE, "Read", json!({ "file_path": "docs/plans/a.md" })).is_never_paged);
    }
}

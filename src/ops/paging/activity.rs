//! Whether the agent is still likely to need a result, judged by what it has done since.
//!
//! Time is counted in work, not in steps. An agent that is only reading will edit what it read, however long it reads;
//! one that has run commands and written at length since has moved on.

use foldhash::{HashMap, HashSet};

use super::policy::ToolResult;
use crate::ops::read_output::LineRange;

/// A shell command is one unit of work.
const WORK_OF_OTHER_TOOLS: f64 = 0.2;
const WRITTEN_BYTES_PER_WORK: f64 = 1700.0;
const MAX_WRITTEN_BYTES: u64 = 25_000;
/// The work after which a file is idle, for each of `active_steps`.
const UNEDITED_ALLOWANCE: f64 = 2.4;
const EDITED_ALLOWANCE: f64 = 0.6;
/// The same in newer files, which bounds a run that does nothing but read.
const WORKING_SET: f64 = 1.6;
/// A read smaller than this is cheap to keep, and stays longer in proportion.
const SMALL_READ_BYTES: f64 = 3000.0;
/// Keeps the look for a covering read linear.
const MAX_RANGES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Read,
    Edit,
    Shell,
    Search,
    Other,
}

impl Kind {
    pub(super) fn of(tool: &str) -> Self {
        match tool {
            "read" => Self::Read,
            "edit" | "write" => Self::Edit,
            "bash" | "pwsh" => Self::Shell,
            "grep" | "glob" => Self::Search,
            _ => Self::Other,
        }
    }
}

pub(super) enum Standing {
    /// A later result shows the same thing.
    Superseded,
    /// About how many steps ago it fell out of use. Negative while it is in use.
    IdleFor(f64),
}

/// What has happened since some result.
#[derive(Clone, Copy, Default)]
struct Since {
    steps: usize,
    work: f64,
    files: usize,
}

struct File {
    last_touch: Since,
    later_reads: Vec<LineRange>,
}

pub(super) struct Activity<'a> {
    active_steps: usize,
    edits: HashMap<&'a str, u32>,
    since: Since,
    files: HashMap<&'a str, File>,
    commands: HashSet<(&'a str, &'a str)>,
}

impl<'a> Activity<'a> {
    pub(super) fn new(results: &'a [ToolResult], active_steps: usize) -> Self {
        let mut edits = HashMap::default();
        for edit in results.iter().filter(|result| Kind::of(&result.tool) == Kind::Edit) {
            *edits.entry(edit.command.as_str()).or_default() += 1;
        }
        Self { active_steps, edits, since: Since::default(), files: HashMap::default(), commands: HashSet::default() }
    }

    /// Takes the results one by one, newest first.
    pub(super) fn look_back(&mut self, result: &'a ToolResult) -> Standing {
        let kind = Kind::of(&result.tool);
        let standing = match kind {
            Kind::Read | Kind::Edit => self.file_standing(kind, result),
            Kind::Shell | Kind::Search if !self.commands.insert((&result.tool, &result.command)) => {
                Standing::Superseded
            }
            _ => Standing::IdleFor(f64::INFINITY),
        };
        self.since.steps += 1;
        self.since.files = self.files.len();
        self.since.work += if kind == Kind::Shell { 1.0 } else { WORK_OF_OTHER_TOOLS };
        self.since.work += result.other_bytes.min(MAX_WRITTEN_BYTES) as f64 / WRITTEN_BYTES_PER_WORK;
        standing
    }

    fn file_standing(&mut self, kind: Kind, result: &'a ToolResult) -> Standing {
        let file =
            self.files.entry(&result.command).or_insert(File { last_touch: self.since, later_reads: Vec::new() });
        if kind == Kind::Edit || result.failed {
            return Standing::IdleFor(f64::INFINITY);
        }
        let range = result.range.unwrap_or(LineRange { first: 1, last: u64::MAX });
        if file.later_reads.iter().any(|later| later.first <= range.first && range.last <= later.last) {
            return Standing::Superseded;
        }
        if file.later_reads.len() < MAX_RANGES {
            file.later_reads.push(range);
        }
        let touched = file.last_touch;
        if touched.steps < self.active_steps {
            return Standing::IdleFor(-1.0);
        }
        let steps = self.active_steps as f64;
        let patience = steps * (SMALL_READ_BYTES / result.bytes.max(1) as f64).max(1.0);
        Standing::IdleFor(match self.edits.get(result.command.as_str()) {
            // The more often a file was edited, the likelier another edit.
            Some(&edits) => touched.work - EDITED_ALLOWANCE * patience * f64::from(edits).sqrt().sqrt(),
            None => (touched.work - UNEDITED_ALLOWANCE * patience).max(self.since.files as f64 - WORKING_SET * steps),
        })
    }
}

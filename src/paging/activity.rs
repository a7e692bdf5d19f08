//! Whether the agent is still likely to need a result, judged by what it has done since.
//!
//! Time is counted in work, not in steps. An agent that is only reading will edit what it read, however long it reads;
//! one that has run commands and written at length since has moved on.

use foldhash::{HashMap, HashSet};

use super::LiveResult;
use crate::transcript::{LineRange, ToolKind};

/// A shell command is one unit of work.
const WORK_OF_OTHER_TOOLS: f64 = 0.2;
const WRITTEN_BYTES_PER_WORK: f64 = 1700.0;
const MAX_WRITTEN_BYTES: u64 = 25_000;
/// The work after which a file is idle, for each of `active_steps`.
const UNEDITED_ALLOWANCE: f64 = 1.6;
const EDITED_ALLOWANCE: f64 = 0.6;
/// The same in newer files, which bounds a run that does nothing but read.
const WORKING_SET: f64 = 1.6;
/// The same in steps, once the agent has read some of the lines again, and so does not rely on the old copy.
const REREAD_ALLOWANCE: f64 = 0.5;
/// The same in steps, once it has gone on to other lines of a file that it is not editing.
const MOVED_ON_ALLOWANCE: f64 = 1.5;
/// A read smaller than this is cheap to keep, and stays longer in proportion.
const SMALL_READ_BYTES: f64 = 3000.0;
/// Keeps the look for a covering read linear.
const MAX_RANGES: usize = 64;

/// How much the agent still needs a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    /// A read of a file that the agent is working on.
    InUse,
    /// A read that fell out of use about this many steps ago.
    IdleFor(f64),
    /// The agent acts on any other result at once.
    Served,
    /// A later result shows the same thing.
    Superseded,
}

/// One for each of `results`, which are oldest first.
pub(super) fn needs(results: &[LiveResult], active_steps: f64) -> Vec<Need> {
    let mut edits = HashMap::default();
    for edit in results.iter().filter(|result| result.tool_use.kind() == ToolKind::Edit) {
        *edits.entry(edit.tool_use.subject.as_str()).or_default() += 1;
    }
    let mut activity = Activity { active_steps, edits, ..Activity::default() };
    let mut needs: Vec<_> = results.iter().rev().map(|result| activity.look_back(result)).collect();
    needs.reverse();
    needs
}

/// What has happened since some result.
#[derive(Clone, Copy, Default)]
struct Since {
    steps: f64,
    work: f64,
    files: f64,
}

/// What the later results show of one file.
struct File {
    last_touch: Since,
    is_being_edited: bool,
    later_reads: Vec<LineRange>,
}

/// What the agent did after the result that is being judged.
#[derive(Default)]
struct Activity<'a> {
    active_steps: f64,
    edits: HashMap<&'a str, u32>,
    since: Since,
    files: HashMap<&'a str, File>,
    commands: HashSet<(&'a str, &'a str)>,
}

impl<'a> Activity<'a> {
    /// Takes the results one by one, newest first.
    fn look_back(&mut self, result: &'a LiveResult) -> Need {
        let tool_use = &result.tool_use;
        let kind = tool_use.kind();
        let need = match kind {
            ToolKind::Read | ToolKind::Edit => self.need_of_file(result),
            ToolKind::Shell | ToolKind::Search if !self.commands.insert((&tool_use.tool, &tool_use.subject)) => {
                Need::Superseded
            }
            _ => Need::Served,
        };
        self.since.steps += 1.0;
        self.since.files = self.files.len() as f64;
        self.since.work += if kind == ToolKind::Shell { 1.0 } else { WORK_OF_OTHER_TOOLS };
        self.since.work += result.other_bytes.min(MAX_WRITTEN_BYTES) as f64 / WRITTEN_BYTES_PER_WORK;
        need
    }

    fn need_of_file(&mut self, result: &'a LiveResult) -> Need {
        let path = result.tool_use.subject.as_str();
        let since = self.since;
        let active = self.active_steps;
        let untouched = File { last_touch: since, is_being_edited: false, later_reads: Vec::new() };
        let file = self.files.entry(path).or_insert(untouched);
        file.is_being_edited |= result.tool_use.kind() == ToolKind::Edit && since.steps < active;
        let Some(lines) = result.tool_use.lines else { return Need::Served };
        if result.failed {
            return Need::Served;
        }
        if file.later_reads.iter().any(|later| later.covers(&lines)) {
            return Need::Superseded;
        }
        let is_reread = file.later_reads.iter().any(|later| later.first <= lines.last && lines.first <= later.last);
        let has_moved_on = !file.later_reads.is_empty() && !file.is_being_edited;
        if file.later_reads.len() < MAX_RANGES {
            file.later_reads.push(lines);
        }
        let touched = file.last_touch;
        let allowance = active * (SMALL_READ_BYTES / result.bytes.max(1) as f64).max(1.0);
        let idle = match self.edits.get(path) {
            _ if is_reread && since.steps > REREAD_ALLOWANCE * active => since.steps - REREAD_ALLOWANCE * active,
            _ if has_moved_on && since.steps > MOVED_ON_ALLOWANCE * active => since.steps - MOVED_ON_ALLOWANCE * active,
            _ if touched.steps < active => return Need::InUse,
            // The more often a file was edited, the likelier another edit.
            Some(&edits) => touched.work - EDITED_ALLOWANCE * allowance * f64::from(edits).powf(0.25),
            None => (touched.work - UNEDITED_ALLOWANCE * allowance).max(since.files - WORKING_SET * active),
        };
        if idle < 0.0 { Need::InUse } else { Need::IdleFor(idle) }
    }
}

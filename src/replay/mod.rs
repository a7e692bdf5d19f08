//! What past sessions cost, and what they would have cost with ctxkit. Nothing is written.

mod bill;
mod copies;
mod figures;
mod run;
mod unused;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use self::copies::BilledTalk;
use self::figures::CommandTotals;
pub use self::figures::{Lanes, ReplayedSession, Spending, Totals};
use self::run::{AddedResult, Addition, Effects, Run};
use self::unused::Survey;
pub use self::unused::{MANY_SESSIONS, Unused};
use crate::base::home::Home;
use crate::base::{Result, config};
use crate::compress::{self, CompressRequest, Compressor, Saving, Tool};
use crate::history;
use crate::paging::cost::Part;
use crate::paging::{self, Abilities, AtCompaction, LiveResult};
use crate::project::Workspace;
use crate::shell::{self, Invocation, Prints};
use crate::transcript::log::LoggedSession;
use crate::transcript::{Call, DSH, Event, ToolKind, ToolResult, ToolUse, Transcript};

/// What ctxkit's tools and instructions add to a real request while memory is empty. The Harness gets more tools.
const OWN_BYTES: u64 = 1500;
const OWN_BYTES_IN_DSH: u64 = 2400;

/// Replays sessions one after another, and remembers what only several of them show.
pub struct Replayer {
    compressor: Compressor,
    paging: paging::Settings,
    compresses_reads: bool,
    saves_conversations: bool,
    billed: BilledTalk,
    survey: Survey,
    /// The project of each folder so far, since finding one can start `git`.
    projects: HashMap<PathBuf, String>,
}

impl Replayer {
    /// Under the user's settings, or the defaults where there is no home.
    pub fn new(home: Option<Home>) -> Result<Self> {
        let paging = home.as_ref().map(config::load).transpose()?.unwrap_or_default();
        let compress: compress::Settings = home.as_ref().map(config::load).transpose()?.unwrap_or_default();
        let history: history::Settings = home.as_ref().map(config::load).transpose()?.unwrap_or_default();
        Ok(Self {
            compressor: Compressor::new(home),
            paging,
            compresses_reads: compress.read,
            saves_conversations: history.enabled,
            billed: BilledTalk::default(),
            survey: Survey::default(),
            projects: HashMap::new(),
        })
    }

    pub fn settings(&self) -> &paging::Settings {
        &self.paging
    }

    /// What the sessions so far declared and never called.
    pub fn unused(&self) -> Vec<Unused> {
        self.survey.unused()
    }

    /// `None` if the session never reached a model. What it shares with an earlier one is not counted again.
    pub fn replay(&mut self, file: &Path, logged: &LoggedSession) -> Result<Option<ReplayedSession>> {
        let (transcript, warnings) = logged.transcript()?;
        if !transcript.entries.iter().any(|entry| matches!(entry.event, Event::Request { .. })) {
            return Ok(None);
        }
        let copies = self.billed.add(&transcript.entries);
        let project =
            self.projects.entry(transcript.cwd.clone()).or_insert_with(|| project_of(&transcript.cwd)).clone();
        let mut run = Run::new(&self.paging, self.effects(&transcript, logged.header.is_subagent));
        self.feed(&mut run, &transcript, &copies);
        self.survey.add(&transcript, logged.header.is_subagent, run.bill.usd_per_prefix_token);
        let mut totals = run.bill.totals;
        totals.hosts.insert(transcript.host.name);
        Ok(Some(ReplayedSession {
            file: file.to_string_lossy().into(),
            session: logged.header.session.clone(),
            project,
            totals,
            context_bytes: run.context_bytes,
            warnings,
        }))
    }

    fn effects(&self, transcript: &Transcript, is_subagent: bool) -> Effects {
        let host = transcript.host;
        let abilities = Abilities::of(host.name);
        let wants_brief = self.paging.enabled && self.paging.at_compaction == AtCompaction::Brief;
        let is_saved = self.saves_conversations && !is_subagent;
        Effects {
            abilities,
            prefix_bytes: if host == &DSH { OWN_BYTES_IN_DSH } else { OWN_BYTES },
            bytes_after_summary: if is_saved { history::AFTER_SUMMARY_BYTES as u64 } else { 0 },
            gives_brief: wants_brief && abilities.at_compaction && is_saved,
        }
    }

    fn feed(&self, run: &mut Run, transcript: &Transcript, copies: &[bool]) {
        let mut open_calls = HashMap::new();
        let mut side_requests = transcript.side_requests.iter().peekable();
        let mut has_request = false;
        for (index, entry) in transcript.entries.iter().enumerate() {
            run.bill.is_in_copy = copies[index];
            while let Some(request) = side_requests.next_if(|request| request.after <= index) {
                run.side_request(request);
            }
            let addition = |part| Addition { entry: index, part, bytes: paging::bytes_of(&entry.event), result: None };
            match &entry.event {
                Event::Prompt(_) => {
                    run.start_turn();
                    run.add(addition(Part::Messages));
                }
                Event::Injected(_) if !has_request => run.add(addition(Part::Prefix)),
                Event::Injected(_) | Event::Reply(_) => run.add(addition(Part::Messages)),
                Event::Thinking(_) => run.add(addition(Part::Thinking)),
                Event::Call(call) => {
                    open_calls.insert(&call.id, (index, call));
                    run.add(addition(Part::Arguments));
                }
                Event::Result(result) => {
                    let added = self.fold(transcript, open_calls.remove(&result.call_id), result);
                    if let Some(totals) = run.bill.own() {
                        count_result(&added, totals);
                    }
                    let addition = addition(part_of(&added.live.tool_use));
                    run.add(Addition { result: Some(added), ..addition });
                }
                Event::Request { model, usage } => {
                    has_request = true;
                    run.request(index, entry.time, model.clone(), *usage);
                }
                Event::Replaced { call_id, text } => run.replace_result(call_id, text.len() as u64),
                Event::Compaction(compaction) => run.compact(entry.time, compaction),
            }
        }
        for request in side_requests {
            run.side_request(request);
        }
    }

    fn fold(&self, transcript: &Transcript, call: Option<(usize, &Call)>, result: &ToolResult) -> AddedResult {
        let live = LiveResult::of(transcript.host, call.map(|(_, call)| call), result, &transcript.cwd);
        let outcome = transcript.host.outcome(&result.text, result.is_error);
        let folded = self.bytes_folded(&live.tool_use, outcome.output, result.exit_code.or(outcome.exit_code));
        AddedResult { compressed_bytes: live.bytes - folded, live, call_entry: call.map(|(entry, _)| entry) }
    }

    fn bytes_folded(&self, tool_use: &ToolUse, output: &str, exit_code: Option<i32>) -> u64 {
        let is_folded = match tool_use.kind() {
            ToolKind::Shell | ToolKind::JobOutput => true,
            ToolKind::Read => self.compresses_reads,
            _ => tool_use.tool == "grep",
        };
        if !is_folded {
            return 0;
        }
        let request = CompressRequest {
            tool: Tool::named(&tool_use.tool),
            command: tool_use.subject.clone(),
            saving: Saving::DryRun,
            omits_exit_code: true,
            strips_colours: true,
            ..CompressRequest::default()
        };
        let (folded, _) = self.compressor.run_on_text(&request, output, exit_code);
        output.len().saturating_sub(folded.len()) as u64
    }
}

/// The folder of the project that `cwd` is in, which all its worktrees share.
fn project_of(cwd: &Path) -> String {
    let root = Workspace::of(cwd).and_then(|workspace| workspace.checkout).map(|(_, root)| root);
    root.as_deref().unwrap_or(cwd).to_string_lossy().into()
}

fn count_result(result: &AddedResult, totals: &mut Totals) {
    let of_tool = totals.tools.entry(result.live.tool_use.tool.clone()).or_default();
    of_tool.calls += 1;
    of_tool.bytes += result.live.bytes;
    of_tool.bytes_folded += result.live.bytes - result.compressed_bytes;
    count_if_unfiltered(&result.live.tool_use, result.compressed_bytes, &mut totals.unfiltered);
}

fn part_of(tool_use: &ToolUse) -> Part {
    match tool_use.kind() {
        ToolKind::Read => Part::Reads,
        ToolKind::Shell | ToolKind::JobOutput => Part::Commands,
        _ => Part::OtherResults,
    }
}

fn count_if_unfiltered(tool_use: &ToolUse, bytes: u64, commands: &mut BTreeMap<String, CommandTotals>) {
    let producers = match Tool::named(&tool_use.tool) {
        _ if tool_use.kind() != ToolKind::Shell => return,
        Tool::PowerShell => shell::producers_of_plain_words(&tool_use.subject),
        _ => shell::producers(&tool_use.subject),
    };
    // Beside a known tool there is no telling whose lines they were.
    if let Some(last) = producers.last()
        && producers.iter().all(|tool| tool.prints() == Prints::Unknown)
    {
        let totals = commands.entry(name_of(last)).or_default();
        totals.calls += 1;
        totals.bytes += bytes;
    }
}

/// The program, and its subcommand if the next word looks like one.
fn name_of(tool: &Invocation) -> String {
    let (subcommand, _) = tool.subcommands();
    let is_word =
        (1..=20).contains(&subcommand.len()) && subcommand.bytes().all(|b| b.is_ascii_lowercase() || b == b'-');
    if is_word { format!("{} {subcommand}", tool.program) } else { tool.program.clone() }
}

//! What compression and paging would have saved in a session that is already over. Nothing is written.

mod figures;
mod run;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Result, ensure};

use self::figures::CommandTotals;
pub use self::figures::{Lanes, Session, Totals};
use self::run::{AddedResult, Addition, Run};
use crate::base::config;
use crate::base::home::Home;
use crate::compress;
use crate::compress::Tool;
use crate::compress::{CompressRequest, Compressor, Saving};
use crate::paging::cost::Part;
use crate::paging::{self, Abilities, LiveResult};
use crate::shell::{self, Invocation, Prints};
use crate::transcript::{Call, Event, ToolKind, ToolResult, ToolUse, Transcript, log};

pub struct Replayer {
    compressor: Compressor,
    paging: paging::Settings,
    compresses_reads: bool,
}

impl Replayer {
    /// Under the user's settings, or the defaults where there is no home.
    pub fn new(home: Option<Home>) -> Result<Self> {
        let paging = home.as_ref().map(config::load).transpose()?.unwrap_or_default();
        let compress: compress::Settings = home.as_ref().map(config::load).transpose()?.unwrap_or_default();
        Ok(Self { compressor: Compressor::new(home), paging, compresses_reads: compress.read })
    }

    pub fn settings(&self) -> &paging::Settings {
        &self.paging
    }

    pub fn replay(&self, path: &Path) -> Result<Session> {
        let Some(logged) = log::sessions(path)?.pop() else { anyhow::bail!("it holds no model request") };
        let (transcript, warnings) = logged.transcript()?;
        let session = self.run(&transcript);
        ensure!(session.totals.requests > 0, "it holds no model request");
        Ok(Session { file: path.to_string_lossy().into(), warnings, ..session })
    }

    fn run(&self, transcript: &Transcript) -> Session {
        let mut run = Run::new(&self.paging, Abilities::of(transcript.host.host));
        run.session.totals.hosts.insert(transcript.host.host);
        let mut open_calls = HashMap::new();
        for (index, entry) in transcript.entries.iter().enumerate() {
            let addition = |part| Addition { entry: index, part, bytes: paging::bytes_of(&entry.event), result: None };
            match &entry.event {
                Event::Prompt(_) => {
                    run.start_turn();
                    run.add(addition(Part::Messages));
                }
                Event::Injected(_) if run.session.totals.requests == 0 => run.add(addition(Part::Prefix)),
                Event::Injected(_) | Event::Reply(_) => run.add(addition(Part::Messages)),
                Event::Thinking(_) => run.add(addition(Part::Thinking)),
                Event::Call(call) => {
                    open_calls.insert(&call.id, (index, call));
                    run.add(addition(Part::Arguments));
                }
                Event::Result(result) => {
                    let call = open_calls.remove(&result.call_id);
                    let added = self.take_result(transcript, call, result, &mut run.session.totals);
                    let addition = addition(part_of(&added.live.tool_use));
                    run.add(Addition { result: Some(added), ..addition });
                }
                Event::Request { model, usage } => run.request(index, entry.time, model.clone(), *usage),
                Event::Replaced { call_id, text } => run.replace_result(call_id, text.len() as u64),
                Event::Compaction(compaction) => run.compact(compaction),
            }
        }
        let totals = &mut run.session.totals;
        totals.summaries_avoided = totals.summaries.logged.saturating_sub(totals.summaries.paged);
        run.session
    }

    fn take_result(
        &self,
        transcript: &Transcript,
        call: Option<(usize, &Call)>,
        result: &ToolResult,
        totals: &mut Totals,
    ) -> AddedResult {
        let live = LiveResult::of(transcript.host, call.map(|(_, call)| call), result, &transcript.cwd);
        let outcome = transcript.host.outcome(&result.text, result.is_error);
        let folded = self.bytes_folded(&live.tool_use, outcome.output, result.exit_code.or(outcome.exit_code));
        let of_tool = totals.tools.entry(live.tool_use.tool.clone()).or_default();
        of_tool.calls += 1;
        of_tool.bytes += live.bytes;
        of_tool.bytes_folded += folded;
        let compressed_bytes = live.bytes - folded;
        count_if_unfiltered(&live.tool_use, compressed_bytes, &mut totals.unfiltered);
        AddedResult { live, compressed_bytes, call_entry: call.map(|(entry, _)| entry) }
    }

    fn bytes_folded(&self, tool_use: &ToolUse, output: &str, exit_code: Option<i32>) -> u64 {
        let is_folded = match tool_use.kind() {
            ToolKind::Shell => true,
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
            ..CompressRequest::default()
        };
        let (folded, _) = self.compressor.run_on_text(&request, output, exit_code);
        output.len().saturating_sub(folded.len()) as u64
    }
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
    if let Some(last) = producers.last().filter(|_| producers.iter().all(|tool| tool.prints() == Prints::Unknown)) {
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

//! DeepSeek Harness. The script in `scripts/hosts/dsh/` sends each event here and applies the reply.

mod dashboard;
mod doctor;
pub mod install;
mod memory;
pub mod migrate;
mod output;
mod pages;
pub(crate) mod patch_file;
mod patch_layout;
mod plugins;
mod report;
mod rtk;
mod step;
mod turn;
mod vcontext_results;

use anyhow::Result;
use serde_json::Value;

use self::install::DshHome;
use self::report::Report;
use super::Adapter;
use super::doctor::Finding;
use super::installation::{Options, Setup};
use super::plugin::{self, Interests};
use super::version::Version;
use crate::agent::event::{Event, Injected, Log, ToolCall};
use crate::agent::features::{self, Feature};
use crate::agent::reply::{Answer, Reply};
use crate::agent::stamps;
use crate::base::home::Home;
use crate::transcript::{self, Host};

/// An older copy of memory is cut out of the history if no more than this follows it. Past that, the cache is worth more.
const MAX_BYTES_RESENT: u64 = 32 << 10;

pub struct Dsh;

impl Adapter for Dsh {
    fn host(&self) -> &'static Host {
        &transcript::DSH
    }

    fn oldest_version(&self) -> (Version, &'static str) {
        (Version(0, 2, 1), "may refuse the edits that page results out")
    }

    fn has_profiles(&self) -> bool {
        true
    }

    fn own_features(&self) -> &'static [Feature] {
        &[rtk::FEATURE, memory::FEATURE, pages::FEATURE, dashboard::FEATURE]
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
        let (hook, report) = plugin::open(self, home, request)?;
        let act = |events| hook.act(events, Reply::default());
        let reply = match report {
            Report::Start {} => {
                stamps::remove_stale(&hook.home);
                act(vec![Event::Start])
            }
            Report::BeforeTool(call) => act(vec![Event::BeforeTool(call)]),
            Report::AfterTool(result) => {
                let mut events = Vec::from_iter(output::decode(&hook, &result).map(Event::AfterTool));
                if !result.is_error {
                    events.push(Event::Ran(ToolCall { name: result.name, arguments: result.arguments }));
                }
                with_note(act(events), result.text)
            }
            Report::Step(step) => {
                let is_fixed = features::paging::history_is_fixed(&hook, &step.situation);
                let injected = if is_fixed { Vec::new() } else { step.injected.clone() };
                retiring_old_memory(act(step.events(hook.cwd())), &injected)
            }
            Report::Logged { records } => act(vec![Event::Logged(Log::Records(records))]),
            Report::Compacting(live) => act(vec![live.compacting(plugin::events_of)]),
            Report::TurnEnd(turn) => act(turn.events()),
            Report::Tool(call) => act(vec![Event::Tool(call)]),
            Report::Command { name, input } => act(vec![Event::Command { name, input }]),
            Report::Route(route) => act(vec![Event::Route(route)]),
            Report::Resume(resume) => act(vec![Event::Resume(resume)]),
        };
        let mut interests = Interests { results: features::paging::results_wanted(&hook), ..plugin::interests(&hook) };
        rtk::add_interests(&hook, &mut interests);
        plugin::encode(reply, interests)
    }

    fn install(&self, options: &Options) -> Result<Setup> {
        let dsh = DshHome::locate()?;
        migrate::ensure_no_replaced_plugin_is_on(&dsh, options.profile)?;
        Ok(Setup {
            changes: dsh.install(options.profile, options.locations)?,
            warnings: options.locations.sandbox_problems(),
            next_steps: "Installed. Restart the Harness, and check with `ctxkit doctor`.".into(),
        })
    }

    fn uninstall(&self, profile: Option<&str>) -> Result<Setup> {
        let dsh = DshHome::locate()?;
        let changes = dsh.uninstall(profile)?;
        let warnings = if changes.is_empty() { Vec::new() } else { migrate::uninstall_warnings(&dsh) };
        Ok(Setup { warnings, ..Setup::of(changes) })
    }

    fn examine(&self, home: Option<&Home>) -> Result<Vec<Finding>> {
        doctor::examine(home)
    }
}

/// The script takes a note only as part of an answer.
fn with_note(mut reply: Reply, unchanged: String) -> Reply {
    if let Some(note) = reply.note.take() {
        reply.answer.get_or_insert(Answer::text(unchanged)).note = Some(note);
    }
    reply
}

fn retiring_old_memory(mut reply: Reply, live: &[Injected]) -> Reply {
    let source = features::memory::SOURCE;
    if reply.inject.iter().any(|new| new.source == source) {
        for old in live.iter().filter(|old| old.source == source && old.bytes_after <= MAX_BYTES_RESENT) {
            reply.retire(old.id);
        }
    }
    reply
}

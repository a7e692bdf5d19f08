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

use anyhow::Result;
use serde_json::Value;

use self::install::DshHome;
use self::report::Report;
use super::About;
use super::Host;
use super::doctor::Finding;
use super::installation::{Options, Setup};
use super::plugin::{self, Interests};
use super::version::Version;
use crate::agent::event::{Event, Injected, ToolCall};
use crate::agent::features;
use crate::agent::reply::{Answer, Reply};
use crate::agent::stamps;
use crate::base::home::Home;
use crate::transcript;

/// An older copy of memory is cut out of the history if no more than this follows it. Past that, the cache is worth more.
const MAX_BYTES_RESENT: u64 = 32 << 10;

pub struct Dsh;

impl Host for Dsh {
    fn about(&self) -> &'static About {
        static ABOUT: About = About {
            tools: &transcript::DSH,
            title: "DeepSeek Harness",
            folder_variable: "DSH_HOME",
            default_folder: ".dsh",
            has_profiles: true,
            edits_commands: false,
            status_is_a_veto: false,
            oldest_version: (Version(0, 2, 1), "may refuse the edits that page results out"),
            max_injected_bytes: usize::MAX,
            own_features: &[rtk::FEATURE, memory::FEATURE, pages::FEATURE, dashboard::FEATURE],
        };
        &ABOUT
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
                let folded = output::decode(&hook, &result).map(Event::AfterTool);
                let ran = (!result.is_error)
                    .then_some(Event::Ran(ToolCall { name: result.name, arguments: result.arguments }));
                with_note(act(folded.into_iter().chain(ran).collect()), result.text)
            }
            Report::Step(step) => {
                let is_fixed = features::paging::history_is_fixed(&hook, &step.situation);
                let injected = if is_fixed { Vec::new() } else { step.injected.clone() };
                retiring_old_memory(act(step.events(hook.cwd())), &injected)
            }
            Report::Compacting {} => act(Vec::new()),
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
        let cheap_to_cut = live.iter().filter(|old| old.source == source && old.bytes_after <= MAX_BYTES_RESENT);
        cheap_to_cut.for_each(|old| reply.retire(old.id));
    }
    reply
}

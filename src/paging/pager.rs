//! The whole job: choose, save, pin, count once and log.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::existing_page;
use super::ledger::{self, Batch, Entry, Ledger};
use crate::base::config::{self, Config};
use crate::base::home::Home;
use crate::base::stats::{self, Kind};
use crate::notes::Pages;
use crate::outputs::{self, Origin, OutputId, Store};
use crate::paging::{self, Abilities, Chosen, LiveResult, Plan, Settings, Situation, stub};
use crate::transcript::{HostTools, ToolKind, ToolUse};

/// Pages one session of one host.
pub struct Pager {
    pub(super) host: &'static HostTools,
    pub(super) cwd: PathBuf,
    home: Home,
    store: Store,
    session: String,
    settings: Settings,
    saving: outputs::Settings,
}

/// The edit that a host is to make, all of it or none.
#[derive(Debug, Default, PartialEq)]
pub struct Paged {
    pub stubs: Vec<Stub>,
    pub replaces_summary: bool,
    /// All thinking must go in the same edit.
    pub drops_thinking: bool,
    /// The indexes of the thinking to leave out, for a host that gave its whole history.
    pub dropped_thinking: Vec<usize>,
    /// What went wrong without costing a result.
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Stub {
    /// The host's own, of the call or the result.
    pub id: String,
    /// The index in the list that the host gave.
    pub at: usize,
    pub replacement: Replacement,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Replacement {
    Result(String),
    /// Of the same shape as before, with stubs for the long strings.
    Arguments(Value),
}

#[derive(Clone, Copy)]
pub(super) enum Original<'a> {
    Result(&'a str),
    Arguments(&'a Value),
}

impl Pager {
    pub fn new(home: &Home, host: &'static HostTools, session: &str, cwd: &Path) -> Result<Self> {
        let config = Config::load(home)?;
        Ok(Self {
            host,
            cwd: cwd.into(),
            home: home.clone(),
            store: Store::new(home),
            session: session.into(),
            settings: config.section()?,
            saving: config.section()?,
        })
    }

    /// Chooses from sizes alone, so that a host need fetch only the texts that go.
    pub fn plan(&self, results: &[LiveResult], situation: &Situation) -> Plan {
        self.store.mark_session_active(&self.session);
        if config::is_switched_off() {
            return Plan::default();
        }
        let mut results = results.to_vec();
        for LiveResult { tool_use, .. } in &mut results {
            let command = &tool_use.subject;
            tool_use.is_never_paged |= tool_use.kind() == ToolKind::Shell
                && (self.saving.forbids_saving(command) || crate::shell::switches_off(command));
        }
        paging::plan(&results, situation, Abilities::of(self.host.host), &self.settings)
    }

    /// Takes the text of each of `plan.results`, and the arguments of each of `plan.calls`.
    pub fn page_out(&self, plan: &Plan, texts: &[String], arguments: &[Value]) -> Result<Paged> {
        ensure!(
            texts.len() == plan.results.len() && arguments.len() == plan.calls.len(),
            "old results stay in the context: the host did not send all that was asked for"
        );
        let texts = plan.results.iter().zip(texts.iter().map(|text| Original::Result(text)));
        let originals = texts.chain(plan.calls.iter().zip(arguments.iter().map(Original::Arguments)));
        let originals = originals.map(|(chosen, original)| (chosen, chosen.index, chosen.id.as_str(), original));
        self.carry_out(plan, originals, Batch::default(), &mut self.ledger()?)
    }

    pub(super) fn ledger(&self) -> Result<Ledger<'_>> {
        Ledger::open(&self.store, &self.session).with_context(|| self.failure())
    }

    /// Each original comes with its index in the host's list and its name in the ledger.
    /// All of them are on disk before any stub is handed out.
    pub(super) fn carry_out<'a>(
        &self,
        plan: &Plan,
        originals: impl Iterator<Item = (&'a Chosen, usize, &'a str, Original<'a>)>,
        batch: Batch,
        ledger: &mut Ledger,
    ) -> Result<Paged> {
        let Plan { replaces_summary, drops_thinking, .. } = *plan;
        let mut paged = Paged { replaces_summary, drops_thinking, ..Paged::default() };
        let (mut entries, mut sizes) = (Vec::new(), Vec::new());
        for (chosen, at, name, original) in originals {
            let (key, bytes) = match original {
                Original::Result(text) => (ledger::key(name, text), text.len()),
                Original::Arguments(arguments) => {
                    let json = arguments.to_string();
                    (ledger::key(name, &json), json.len())
                }
            };
            let replacement = match ledger.get(&key) {
                Some(recorded) => recorded.clone(),
                None => {
                    let (pages, replacement) = self.save(chosen, original).with_context(|| self.failure())?;
                    sizes.push((chosen.tool_use.tool.as_str(), bytes as u64, replacement.bytes()));
                    entries.push(Entry { key, pages, replacement: replacement.clone() });
                    replacement
                }
            };
            paged.stubs.push(Stub { id: chosen.id.clone(), at, replacement });
        }
        if !entries.is_empty() {
            ledger
                .append(Batch { replaces_summary, drops_thinking, entries, ..batch })
                .with_context(|| self.failure())?;
            let logged = self.count_and_log(&sizes, replaces_summary);
            paged.warnings.extend(logged.err().map(|err| format!("the dashboard will not show this batch: {err:#}")));
        }
        Ok(paged)
    }

    /// Returns the pages that the replacement names.
    fn save(&self, chosen: &Chosen, original: Original) -> Result<(Vec<String>, Replacement)> {
        let tool_use = &chosen.tool_use;
        match original {
            Original::Result(text) => {
                let output = self.host.outcome(text, chosen.failed).output;
                let (id, bytes) = match existing_page::find(&self.store, tool_use, output) {
                    Some((id, bytes)) => self.store.pin(&self.session, id).map(|()| (id, bytes))?,
                    None => (self.save_text(tool_use, text)?, text.len() as u64),
                };
                let page = id.to_string();
                let stub = stub::of_result(tool_use, chosen.failed, &page, bytes);
                Ok((vec![page], Replacement::Result(stub)))
            }
            Original::Arguments(arguments) => {
                let (mut arguments, mut pages) = (arguments.clone(), Vec::new());
                for text in stub::long_strings(&mut arguments) {
                    let page = self.save_text(tool_use, text)?.to_string();
                    *text = stub::of_argument(&page, text.len() as u64);
                    pages.push(page);
                }
                Ok((pages, Replacement::Arguments(arguments)))
            }
        }
    }

    fn save_text(&self, tool_use: &ToolUse, text: &str) -> Result<OutputId> {
        let origin = Origin {
            tool: tool_use.tool.clone(),
            command: tool_use.subject.clone(),
            cwd: self.cwd.to_string_lossy().into(),
            session: Some(self.session.clone()),
            ..Origin::default()
        };
        Ok(self.store.save(text.as_bytes(), encoding_rs::UTF_8, &origin)?)
    }

    /// Each size is of a tool, before and after.
    fn count_and_log(&self, sizes: &[(&str, u64, u64)], replaces_summary: bool) -> Result<()> {
        let session = Some(self.session.as_str());
        for (tool, before, after) in sizes {
            stats::count(&self.home, session, Kind::PageOut, tool, *before, *after);
        }
        if replaces_summary {
            stats::count(&self.home, session, Kind::SummaryAvoided, "", 0, 0);
        }
        let freed = sizes.iter().map(|(_, before, after)| before.saturating_sub(*after)).sum();
        Pages::new(&self.home, session, config::load(&self.home)?)?.record_page_out(sizes.len() as u64, freed)
    }

    fn failure(&self) -> String {
        format!("old results stay in the context: cannot save in {}", self.home.path().display())
    }
}

impl Replacement {
    fn bytes(&self) -> u64 {
        match self {
            Self::Result(text) => text.len() as u64,
            Self::Arguments(arguments) => arguments.to_string().len() as u64,
        }
    }
}

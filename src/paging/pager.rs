//! Carrying out the policy's plans: save each original, make its stub, and count it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::{Abilities, Chosen, LiveResult, Located, Plan, Settings, Situation, existing_page, stub};
use crate::base::config::{self, Config};
use crate::base::home::Home;
use crate::base::stats::{self, RowKind};
use crate::notes::Notes;
use crate::outputs::{self, Origin, OutputId, Store};
use crate::session::SessionRef;
use crate::transcript::{Host, ToolKind, ToolUse};
use crate::{history, shell};

/// Pages one session of one host.
pub struct Pager {
    host: &'static Host,
    cwd: PathBuf,
    home: Home,
    store: Store,
    session: String,
    settings: Settings,
    saving: outputs::Settings,
}

/// One batch of stubs, whose originals are all saved.
#[derive(Debug, Default, PartialEq)]
pub struct Paged {
    pub stubs: Vec<Stub>,
    /// What went wrong without costing a result.
    pub warning: Option<String>,
}

/// What takes the place of one result, or of one call's arguments.
#[derive(Debug, PartialEq)]
pub struct Stub {
    /// The host's own, of the call or the result.
    pub id: String,
    /// The index in the list that the host gave.
    pub at: usize,
    pub replacement: Replacement,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Replacement {
    Result(String),
    /// Of the same shape as before, with stubs for the long strings.
    Arguments(Value),
}

/// Something that a plan pages out, with its index in the host's list.
pub(super) struct Wanted<'a> {
    pub chosen: &'a Chosen,
    pub at: usize,
    pub original: Original<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Original<'a> {
    Result(&'a str),
    Arguments(&'a Value),
}

impl Pager {
    pub fn new(home: &Home, host: &'static Host, session: &str, cwd: &Path) -> Result<Self> {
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
            tool_use.is_never_paged |= !self.may_save(tool_use);
        }
        let plan = super::plan(&results, situation, Abilities::of(self.host.name), &self.settings);
        if !plan.is_empty() && self.holds_private_words() { Plan::default() } else { plan }
    }

    /// Takes the text of each of `plan.results`. A stub's place is the index of its result.
    pub fn page_results(&self, plan: &Plan, texts: &[String]) -> Result<Paged> {
        ensure!(
            texts.len() == plan.results.len(),
            "old results stay in the context: the host did not send all that was asked for"
        );
        let mut wanted = Vec::new();
        for (chosen, text) in plan.results.iter().zip(texts) {
            wanted.push(Wanted { chosen, at: chosen.index, original: Original::Result(text) });
        }
        self.page_out(&wanted)
    }

    /// Saves one result, and gives its stub. `None` if the user forbids saving it.
    pub(super) fn stub_of(&self, place: &Located) -> Result<Option<String>> {
        let LiveResult { tool_use, failed, .. } = self.measure(place);
        if !self.may_save(&tool_use) || self.holds_private_words() {
            return Ok(None);
        }
        self.save_result(&tool_use, failed, &place.result.text).map(Some)
    }

    pub(super) fn measure(&self, place: &Located) -> LiveResult {
        LiveResult::of(self.host, place.call.map(|(_, call)| call), place.result, &self.cwd)
    }

    /// All originals are on disk before any stub is handed out.
    pub(super) fn page_out(&self, wanted: &[Wanted]) -> Result<Paged> {
        let mut stubs = Vec::new();
        for Wanted { chosen, at, original } in wanted {
            let replacement = self.save(chosen, *original).with_context(|| {
                format!("old results stay in the context: cannot save in {}", self.home.path().display())
            })?;
            stubs.push(Stub { id: chosen.id.clone(), at: *at, replacement });
        }
        let counted = if stubs.is_empty() { Ok(()) } else { self.count(wanted, &stubs) };
        let warning = counted.err().map(|err| format!("the dashboard will not show this batch: {err:#}"));
        Ok(Paged { stubs, warning })
    }

    /// Any result of such a context may belong to a turn that is not to be stored, or repeat what is private.
    fn holds_private_words(&self) -> bool {
        history::hides_words(&self.home, &SessionRef { host: self.host, id: &self.session, cwd: &self.cwd })
    }

    fn may_save(&self, tool_use: &ToolUse) -> bool {
        let command = &tool_use.subject;
        tool_use.kind() != ToolKind::Shell || !(self.saving.forbids_saving(command) || shell::switches_off(command))
    }

    fn save(&self, chosen: &Chosen, original: Original) -> Result<Replacement> {
        match original {
            Original::Result(text) => self.save_result(&chosen.tool_use, chosen.failed, text).map(Replacement::Result),
            Original::Arguments(arguments) => {
                let mut arguments = arguments.clone();
                for text in stub::long_strings(&mut arguments) {
                    let page = self.save_text(&chosen.tool_use, text)?.to_string();
                    *text = stub::of_argument(&page, text.len() as u64);
                }
                Ok(Replacement::Arguments(arguments))
            }
        }
    }

    /// Returns its stub.
    fn save_result(&self, tool_use: &ToolUse, failed: bool, text: &str) -> Result<String> {
        let output = self.host.outcome(text, failed).output;
        let (page, bytes) = match existing_page::find(&self.store, tool_use, output) {
            Some((page, bytes)) => {
                self.store.pin(&self.session, page)?;
                (page, bytes)
            }
            None => (self.save_text(tool_use, text)?, text.len() as u64),
        };
        Ok(stub::of_result(tool_use, failed, &page.to_string(), bytes))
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

    /// Adds the batch to the statistics, and to the session's activity in the dashboard.
    fn count(&self, wanted: &[Wanted], stubs: &[Stub]) -> Result<()> {
        let session = Some(self.session.as_str());
        let mut freed = 0;
        for (Wanted { chosen, original, .. }, stub) in wanted.iter().zip(stubs) {
            let before = original.bytes();
            let after = match &stub.replacement {
                Replacement::Result(text) => Original::Result(text).bytes(),
                Replacement::Arguments(arguments) => Original::Arguments(arguments).bytes(),
            };
            stats::count(&self.home, session, RowKind::PageOut, &chosen.tool_use.tool, before, after);
            freed += before.saturating_sub(after);
        }
        Notes::new(&self.home, session, config::load(&self.home)?)?.record_page_out(stubs.len() as u64, freed)?;
        Ok(())
    }
}

impl Original<'_> {
    fn bytes(self) -> u64 {
        match self {
            Self::Result(text) => text.len() as u64,
            Self::Arguments(arguments) => arguments.to_string().len() as u64,
        }
    }
}

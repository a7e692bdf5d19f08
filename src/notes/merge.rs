//! Adding what dsh-vcontext stored. A second run adds only what is new there.

use rusqlite::Connection;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::checkpoint::{Checkpoint, SavedPage};
use super::page::{Page, Revision};
use super::policy::Policy;
use super::render::Render;
use super::replacement::{Counters, TurnId};
use super::scope;
use super::session::{Session, rows};
use super::settings::Settings;
use super::store::Store;
use super::vcontext::{Parsed, Placement, VcontextDatabase};
use crate::base::Result;

const RESULTS_TABLE: &str = "vcr_results";
const RESULTS_STAY_BEHIND: &str = "it holds tool results that a dsh-vcontext later than 0.2 took out of its sessions. \
    ctxkit replaces 0.1 and 0.2, so only that plugin can read them back";

#[derive(Debug, Default, Serialize)]
pub struct ImportReport {
    pub sessions: u64,
    pub pages: u64,
    pub revisions: u64,
    pub checkpoints: u64,
    pub policies: u64,
    /// Pages that an earlier import brought, and that have not changed there since.
    pub unchanged_pages: u64,
    /// What was left behind, each with the reason.
    pub skipped: Vec<String>,
}

impl ImportReport {
    /// Each kind of thing that came over, with its number.
    pub fn counts(&self) -> [(u64, &'static str); 5] {
        [
            (self.pages, "page(s)"),
            (self.revisions, "revision(s)"),
            (self.checkpoints, "checkpoint(s)"),
            (self.policies, "policy setting(s)"),
            (self.sessions, "session(s)"),
        ]
    }

    /// A sentence for each thing that was left behind.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.skipped.iter().map(|reason| format!("skipped {}", reason.replace(char::is_control, " ")))
    }
}

#[derive(Deserialize)]
struct PageRow {
    #[serde(flatten)]
    placement: Placement,
    rowid: u32,
    #[serde(default)]
    seq: u32,
    touched: f64,
    hits: u32,
}

#[derive(Deserialize)]
struct RevisionRow {
    version: u32,
    created: f64,
    data: Revision,
}

#[derive(Deserialize)]
struct SnapshotRow {
    id: String,
    label: String,
    created: f64,
    state: Vec<Placement>,
}

#[derive(Deserialize)]
struct RenderRow {
    epoch: u64,
    generation: u64,
    text: String,
    core_end: usize,
}

#[derive(Deserialize)]
struct PolicyRow {
    config: Policy,
}

#[derive(Deserialize)]
struct CountersRow {
    last_turn: Option<String>,
    turns: usize,
    runs: u64,
    last_result: Value,
}

impl Store {
    /// One transaction. A dry run reports the same and changes nothing.
    pub fn import(&self, source: &VcontextDatabase, settings: &Settings, dry_run: bool) -> Result<ImportReport> {
        let work = |db: &Connection| {
            let deleted = rows(db, "SELECT page_id FROM changes WHERE deleted ORDER BY 1", [], |row| row.get(0))?;
            let mut importer = Importer { source, deleted, report: ImportReport::default() };
            for scope in source.scopes()? {
                Session::at(db, scope, settings)?.change("import", |session| importer.session(session))?;
            }
            for (table, count) in source.foreign_tables()?.into_iter().filter(|(_, count)| *count > 0) {
                let reason = if table == RESULTS_TABLE { RESULTS_STAY_BEHIND } else { "it holds no pages" };
                importer.report.skipped.push(format!("table {table} ({count} rows): {reason}"));
            }
            Ok(importer.report)
        };
        if dry_run { self.rehearse(work) } else { self.write(work) }
    }
}

struct Importer<'a> {
    source: &'a VcontextDatabase,
    /// The sorted ids of pages and checkpoints that were deleted here. They stay deleted.
    deleted: Vec<String>,
    report: ImportReport,
}

impl Importer<'_> {
    fn session(&mut self, session: &mut Session) -> Result<()> {
        for row in self.rows("pages", session)? {
            self.page(session, row)?;
        }
        let known = session.checkpoints()?;
        for SnapshotRow { id, label, created, state } in self.rows("snapshots", session)? {
            if self.deleted.binary_search(&id).is_ok() {
                self.skip(format!("checkpoint {id}: it was deleted here"))?;
            } else if known.iter().all(|checkpoint| checkpoint.id != id) {
                let saved = |page: Placement| SavedPage {
                    tier: page.tier(),
                    id: page.id,
                    version: page.version,
                    outline: page.outline,
                };
                let pages: Vec<_> = state.into_iter().map(saved).collect();
                session.insert_checkpoint(&Checkpoint { id, label, created }, &pages)?;
                self.report.checkpoints += 1;
            }
        }
        if !std::mem::replace(&mut session.state.imported, true) {
            self.report.sessions += 1;
            self.policy(session)?;
            self.logs(session)?;
        }
        Ok(())
    }

    fn page(&mut self, session: &mut Session, row: PageRow) -> Result<()> {
        let (id, version) = (row.placement.id.clone(), row.placement.version);
        if self.deleted.binary_search(&id).is_ok() {
            return self.skip(format!("page {id}: it was deleted here"));
        }
        let revisions = self.source.select("revisions", "id", &id)?;
        let mut revisions: Vec<RevisionRow> = self.readable(revisions);
        revisions.sort_by_key(|revision| revision.version);
        let Some(current) = revisions.iter().find(|revision| revision.version == version) else {
            return self.skip(format!("page {id}: its current revision cannot be read"));
        };
        let here = session.surviving_page(&id)?.map(|page| session.history(&page)).transpose()?.unwrap_or_default();
        let is_new = |revision: &&RevisionRow| !here.contains(&(revision.version, revision.created));
        let new: Vec<_> = revisions.iter().filter(is_new).collect();
        let Some(first_new) = new.first() else {
            self.report.unchanged_pages += 1;
            return Ok(());
        };
        if here.last().is_some_and(|(version, _)| *version >= first_new.version) {
            return self
                .skip(format!("page {id} from version {}: it was changed both here and there", first_new.version));
        }
        session.save(&Page {
            id: id.clone(),
            seq: if row.seq == 0 { row.rowid } else { row.seq },
            version,
            tier: row.placement.tier(),
            outline: row.placement.outline,
            touched: row.touched,
            hits: row.hits,
            revision: current.data.clone(),
        })?;
        new.iter().try_for_each(|row| session.insert_revision(&id, row.version, row.created, &row.data))?;
        self.report.pages += 1;
        self.report.revisions += new.len() as u64;
        Ok(())
    }

    /// A policy that has been set here stays.
    fn policy(&mut self, session: &mut Session) -> Result<()> {
        let (namespace, _) = scope::parts(&session.scope);
        let rows = self.source.select("replacement_policies", "namespace", &namespace)?;
        let Some(PolicyRow { config }) = self.readable(rows).pop() else { return Ok(()) };
        match (session.stored_policy()?, config.validate()) {
            (Some(policy), _) if policy == config => Ok(()),
            (Some(_), _) => self.skip(format!("the policy of {namespace}: another has been set here")),
            (None, Err(reason)) => self.skip(format!("the policy of {namespace}: {reason}")),
            (None, Ok(())) => {
                self.report.policies += 1;
                session.set_policy(&config)
            }
        }
    }

    fn logs(&mut self, session: &mut Session) -> Result<()> {
        self.rows("prefix_events", session)?.iter().try_for_each(|event| session.log_render(event))?;
        self.rows("residency_events", session)?.iter().try_for_each(|event| session.log_move(event))?;
        self.rows("usage_events", session)?.iter().try_for_each(|event| session.record_usage(event))?;
        let panel = self.rows("session_settings", session)?.pop();
        session.state.panel = session.state.panel.take().or(panel);
        if let Some(CountersRow { last_turn, turns, runs, last_result }) =
            self.rows("replacement_state", session)?.pop()
        {
            let last = Some(last_result).filter(|result| result["triggered"] == true);
            session.state.replacement = Counters { turns, runs, last };
            last_turn.map(|id| session.append(&TurnId(id))).transpose()?;
        }
        if let Some(RenderRow { epoch, generation, text, core_end }) = self.rows("render_state", session)?.pop() {
            session.state.epoch = session.state.epoch.max(epoch);
            if session.state.generation == 0 {
                session.state.generation = generation;
                session.set_last_render(&Render { stable_prefix_bytes: core_end.min(text.len()), text })?;
            }
        }
        Ok(())
    }

    fn rows<T: DeserializeOwned>(&mut self, table: &str, session: &Session) -> Result<Vec<T>> {
        let rows = self.source.select(table, "scope", &session.scope)?;
        Ok(self.readable(rows))
    }

    fn readable<T>(&mut self, rows: Vec<Parsed<T>>) -> Vec<T> {
        rows.into_iter().filter_map(|row| row.map_err(|reason| self.report.skipped.push(reason)).ok()).collect()
    }

    fn skip(&mut self, reason: String) -> Result<()> {
        if !self.report.skipped.contains(&reason) {
            self.report.skipped.push(reason);
        }
        Ok(())
    }
}

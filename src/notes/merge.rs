//! Adding what dsh-vcontext stored. A second run adds only what is new there.

use rusqlite::Connection;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::checkpoint::{Checkpoint, SavedNote};
use super::note::{Note, Revision};
use super::of_session::Written;
use super::policy::Policy;
use super::render::Render;
use super::replacement::{Counters, TurnId};
use super::scope;
use super::settings::Settings;
use super::store::Store;
use super::transaction::{Transaction, rows};
use super::vcontext::{Parsed, Placement, VcontextDatabase};
use crate::base::Result;

/// Tables of later versions that hold tool results, which are imported apart, or only serve other tables.
const SERVING_TABLES: [&str; 6] =
    ["vc_objects", "vc_projects", "vc_sessions", "vc_events", "vc_operations", "vc_requests"];

#[derive(Debug, Default, Serialize)]
pub struct ImportReport {
    pub sessions: u64,
    pub pages: u64,
    pub revisions: u64,
    pub checkpoints: u64,
    pub policies: u64,
    pub tool_results: u64,
    /// Notes that an earlier import brought, and that have not changed there since.
    pub unchanged_pages: u64,
    /// What was left behind, each with the reason.
    pub skipped: Vec<String>,
    /// Whether that includes data which only dsh-vcontext can read, as against what was deleted or changed here.
    #[serde(skip)]
    pub has_left_data: bool,
}

impl ImportReport {
    /// Each kind of thing that came over, with its number.
    pub fn counts(&self) -> [(u64, &'static str); 6] {
        [
            (self.pages, "page(s)"),
            (self.revisions, "revision(s)"),
            (self.checkpoints, "checkpoint(s)"),
            (self.policies, "policy setting(s)"),
            (self.tool_results, "tool result(s)"),
            (self.sessions, "session(s)"),
        ]
    }

    pub fn leave_behind(&mut self, what_and_why: String) {
        self.skipped.push(what_and_why);
        self.has_left_data = true;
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
                Transaction::at(db, scope, settings)?
                    .change("import", |transaction| importer.transaction(transaction))?;
            }
            for (table, count) in source.foreign_tables()?.into_iter().filter(|(_, count)| *count > 0) {
                if !(SERVING_TABLES.contains(&&*table) || table.starts_with("vcr_") || table.ends_with("_schema")) {
                    importer.report.leave_behind(format!("table {table} ({count} rows): it holds no pages"));
                }
            }
            Ok(importer.report)
        };
        if dry_run { self.rehearse(work) } else { self.write(work) }
    }
}

struct Importer<'a> {
    source: &'a VcontextDatabase,
    /// The sorted ids of notes and checkpoints that were deleted here. They stay deleted.
    deleted: Vec<String>,
    report: ImportReport,
}

impl Importer<'_> {
    fn transaction(&mut self, transaction: &mut Transaction) -> Result<()> {
        for row in self.rows("pages", transaction)? {
            self.note(transaction, row)?;
        }
        let known = transaction.checkpoints()?;
        for SnapshotRow { id, label, created, state } in self.rows("snapshots", transaction)? {
            if self.deleted.binary_search(&id).is_ok() {
                self.skip(format!("checkpoint {id}: it was deleted here"))?;
            } else if known.iter().all(|checkpoint| checkpoint.id != id) {
                let saved = |note: Placement| SavedNote {
                    tier: note.tier(),
                    id: note.id,
                    version: note.version,
                    outline: note.outline,
                };
                let notes: Vec<_> = state.into_iter().map(saved).collect();
                transaction.insert_checkpoint(&Checkpoint { id, label, created }, &notes)?;
                self.report.checkpoints += 1;
            }
        }
        if !std::mem::replace(&mut transaction.state.imported, true) {
            self.report.sessions += 1;
            self.policy(transaction)?;
            self.logs(transaction)?;
        }
        Ok(())
    }

    fn note(&mut self, transaction: &mut Transaction, row: PageRow) -> Result<()> {
        let id = row.placement.id.clone();
        let version = row.placement.version;
        if self.deleted.binary_search(&id).is_ok() {
            return self.skip(format!("note {id}: it was deleted here"));
        }
        let revisions = self.source.select("revisions", "id", &id)?;
        let mut revisions: Vec<RevisionRow> = self.readable(revisions);
        revisions.sort_by_key(|revision| revision.version);
        let Some(current) = revisions.iter().find(|revision| revision.version == version) else {
            return self.skip(format!("note {id}: its current revision cannot be read"));
        };
        let here =
            transaction.surviving_note(&id)?.map(|note| transaction.history(&note)).transpose()?.unwrap_or_default();
        let is_new =
            |revision: &&RevisionRow| !here.contains(&Written { version: revision.version, created: revision.created });
        let new: Vec<_> = revisions.iter().filter(is_new).collect();
        let Some(first_new) = new.first() else {
            self.report.unchanged_pages += 1;
            return Ok(());
        };
        if here.last().is_some_and(|last| last.version >= first_new.version) {
            return self
                .skip(format!("note {id} from version {}: it was changed both here and there", first_new.version));
        }
        transaction.save(&Note {
            id: id.clone(),
            seq: if row.seq == 0 { row.rowid } else { row.seq },
            version,
            tier: row.placement.tier(),
            outline: row.placement.outline,
            touched: row.touched,
            hits: row.hits,
            revision: current.data.clone(),
        })?;
        for row in &new {
            transaction.insert_revision(&id, row.version, row.created, &row.data)?;
        }
        self.report.pages += 1;
        self.report.revisions += new.len() as u64;
        Ok(())
    }

    /// A policy that has been set here stays.
    fn policy(&mut self, transaction: &mut Transaction) -> Result<()> {
        let (namespace, _) = scope::parts(&transaction.scope);
        let rows = self.source.select("replacement_policies", "namespace", &namespace)?;
        let Some(PolicyRow { config }) = self.readable(rows).pop() else { return Ok(()) };
        match (transaction.stored_policy()?, config.validate()) {
            (Some(policy), _) if policy == config => Ok(()),
            (Some(_), _) => self.skip(format!("the policy of {namespace}: another has been set here")),
            (None, Err(reason)) => self.skip(format!("the policy of {namespace}: {reason}")),
            (None, Ok(())) => {
                self.report.policies += 1;
                transaction.set_policy(&config)
            }
        }
    }

    fn logs(&mut self, transaction: &mut Transaction) -> Result<()> {
        for event in self.rows("prefix_events", transaction)? {
            transaction.log_render(&event)?;
        }
        for event in self.rows("residency_events", transaction)? {
            transaction.log_move(&event)?;
        }
        for event in self.rows("usage_events", transaction)? {
            transaction.record_usage(&event)?;
        }
        let panel = self.rows("session_settings", transaction)?.pop();
        transaction.state.panel = transaction.state.panel.take().or(panel);
        if let Some(CountersRow { last_turn, turns, runs, last_result }) =
            self.rows("replacement_state", transaction)?.pop()
        {
            let last = Some(last_result).filter(|result| result["triggered"] == true);
            transaction.state.replacement = Counters { turns, runs, last };
            if let Some(id) = last_turn {
                transaction.append(&TurnId(id))?;
            }
        }
        if let Some(RenderRow { epoch, generation, text, core_end }) = self.rows("render_state", transaction)?.pop() {
            transaction.state.epoch = transaction.state.epoch.max(epoch);
            if transaction.state.generation == 0 {
                transaction.state.generation = generation;
                transaction.set_last_render(&Render { stable_prefix_bytes: core_end.min(text.len()), text })?;
            }
        }
        Ok(())
    }

    fn rows<T: DeserializeOwned>(&mut self, table: &str, transaction: &Transaction) -> Result<Vec<T>> {
        let rows = self.source.select(table, "scope", &transaction.scope)?;
        Ok(self.readable(rows))
    }

    fn readable<T>(&mut self, rows: Vec<Parsed<T>>) -> Vec<T> {
        rows.into_iter().filter_map(|row| row.map_err(|reason| self.report.leave_behind(reason)).ok()).collect()
    }

    fn skip(&mut self, reason: String) -> Result<()> {
        if !self.report.skipped.contains(&reason) {
            self.report.skipped.push(reason);
        }
        Ok(())
    }
}

//! What each operation does, and the defaults of its fields.

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};

use super::field::{Content, Name};
use super::inputs::{Delete, Ingest, PolicyChange, ResidentTier, Usage, Write};
use super::json::without;
use super::{Operation, Pages};
use crate::base::{self, Error};
use crate::notes::{Draft, MAX_CONTENT_BYTES, MAX_LINKS, ModelCall, Policy, Tier, Transaction, Update, UsageEvent};

const MAX_TAGS: usize = 64;
const MAX_DELETED_AT_ONCE: usize = 10_000;
const DEFAULT_EVENTS: u32 = 200;

impl Pages {
    pub fn run(&self, operation: Operation) -> Result<Value> {
        match operation {
            Operation::Write(write) => self.write(write),
            Operation::Ingest(ingest) => self.ingest(ingest),
            Operation::Read(read) => self.read(read, false),
            Operation::Search(search) => Ok(json!(self.search(&search)?.0)),
            Operation::Recall(query) => self.recall(&query),
            Operation::Organize { page_id, threshold, limit } => {
                let threshold = threshold.map_or(0.55, |share| share.0);
                self.organize(&page_id.0, threshold, limit.map_or(3, |limit| limit.0 as usize))
            }
            Operation::List { tier, limit, offset } => self.inspect(|notes| {
                let limit = limit.map_or(50, |limit| limit.0 as u32);
                let listed = notes.list(tier, limit, offset.map_or(0, |offset| offset.0 as u32))?;
                Ok(json!({ "total": notes.count(tier)?, "pages": listed }))
            }),
            Operation::History { page_id } => self.inspect(|notes| notes.history(&notes.note(&page_id.0)?)),
            Operation::PageIn { page_id, tier } => {
                let tier = match tier {
                    Some(ResidentTier::Core) => Tier::Core,
                    Some(ResidentTier::Working) | None => Tier::Working,
                };
                self.change("page_in", |notes| notes.page_in(&page_id.0, tier))
            }
            Operation::PageOut { page_id } => self.change("page_out", |notes| notes.page_out(&page_id.0)),
            Operation::Unpin { page_id } => self.change("unpin", |notes| notes.unpin(&page_id.0)),
            Operation::Compact { page_id, summary, expected_version } => {
                let update = Update { page_id: page_id.0, expected_version: expected_version.0 as u32 };
                self.change("compact", |notes| notes.compact(&update, summary.0))
            }
            Operation::Fold { keep } => {
                self.change("fold", |notes| notes.fold(keep.map_or(12, |keep| keep.0 as usize)))
            }
            Operation::Delete(delete) => self.delete(delete),
            Operation::Checkpoint { label } => self.change("checkpoint", |notes| {
                let label = label.map(|label| label.0).unwrap_or_default();
                Ok(json!({ "checkpoint_id": notes.checkpoint(&label)?, "label": label }))
            }),
            Operation::Checkpoints {} => self.inspect(|notes| notes.checkpoints()),
            Operation::Restore { checkpoint_id } => {
                let deleted = self.change("restore", |notes| notes.restore(&checkpoint_id.0))?;
                let mut status = self.status()?;
                status["deleted"] = deleted;
                Ok(status)
            }
            Operation::Render {} => Ok(json!(self.notes.render()?)),
            Operation::Snapshot { since } => self.snapshot(since),
            Operation::Prefix {} => self.prefix(),
            Operation::Status {} => self.status(),
            Operation::Metrics { limit } => {
                let mut metrics = self.inspect(|notes| notes.metrics(limit.map_or(50, |limit| limit.0 as u32)))?;
                metrics["scope"] = self.notes.name().into();
                Ok(metrics)
            }
            Operation::Usage { limit } => {
                self.inspect(|notes| notes.usage(limit.map_or(DEFAULT_EVENTS, |limit| limit.0 as u32)))
            }
            Operation::Dashboard { events } => self.overview(events.map_or(DEFAULT_EVENTS, |events| events.0 as u32)),
            Operation::Export {} => self.inspect(|notes| notes.export()),
            Operation::RecordUsage(usage) => self.record_usage(&usage),
            Operation::ReplacementPolicy {} => self.inspect(|notes| notes.policy()),
            Operation::SetPolicy(change) => self.set_policy(&change),
            Operation::PolicyTick { turn_id, force } => {
                self.change("policy_tick", |notes| notes.tick(turn_id.as_ref().map(|id| id.0.as_str()), force))
            }
            Operation::SessionState { default_enabled } => self.inspect(|notes| Ok(notes.panel(default_enabled))),
            Operation::SetSessionEnabled { enabled, params } => self.change("set_session_enabled", |notes| {
                notes.set_panel(enabled, params);
                Ok(notes.panel(None))
            }),
        }
    }

    /// The reply of the `dashboard` operation. Each log is cut to its newest `events`.
    pub fn overview(&self, events: u32) -> Result<Value> {
        let mut overview = self.inspect(|notes| notes.overview(events))?;
        overview["scope"] = self.notes.name().into();
        overview["embedding"] = self.ranking()?.into();
        Ok(overview)
    }

    fn write(&self, write: Write) -> Result<Value> {
        let update = match (write.page_id, write.expected_version) {
            (Some(id), Some(version)) => Some(Update { page_id: id.0, expected_version: version.0 as u32 }),
            (Some(_), None) => return Err(Error::invalid("expected_version is required with a page_id").into()),
            (None, Some(_)) => return Err(Error::invalid("expected_version needs a page_id").into()),
            (None, None) => None,
        };
        let draft = Draft {
            content: if update.is_some() { write.content.map(|text| text.0) } else { Some(required(write.content)?) },
            title: write.title.map(|text| text.0),
            summary: write.summary.map(|text| text.0),
            source: write.source.map(|text| text.0),
            tags: names("tags", write.tags, MAX_TAGS)?,
            links: names("links", write.links, MAX_LINKS)?,
            importance: write.importance.map(|share| share.0),
            tier: write.tier,
            outline: write.outline,
        };
        self.change("write", |notes| {
            notes.set_folder(self.project_folder());
            notes.write(draft, update.as_ref())
        })
    }

    fn ingest(&self, ingest: Ingest) -> Result<Value> {
        let draft = Draft {
            content: Some(required(ingest.content)?),
            title: ingest.title.map(|text| text.0),
            source: ingest.source.map(|text| text.0),
            tags: names("tags", ingest.tags, MAX_TAGS)?,
            ..Draft::default()
        };
        let note_bytes = ingest.page_bytes.map_or(2048, |bytes| bytes.0 as usize);
        self.change("ingest", |notes| {
            notes.set_folder(self.project_folder());
            Ok(json!({ "pages": notes.ingest(draft, note_bytes)? }))
        })
    }

    fn delete(&self, delete: Delete) -> Result<Value> {
        let one = delete.page_id.map(|id| vec![id.0]);
        let many = names("page_ids", delete.page_ids, MAX_DELETED_AT_ONCE)?;
        let deleted = match (one, many, delete.checkpoint_id, delete.all) {
            (Some(ids), None, None, false) | (None, Some(ids), None, false) => {
                self.change("delete", |notes| notes.delete_notes(&ids))?
            }
            (None, None, Some(id), false) => self.change("delete", |notes| Ok([notes.delete_checkpoint(&id.0)?]))?,
            (None, None, None, true) => self.change("delete", |notes| notes.delete_all())?,
            _ => {
                let message = "delete takes exactly one of page_id, page_ids, checkpoint_id and all";
                return Err(Error::invalid(message).into());
            }
        };
        // Both are tried, whichever fails.
        let purged = crate::search::purge(&self.home);
        let scrubbed = self.notes.store().scrub().map_err(Into::into);
        purged.and(scrubbed).context("deleted, but traces may be left until the next deletion")?;
        Ok(json!({ "deleted": deleted }))
    }

    fn snapshot(&self, since: Option<u64>) -> Result<Value> {
        let render = self.notes.render()?;
        let changed = since != Some(render.generation);
        let mut reply = without(json!(render), if changed { &["cost"] } else { &["cost", "text"] });
        reply["changed"] = changed.into();
        Ok(reply)
    }

    fn prefix(&self) -> Result<Value> {
        let render = self.notes.render()?;
        let (stable_prefix, tail) = render.text.split_at(render.stable_prefix_bytes);
        let mut reply = without(json!(render), &["cost", "budget", "unit"]);
        reply["stable_prefix"] = stable_prefix.into();
        reply["tail"] = tail.into();
        Ok(reply)
    }

    fn status(&self) -> Result<Value> {
        let references = self.inspect(|notes| notes.references())?;
        let render = self.notes.render()?;
        Ok(json!({ "scope": self.notes.name(), "embedding": self.ranking()?, "pages": references, "context": render }))
    }

    fn record_usage(&self, usage: &Usage) -> Result<Value> {
        let call = ModelCall {
            input_tokens: usage.input_tokens.map_or(0, |count| count.0),
            cache_read_tokens: usage.cache_read_tokens.map_or(0, |count| count.0),
            cache_write_tokens: usage.cache_write_tokens.map_or(0, |count| count.0),
            output_tokens: usage.output_tokens.map_or(0, |count| count.0),
            turn: usage.turn.map(|count| count.0),
            step: usage.step.map(|count| count.0),
            source: usage.source.unwrap_or_default(),
        };
        self.change("record_usage", |notes| {
            notes.record_usage(&UsageEvent::now(call))?;
            notes.usage(DEFAULT_EVENTS)
        })
    }

    fn set_policy(&self, change: &PolicyChange) -> Result<Value> {
        let policy = self.notes.change_namespace(|notes| {
            let old = notes.policy()?;
            let policy = Policy {
                mode: change.mode.unwrap_or(old.mode),
                every_n: change.every_n.unwrap_or(old.every_n),
                threshold_pct: change.threshold_pct.unwrap_or(old.threshold_pct),
                target_pct: change.target_pct.unwrap_or(old.target_pct),
                keep_recent: change.keep_recent.unwrap_or(old.keep_recent),
                strategy: change.strategy.unwrap_or(old.strategy),
            };
            notes.set_policy(&policy)?;
            Ok(policy)
        })?;
        Ok(json!(policy))
    }

    fn project_folder(&self) -> Option<String> {
        if self.notes.is_default() { None } else { self.cwd().map(|cwd| cwd.to_string_lossy().into()) }
    }

    fn inspect<T: Serialize>(&self, work: impl FnOnce(&Transaction) -> base::Result<T>) -> Result<Value> {
        Ok(json!(self.notes.inspect(work)?))
    }

    fn change<T: Serialize>(
        &self,
        name: &str,
        work: impl FnOnce(&mut Transaction) -> base::Result<T>,
    ) -> Result<Value> {
        Ok(json!(self.notes.change(name, work)?))
    }
}

fn required(content: Option<Content>) -> base::Result<String> {
    let missing = || Error::invalid(format!("content is required: a string of 1 to {MAX_CONTENT_BYTES} bytes"));
    content.map(|text| text.0).ok_or_else(missing)
}

fn names(field: &str, list: Option<Vec<Name>>, most: usize) -> base::Result<Option<Vec<String>>> {
    let Some(list) = list else { return Ok(None) };
    if list.len() > most {
        return Err(Error::invalid(format!("{field} must be a list of at most {most} strings, not {}", list.len())));
    }
    Ok(Some(list.into_iter().map(|name| name.0).collect()))
}

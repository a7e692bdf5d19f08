//! Running the replacement policy on a session.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::log::{EVENTS_KEPT, Event};
use super::policy::{self, Mode, Policy, Resident, Trigger};
use super::residency::chosen;
use super::store::Json;
use super::transaction::Transaction;
use super::{render, scope};
use crate::base::Result;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Counters {
    /// Since the policy last triggered.
    pub turns: usize,
    /// How often it has archived something.
    pub runs: u64,
    /// The reply to the last tick that triggered.
    pub last: Option<Value>,
}

/// A turn that has been counted.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct TurnId(pub String);

impl Event for TurnId {
    const LOG: &'static str = "turns";
}

impl Transaction<'_> {
    pub fn policy(&self) -> Result<Policy> {
        Ok(self.stored_policy()?.unwrap_or_default())
    }

    pub(super) fn stored_policy(&self) -> Result<Option<Policy>> {
        let select = "SELECT policy FROM policies WHERE namespace = ?";
        Ok(self.rows(select, [scope::parts(&self.scope).0], |row| Ok(row.get::<_, Json<_>>(0)?.0))?.pop())
    }

    /// Sets it for every session of the namespace.
    pub fn set_policy(&self, policy: &Policy) -> Result<()> {
        policy.validate()?;
        self.execute(
            "INSERT OR REPLACE INTO policies VALUES (?, ?)",
            params![scope::parts(&self.scope).0, Json(policy)],
        )
    }

    /// Counts the turn if it is new, and replaces notes if the policy or `force` says so.
    pub fn tick(&mut self, turn_id: Option<&str>, force: bool) -> Result<Value> {
        let policy = self.policy()?;
        let budget = self.settings.budget;
        let is_new_turn = turn_id.map_or(Ok(false), |id| self.record_turn(TurnId(id.into())))?;
        self.state.replacement.turns += usize::from(is_new_turn && policy.mode != Mode::Manual);
        // The budget may have been lowered since the last write.
        let over_budget = self.shed_excess()?;

        let notes = self.residents()?;
        let residents = Resident::all(&notes);
        let before = policy::size(&residents);
        let target = policy.target(budget);
        let trigger = if force {
            Some(Trigger::Manual)
        } else if !is_new_turn && self.has_run_on_this(&policy) {
            None
        } else {
            policy.trigger(self.state.replacement.turns, before, budget)
        };
        let mut evicted = Vec::new();
        let mut after = before;
        if let Some(trigger) = trigger {
            let plan = policy.replace(&residents, budget);
            self.operation = "policy_replace";
            evicted = self.archive(chosen(&notes, &plan), trigger.name())?;
            after = plan.after;
            self.state.replacement.turns = 0;
            self.state.replacement.runs += u64::from(!evicted.is_empty());
        }

        let working = residents.iter().filter(|note| !note.is_core).count();
        let protected = working.min(policy.keep_recent);
        let noop_reason = match trigger {
            None => Some("not_triggered"),
            _ if !evicted.is_empty() => None,
            _ if working == 0 => Some("no_working_pages"),
            _ if working == protected => Some("protected_pages"),
            _ => Some("below_target"),
        };
        let mut reply = json!({
            "triggered": trigger.is_some(), "outcome": if evicted.is_empty() { "unchanged" } else { "replaced" },
            "noop_reason": noop_reason, "evicted": evicted, "over_budget": over_budget,
            "before": before, "after": after, "target": target,
            "turns": self.state.replacement.turns, "runs": self.state.replacement.runs,
            "working_pages": working, "protected_pages": protected, "eligible_pages": working - protected,
        });
        if let Some(trigger) = trigger {
            let core_bytes = render::size(residents.iter().filter(|note| note.is_core).map(|note| note.bytes));
            let obstacle = if core_bytes > target { "core_pages" } else { "protected_pages" };
            reply["reason"] = trigger.name().into();
            reply["target_reached"] = (after <= target).into();
            reply["missed_reason"] = (after > target).then_some(obstacle).into();
            reply["core_bytes"] = core_bytes.into();
            reply["policy"] = json!(policy);
            reply["epoch"] = self.state.epoch.into();
            reply["updated"] = self.now.into();
            self.state.replacement.last = Some(reply.clone());
        }
        Ok(reply)
    }

    /// Whether running again could only repeat the last run.
    fn has_run_on_this(&self, policy: &Policy) -> bool {
        self.state.replacement.last.as_ref().is_some_and(|last| {
            last["epoch"] == self.state.epoch
                && last["policy"] == json!(policy)
                && last["target"] == policy.target(self.settings.budget)
        })
    }

    /// Returns whether the turn is new.
    fn record_turn(&self, turn: TurnId) -> Result<bool> {
        let is_new = !self.newest(EVENTS_KEPT)?.contains(&turn);
        if is_new {
            self.append(&turn)?;
        }
        Ok(is_new)
    }
}

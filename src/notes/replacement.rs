//! Running the replacement policy on a session.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::log::{EVENTS_KEPT, Event};
use super::policy::{self, Mode, Policy, Resident, Trigger};
use super::residency::chosen;
use super::session::Session;
use super::store::Json;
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

impl Session<'_> {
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

    /// Counts the turn if it is new, and replaces pages if the policy or `force` says so.
    pub fn tick(&mut self, turn_id: Option<&str>, force: bool) -> Result<Value> {
        let (policy, budget) = (self.policy()?, self.settings.budget);
        let is_new_turn = turn_id.map_or(Ok(false), |id| self.note_turn(TurnId(id.into())))?;
        self.state.replacement.turns += usize::from(is_new_turn && policy.mode != Mode::Manual);
        // The budget may have been lowered since the last write.
        let over_budget = self.shed_excess()?;

        let pages = self.residents()?;
        let residents = Resident::all(&pages);
        let (before, target) = (policy::size(&residents), policy.target(budget));
        let trigger = match force {
            true => Some(Trigger::Manual),
            false if !is_new_turn && self.has_run_on_this(&policy) => None,
            false => policy.trigger(self.state.replacement.turns, before, budget),
        };
        let (mut evicted, mut after) = (Vec::new(), before);
        if let Some(trigger) = trigger {
            let plan = policy.replace(&residents, budget);
            self.operation = "policy_replace";
            (evicted, after) = (self.archive(chosen(&pages, &plan), trigger.name())?, plan.after);
            self.state.replacement.turns = 0;
            self.state.replacement.runs += u64::from(!evicted.is_empty());
        }

        let working = residents.iter().filter(|page| !page.is_core).count();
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
            let core_bytes = render::size(residents.iter().filter(|page| page.is_core).map(|page| page.bytes));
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
    fn note_turn(&self, turn: TurnId) -> Result<bool> {
        let is_new = !self.newest(EVENTS_KEPT)?.contains(&turn);
        if is_new {
            self.append(&turn)?;
        }
        Ok(is_new)
    }
}

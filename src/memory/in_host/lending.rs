//! Learning with the small model that a host lends: which queued turns are due, and the job that reads them.
//!
//! A call costs the user, so turns wait until there are several. What a session leaves goes at the start of the next.

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};

use super::AgentSession;
use super::notice::Listener;
use crate::base::background;
use crate::base::config;
use crate::base::home::Home;
use crate::memory::capture::queue::{self, Offered, Queued};
use crate::memory::dream::Dreamt;
use crate::memory::job::Job;
use crate::memory::model::Pool;
use crate::memory::store::Store;

const TURNS_PER_CALL: usize = 6;
/// How long a session leaves a turn alone after sending it. The call may still be running, or the model may be down.
const RETRY_AFTER: SignedDuration = SignedDuration::from_mins(10);

impl AgentSession {
    /// The job for the model of this session's plugin, if any turns are due.
    pub fn job_for_plugin(&self) -> Result<Option<Job>> {
        let turns = self.claim_due_turns()?;
        Ok((!turns.is_empty()).then(|| Job::with_lent_model(turns, Pool::of_plugin(&self.settings), self.listener())))
    }

    /// If any turns are due, has the host's own executable read them in the background.
    pub fn learn_in_the_background(&self) -> Result<()> {
        if self.claim_due_turns()?.is_empty() {
            return Ok(());
        }
        let session = format!("--session={}", self.id);
        let mut command = background::command(&["jiyi-index", "dream", "--lent-by", &self.host, &session])?;
        command.spawn().map(drop).context("cannot start learning, so the turns wait for the next session")
    }

    /// Notes on the turns that are due that this session sends them, and returns their names.
    fn claim_due_turns(&self) -> Result<Vec<String>> {
        if !self.captures() || !self.settings.borrows_models() {
            return Ok(Vec::new());
        }
        let store = &self.memory.store;
        let opened = self.told().and_then(|told| told.opened);
        let is_own = |turn: &Queued| turn.turn.as_ref().is_some_and(|turn| turn.session == self.id);
        // A later turn of another session is that session's to send.
        let is_left_over = |turn: &Queued| opened.is_none_or(|opened| turn.created < opened);
        let mut turns = queue::readable(store)?;
        turns.retain(|turn| (is_own(turn) || is_left_over(turn)) && !was_just_sent_by(turn, &self.id));
        // A turn in which the rules see something is likely to hold a fact, which the next session should know at once.
        let is_urgent = |turn: &Queued| {
            !is_own(turn) || (opened.is_some() && is_left_over(turn)) || !turn.candidate.by_rules.is_empty()
        };
        if turns.len() < TURNS_PER_CALL && !turns.iter().any(is_urgent) {
            return Ok(Vec::new());
        }
        turns.sort_by_key(|turn| turn.failures);
        let now = Timestamp::now();
        for turn in &mut turns {
            turn.offered = Some(Offered { session: self.id.clone(), at: now });
            turn.save_if_queued(store)?;
        }
        Ok(turns.into_iter().map(|turn| turn.name).collect())
    }
}

/// Reads the turns that `session` has claimed, with the executable of `host`.
pub fn learn_with_recipe(home: &Home, host: &str, session: &str) -> Result<Dreamt> {
    let mut turns = queue::readable(&Store::of(home))?;
    turns.retain(|turn| was_just_sent_by(turn, session));
    // An earlier process may still be reading the turns of an earlier claim.
    let last_claim = turns.iter().filter_map(|turn| Some(turn.offered.as_ref()?.at)).max();
    turns.retain(|turn| turn.offered.as_ref().map(|offered| offered.at) == last_claim);
    turns.sort_by_key(|turn| turn.failures);
    let names = turns.into_iter().map(|turn| turn.name).collect();
    let lender = Listener { host: host.into(), session: session.into() };
    Ok(Job::with_lent_model(names, Pool::of_recipe(host, &config::load(home)?), lender).run(home))
}

fn was_just_sent_by(turn: &Queued, session: &str) -> bool {
    turn.offered.as_ref().is_some_and(|offered| {
        offered.session == session && Timestamp::now().duration_since(offered.at).abs() < RETRY_AFTER
    })
}

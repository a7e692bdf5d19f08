//! Paging old results out of the live context.

use anyhow::Result;
use serde::Deserialize;

use super::Feature;
use crate::agent::event::{Event, History, Outcome, Resume, Step};
use crate::agent::hook::Hook;
use crate::agent::reply::{Edit, Need, Reply};
use crate::paging::{self, OldLedger, Paged, Pager, Plan, RESULTS_CONSIDERED, Replacement, Settings, Situation, Stub};

pub const FEATURE: Feature =
    Feature { name: "paging", wants: |event| matches!(event, Event::Step(_) | Event::History(_)), handle };

/// How many live results a step should list.
pub fn results_wanted(hook: &Hook) -> usize {
    if hook.settings::<Settings>().is_ok_and(|settings| settings.enabled) { RESULTS_CONSIDERED } else { 0 }
}

/// Whether even a small edit of what was sent would void the model's thinking.
pub fn history_is_fixed(hook: &Hook, situation: &Situation) -> bool {
    hook.settings().map_or(true, |settings| paging::Model::in_situation(situation, &settings).binds_thinking)
}

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    match event {
        Event::Step(Step { results, situation, .. }) => {
            let plan = pager(hook)?.plan(results, situation);
            if !plan.is_empty() {
                let ids = plan.results.iter().map(|chosen| chosen.id.parse()).collect::<Result<_, _>>()?;
                reply.resume(Need::Results { ids }, plan)?;
            }
        }
        Event::Resume(Resume { state, outcome: Outcome::Results { texts }, .. }) => {
            let paged = pager(hook)?.page_results(&Plan::deserialize(state)?, texts)?;
            for stub in stubs_of(paged, reply) {
                if let Replacement::Result(text) = stub.replacement {
                    reply.replace(stub.id.parse()?, text);
                }
            }
        }
        Event::History(history) => page_history(hook, history, reply)?,
        _ => {}
    }
    Ok(())
}

fn page_history(hook: &Hook, history: &History, reply: &mut Reply) -> Result<()> {
    let History { events, messages, situation } = history;
    let mut stubs = Vec::new();
    // This needs no settings, so that it holds while they are broken.
    if let Some(ledger) = OldLedger::open(&hook.home, &hook.session()?.id)? {
        stubs = ledger.stubs(events);
        reply.edits.extend(ledger.dropped_thinking(events).iter().map(|at| Edit::DropThinking { at: messages[*at] }));
    }
    if stubs.is_empty() {
        stubs = stubs_of(pager(hook)?.page_history(events, situation)?, reply);
    }
    for Stub { id, at, replacement } in stubs {
        reply.edits.push(match replacement {
            Replacement::Result(text) => Edit::Result { at: messages[at], id, text },
            Replacement::Arguments(arguments) => Edit::Arguments { at: messages[at], id, arguments },
        });
    }
    Ok(())
}

fn pager(hook: &Hook) -> Result<Pager> {
    Pager::new(&hook.home, hook.host, &hook.session()?.id, hook.cwd())
}

/// Tells the user and the debug log of a batch.
fn stubs_of(paged: Paged, reply: &mut Reply) -> Vec<Stub> {
    reply.decided(format!("{} new stubs", paged.stubs.len()));
    reply.warnings.extend(paged.warning);
    paged.stubs
}

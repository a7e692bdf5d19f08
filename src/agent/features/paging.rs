//! Paging old results out of the live context.

use anyhow::Result;
use serde::Deserialize;

use super::Feature;
use crate::agent::event::{Event, History, Outcome, Resume, Step};
use crate::agent::hook::Hook;
use crate::agent::reply::{Edit, Need, Reply};
use crate::agent::stamps::{LONGEST_LIFE, Stamp};
use crate::base::home::Home;
use crate::paging::{self, Abilities, Plan, RESULTS_CONSIDERED, Settings, Situation};
use crate::paging::{Paged, Pager, Replacement};
use crate::transcript::HostTools as Host;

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

/// Why the history is not paged with the model that `host` used last, if it is not.
pub fn why_left_alone(home: &Home, host: &dyn crate::hosts::Adapter) -> Option<String> {
    let host = host.host();
    let model = last_model(home, host).read(LONGEST_LIFE)?;
    paging::why_left_alone(&model, Abilities::of(host.host), &crate::base::config::load(home).ok()?)
}

fn handle(hook: &Hook, event: &Event, reply: &mut Reply) -> Result<()> {
    let pager = Pager::new(&hook.home, hook.host, &hook.session()?.id, hook.cwd())?;
    match event {
        Event::Step(Step { results, situation, .. }) => {
            note_model(hook, situation);
            let plan = pager.plan(results, situation);
            if !plan.is_empty() {
                let ids = plan.results.iter().map(|chosen| chosen.id.parse()).collect::<Result<_, _>>()?;
                reply.resume(Need::Results { ids }, plan)?;
            }
        }
        Event::Resume(Resume { state, outcome: Outcome::Results { texts }, .. }) => {
            let paged = pager.page_out(&Plan::deserialize(state)?, texts, &[])?;
            describe(&paged, reply);
            for stub in paged.stubs {
                let Replacement::Result(text) = stub.replacement else { continue };
                reply.replace(stub.id.parse()?, text);
            }
        }
        Event::History(History { events, messages, situation, keeps_stubs }) => {
            note_model(hook, situation);
            let page = if *keeps_stubs { Pager::page_history } else { Pager::page_resent };
            let paged = page(&pager, events, situation)?;
            describe(&paged, reply);
            reply.replaces_summary = paged.replaces_summary;
            reply.edits.extend(paged.stubs.into_iter().map(|stub| match stub.replacement {
                Replacement::Result(text) => Edit::Result { at: messages[stub.at], id: stub.id, text },
                Replacement::Arguments(arguments) => Edit::Arguments { at: messages[stub.at], id: stub.id, arguments },
            }));
            reply.edits.extend(paged.dropped_thinking.iter().map(|at| Edit::DropThinking { at: messages[*at] }));
        }
        _ => {}
    }
    Ok(())
}

fn describe(paged: &Paged, reply: &mut Reply) {
    let occasion = if paged.replaces_summary { ", in place of a summary" } else { "" };
    reply.decided(format!("{} stubs{occasion}", paged.stubs.len()));
    reply.warnings.extend(paged.warnings.iter().cloned());
}

/// For `doctor`, which cannot ask the host.
fn note_model(hook: &Hook, situation: &Situation) {
    let stamp = last_model(&hook.home, hook.host);
    if let Some(model) = situation.model.as_ref().filter(|_| stamp.read(LONGEST_LIFE) != situation.model) {
        let _ = stamp.write(model);
    }
}

fn last_model(home: &Home, host: &Host) -> Stamp {
    Stamp::new(home, &["model", host.host])
}

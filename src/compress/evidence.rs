//! Which lines of a log explain its failure.

use foldhash::HashMap;

use super::baseline::Baseline;
use super::line::{Line, Reason};
use super::runners;
use super::select::Ranking;
use super::traits::Cue;

pub fn p(name: &str, default: f32) -> f32 {
    std::env::var(format!("P_{name}")).ok().and_then(|value| value.parse().ok()).unwrap_or(default)
}

pub fn rank(lines: &[Line], baseline: Option<&Baseline>, budget: usize) -> Ranking {
    let indexes: Vec<usize> = (0..lines.len()).filter(|index| !lines[*index].is_blank()).collect();
    let lines: Vec<&Line> = indexes.iter().map(|index| &lines[*index]).collect();
    let order = in_passages(&lines, &worths(&lines, baseline), budget);
    Ranking { order: order.into_iter().map(|at| indexes[at]).collect(), is_strict: false }
}

/// What a byte of each line is worth.
fn worths(lines: &[&Line], baseline: Option<&Baseline>) -> Vec<f32> {
    let mut counts = HashMap::<u64, f32>::default();
    let mut count = |line: &&Line| {
        let count = counts.entry(line.traits().shape).or_default();
        *count += 1.0;
        *count
    };
    let ordinals: Vec<f32> = lines.iter().map(&mut count).collect();
    let counts: Vec<f32> = lines.iter().map(|line| counts[&line.traits().shape]).collect();
    let (places, cues) = (places(lines, &counts), spread_cues(lines, &ordinals));
    let (rarity, length_power, routine, like, base, dup) =
        (p("rarity", 0.05), p("lenpow", 0.5), p("routine", 0.3), p("like", 0.55), p("base", 0.3), p("dup", 0.1));
    let worth = |(at, line): (usize, &&Line)| {
        let fold = match line.fold {
            None | Some(Reason::Frame | Reason::Repeat | Reason::Baseline | Reason::Boilerplate) => 1.0,
            Some(Reason::Diagnostic | Reason::Similar) => like,
            Some(Reason::User) => 0.0,
            Some(_) => routine,
        };
        let known = if baseline.is_some_and(|baseline| baseline.has(line)) { base } else { 1.0 };
        let brevity = (100.0 / (40.0 + line.text.len() as f32)).powf(length_power);
        let title = if runners::names_job(&line.text) { 1.0 } else { 0.0 };
        (title + places[at].nearness + cues[at] * places[at].weight) * fold * known * counts[at].powf(-rarity) * brevity
    };
    let mut worths: Vec<f32> = lines.iter().enumerate().map(worth).collect();
    // Of lines with the same text, only the best placed says anything new.
    let mut best = HashMap::<&str, usize>::default();
    for (at, line) in lines.iter().enumerate() {
        let best = best.entry(line.trimmed()).or_insert(at);
        if *best != at {
            let worse = if worths[at] > worths[*best] * 1.05 { std::mem::replace(best, at) } else { at };
            worths[worse] *= dup;
        }
    }
    worths
}

#[derive(Clone, Copy)]
struct Place {
    /// What a line is worth for where it stands alone.
    nearness: f32,
    /// How much its cues count there.
    weight: f32,
}

/// A failure is explained just before its step ends. Routine lines add little distance.
fn places(lines: &[&Line], counts: &[f32]) -> Vec<Place> {
    let ends: Vec<bool> = lines.iter().map(|line| runners::ends_failed_step(&line.text)).collect();
    let first_end = ends.iter().position(|is_end| *is_end);
    let (reach, inside, outside, later, after, near) =
        (p("reach", 12.0), p("inside", 0.12), p("outside", 0.5), p("later", 0.7), p("after", 0.15), p("near", 0.6));
    let (dpow, far, farreach, tailw) = (p("dpow", 0.3), p("far", 0.5), p("farreach", 200.0), p("tailw", 0.3));
    let mut places = Vec::with_capacity(lines.len());
    let (mut distance, mut is_in_step) = (0.0, first_end.is_none());
    let mut step_weight = if is_in_step { 1.0 } else { tailw };
    let mut has_end = first_end.is_none();
    for at in (0..lines.len()).rev() {
        if ends[at] {
            // Later steps often fail only because the first did.
            (distance, is_in_step, step_weight) = (0.0, true, if Some(at) == first_end { 1.0 } else { later });
            has_end = true;
        }
        let closeness = near / (1.0 + distance / reach);
        let fade = far + (1.0 - far) / (1.0 + distance / farreach);
        places.push(if is_in_step {
            Place { nearness: step_weight * (closeness + inside * fade), weight: step_weight * fade }
        } else if has_end {
            Place { nearness: step_weight * closeness * outside, weight: outside * fade }
        } else {
            Place { nearness: step_weight * closeness, weight: after }
        });
        distance += counts[at].powf(-dpow);
        is_in_step &= !(first_end.is_some() && runners::starts_step(&lines[at].text));
    }
    places.reverse();
    places
}

/// Explanations follow an error's line, and its subject comes just before.
fn spread_cues(lines: &[&Line], ordinals: &[f32]) -> Vec<f32> {
    let (trouble, warning, location, red, pinned, warned, cpow, mention) = (
        p("trouble", 0.3),
        p("warning", 0.15),
        p("location", 0.3),
        p("red", 0.3),
        p("pinned", 0.3),
        p("warned", 0.5),
        p("cpow", 0.15),
        p("mention", 0.5),
    );
    let strength = |(line, ordinal): (&&Line, &f32)| {
        if line.fold.is_some_and(Reason::is_routine) {
            return 0.0;
        }
        let traits = line.traits();
        let cue = match traits.cue {
            Cue::Failure if traits.is_verdict => 1.0,
            Cue::Failure => mention,
            Cue::Trouble => trouble,
            Cue::Warning => warning,
            Cue::None => 0.0,
        };
        let extras = [(traits.has_location, location), (line.is_red, red), (line.is_pinned, pinned)];
        let sum = cue + extras.iter().filter(|(has, _)| *has).map(|(_, weight)| weight).sum::<f32>();
        sum * ordinal.powf(-cpow) * if traits.is_warning { warned } else { 1.0 }
    };
    let own: Vec<f32> = lines.iter().zip(ordinals).map(strength).collect();
    let (mut cues, mut carried) = (own.clone(), 0.0f32);
    let (forward, backward, frame, stop) = (p("forward", 0.9), p("backward", 0.7), p("frame", 0.985), p("stop", 0.5));
    let nested = p("nested", 0.94);
    let mut indent = 0;
    for ((cue, own), line) in cues.iter_mut().zip(&own).zip(lines) {
        carried *= match line.fold {
            Some(reason) if reason.is_routine() => stop,
            _ if line.traits().has_location || line.trimmed().starts_with("at ") => frame,
            _ if line.indent() > indent => nested,
            _ => forward,
        };
        if *own >= carried {
            (carried, indent) = (*own, line.indent());
        }
        *cue = carried;
    }
    carried = 0.0;
    for (cue, own) in cues.iter_mut().zip(&own).rev() {
        carried = own.max(carried * backward);
        *cue = cue.max(carried);
    }
    cues
}

/// Orders lines so that whole passages come before scattered lines.
///
/// At a given price for a byte, the best choice of lines, gaps paid for, is found in one pass. The price falls step by
/// step, and lines rank by the step that first takes them.
fn in_passages(lines: &[&Line], worths: &[f32], budget: usize) -> Vec<usize> {
    let (gap_bytes, floor) = (p("gap", 60.0), p("floor", 0.05));
    let sizes: Vec<f32> = lines.iter().map(|line| line.bytes() as f32).collect();
    let (mut order, mut is_ranked, mut bytes) = (Vec::new(), vec![false; lines.len()], 0);
    let mut price = worths.iter().copied().fold(0.0, f32::max);
    while price > floor && bytes < 2 * budget {
        price *= 0.9;
        let gains = worths.iter().zip(&sizes).map(|(worth, size)| (worth - price) * size);
        let is_taken = best_choice(gains, price * gap_bytes);
        for at in (0..lines.len()).filter(|at| is_taken[*at]) {
            if !std::mem::replace(&mut is_ranked[at], true) {
                order.push(at);
                bytes += lines[at].bytes();
            }
        }
    }
    // What no filter folded is shown if there is room, however little it is worth.
    order.extend((0..lines.len()).rev().filter(|at| !is_ranked[*at] && lines[*at].fold.is_none()));
    order
}

/// Which items to take for the greatest sum of gains, less `opening` for each run taken.
fn best_choice(gains: impl Iterator<Item = f32>, opening: f32) -> Vec<bool> {
    // How much better the best choice so far is if it takes its last item than if it does not.
    let leads = gains.scan(-opening, |lead, gain| {
        *lead = lead.clamp(-opening, 0.0) + gain;
        Some(*lead)
    });
    let leads: Vec<f32> = leads.collect();
    let mut is_taken = vec![false; leads.len()];
    let mut takes_next = false;
    for (is_taken, lead) in is_taken.iter_mut().zip(leads).rev() {
        takes_next = lead > if takes_next { -opening } else { 0.0 };
        *is_taken = takes_next;
    }
    is_taken
}

//! Which lines of a log explain its failure.
//!
//! The weights were tuned on public CI logs (`docs/benchmarks.md`). The structure gives the gain: none of them is delicate.

use std::ops::Range;

use foldhash::HashMap;

use super::baseline::Baseline;
use super::line::{Line, Reason};
use super::select::Ranking;
use super::shapes::findings;
use super::traits::{Cue, hash, is_variable, tokens};
use super::{passages, runners};

/// How many of the last lines come before any finding. They hold the tool's own count.
const SUMMARY_LINES: usize = 3;

/// `gap_bytes` is what each gap is charged, so a larger one gives fewer and longer passages.
pub fn rank(lines: &[Line], baseline: Option<&Baseline>, budget: usize, gap_bytes: f32) -> Ranking {
    let indexes: Vec<usize> = (0..lines.len()).filter(|index| !lines[*index].is_blank()).collect();
    let lines: Vec<&Line> = indexes.iter().map(|index| &lines[*index]).collect();
    let order = passages::order(&lines, &worths(&lines, baseline), budget, gap_bytes);
    Ranking { order: order.into_iter().map(|at| indexes[at]).collect(), is_strict: false }
}

/// For the output of a compiler or linter: its summary and other failures, each finding's core, then all the rest.
pub fn rank_findings(lines: &[Line]) -> Option<Ranking> {
    let findings = findings::ranked(lines)?;
    let mut is_in_finding = vec![false; lines.len()];
    for finding in &findings {
        is_in_finding[finding.clone()].fill(true);
    }
    let others: Vec<usize> = (0..lines.len()).rev().filter(|at| lines[*at].is_shown() && !is_in_finding[*at]).collect();
    let (summary, others) = others.split_at(others.len().min(SUMMARY_LINES));
    let failures =
        others.iter().filter(|at| lines[**at].traits().is_verdict && !lines[**at].is_judged).take(SUMMARY_LINES);
    let mut order: Vec<usize> = summary.iter().chain(failures).copied().collect();
    let in_findings = || findings.iter().flat_map(Range::clone).filter(|at| lines[*at].is_shown());
    order.extend(in_findings().filter(|at| lines[*at].unit == Some(*at)));
    order.extend(in_findings().chain(others.iter().copied()));
    Some(Ranking { order, is_strict: true })
}

/// `count` to the power of minus `rate` / 32.
///
/// `powf` would be the only call into the system's maths library, which every start would then have to load.
fn fading(count: f32, rate: i32) -> f32 {
    let root = (0..5).fold(count, |root, _| root.sqrt());
    root.powi(-rate)
}

/// What a byte of each line is worth.
fn worths(lines: &[&Line], baseline: Option<&Baseline>) -> Vec<f32> {
    const IN_BASELINE: f32 = 0.3;
    let mut counts = HashMap::<u64, f32>::default();
    let strength_in_turn = |line: &&Line| {
        let count = counts.entry(line.traits().shape).or_default();
        *count += 1.0;
        // Failures repeat too, so later lines of a shape lose little.
        strength(line) * fading(*count, 5)
    };
    let strengths: Vec<f32> = lines.iter().map(strength_in_turn).collect();
    let positions = positions(lines, &counts);
    let cues = spread(lines, &strengths);
    let oddness = oddness(lines);
    let assertions = pytest_assertions(lines);
    let worth = |(at, line): (usize, &&Line)| {
        let title = f32::from(runners::names_job(&line.text));
        let novelty = if baseline.is_some_and(|baseline| baseline.has(line)) { IN_BASELINE } else { 1.0 };
        let length = if assertions.contains(&at) { 0 } else { line.text.len() };
        let brevity = (100.0 / (40.0 + length as f32)).sqrt();
        (title + oddness[at] + positions[at].nearness + cues[at] * positions[at].cue_weight)
            * fold_weight(line)
            * novelty
            * brevity
    };
    let mut worths: Vec<f32> = lines.iter().enumerate().map(worth).collect();
    discount_copies(lines, &mut worths);
    worths
}

/// The first line of each `E` block, which says what failed however long it is. Many would crowd out any whole report.
fn pytest_assertions(lines: &[&Line]) -> Vec<usize> {
    const FEW: usize = 4;
    let opens_block = |at: &usize| lines[*at].text.starts_with("E   ") && !lines[at - 1].text.starts_with('E');
    Some(Vec::from_iter((1..lines.len()).filter(opens_block))).filter(|found| found.len() <= FEW).unwrap_or_default()
}

/// A line in words of its own, amid lines that all use the same few, may name the cause with no word of failure.
fn oddness(lines: &[&Line]) -> Vec<f32> {
    const RARE: usize = 3;
    const NEIGHBOURS: usize = 12;
    // The more such lines a log has, the less each says.
    const FEW: f32 = 4.0;
    const MOST_WORDS: usize = 24;
    let mut words: Vec<(usize, u64)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let plain = tokens(&line.text).take(MOST_WORDS).filter(|token| !is_variable(token));
        words.extend(plain.map(|word| (at, hash(word))));
    }
    let mut counts = HashMap::<u64, usize>::default();
    for (_, word) in words.iter() {
        *counts.entry(*word).or_default() += 1;
    }
    let mut is_new = vec![false; lines.len()];
    for words in words.chunk_by(|a, b| a.0 == b.0).filter(|words| lines[words[0].0].fold.is_none()) {
        is_new[words[0].0] = words.iter().filter(|(_, word)| counts[word] <= RARE).count() * 3 >= words.len();
    }
    let stands_out = |at: usize| {
        let around = &is_new[at.saturating_sub(NEIGHBOURS)..is_new.len().min(at + NEIGHBOURS + 1)];
        is_new[at] && around.iter().filter(|is_new| **is_new).count() <= RARE
    };
    let stands_out: Vec<bool> = (0..lines.len()).map(stands_out).collect();
    let worth = (FEW / stands_out.iter().filter(|is_odd| **is_odd).count().max(1) as f32).min(1.0);
    stands_out.into_iter().map(|is_odd| f32::from(is_odd) * worth).collect()
}

fn fold_weight(line: &Line) -> f32 {
    match line.fold {
        Some(Reason::User) => 0.0,
        Some(reason) if reason.is_routine() => 0.3,
        Some(Reason::Finding | Reason::LikeFailure | Reason::Similar) => 0.55,
        _ => 1.0,
    }
}

/// Of lines with the same text, only the best placed says anything new.
fn discount_copies(lines: &[&Line], worths: &mut [f32]) {
    const COPY: f32 = 0.1;
    // So that a repeated block is not split between its copies over a hair's difference.
    const CLEARLY_BETTER: f32 = 1.05;
    let mut best = HashMap::<&str, usize>::default();
    for (at, line) in lines.iter().enumerate() {
        let best = best.entry(line.trimmed()).or_insert(at);
        if *best != at {
            let worse = if worths[at] > worths[*best] * CLEARLY_BETTER { std::mem::replace(best, at) } else { at };
            worths[worse] *= COPY;
        }
    }
}

/// What a line is worth for where it stands in the log.
struct Position {
    /// What a line is worth for where it stands alone.
    nearness: f32,
    cue_weight: f32,
}

#[derive(Clone, Copy)]
enum Region {
    FailedStep,
    Before,
    Cleanup,
}

/// A failure is explained just before its step ends. A log that names no failed step is one step.
fn positions(lines: &[&Line], counts: &HashMap<u64, f32>) -> Vec<Position> {
    // The distances, in lines, at which nearness and the weight of cues have faded halfway.
    const NEAR: f32 = 12.0;
    const FAR: f32 = 120.0;
    // Later steps often fail only because the first did.
    const LATER_STEP: f32 = 0.7;
    const CLEANUP: f32 = 0.3;
    let first_end = lines.iter().position(|line| runners::ends_failed_step(&line.text));
    let (mut region, mut step) =
        if first_end.is_some() { (Region::Cleanup, CLEANUP) } else { (Region::FailedStep, 1.0) };
    let mut positions = Vec::with_capacity(lines.len());
    let mut distance = 0.0;
    for (at, line) in lines.iter().enumerate().rev() {
        if runners::ends_failed_step(&line.text) {
            region = Region::FailedStep;
            step = if Some(at) == first_end { 1.0 } else { LATER_STEP };
            distance = 0.0;
        }
        let near = 0.6 / (1.0 + distance / NEAR);
        let fade = 0.5 + 0.5 / (1.0 + distance / FAR);
        positions.push(match region {
            Region::FailedStep => Position { nearness: step * (near + 0.12 * fade), cue_weight: step * fade },
            Region::Before => Position { nearness: step * near / 2.0, cue_weight: fade / 2.0 },
            Region::Cleanup => Position { nearness: step * near, cue_weight: step / 2.0 },
        });
        // Routine lines add little distance.
        distance += fading(counts[&line.traits().shape], 10);
        if matches!(region, Region::FailedStep) && first_end.is_some() && runners::starts_step(&line.text) {
            region = Region::Before;
        }
    }
    positions.reverse();
    positions
}

/// How strongly a line itself speaks of failure.
fn strength(line: &Line) -> f32 {
    const EXTRA_SIGN: f32 = 0.3;
    if line.fold.is_some_and(Reason::is_routine) {
        return 0.0;
    }
    let traits = line.traits();
    // `set -x` echoes the script's words about failure, whether or not there was one.
    let is_echo = line.text.starts_with("++")
        || line.text.strip_prefix('+').is_some_and(|rest| rest.starts_with(char::is_lowercase));
    let cue = match traits.cue {
        Cue::Failure if traits.is_verdict => 1.0,
        Cue::Failure => 0.5,
        Cue::Trouble => 0.3,
        Cue::Warning => 0.15,
        Cue::None => 0.0,
    };
    let extras: f32 = [traits.has_location, line.is_red, line.is_pinned].into_iter().map(f32::from).sum();
    (cue + extras * EXTRA_SIGN) * if traits.is_warning || is_echo { 0.5 } else { 1.0 }
}

/// Explanations follow an error's line, above all its stack and what is indented under it. Its subject comes just before.
fn spread(lines: &[&Line], strengths: &[f32]) -> Vec<f32> {
    const BACKWARD: f32 = 0.7;
    let mut cues = Vec::with_capacity(lines.len());
    let mut carried = 0.0;
    let mut indent = 0;
    for (line, strength) in lines.iter().zip(strengths) {
        carried *= match line.fold {
            Some(reason) if reason.is_routine() => 0.5,
            _ if line.traits().has_location || line.trimmed().starts_with("at ") => 0.985,
            _ if line.indent() > indent => 0.94,
            _ => 0.9,
        };
        if *strength >= carried {
            carried = *strength;
            indent = line.indent();
        }
        cues.push(carried);
    }
    carried = 0.0;
    for (cue, strength) in cues.iter_mut().zip(strengths).rev() {
        carried = strength.max(carried * BACKWARD);
        *cue = cue.max(carried);
    }
    cues
}

//! Which lines to show first when not all fit.

use foldhash::HashMap;

use super::baseline::Baseline;
use super::line::{Line, Reason};
use super::runners;
use super::select::Ranking;
use super::traits::Cue;

pub fn p(name: &str, default: f32) -> f32 {
    std::env::var(format!("P_{name}")).ok().and_then(|value| value.parse().ok()).unwrap_or(default)
}

/// For a log: the lines that explain the failure.
pub fn by_evidence(lines: &[Line], baseline: Option<&Baseline>) -> Ranking {
    let indexes: Vec<usize> = (0..lines.len()).filter(|index| !lines[*index].is_blank()).collect();
    let lines: Vec<&Line> = indexes.iter().map(|index| &lines[*index]).collect();
    let mut counts = HashMap::<u64, f32>::default();
    lines.iter().for_each(|line| *counts.entry(line.traits().shape).or_default() += 1.0);
    let counts: Vec<f32> = lines.iter().map(|line| counts[&line.traits().shape]).collect();
    let (places, cues) = (places(&lines, &counts), spread_cues(&lines, &counts));
    let (rarity, length_power, routine, like, base) =
        (p("rarity", 0.1), p("lenpow", 0.3), p("routine", 0.2), p("like", 0.8), p("base", 0.2));
    let value = |at: usize| {
        let line = lines[at];
        let fold = match line.fold {
            None | Some(Reason::Frame | Reason::Repeat | Reason::Baseline) => 1.0,
            Some(Reason::Diagnostic | Reason::Similar) => like,
            Some(Reason::User) => 0.0,
            Some(_) => routine,
        };
        let known = if baseline.is_some_and(|baseline| baseline.has(line)) { base } else { 1.0 };
        let Place { nearness, weight } = places[at];
        (nearness + cues[at] * weight) * fold * known * counts[at].powf(-rarity)
            / (40.0 + line.text.len() as f32).powf(length_power)
    };
    let floor = p("floor", 0.02);
    let mut values: Vec<(f32, usize)> = (0..lines.len()).map(|at| (value(at), at)).collect();
    values.retain(|(value, at)| lines[*at].fold.is_none() || *value > floor);
    values.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    Ranking { order: values.into_iter().map(|(_, at)| indexes[at]).collect(), is_strict: false }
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
        (p("reach", 12.0), p("inside", 0.4), p("outside", 0.3), p("later", 0.7), p("after", 0.15), p("near", 1.0));
    let (dpow, far, farreach, tailw) = (p("dpow", 0.5), p("far", 0.5), p("farreach", 200.0), p("tailw", 0.3));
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
fn spread_cues(lines: &[&Line], counts: &[f32]) -> Vec<f32> {
    let (trouble, warning, location, red, pinned, warned, cpow) = (
        p("trouble", 0.4),
        p("warning", 0.15),
        p("location", 0.5),
        p("red", 0.3),
        p("pinned", 0.5),
        p("warned", 0.5),
        p("cpow", 0.1),
    );
    let strength = |(line, count): (&&Line, &f32)| {
        if matches!(line.fold, Some(Reason::Pass | Reason::PassDetail | Reason::Progress)) {
            return 0.0;
        }
        let traits = line.traits();
        let cue = match traits.cue {
            Cue::Failure => 1.0,
            Cue::Trouble => trouble,
            Cue::Warning => warning,
            Cue::None => 0.0,
        };
        let extras = [(traits.has_location, location), (line.is_red, red), (line.is_pinned, pinned)];
        let sum = cue + extras.iter().filter(|(has, _)| *has).map(|(_, weight)| weight).sum::<f32>();
        sum * count.powf(-cpow) * if traits.is_warning { warned } else { 1.0 }
    };
    let own: Vec<f32> = lines.iter().zip(counts).map(strength).collect();
    let (mut cues, mut carried) = (own.clone(), 0.0f32);
    let (forward, backward) = (p("forward", 0.9), p("backward", 0.7));
    for (cue, own) in cues.iter_mut().zip(&own) {
        carried = own.max(carried * forward);
        *cue = carried;
    }
    carried = 0.0;
    for (cue, own) in cues.iter_mut().zip(&own).rev() {
        carried = own.max(carried * backward);
        *cue = cue.max(carried);
    }
    cues
}

/// For a file's content: three bytes from the start for each two from the end.
pub fn by_ends(lines: &[Line]) -> Ranking {
    let total: usize = lines.iter().map(|line| line.text.len() + 1).sum();
    let mut offset = 0;
    strictly_by(lines, |line| {
        let before = offset;
        offset += line.text.len() + 1;
        (before * 2).min((total - offset) * 3)
    })
}

/// For a diff, a history or a search: the start of every group before the rest of any.
pub fn by_groups(lines: &[Line], starts_group: impl Fn(&Line, Option<&Line>) -> bool) -> Ranking {
    let (mut depth, mut previous) = (0, None);
    strictly_by(lines, |line| {
        if starts_group(line, previous.replace(line)) {
            depth = 0;
        }
        // A pinned line ranks with the start of its group.
        depth += usize::from(!line.is_blank() && !line.is_pinned);
        if line.is_pinned { 0 } else { depth - usize::from(depth > 0) }
    })
}

fn strictly_by<'a, 'b>(lines: &'a [Line<'b>], key: impl FnMut(&'a Line<'b>) -> usize) -> Ranking {
    let keys: Vec<usize> = lines.iter().map(key).collect();
    let mut order: Vec<usize> = (0..lines.len()).filter(|index| lines[*index].is_shown()).collect();
    order.sort_by_key(|index| keys[*index]);
    Ranking { order, is_strict: true }
}

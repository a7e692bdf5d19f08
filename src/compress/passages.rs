//! Choosing whole passages over scattered lines.

use super::line::Line;

const PRICE_STEP: f32 = 0.9;
/// A line that a filter folded comes back only if it is worth more than this.
const LEAST_WORTH: f32 = 0.05;

/// The indexes of `lines`, best first, given what a byte of each is worth and what a gap is charged.
///
/// At a given price for a byte, the best choice of lines, gaps paid for, is found in one pass. The price falls step by
/// step, and lines rank by the step that first takes them.
pub fn order(lines: &[&Line], worths: &[f32], budget: usize, gap_bytes: f32) -> Vec<usize> {
    let sizes: Vec<f32> = lines.iter().map(|line| line.bytes() as f32).collect();
    let mut order = Vec::new();
    let mut is_ranked = vec![false; lines.len()];
    let mut bytes = 0;
    let mut price = worths.iter().copied().fold(0.0, f32::max);
    while price > LEAST_WORTH && bytes < 2 * budget {
        price *= PRICE_STEP;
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

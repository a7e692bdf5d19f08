//! Spending the budget: the best lines first, each new gap charged for its marker.

use super::line::{Line, Reason, unit_of};

/// A longer unit is taken line by line, so that part of it can fit.
const LONGEST_UNIT: usize = 8;

/// The order in which to take lines.
pub struct Ranking {
    /// Indexes of lines with text, best first. Lines left out are never taken.
    pub order: Vec<usize>,
    /// Stop at the first line that does not fit, which keeps ranges whole.
    pub is_strict: bool,
}

/// Shows what fits in about `budget` bytes, and folds the rest. `folds` are the filters' decisions.
pub fn select(lines: &mut [Line], folds: &[Option<Reason>], ranking: &Ranking, budget: usize) {
    let mut choice = Choice::new(lines);
    for &index in &ranking.order {
        let wanted: Vec<usize> = needed_with(lines, index).filter(|at| !choice.is_taken[*at]).collect();
        choice.set_all(&wanted, true);
        if choice.bytes <= budget {
            continue;
        }
        choice.set_all(&wanted, false);
        if ranking.is_strict {
            break;
        }
    }
    let Choice { is_taken, .. } = choice;
    for ((line, is_taken), fold) in lines.iter_mut().zip(is_taken).zip(folds) {
        line.fold = if is_taken { None } else { fold.or(Some(Reason::Budget)) };
    }
}

/// The line at `index`, the rest of its unit, and their heading.
fn needed_with(lines: &[Line], index: usize) -> impl Iterator<Item = usize> {
    let first = lines[index].unit.unwrap_or(index);
    let is_short = lines.get(first + LONGEST_UNIT).is_none_or(|line| line.unit != Some(first));
    let unit = if is_short { unit_of(lines, index) } else { index..index + 1 };
    lines[unit.start].heading.into_iter().chain(unit.filter(|at| !lines[*at].is_blank()))
}

/// The lines taken so far, and the size of the result that they make.
struct Choice {
    is_taken: Vec<bool>,
    /// The nearest lines with text, before and after each line.
    neighbours: Vec<[Option<usize>; 2]>,
    costs: Vec<usize>,
    marker_bytes: usize,
    bytes: usize,
}

impl Choice {
    fn new(lines: &[Line]) -> Self {
        let mut neighbours = vec![[None; 2]; lines.len()];
        let mut costs = vec![0; lines.len()];
        let mut previous = None::<usize>;
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
            costs[index] = line.bytes() + usize::from(previous.is_some_and(|at| at + 1 < index));
            neighbours[index][0] = previous;
            if let Some(at) = previous.replace(index) {
                neighbours[at][1] = Some(index);
            }
        }
        let marker_bytes = "[lines -]\n".len() + 2 * lines.last().map_or(1, |line| line.number.to_string().len());
        Self { is_taken: vec![false; lines.len()], neighbours, costs, marker_bytes, bytes: marker_bytes }
    }

    fn set_all(&mut self, indexes: &[usize], is_taken: bool) {
        for index in indexes {
            self.set(*index, is_taken);
        }
    }

    fn set(&mut self, index: usize, is_taken: bool) {
        // Taking a line closes the gap that it was in, and leaves one on each side where a neighbour is folded.
        let open_sides = self.neighbours[index].iter().flatten().filter(|at| !self.is_taken[**at]).count();
        let with = self.costs[index] + open_sides * self.marker_bytes;
        let without = self.marker_bytes;
        self.bytes = if is_taken { self.bytes + with - without } else { self.bytes + without - with };
        self.is_taken[index] = is_taken;
    }
}

//! Finding the claims that another could correct, without comparing it with them all.

use foldhash::HashMap;

use super::Claim;

/// Claims by their words. The caller numbers them, in rising order.
#[derive(Default)]
pub struct ClaimIndex(HashMap<String, Vec<usize>>);

impl ClaimIndex {
    pub fn insert(&mut self, number: usize, claim: &Claim) {
        for key in claim.keys() {
            self.0.entry(key).or_default().push(number);
        }
    }

    /// Up to `reach` claims, in order: the newest of those that share the rarest words of `claim`.
    pub fn near(&self, claim: &Claim, reach: usize) -> Vec<usize> {
        let mut lists: Vec<_> = claim.keys().iter().filter_map(|key| self.0.get(key)).collect();
        lists.sort_by_key(|list| list.len());
        let mut numbers: Vec<_> = lists.iter().flat_map(|list| list.iter().rev()).take(reach).copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

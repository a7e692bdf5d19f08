//! Finds any of some hundred words in any case. An automaton would take longer to build than a hook takes to run.

use std::cmp::Reverse;
use std::ops::Range;

/// Words are looked up by this many of their first bytes, so none may be shorter.
const KEY_BYTES: usize = 3;
const SLOT_BITS: u32 = 13;

pub struct Finder<T> {
    /// By slot, and the longest first within one.
    words: Vec<(usize, &'static str, T)>,
    is_filled: Vec<bool>,
}

impl<T: Copy> Finder<T> {
    pub fn new(words: impl Iterator<Item = (T, &'static str)>) -> Self {
        let mut words: Vec<_> = words.map(|(meaning, word)| (slot(word.as_bytes()), word, meaning)).collect();
        words.sort_unstable_by_key(|(slot, word, _)| (*slot, Reverse(word.len())));
        let mut is_filled = vec![false; 1 << SLOT_BITS];
        for (slot, ..) in &words {
            is_filled[*slot] = true;
        }
        Self { words, is_filled }
    }

    /// The longest word at each place where one starts.
    pub fn find_in(&self, text: &str) -> impl Iterator<Item = (Range<usize>, &'static str, T)> {
        let bytes = text.as_bytes();
        let slots = bytes.windows(KEY_BYTES).map(slot).enumerate();
        slots.filter(|(_, slot)| self.is_filled[*slot]).filter_map(move |(at, slot)| {
            let from_slot = &self.words[self.words.partition_point(|word| word.0 < slot)..];
            let is_here =
                |word: &str| bytes[at..].get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()));
            let &(_, word, meaning) =
                from_slot.iter().take_while(|word| word.0 == slot).find(|word| is_here(word.1))?;
            Some((at..at + word.len(), word, meaning))
        })
    }
}

fn slot(bytes: &[u8]) -> usize {
    const LOWER_CASE: u32 = 0x20_2020;
    const GOLDEN_RATIO: u32 = 0x9e37_79b1;
    let key = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]) | LOWER_CASE;
    (key.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - SLOT_BITS)) as usize
}

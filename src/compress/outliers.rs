//! The odd ones among texts of one shape: a status 500 among 200s, or 30,000 ms among 40s.

use foldhash::{HashMap, HashSet};

use super::traits::tokens;

const COLUMNS: usize = 48;
/// A column with more values than this is a counter, a measure or a name, where no value is rare by itself.
const FEW_VALUES: usize = 12;
/// A number is far out with this many digits more than the median has.
const FAR_DIGITS: usize = 2;

/// The tokens at one position of every text, with the positions of the texts that have them.
#[derive(Clone, Default)]
struct Column<'a> {
    values: HashMap<&'a str, Vec<usize>>,
    digits: Vec<(usize, usize)>,
}

/// Their positions in `texts`.
pub fn odd_ones(texts: &[&str]) -> HashSet<usize> {
    let mut columns = vec![Column::default(); COLUMNS];
    for (position, text) in texts.iter().enumerate() {
        // A time of day changes slowly, which would make its first and last values look rare.
        for (column, token) in columns.iter_mut().zip(tokens(text).filter(|token| !token.contains(':'))) {
            column.add(token, position);
        }
    }
    let rare = (texts.len() / 20).clamp(1, 10);
    let mut odd = HashSet::default();
    for column in &mut columns {
        let (strays, far_out) = (column.strays(rare), column.far_out());
        odd.extend(Some(strays).filter(|strays| strays.len() * 8 <= texts.len()).into_iter().flatten());
        odd.extend(Some(far_out).filter(|far_out| far_out.len() <= rare).into_iter().flatten());
    }
    odd
}

impl<'a> Column<'a> {
    fn add(&mut self, token: &'a str, position: usize) {
        if self.values.len() <= FEW_VALUES {
            self.values.entry(token).or_default().push(position);
        }
        let digits = token.bytes().take_while(u8::is_ascii_digit).count();
        // A number with a unit at most, as against a hash that starts with digits.
        let unit = token.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        if digits > 0 && unit.len() <= 3 && unit.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            self.digits.push((digits, position));
        }
    }

    fn strays(&self, rare: usize) -> Vec<usize> {
        let groups = self.values.values().filter(|users| self.values.len() <= FEW_VALUES && users.len() <= rare);
        groups.flatten().copied().collect()
    }

    fn far_out(&mut self) -> Vec<usize> {
        self.digits.sort_unstable();
        let median = self.digits.get(self.digits.len() / 2).map_or(0, |(digits, _)| *digits);
        self.digits.iter().filter(|(digits, _)| *digits >= median + FAR_DIGITS).map(|(_, position)| *position).collect()
    }
}

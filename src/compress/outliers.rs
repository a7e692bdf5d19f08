//! The odd ones among texts of one shape: a status 500 among 200s, or 30,000 ms among 40s.

use foldhash::{HashMap, HashSet};

use super::traits::tokens;

const COLUMNS: usize = 48;
/// A column with more values than this is a counter, a measure or a name, where no value is rare by itself.
const FEW_VALUES: usize = 12;
/// A number is far out when it is this many powers of ten above the median.
const FAR_MAGNITUDES: isize = 2;
/// What one text in this many has is rare, up to `MOST_RARE` texts.
const RARE_SHARE: usize = 20;
const MOST_RARE: usize = 10;
/// Where more than one text in this many has some rare value, none of them stands out.
const STRAY_SHARE: usize = 8;
const LONGEST_UNIT: usize = "MiB".len();

/// The tokens at one position of every text, with the positions of the texts that have them.
#[derive(Clone, Default)]
struct Column<'a> {
    values: HashMap<&'a str, Vec<usize>>,
    magnitudes: Vec<(isize, usize)>,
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
    let rare = (texts.len() / RARE_SHARE).clamp(1, MOST_RARE);
    let mut odd = HashSet::default();
    for column in &mut columns {
        let strays = column.strays(rare);
        if strays.len() * STRAY_SHARE <= texts.len() {
            odd.extend(strays);
        }
        odd.extend(column.far_out(rare));
    }
    odd
}

impl<'a> Column<'a> {
    fn add(&mut self, token: &'a str, position: usize) {
        if self.values.len() <= FEW_VALUES {
            self.values.entry(token).or_default().push(position);
        }
        self.magnitudes.extend(magnitude(token).map(|magnitude| (magnitude, position)));
    }

    fn strays(&self, rare: usize) -> Vec<usize> {
        let groups = self.values.values().filter(|users| self.values.len() <= FEW_VALUES && users.len() <= rare);
        groups.flatten().copied().collect()
    }

    fn far_out(&mut self, rare: usize) -> Vec<usize> {
        self.magnitudes.sort_unstable_by(|a, b| b.cmp(a));
        let at_rank = |rank: usize| self.magnitudes.get(rank).map_or(isize::MIN, |(magnitude, _)| *magnitude);
        let least = (at_rank(self.magnitudes.len() / 2) + FAR_MAGNITUDES).max(at_rank(rare) + 1);
        self.magnitudes.iter().take_while(|(magnitude, _)| *magnitude >= least).map(|(_, position)| *position).collect()
    }
}

/// 3 for `420ms`, 1 for `4.2` and -2 for `0.0042`. A hash that starts with digits has none.
fn magnitude(token: &str) -> Option<isize> {
    let digits = token.bytes().take_while(u8::is_ascii_digit).count();
    let unit = token.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    if digits == 0 || unit.len() > LONGEST_UNIT || !unit.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    Some(match token.strip_prefix("0.") {
        Some(fraction) => -fraction.bytes().take_while(|byte| *byte == b'0').count().cast_signed(),
        None => digits.cast_signed(),
    })
}

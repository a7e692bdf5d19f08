//! The odd ones among texts of one shape: a status 500 among 200s, or 30,000 ms among 40s.

use foldhash::{HashMap, HashSet};

use super::line::Line;
use super::traits::{Traits, hash_words, is_variable, tokens};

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
const LEAST_ROWS: usize = 16;
const LONGEST_UNIT: usize = "MiB".len();

/// The tokens at one position of every text, with the positions of the texts that have them.
#[derive(Clone, Default)]
struct Column<'a> {
    values: HashMap<&'a str, Vec<usize>>,
    /// The paths among them without their digits, which tells `/admin/400` from hundreds of `/items/N`.
    patterns: HashMap<u64, Vec<usize>>,
    magnitudes: Vec<(isize, usize)>,
    /// The texts whose value is missing, negative, a number, or anything else.
    classes: [Vec<usize>; 4],
}

/// Their positions in `texts`.
pub fn odd_ones(texts: &[&str]) -> HashSet<usize> {
    // A time of day changes slowly, which would make its first and last values look rare.
    odd_among(texts, |text| tokens(text).filter(|token| !token.contains(':')))
}

/// The positions of the odd items of a list, oddest first: those with other keys, then those with rare values.
pub fn odd_items(texts: &[&str]) -> Vec<usize> {
    let forms: Vec<u64> = texts.iter().map(|text| form(text)).collect();
    let mut counts = HashMap::<u64, usize>::default();
    for form in forms.iter() {
        *counts.entry(*form).or_default() += 1;
    }
    let mut odd: Vec<usize> = (0..texts.len()).filter(|at| counts[&forms[*at]] * RARE_SHARE <= texts.len()).collect();
    if odd.len() * 4 > texts.len() {
        odd.clear();
    }
    let mut by_value = odd_ones(texts);
    for at in odd.iter() {
        _ = by_value.remove(at);
    }
    odd.extend(sorted(by_value));
    odd
}

/// The same for items with the same keys that speak of the same trouble, or of none.
fn form(text: &str) -> u64 {
    let mut keys: Vec<&str> = text.split("\":").filter_map(|part| tokens(part.rsplit_once('"')?.1).next()).collect();
    keys.sort_unstable();
    keys.dedup();
    hash_words(Traits::of(text).cue as u64, keys)
}

/// The positions of the odd ones among `lines`, if nearly all are rows of a few kinds.
pub fn odd_rows(lines: &[&Line]) -> Option<Vec<usize>> {
    if lines.len() < LEAST_ROWS {
        return None;
    }
    let middle = &lines[lines.len() / 2].text;
    let separator = ['│', '|', '\t', ','].into_iter().find(|separator| middle.matches(*separator).count() >= 2);
    let by_cells = separator.and_then(|separator| {
        let count = |line: &Line| Some(line.text.matches(separator).count() as u64).filter(|count| *count >= 2);
        odd_in_groups(lines, count, |texts| odd_among(texts, |text| text.split(separator).map(str::trim)))
    });
    let by_opening = |line: &Line| {
        let first = tokens(&line.text).next().filter(|token| !is_variable(token));
        Some(hash_words(tokens(&line.text).count() as u64, first))
    };
    by_cells
        .or_else(|| odd_in_groups(lines, |line| Some(line.traits().shape), odd_ones))
        .or_else(|| odd_in_groups(lines, by_opening, odd_ones))
}

fn odd_in_groups(
    lines: &[&Line],
    key: impl Fn(&Line) -> Option<u64>,
    odd_in: impl Fn(&[&str]) -> HashSet<usize>,
) -> Option<Vec<usize>> {
    let mut groups = HashMap::<Option<u64>, Vec<usize>>::default();
    for (at, line) in lines.iter().enumerate() {
        groups.entry(key(line)).or_default().push(at);
    }
    let (common, rare): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(key, group)| key.is_some() && group.len() >= LEAST_ROWS.max(lines.len() / 50));
    let mut odd = sorted(rare.into_iter().flat_map(|(_, group)| group));
    if odd.len() * 10 > lines.len() {
        return None;
    }
    odd.splice(
        0..0,
        sorted(common.iter().flat_map(|(_, group)| {
            let texts: Vec<&str> = group.iter().map(|at| &*lines[*at].text).collect();
            odd_in(&texts).into_iter().map(|position| group[position])
        })),
    );
    Some(odd)
}

fn sorted(positions: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut positions: Vec<usize> = positions.into_iter().collect();
    positions.sort_unstable();
    positions
}

fn odd_among<'a, Values: Iterator<Item = &'a str>>(
    texts: &[&'a str],
    values: impl Fn(&'a str) -> Values,
) -> HashSet<usize> {
    let mut columns: Vec<Column> = Vec::new();
    for (position, text) in texts.iter().enumerate() {
        for (at, value) in values(text).take(COLUMNS).enumerate() {
            columns.resize_with(columns.len().max(at + 1), Column::default);
            columns[at].add(value, position);
        }
    }
    let rare = (texts.len() / RARE_SHARE).clamp(1, MOST_RARE);
    let mut odd = HashSet::default();
    for column in &mut columns {
        for strays in [strays(&column.values, rare), strays(&column.patterns, rare)] {
            if strays.len() * STRAY_SHARE <= texts.len() {
                odd.extend(strays);
            }
        }
        odd.extend(column.far_out(rare));
        odd.extend(column.misfits(rare));
    }
    odd
}

/// The positions of the texts that have a rare one of a few values.
fn strays<Value>(users: &HashMap<Value, Vec<usize>>, rare: usize) -> Vec<usize> {
    users.values().filter(|group| users.len() <= FEW_VALUES && group.len() <= rare).flatten().copied().collect()
}

impl<'a> Column<'a> {
    fn add(&mut self, token: &'a str, position: usize) {
        if self.values.len() <= FEW_VALUES {
            self.values.entry(token).or_default().push(position);
        }
        if self.patterns.len() <= FEW_VALUES && token.contains('/') {
            let words = token.split(|c: char| c.is_ascii_digit()).filter(|word| !word.is_empty());
            self.patterns.entry(hash_words(0, words)).or_default().push(position);
        }
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let class = match token {
            "" | "NULL" | "null" | "None" | "NaN" | "nan" => 0,
            _ if token.strip_prefix('-').is_some_and(is_number) => 1,
            _ if is_number(token) => 2,
            _ => 3,
        };
        self.classes[class].push(position);
        self.magnitudes.extend(magnitude(token).map(|magnitude| (magnitude, position)));
    }

    /// A hash that happens to be all digits is no misfit among hashes.
    fn misfits(&self, rare: usize) -> Vec<usize> {
        let [missing, negative, numbers, others] = &self.classes;
        let suspects = [missing, negative].into_iter().chain((numbers.len() > others.len()).then_some(others));
        suspects.filter(|class| class.len() <= rare).flatten().copied().collect()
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

//! What a marker says of the lines that it stands for, so that the reader is spared the trip.

use std::collections::BTreeMap;

use super::line::{Detail, Line, Reason};
use super::series;

/// The room for the names in one marker.
const NAMES_BYTES: usize = 130;
const MOST_CODES: usize = 3;

/// `folded` are the lines with text in a gap of `span` lines. Over the budget there is no room for `details`.
pub fn describe(folded: &[&Line], span: u64, has_room: bool) -> String {
    let mut counts = BTreeMap::<Reason, u64>::new();
    folded.iter().filter_map(|line| line.fold).for_each(|reason| *counts.entry(reason).or_default() += 1);
    for (counted, part) in [(Reason::Pass, Reason::PassDetail), (Reason::Goroutine, Reason::Frame)] {
        if counts.contains_key(&counted) {
            counts.remove(&part);
        }
    }
    if let Some(findings) = findings(folded).filter(|_| has_room) {
        return match counts.get(&Reason::Pass) {
            Some(passes) => format!("{}, {findings}", counted(*passes, Reason::Pass)),
            None => findings,
        };
    }
    let total: u64 = counts.values().sum();
    match counts.iter().max_by_key(|(_, count)| **count) {
        Some((&reason, &count)) if !counts.contains_key(&Reason::Budget) && count * 2 > total => {
            let lines: Vec<&Line> =
                folded.iter().copied().filter(|line| has_room && line.fold == Some(reason)).collect();
            let detail = detail(&lines, reason)
                .map(|detail| if reason == Reason::Paths { format!(" {detail}") } else { format!(" ({detail})") })
                .unwrap_or_default();
            let others = match total - count {
                0 => String::new(),
                1 => " and 1 other line".into(),
                others => format!(" and {others} other lines"),
            };
            format!("{}{detail}{others}", counted(count, reason))
        }
        _ => counted(span, Reason::Budget),
    }
}

pub fn counted(count: u64, reason: Reason) -> String {
    let noun = reason.noun();
    match count {
        1 if noun.contains("lines") => format!("1 {}", noun.replace("lines", "line")),
        1 => format!("1 {}", noun.trim_end_matches('s')),
        _ => format!("{count} {noun}"),
    }
}

fn details<'a>(lines: &'a [&Line]) -> impl Iterator<Item = &'a Detail> {
    lines.iter().filter_map(|line| line.detail.as_deref())
}

/// `34 more TS2339 in order.ts, price.ts and 5 more files`
fn findings(folded: &[&Line]) -> Option<String> {
    let (codes, files): (Vec<&str>, Vec<&str>) = details(folded)
        .filter_map(|it| if let Detail::Finding { code, file } = it { Some((&**code, &**file)) } else { None })
        .unzip();
    let mut tally = tally(&codes);
    tally.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let (first, rest) = tally[..tally.len().min(MOST_CODES)].split_first()?;
    let mut text = format!("{} more {}", first.1, first.0);
    text.extend(rest.iter().map(|(code, count)| format!(", {count} {code}")));
    if let others @ 1.. = tally.iter().skip(MOST_CODES).map(|(_, count)| count).sum::<usize>() {
        text += &format!(" and {others} of other kinds");
    }
    Some(format!("{text} in {}", listed(&files, "file")))
}

fn detail(lines: &[&Line], reason: Reason) -> Option<String> {
    let places: Vec<&str> =
        details(lines).filter_map(|it| if let Detail::Within(place) = it { Some(&**place) } else { None }).collect();
    let sources = || details(lines).filter_map(|it| if let Detail::CopyOf(number) = it { Some(*number) } else { None });
    match reason {
        _ if !places.is_empty() => Some(format!("in {}", listed(&places, "folder"))),
        Reason::Repeat | Reason::LikeFailure => {
            let (first, last) = (sources().min()?, sources().max()?);
            let likeness = if reason == Reason::Repeat { "same as" } else { "like" };
            // Copies of scattered lines are not the same as all that lies between those.
            (last - first < 2 * lines.len() as u64).then(|| format!("{likeness} lines {first}-{last}"))
        }
        Reason::Similar => series::ranges(lines),
        Reason::Generated if !lines.is_empty() => {
            let count = |sign: char| lines.iter().filter(|line| line.text.starts_with(sign)).count();
            Some(format!("{} added, {} removed", count('+'), count('-')))
        }
        _ => None,
    }
}

/// Each distinct name, in the order of first use, and how often it occurs.
fn tally<'a>(names: &[&'a str]) -> Vec<(&'a str, usize)> {
    let (mut positions, mut tally) = (BTreeMap::new(), Vec::new());
    for name in names {
        let position = *positions.entry(name).or_insert(tally.len());
        match tally.get_mut(position) {
            Some((_, count)) => *count += 1,
            None => tally.push((*name, 1)),
        }
    }
    tally
}

/// `a.ts, b.ts and 5 more files`
fn listed(names: &[&str], noun: &str) -> String {
    let (names, mut bytes) = (tally(names), 0);
    let fits = |name: &&str| {
        bytes += name.len() + 2;
        bytes <= NAMES_BYTES
    };
    let shown: Vec<&str> = names.iter().map(|(name, _)| *name).take_while(fits).collect();
    let more = names.len() - shown.len();
    let plural = if more == 1 { "" } else { "s" };
    match (shown.len(), more) {
        (_, 0) => shown.join(", "),
        (0, _) => format!("{more} {noun}{plural}"),
        _ => format!("{} and {more} more {noun}{plural}", shown.join(", ")),
    }
}

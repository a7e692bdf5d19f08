//! The facts that a prompt is clearly about.
//!
//! This runs before every prompt, so it scans the files' text for the prompt's words and parses only what matches. The
//! search index would first have to catch up, and its lock could hold the prompt back.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::base::Result;
use crate::memory::claim::{self, Terms};
use crate::memory::fact::Fact;
use crate::memory::store::topic::Topic;
use crate::memory::store::{Folder, TOPICS};

/// One bit each in a set of matches.
const MAX_KEYWORDS: usize = u64::BITS as usize;
const MAX_PROMPT_BYTES: usize = 2000;
const MAX_CANDIDATES: usize = 40;
/// A word that more facts have says little about any of them, in a small store or as a share of a large one.
const MAX_RARE_COUNT: usize = 5;
const MAX_RARE_SHARE: usize = 20;
/// Of the shorter of the prompt and the fact, the share of keywords that both need.
const MIN_OVERLAP: f64 = 0.4;

/// The facts in `folders` that `prompt` is about, best first.
pub fn facts(folders: &[Folder], prompt: &str) -> Result<Vec<Fact>> {
    let mut keywords = claim::keywords(&prompt[..prompt.floor_char_boundary(MAX_PROMPT_BYTES)]);
    keywords.truncate(MAX_KEYWORDS);
    let Ok(finder) =
        AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).ascii_case_insensitive(true).build(&keywords)
    else {
        return Ok(Vec::new());
    };
    let note = memchr::memmem::Finder::new("<!-- source=");
    let mut texts = Vec::new();
    for folder in folders {
        let mut waiting = Topic::default();
        for pending in folder.pending()? {
            waiting.push(pending.observation.fact());
        }
        texts.push(waiting.render());
        for (_, text) in folder.texts(TOPICS)? {
            // What a hand wrote depends on the headings above it, which an item alone would lose.
            texts.push(if Topic::is_handwritten(&text) { Topic::parse(&text).render_standing_alone() } else { text });
        }
    }
    let mut matched = Vec::new();
    let mut counts = vec![0; keywords.len()];
    let mut total = 0;
    for item in texts.iter().flat_map(|text| items(text)) {
        let words = &item[..note.find(item.as_bytes()).unwrap_or(item.len())];
        let found = finder
            .find_overlapping_iter(words)
            .filter(|hit| is_whole_word(words.as_bytes(), hit.range()))
            .fold(0u64, |set, hit| set | 1 << hit.pattern().as_usize());
        for keyword in members(found) {
            counts[keyword] += 1;
        }
        if found != 0 {
            matched.push((found, item));
        }
        total += 1;
    }
    let is_rare = |keyword: &usize| counts[*keyword] <= MAX_RARE_COUNT.max(total / MAX_RARE_SHARE);
    let rare = (0..keywords.len()).filter(is_rare).fold(0u64, |set, keyword| set | 1 << keyword);
    matched.retain(|(found, _)| found & rare != 0);
    // Later facts of a topic are newer.
    matched.reverse();
    matched.sort_by_key(|(found, _)| std::cmp::Reverse(((found & rare).count_ones(), found.count_ones())));

    let is_clear = |fact: &Fact| {
        let own = claim::keywords(&fact.text);
        let shared: Vec<_> = (0..keywords.len()).filter(|&keyword| own.contains(&keywords[keyword])).collect();
        let is_a_name = |keyword: &usize| counts[*keyword] <= MAX_RARE_COUNT && Terms::is_name(&keywords[*keyword]);
        let overlap = shared.len() as f64 / own.len().min(keywords.len()).max(1) as f64;
        shared.iter().any(is_a_name) || shared.len() >= 2 && shared.iter().any(is_rare) && overlap >= MIN_OVERLAP
    };
    let parse = |item| Topic::parse(item).facts().map(|(_, fact)| fact.clone()).collect::<Vec<_>>();
    Ok(matched.iter().take(MAX_CANDIDATES).flat_map(|(_, item)| parse(item)).filter(is_clear).collect())
}

/// The text cut before each list item.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), "\n- ").map(|at| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// A plural counts as its word. Chinese has no gaps between words.
fn is_whole_word(text: &[u8], word: std::ops::Range<usize>) -> bool {
    let before = &text[..word.start];
    let after = &text[word.end..];
    let neighbours = [before.last(), after.strip_prefix(b"s").unwrap_or(after).first()];
    !text[word].is_ascii() || !neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric)
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
        .take_while(|set| *set != 0)
        .map(|set| set.trailing_zeros() as usize)
}

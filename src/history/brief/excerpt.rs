//! Shortening a text to the part that matters most. Every cut leaves `…`.

use foldhash::HashSet;

/// Words by which a user lays down a rule.
const WORDS_OF_RULE: [&str; 22] = [
    "never",
    "always",
    "must",
    "don't",
    "dont ",
    "do not",
    "should",
    "make sure",
    "only ",
    "important",
    "instead",
    "avoid",
    "without",
    "keep ",
    "不要",
    "必须",
    "不能",
    "不许",
    "别",
    "务必",
    "一定",
    "只",
];
/// Words by which an agent gives a reason, a finding or a decision.
const WORDS_OF_REASON: [&str; 24] = [
    "because",
    "since ",
    " so ",
    "cause",
    "instead",
    "the issue",
    "the problem",
    "the bug",
    "the fix",
    "turns out",
    "decid",
    "to avoid",
    "to stay",
    "to keep",
    "would ",
    "doesn't",
    "isn't",
    " but ",
    "actually",
    "因为",
    "原因",
    "所以",
    "问题",
    "改为",
];
const CUT: &str = " … ";
/// The first frames of a stack trace say where it happened.
const MAX_FRAMES: usize = 2;
/// A shorter line, such as a closing brace, repeats by chance.
const MIN_REPEAT_BYTES: usize = 40;

/// At most about `bytes` from the start of `text`, on one line.
pub fn one_line(text: &str, bytes: usize) -> String {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
        if line.len() > bytes {
            return start_of(&line, bytes);
        }
    }
    line
}

/// At most about `bytes` from the start of `text`.
fn start_of(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.into();
    }
    format!("{}…", text[..text.floor_char_boundary(bytes)].trim_end())
}

/// At most about `bytes` from the start and the end of `text`.
pub fn ends_of(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.into();
    }
    let start = &text[..text.floor_char_boundary(bytes / 2)];
    let end = &text[text.ceil_char_boundary(text.len() - bytes / 2)..];
    // Whole lines, unless that would leave little.
    let start = start.rfind('\n').filter(|at| *at > bytes / 4).map_or(start, |at| &start[..at]);
    let end = end.find('\n').filter(|at| *at < bytes / 4).map_or(end, |at| &end[at + 1..]);
    format!("{start}\n…\n{end}")
}

pub fn states_rule(text: &str) -> bool {
    has_any(text, &WORDS_OF_RULE)
}

pub fn gives_reason(text: &str) -> bool {
    has_any(text, &WORDS_OF_REASON)
}

/// About `bytes` of `text`: its first and last sentences, then those that `matters` picks, then others from the start.
pub fn sentences_of(text: &str, bytes: usize, matters: fn(&str) -> bool) -> String {
    let text = condensed(text);
    if text.len() <= bytes {
        return text;
    }
    let sentences = sentences(&text);
    let mut order: Vec<usize> = (0..sentences.len()).collect();
    order.sort_by_cached_key(|index| (*index != 0, *index + 1 != sentences.len(), !matters(sentences[*index])));
    let mut kept = vec![None; sentences.len()];
    let mut room = bytes;
    for index in order {
        let sentence = sentences[index];
        if sentence.len() + CUT.len() <= room {
            kept[index] = Some(sentence.to_owned());
            room -= sentence.len() + CUT.len();
        } else if index == 0 {
            kept[index] = Some(start_of(sentence, bytes * 2 / 3));
            room /= 3;
        }
    }
    let mut excerpt = String::new();
    for sentence in kept {
        match sentence {
            Some(sentence) => excerpt += &sentence,
            None if !excerpt.trim_end().ends_with('…') => excerpt = excerpt.trim_end().to_owned() + CUT,
            None => {}
        }
    }
    excerpt.trim_end().into()
}

/// `text` without what takes room and says nothing: blank lines, rules, fences, padding, stack frames and repeats.
fn condensed(text: &str) -> String {
    let mut kept: Vec<String> = Vec::new();
    let mut seen = HashSet::default();
    let mut frames = 0;
    for line in text.lines().map(str::trim_end) {
        let content = line.trim_start();
        if content.starts_with("```") || !content.contains(|letter: char| !" \t-=|:─*_".contains(letter)) {
            continue;
        }
        frames = if is_stack_frame(line) { frames + 1 } else { 0 };
        let is_repeat = content.len() >= MIN_REPEAT_BYTES && !seen.insert(content);
        if frames > MAX_FRAMES || is_repeat {
            if let Some(last) = kept.last_mut().filter(|last| !last.ends_with('…')) {
                *last += CUT.trim_end();
            }
        } else if line.contains(['|', '│']) {
            kept.push(one_line(line, usize::MAX));
        } else {
            kept.push(line.into());
        }
    }
    kept.join("\n")
}

fn is_stack_frame(line: &str) -> bool {
    let content = line.trim_start();
    let is_indented = content.len() < line.len();
    let names_place = content.rsplit_once(':').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
    (is_indented && (content.starts_with("at ") || content.starts_with("File \"")))
        || (content.contains(" @ ") && names_place)
}

/// The sentences and lines of a text, each with what ends it.
fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    for line in text.split_inclusive(['\n', '。']) {
        let mut start = 0;
        for (at, _) in line.match_indices(". ") {
            // "1. " numbers an item.
            if !line[..at].ends_with(|letter: char| letter.is_ascii_digit()) {
                sentences.push(&line[start..at + 2]);
                start = at + 2;
            }
        }
        sentences.extend(Some(&line[start..]).filter(|rest| !rest.is_empty()));
    }
    sentences
}

fn has_any(text: &str, words: &[&str]) -> bool {
    let text = text.to_lowercase();
    words.iter().any(|word| text.contains(word))
}

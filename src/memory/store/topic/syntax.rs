//! As much of Markdown as it takes to tell where a fact starts and ends.

use super::item;

const INDENT: &str = "  ";
const STOPS: [char; 4] = ['.', '!', '。', '！'];

/// How many of `lines` are front matter.
pub fn front_matter_len(lines: &[&str]) -> usize {
    let is_delimiter = |line: &&str| line.trim_end() == "---";
    match lines {
        [first, rest @ ..] if is_delimiter(first) => rest.iter().position(is_delimiter).map_or(0, |end| end + 2),
        _ => 0,
    }
}

/// Whether the first of `lines` is blank, a heading, a rule or a comment.
pub fn is_layout(lines: &[&str]) -> bool {
    let line = lines[0].trim();
    line.is_empty()
        || hash_heading(line).is_some()
        || is_rule(line)
        || (line.starts_with("<!--") && line.ends_with("-->"))
        || lines.get(1).is_some_and(|next| next.starts_with("==="))
}

pub fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|c| "-=*_".contains(c))
}

/// The level and the text of a heading such as `## Testing`.
pub fn hash_heading(line: &str) -> Option<(usize, &str)> {
    let text = line.trim_start_matches('#');
    let level = line.len() - text.len();
    (level > 0 && text.chars().next().is_none_or(char::is_whitespace)).then_some((level, text.trim()))
}

pub fn bold_text(line: &str) -> Option<&str> {
    let text = line.strip_prefix("**")?.strip_suffix("**")?;
    (!text.contains("**")).then_some(text)
}

fn is_bold_over_list(lines: &[&str]) -> bool {
    let [line, next, ..] = lines else { return false };
    bold_text(line.trim()).is_some() && !ends_in_stop(line) && item_text(next).is_some()
}

pub fn fence_of(line: &str) -> Option<&'static str> {
    ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence))
}

/// What follows the bullet or number of a list item.
pub fn item_text(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = unnumbered.len() < line.len();
    // Chinese lists leave no gap after their mark.
    if is_numbered && let Some(text) = unnumbered.strip_prefix(['、', '）']) {
        return Some(text);
    }
    let marks: &[char] = if is_numbered { &['.', ')'] } else { &['-', '*', '+', '•'] };
    unnumbered.strip_prefix(marks)?.strip_prefix([' ', '\t', '\u{A0}', '\u{3000}'])
}

/// The bullet of a list item, or the sign after its number.
pub fn item_mark(line: &str) -> Option<char> {
    item_text(line)?;
    line.chars().find(|c| !c.is_ascii_digit())
}

pub fn item_number(line: &str) -> Option<u32> {
    item_text(line)?;
    line.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// A sign that is the same for all the labels of a list which Markdown does not know: `(1)`, `a.`, `一、`, `①` or `❌`.
pub fn label_kind(line: &str) -> Option<char> {
    let first = line.chars().next()?;
    if let Some(rest) = line.strip_prefix(['(', '（']) {
        return numbering(rest.split_once([')', '）'])?.0).map(|kind| if kind == '一' { '㈠' } else { '(' });
    }
    if ('①'..='⑳').contains(&first) {
        return Some('①');
    }
    let is_symbol = |c: char| !c.is_ascii() && !c.is_alphanumeric();
    let label = line.split_once(' ').map(|(label, _)| label);
    if label.is_some_and(|label| label.chars().all(is_symbol)) {
        return Some(first);
    }
    let count = label.and_then(|label| label.strip_suffix(['.', ')']));
    numbering(count.or_else(|| Some(line.split_once('、')?.0))?)
}

/// The first of the series that `count` belongs to.
fn numbering(count: &str) -> Option<char> {
    let is_of = |digits: &str| (1..=4).contains(&count.chars().count()) && count.chars().all(|c| digits.contains(c));
    let is_letter = count.len() == 1 && count.starts_with(|c: char| c.is_ascii_alphabetic());
    if is_of("0123456789") {
        Some('1')
    } else if is_of("一二三四五六七八九十") {
        Some('一')
    } else if is_letter || is_of("ivx") || is_of("IVX") {
        Some(if count.starts_with(char::is_uppercase) { 'A' } else { 'a' })
    } else {
        None
    }
}

pub fn ends_in_colon(text: &str) -> bool {
    without_closing_emphasis(text).ends_with([':', '：'])
}

pub fn ends_in_stop(text: &str) -> bool {
    without_closing_emphasis(text).ends_with(STOPS)
}

fn without_closing_emphasis(text: &str) -> &str {
    text.trim_end().trim_end_matches(['*', '_'])
}

/// How many of `lines` the fact that starts on the first one takes.
pub fn fact_len(lines: &[&str]) -> usize {
    if let Some(fence) = fence_of(lines[0]) {
        return lines[1..].iter().position(|line| line.starts_with(fence)).map_or(lines.len(), |end| end + 2);
    }
    let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_item = item_text(lines[0].trim_start()).is_some();
    // In plain prose, a line that ends a sentence ends a fact. The lines of a quotation, or under a colon, belong together.
    let mut holds_together = lines[0].starts_with('>');
    let mut len = 1;
    for (index, line) in lines.iter().enumerate().skip(1) {
        let previous = lines[len - 1].trim_end();
        if item::split_comment(previous).is_some() && !lines[len].starts_with(INDENT) {
            break;
        }
        if line.trim().is_empty() {
            continue;
        }
        holds_together |= ends_in_colon(previous);
        let is_wrapped = !is_item && index == len && (holds_together || !previous.ends_with(STOPS));
        let is_subheading = ends_in_colon(previous) && is_bold_over_list(&lines[index..]);
        let is_prose =
            item_text(line).is_none() && fence_of(line).is_none() && !is_layout(&lines[index..]) && !is_subheading;
        if depth(line) <= depth(lines[0]) && !(is_wrapped && is_prose) {
            break;
        }
        len = index + 1;
    }
    len
}

//! A topic: free Markdown in which each list item or paragraph is a fact. An edit touches only the fact it is about.

use std::fmt::Write;

use crate::memory::fact::{Fact, Source};

const INDENT: &str = "  ";

#[derive(Clone, Debug, Default)]
pub struct Topic {
    blocks: Vec<Block>,
    crlf: bool,
}

/// Whole lines as they stand in the file. Those that are no fact are headings, blank lines and front matter.
#[derive(Clone, Debug, Default)]
struct Block {
    lines: String,
    fact: Option<Fact>,
}

impl Topic {
    pub fn titled(title: &str) -> Self {
        Self::parse(&format!("# {}\n\n", title.split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    pub fn parse(text: &str) -> Self {
        let crlf = text.split('\n').next().is_some_and(|first| first.ends_with('\r'));
        let text = if crlf { &text.replace("\r\n", "\n") } else { text };
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let mut start = front_matter_len(&lines);
        let mut blocks = vec![Block { lines: lines[..start].concat(), fact: None }];
        while start < lines.len() {
            let rest = &lines[start..];
            let (len, is_fact) = if is_layout(rest) { (1, false) } else { (fact_len(rest), true) };
            let lines = rest[..len].concat();
            let fact = is_fact.then(|| read_fact(&lines)).filter(|fact| !fact.text.trim().is_empty());
            blocks.push(Block { lines, fact });
            start += len;
        }
        Self { blocks, crlf }
    }

    pub fn render(&self) -> String {
        let text: String = self.blocks.iter().map(|block| &*block.lines).collect();
        if self.crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    /// Without front matter, the notes of source, and the facts that a model may not reword.
    pub fn render_bare(&self) -> String {
        let bare = |block: &Block| match (&block.fact, split_note(block.lines.trim_end())) {
            (Some(fact), _) if fact.keeps_its_words() => String::new(),
            (Some(_), Some((item, _))) => format!("{}\n", item.trim_end()),
            _ => block.lines.clone(),
        };
        self.blocks.iter().skip(1).map(bare).collect()
    }

    /// The facts in order, each with a position that holds across edits.
    pub fn facts(&self) -> impl Iterator<Item = (usize, &Fact)> {
        self.blocks.iter().enumerate().filter_map(|(position, block)| Some((position, block.fact.as_ref()?)))
    }

    /// The facts in order, each with the nearest heading above it.
    pub fn facts_under_headings(&self) -> impl Iterator<Item = (Option<&str>, &Fact)> {
        let mut heading = None;
        self.blocks.iter().filter_map(move |block| {
            if block.fact.is_none() && block.lines.starts_with('#') {
                heading = Some(block.lines.trim_start_matches('#').trim());
            }
            Some((heading, block.fact.as_ref()?))
        })
    }

    pub fn fact(&self, position: usize) -> Option<&Fact> {
        self.blocks[position].fact.as_ref()
    }

    pub fn title(&self) -> Option<&str> {
        self.layout().find_map(|line| line.strip_prefix("# ")).map(str::trim)
    }

    /// The start of the first fact.
    pub fn description(&self) -> String {
        let first = self.facts().next().and_then(|(_, fact)| fact.text.trim().lines().next());
        first.unwrap_or_default().chars().take(160).collect()
    }

    /// Whether it holds no more than a title.
    pub fn is_empty(&self) -> bool {
        self.facts().next().is_none() && self.layout().filter(|line| !line.trim().is_empty()).count() <= 1
    }

    pub fn front_matter(&self) -> &str {
        self.blocks.first().map_or("", |block| &block.lines)
    }

    pub fn push(&mut self, fact: Fact) -> usize {
        if let Some(last) = self.blocks.iter_mut().rfind(|block| !block.lines.is_empty()) {
            if !last.lines.ends_with('\n') {
                last.lines.push('\n');
            }
            // A fence that a hand left open would swallow the new fact.
            let is_open = |fence: &&str| !last.lines.lines().skip(1).any(|line| line.starts_with(fence));
            if let Some(fence) = fence_of(&last.lines).filter(is_open) {
                last.lines.extend([fence, "\n"]);
            }
        }
        self.blocks.push(Block::default());
        self.replace(self.blocks.len() - 1, fact);
        self.blocks.len() - 1
    }

    pub fn replace(&mut self, position: usize, fact: Fact) {
        self.blocks[position] = Block { lines: write_fact(&fact), fact: Some(fact) };
    }

    pub fn remove(&mut self, position: usize) -> Option<Fact> {
        std::mem::take(&mut self.blocks[position]).fact
    }

    /// Removes the facts that `unwanted` picks, and returns them.
    pub fn remove_where(&mut self, mut unwanted: impl FnMut(&Fact) -> bool) -> Vec<Fact> {
        let picked = self.blocks.iter_mut().filter(|block| block.fact.as_ref().is_some_and(&mut unwanted));
        picked.filter_map(|block| std::mem::take(block).fact).collect()
    }

    fn layout(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().skip(1).filter(|block| block.fact.is_none()).flat_map(|block| block.lines.lines())
    }
}

fn front_matter_len(lines: &[&str]) -> usize {
    let is_rule = |line: &&str| line.trim_end() == "---";
    match lines {
        [first, rest @ ..] if is_rule(first) => rest.iter().position(is_rule).map_or(0, |end| end + 2),
        _ => 0,
    }
}

/// Whether the first of `lines` is blank, a heading, a rule or a comment.
fn is_layout(lines: &[&str]) -> bool {
    let is_rule = |line: &str| line.len() >= 3 && line.chars().all(|c| "-=*_".contains(c));
    let line = lines[0].trim();
    line.is_empty()
        || line.starts_with('#') && line.trim_start_matches('#').chars().next().is_none_or(char::is_whitespace)
        || is_rule(line)
        || line.starts_with("<!--") && line.ends_with("-->")
        || lines.get(1).is_some_and(|next| next.starts_with("==="))
}

fn fence_of(line: &str) -> Option<&'static str> {
    ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence))
}

fn item_text(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    unnumbered.strip_prefix(marks)?.strip_prefix([' ', '\t', '\u{A0}', '\u{3000}'])
}

/// How many of `lines` the fact that starts on the first one takes.
fn fact_len(lines: &[&str]) -> usize {
    if let Some(fence) = fence_of(lines[0]) {
        return lines[1..].iter().position(|line| line.starts_with(fence)).map_or(lines.len(), |end| end + 2);
    }
    let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_item = item_text(lines[0].trim_start()).is_some();
    let mut len = 1;
    for (index, line) in lines.iter().enumerate().skip(1) {
        let previous = lines[len - 1].trim_end();
        if split_note(previous).is_some() && lines[len..].iter().take(1).all(|next| !next.starts_with(INDENT)) {
            break;
        }
        if line.trim().is_empty() {
            continue;
        }
        let is_wrapped = !is_item && index == len && !previous.ends_with(['.', '!', '。', '！']);
        let is_prose = item_text(line).is_none() && fence_of(line).is_none() && !is_layout(&lines[index..]);
        if depth(line) <= depth(lines[0]) && !(is_wrapped && is_prose) {
            break;
        }
        len = index + 1;
    }
    len
}

fn read_fact(lines: &str) -> Fact {
    let Some(item) = item_text(lines.trim_start()) else {
        return Fact { text: lines.trim().into(), ..Fact::default() };
    };
    let date = item.get(..10).filter(|date| item[10..].starts_with(": ") && date.parse::<jiff::civil::Date>().is_ok());
    let text = with_note_last(item[date.map_or(0, |_| 12)..].trim_end().replace("\n  ", "\n"));
    let mut fact = Fact { date: date.map(Into::into), ..Fact::default() };
    let Some((text, note)) = split_note(&text) else {
        return Fact { text: text.trim().into(), ..fact };
    };
    for (key, value) in note.split(' ').filter_map(|field| field.split_once('=')) {
        match key {
            "source" => fact.source = Source::named(value),
            "id" => fact.given_id = serde_json::from_str(value).ok(),
            _ => fact.provenance.set(key, value),
        }
    }
    Fact { text: text.strip_suffix([' ', '\n']).unwrap_or(text).into(), ..fact }
}

/// Words that a hand added at the end of the line, after the note, belong to the fact.
fn with_note_last(text: String) -> String {
    let Some((before, rest)) = text.rsplit_once(" <!-- source=") else { return text };
    match rest.split_once(" -->") {
        Some((note, added)) if !rest.contains('\n') && split_note(&text).is_none() => {
            format!("{before}{added} <!-- source={note} -->")
        }
        _ => text,
    }
}

/// The text before the closing `<!-- source=… -->`, and the fields in it.
fn split_note(text: &str) -> Option<(&str, &str)> {
    let (text, note) = text.strip_suffix(" -->")?.rsplit_once("<!-- ")?;
    note.starts_with("source=").then_some((text, note))
}

fn write_fact(fact: &Fact) -> String {
    let date = fact.date.as_ref().map(|date| format!("{date}: ")).unwrap_or_default();
    let gap = if fact.text.contains('\n') { "\n  " } else { " " };
    let mut item = format!("- {date}{}{gap}<!-- source={}", fact.text.replace('\n', "\n  "), fact.source.name());
    if let Some(id) = &fact.given_id {
        let quoted = serde_json::Value::from(&**id).to_string();
        let _ = write!(item, " id={}", quoted.replace(' ', r"\u0020").replace('>', r"\u003e"));
    }
    item.extend(fact.provenance.fields().map(|(key, value)| format!(" {key}={value}")));
    item + " -->\n"
}

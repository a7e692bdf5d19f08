//! A topic: free Markdown in which each list item or paragraph is a fact. An edit touches only the fact it is about.

mod item;
mod qualifiers;
mod syntax;

pub use self::qualifiers::TOPIC_ONLY_MARK;
use crate::memory::fact::{DEFAULT_TOPIC, Fact, Source, topic_slug};

const DESCRIPTION_CHARS: usize = 160;

/// A Markdown file, cut into facts and the layout between them.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    /// The first is the front matter, which may be empty.
    blocks: Vec<Block>,
    has_crlf: bool,
}

/// Whole lines as they stand in the file. Those that are no fact are headings, lead-ins, blank lines and front matter.
#[derive(Clone, Debug, Default)]
struct Block {
    lines: String,
    fact: Option<Fact>,
    /// The position of the lead-in, such as "Do not:", that this block continues.
    lead_in: Option<usize>,
}

impl Topic {
    pub fn titled(title: &str) -> Self {
        Self::parse(&format!("# {}\n\n", title.split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    /// Reads a file of the store. A fact that a hand wrote includes the subheadings and lead-ins above it.
    pub fn parse(text: &str) -> Self {
        let mut topic = Self::split(text);
        let title_position = topic.title_position();
        qualifiers::apply(&mut topic.blocks, title_position);
        let title = topic.telling_title().map(String::from);
        for fact in topic.blocks.iter_mut().filter_map(|block| block.fact.as_mut()) {
            if fact.is_handwritten() {
                fact.title = title.clone();
            }
        }
        topic
    }

    /// The facts of a document such as `AGENTS.md`, each with the nearest heading above it.
    ///
    /// Each fact includes all the headings and lead-ins above it, so that it means the same wherever it is shown.
    pub fn facts_of_document(text: &str) -> Vec<(Option<String>, Fact)> {
        let mut topic = Self::split(text);
        let headings: Vec<_> =
            (1..topic.blocks.len()).map(|position| qualifiers::heading_at(&topic.blocks, position)).collect();
        qualifiers::apply(&mut topic.blocks, None);
        let mut section = None;
        let mut nearest = None;
        let mut facts = Vec::new();
        for (heading, block) in headings.into_iter().zip(&topic.blocks[1..]) {
            if let Some(heading) = heading {
                if !heading.is_bold() {
                    section = Some(heading.text.clone());
                }
                nearest = if heading.is_lead_in { section.clone() } else { Some(heading.text) };
            } else if let Some(fact) = &block.fact {
                facts.push((nearest.clone(), fact.clone()));
            }
        }
        facts
    }

    fn split(text: &str) -> Self {
        let has_crlf = text.split('\n').next().is_some_and(|first| first.ends_with('\r'));
        let text = if has_crlf { &text.replace("\r\n", "\n") } else { text };
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let mut start = syntax::front_matter_len(&lines);
        let mut blocks = vec![Block { lines: lines[..start].concat(), ..Block::default() }];
        while start < lines.len() {
            let rest = &lines[start..];
            if syntax::is_layout(rest) {
                blocks.push(Block { lines: rest[0].into(), ..Block::default() });
                start += 1;
            } else {
                let len = syntax::fact_len(rest);
                let lines = rest[..len].concat();
                let fact = Some(item::read(&lines)).filter(|fact| !fact.text.trim().is_empty());
                blocks.push(Block { lines, fact, lead_in: None });
                start += len;
            }
        }
        Self { blocks, has_crlf }
    }

    pub fn render(&self) -> String {
        let text: String = self.blocks.iter().map(|block| &*block.lines).collect();
        if self.has_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    /// Whether a file holds more than a title and the items that ctxkit writes. It takes no parsing to tell.
    pub fn is_handwritten(text: &str) -> bool {
        let count = |needle: &str| memchr::memmem::find_iter(text.as_bytes(), needle).count();
        let is_ours = |line: &str| line.is_empty() || line.starts_with("- ") || line.starts_with("  ");
        text.starts_with("- ") || count("\n- ") != count("<!-- source=") || !text.lines().skip(1).all(is_ours)
    }

    /// The facts as a list in which each item means the same alone.
    pub fn render_standing_alone(&self) -> String {
        self.facts().map(|(_, fact)| item::write(&Fact { text: fact.statement(), ..fact.clone() })).collect()
    }

    /// The text without front matter, the comments on sources, and the facts that a model may not reword.
    pub fn render_bare(&self) -> String {
        let mut text = String::new();
        for block in self.blocks.iter().skip(1) {
            match (&block.fact, item::split_comment(block.lines.trim_end())) {
                (Some(fact), _) if fact.keeps_its_words() => {}
                (Some(_), Some((item, _))) => text += &format!("{}\n", item.trim_end()),
                // A lead-in or a subheading would seem to qualify the next fact that is shown.
                (None, _) if !block.lines.trim().is_empty() && !block.lines.starts_with("# ") => {}
                _ => text += &block.lines,
            }
        }
        text
    }

    /// The facts in order, each with a position that holds across edits.
    pub fn facts(&self) -> impl Iterator<Item = (usize, &Fact)> {
        self.blocks.iter().enumerate().filter_map(|(position, block)| Some((position, block.fact.as_ref()?)))
    }

    pub fn fact(&self, position: usize) -> Option<&Fact> {
        self.blocks[position].fact.as_ref()
    }

    pub fn title(&self) -> Option<&str> {
        Some(self.blocks[self.title_position()?].lines.strip_prefix("# ")?.trim())
    }

    /// The start of the first fact.
    pub fn description(&self) -> String {
        let first = self.facts().next().and_then(|(_, fact)| fact.text.trim().lines().next());
        first.unwrap_or_default().chars().take(DESCRIPTION_CHARS).collect()
    }

    /// Whether it holds no more than a title.
    pub fn is_empty(&self) -> bool {
        let lines = self.blocks.iter().skip(1).flat_map(|block| block.lines.lines());
        self.facts().next().is_none() && lines.filter(|line| !line.trim().is_empty()).count() <= 1
    }

    pub fn front_matter(&self) -> &str {
        self.blocks.first().map_or("", |block| &block.lines)
    }

    /// Appends a fact, and returns its position.
    pub fn push(&mut self, fact: Fact) -> usize {
        if let Some(last) = self.blocks.iter_mut().rfind(|block| !block.lines.is_empty()) {
            if !last.lines.ends_with('\n') {
                last.lines.push('\n');
            }
            // A fence that a hand left open would swallow the new fact.
            if let Some(fence) = syntax::fence_of(&last.lines)
                && !last.lines.lines().skip(1).any(|line| line.starts_with(fence))
            {
                last.lines.extend([fence, "\n"]);
            }
        }
        self.blocks.push(Block::default());
        self.replace(self.blocks.len() - 1, fact);
        self.blocks.len() - 1
    }

    pub fn replace(&mut self, position: usize, mut fact: Fact) {
        // A fact that a hand wrote is read under its topic's title. Under another title it has to stand alone.
        if fact.is_handwritten() && fact.title.as_deref().map(topic_slug) != self.telling_title().map(topic_slug) {
            fact.text = fact.statement();
            fact.provenance.qualified |= fact.title.take().is_some();
            fact.source = Source::Manual;
        }
        self.blocks[position].lines = item::write(&fact);
        self.blocks[position].fact = Some(fact);
    }

    pub fn remove(&mut self, position: usize) -> Option<Fact> {
        let removed = std::mem::take(&mut self.blocks[position]);
        // A lead-in that is left alone would qualify whatever comes next.
        if let Some(lead_in) = removed.lead_in
            && self.blocks[lead_in].fact.is_none()
            && self.blocks.iter().all(|block| block.lead_in != Some(lead_in))
        {
            self.remove(lead_in);
        }
        removed.fact
    }

    /// Removes the facts that `is_unwanted` picks, and returns them.
    pub fn remove_where(&mut self, mut is_unwanted: impl FnMut(&Fact) -> bool) -> Vec<Fact> {
        let positions: Vec<_> =
            self.facts().filter(|(_, fact)| is_unwanted(fact)).map(|(position, _)| position).collect();
        positions.into_iter().filter_map(|position| self.remove(position)).collect()
    }

    /// The text of the fact at `position` as it stands in the file, without what qualifies it.
    pub fn text_as_written(&self, position: usize) -> String {
        item::read(&self.blocks[position].lines).text
    }

    /// The title, unless it is the default one, which says nothing.
    fn telling_title(&self) -> Option<&str> {
        self.title().filter(|title| !title.eq_ignore_ascii_case(DEFAULT_TOPIC))
    }

    fn title_position(&self) -> Option<usize> {
        (1..self.blocks.len()).find(|&position| {
            let block = &self.blocks[position];
            block.fact.is_none() && block.lines.starts_with("# ")
        })
    }
}

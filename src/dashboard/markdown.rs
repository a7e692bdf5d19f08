//! A reply's Markdown as a tree that the page draws. No HTML is made on the way, and HTML in a reply stays text.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;

/// Deeper quotes and lists are flattened, since both the reply's JSON and the page's drawing recurse.
const MAX_DEPTH: usize = 24;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Node {
    Text(String),
    Element(Element),
}

#[derive(Debug, Default, Serialize)]
pub struct Element {
    /// One of those that `assets/markdown.js` lists.
    kind: &'static str,
    /// Where a block starts in the conversation, so that a search hit can land on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    /// A link's.
    #[serde(skip_serializing_if = "Option::is_none")]
    address: Option<String>,
    /// A numbered list's first number.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<u64>,
    /// A heading's.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    children: Vec<Node>,
}

/// The tree of `text`, whose first line has the number `first_line`.
pub fn parse(text: &str, first_line: u64) -> Vec<Node> {
    let breaks: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut tree = Tree::default();
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let line = first_line + breaks.partition_point(|at| *at < range.start) as u64;
        match event {
            Event::Start(tag) => tree.open(tree.element_for(tag, line)),
            Event::End(_) => tree.close(),
            Event::Text(code) | Event::Html(code) if tree.innermost().kind == "code_block" => {
                for (line, code) in (line..).zip(code.lines()) {
                    tree.add(Element::block("code_line", line).holding(code));
                }
            }
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => tree.add_text(&words),
            Event::Code(code) => tree.add(Element::inline("code").holding(&code)),
            Event::SoftBreak | Event::HardBreak => tree.add_text("\n"),
            Event::Rule => tree.add(Element::block("rule", line)),
            Event::TaskListMarker(is_done) => tree.add_text(if is_done { "☑ " } else { "☐ " }),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => tree.add_text(&text[range]),
        }
    }
    tree.root.children
}

impl Element {
    fn inline(kind: &'static str) -> Self {
        Self { kind, ..Self::default() }
    }

    fn block(kind: &'static str, line: u64) -> Self {
        Self { kind, line: Some(line), ..Self::default() }
    }

    fn holding(self, text: &str) -> Self {
        Self { children: vec![Node::Text(text.into())], ..self }
    }
}

#[derive(Default)]
struct Tree {
    root: Element,
    /// The elements that have started and not ended, the innermost last.
    open: Vec<Element>,
    /// How many more have started past [`MAX_DEPTH`].
    flattened: usize,
}

impl Tree {
    fn element_for(&self, tag: Tag, line: u64) -> Element {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => Element::block("paragraph", line),
            Tag::Heading { level, .. } => Element { level: Some(level as u8), ..Element::block("heading", line) },
            Tag::BlockQuote(_) => Element::block("quote", line),
            Tag::CodeBlock(_) => Element::block("code_block", line),
            Tag::List(None) => Element::block("bullets", line),
            Tag::List(start) => Element { start, ..Element::block("numbers", line) },
            Tag::Item => Element::block("item", line),
            Tag::Table(_) => Element::block("table", line),
            Tag::TableHead => Element::block("head_row", line),
            Tag::TableRow => Element::block("row", line),
            Tag::TableCell if self.innermost().kind == "head_row" => Element::inline("head_cell"),
            Tag::TableCell => Element::inline("cell"),
            Tag::Emphasis => Element::inline("emphasis"),
            Tag::Strong => Element::inline("strong"),
            Tag::Strikethrough => Element::inline("deleted"),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                Element { address: Some(dest_url.to_string()), ..Element::inline("link") }
            }
            _ => Element::inline("other"),
        }
    }

    fn innermost(&self) -> &Element {
        self.open.last().unwrap_or(&self.root)
    }

    fn children(&mut self) -> &mut Vec<Node> {
        &mut self.open.last_mut().unwrap_or(&mut self.root).children
    }

    fn open(&mut self, element: Element) {
        if self.open.len() < MAX_DEPTH {
            self.open.push(element);
        } else {
            self.flattened += 1;
        }
    }

    fn close(&mut self) {
        if self.flattened > 0 {
            self.flattened -= 1;
        } else if let Some(element) = self.open.pop() {
            self.add(element);
        }
    }

    fn add(&mut self, element: Element) {
        self.children().push(Node::Element(element));
    }

    /// The parser splits text at each character that could be markup. Joined again, a phrase in it can be marked.
    fn add_text(&mut self, text: &str) {
        match self.children().last_mut() {
            Some(Node::Text(before)) => before.push_str(text),
            _ => self.children().push(Node::Text(text.into())),
        }
    }
}

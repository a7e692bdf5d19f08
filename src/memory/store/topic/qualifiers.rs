//! The headings and lead-ins above a fact, which become part of its text.
//!
//! Under "## Never do this", the item "Push to main." means the opposite of what it says alone. No list of words could
//! tell which headings matter in every language, so all of them are kept.

use super::{Block, item, syntax};
use crate::memory::fact;

/// Ends a heading that only names a topic, as those of an export do. The facts under it stand alone.
pub const TOPIC_ONLY_MARK: &str = "<!-- topic -->";
/// That of a line in bold, which serves as a heading below all real ones.
const BOLD_LEVEL: usize = 8;
/// That of a lead-in to several such lines.
const OVER_BOLD_LEVEL: usize = BOLD_LEVEL - 1;
/// Each fact repeats its qualifiers, so their size is bounded. A longer lead-in stays a fact of its own too.
const MAX_QUALIFIER_BYTES: usize = 600;
const MAX_LEAD_INS: usize = 8;

pub struct Heading {
    level: usize,
    pub text: String,
    is_topic_only: bool,
    /// A line in bold before a list is about that list alone.
    pub is_lead_in: bool,
}

/// A paragraph or item that the next blocks continue.
struct LeadIn {
    position: usize,
    text: String,
    shape: Shape,
    /// The list or the code that it introduces, once that has begun.
    introduces: Option<Shape>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// With the mark that the items of one list share.
    Item(char),
    /// A paragraph that opens with a label such as `(1)`, which makes it an item or the title of a list.
    Labelled(char),
    Code,
    Paragraph,
}

/// Puts its qualifiers before the text of each fact that a hand wrote. The heading at `title` is none of them.
pub fn apply(blocks: &mut [Block], title: Option<usize>) {
    let mut headings: Vec<Heading> = Vec::new();
    let mut lead_ins: Vec<LeadIn> = Vec::new();
    let mut previous_fact = 0;
    let mut previous_heading = 0;
    // The paragraphs in a row that came last, which are facts of their own.
    let mut prose = String::new();
    for position in 1..blocks.len() {
        if let Some(mut heading) = heading_at(blocks, position) {
            heading.is_topic_only |= title == Some(position);
            headings.retain(|above| above.level < heading.level && !heading.is_topic_only);
            lead_ins.clear();
            prose.clear();
            previous_heading = position;
            blocks[position].fact = None;
            if heading.is_lead_in {
                lead_ins.push(LeadIn { position, text: heading.text, shape: Shape::Paragraph, introduces: None });
            } else {
                headings.push(heading);
            }
            continue;
        }
        if syntax::is_rule(blocks[position].lines.trim()) {
            lead_ins.retain(|lead_in| lead_in.introduces.is_none());
            prose.clear();
        }
        // An exported item is a whole fact: it includes its qualifiers, and is none for the next.
        let is_exported = title.is_none() && headings.last().is_some_and(|heading| heading.is_topic_only);
        if is_exported
            && !has_comment(&blocks[position])
            && let Some(fact) = &mut blocks[position].fact
            && let Some(date) = fact.date.take()
        {
            fact.text = format!("{date}: {}", fact.text);
        }
        let Some(text) = handwritten_text(&blocks[position]) else { continue };
        let shape = Shape::of(&blocks[position]);
        let prose_above = std::mem::take(&mut prose);
        if shape == Shape::Paragraph {
            // Lines in bold have no heading to end their run, so the next lead-in or the end of a list does.
            let starts_anew = syntax::ends_in_colon(&text) || Shape::of(&blocks[previous_fact]).is_item();
            if starts_anew && previous_heading < previous_fact {
                headings.retain(|heading| heading.level != OVER_BOLD_LEVEL);
            }
        }
        if shape.is_prose()
            && let Some(level) = level_over_headings(blocks, position, headings.last())
        {
            headings.push(Heading { level, text: ending(&text), is_topic_only: false, is_lead_in: false });
            blocks[position].fact.take_if(|_| text.len() <= MAX_QUALIFIER_BYTES);
            previous_fact = position;
            continue;
        }
        let follows_lead_in = lead_ins.last().is_some_and(|lead_in| lead_in.position == previous_fact);
        let is_aside = shape == Shape::Paragraph && is_inside_list(blocks, previous_fact, position);
        let stands_alone = is_aside || (is_exported && matches!(shape, Shape::Item(_)));
        let leads_in = !stands_alone && leads_in(blocks, position, &text);
        previous_fact = position;
        if shape == Shape::Paragraph && !follows_lead_in && !is_aside {
            lead_ins.clear();
        } else if shape.is_item() {
            if leads_in {
                lead_ins.retain(|lead_in| !lead_in.shape.is_item());
            }
            let follows_gap = blocks[position - 1].lines.trim().is_empty();
            while lead_ins.last().is_some_and(|lead_in| lead_in.ends_before(shape, follows_gap)) {
                lead_ins.pop();
            }
        }
        if shape != Shape::Paragraph {
            for lead_in in &mut lead_ins {
                lead_in.introduces.get_or_insert(shape);
            }
        }

        let block = &mut blocks[position];
        let own_lead_ins = if is_aside { &[] } else { &lead_ins[..] };
        block.lead_in = own_lead_ins.last().map(|lead_in| lead_in.position);
        if leads_in && text.len() <= MAX_QUALIFIER_BYTES && lead_ins.len() < MAX_LEAD_INS {
            block.fact = None;
        }
        if let Some(fact) = &mut block.fact {
            let by_headings = headings.iter().filter(|heading| !heading.is_topic_only).map(|heading| &*heading.text);
            let qualifiers: Vec<&str> = by_headings.chain(own_lead_ins.iter().map(|lead_in| &*lead_in.text)).collect();
            fact.provenance.qualified = !qualifiers.is_empty() || (is_exported && has_several_parts(&text));
            fact.text = fact::qualified(&qualifiers, &text);
        }
        // With no colon to point at it, any of the paragraphs above a list may be the one that introduces it.
        let is_plain = shape == Shape::Paragraph && !syntax::ends_in_colon(&text);
        let text = ending(&if is_plain { fact::qualified(&[&prose_above], &text) } else { text });
        if leads_in {
            lead_ins.truncate(MAX_LEAD_INS - 1);
            lead_ins.push(LeadIn { position, text, shape, introduces: None });
        } else if is_plain {
            prose = text;
        }
    }
}

impl Heading {
    pub fn is_bold(&self) -> bool {
        self.level >= OVER_BOLD_LEVEL
    }
}

impl LeadIn {
    /// Whether `item` belongs to another list than the one that this introduces.
    fn ends_before(&self, item: Shape, follows_gap: bool) -> bool {
        // With no gap, another mark is more often a slip, or a sublist that was not indented.
        self.introduces.is_some_and(|introduced| introduced != item) && (follows_gap || item == self.shape)
    }
}

pub fn heading_at(blocks: &[Block], position: usize) -> Option<Heading> {
    let block = &blocks[position];
    let line = block.lines.trim();
    let underline = blocks.get(position + 1).map_or("", |next| next.lines.trim_end());
    let is_one_plain_line =
        !line.is_empty() && !line.contains('\n') && !line.starts_with("<!--") && Shape::of(block).is_prose();
    let (level, text) = match syntax::hash_heading(line) {
        Some((level, text)) => (level, text.strip_suffix(&format!(" {}", "#".repeat(level))).unwrap_or(text)),
        None if !is_one_plain_line => return None,
        None if underline.starts_with("===") => (1, line),
        None if syntax::ends_in_stop(line) || !line.contains(char::is_alphanumeric) => return None,
        None if underline.starts_with("---") && has_fact_after(blocks, position) => (2, line),
        None if line.starts_with("**") && has_fact_after(blocks, position) => {
            let next = next_content(blocks, position)?.lines.trim();
            let is_over_bold = syntax::bold_text(next).is_some() && !syntax::ends_in_stop(next);
            (if is_over_bold { OVER_BOLD_LEVEL } else { BOLD_LEVEL }, syntax::bold_text(line)?)
        }
        None => return None,
    };
    let topic = text.strip_suffix(TOPIC_ONLY_MARK);
    let is_lead_in =
        level == BOLD_LEVEL && next_content(blocks, position).is_some_and(|next| Shape::of(next).is_item());
    Some(Heading { level, is_lead_in, text: ending(topic.unwrap_or(text).trim()), is_topic_only: topic.is_some() })
}

/// The level at which a paragraph such as "Never do these:" stands over the subheadings that follow it.
fn level_over_headings(blocks: &[Block], position: usize, section: Option<&Heading>) -> Option<usize> {
    if !syntax::ends_in_colon(&blocks[position].lines) {
        return None;
    }
    let next = (position + 1..blocks.len()).find(|&next| !blocks[next].lines.trim().is_empty())?;
    let below = heading_at(blocks, next).filter(|below| !below.is_topic_only && has_fact_after(blocks, next))?;
    (below.is_bold() || section.is_none_or(|section| section.level < below.level)).then_some(below.level - 1)
}

/// As much of the end of `text` as a qualifier takes.
fn ending(text: &str) -> String {
    match text.len().checked_sub(MAX_QUALIFIER_BYTES) {
        Some(excess @ 1..) => format!("…{}", &text[text.ceil_char_boundary(excess)..]),
        _ => text.into(),
    }
}

fn has_fact_after(blocks: &[Block], position: usize) -> bool {
    next_content(blocks, position).is_some_and(|next| handwritten_text(next).is_some())
}

/// The next block that is neither blank, a rule nor a comment.
fn next_content(blocks: &[Block], position: usize) -> Option<&Block> {
    blocks[position + 1..].iter().find(|block| block.fact.is_some() || block.lines.starts_with('#'))
}

/// Whether the block at `position` introduces the next: any paragraph before a list does, and whatever ends in a colon.
fn leads_in(blocks: &[Block], position: usize, text: &str) -> bool {
    let Some(next) = next_content(blocks, position).filter(|next| handwritten_text(next).is_some()) else {
        return false;
    };
    match Shape::of(&blocks[position]) {
        Shape::Code => false,
        Shape::Item(_) => syntax::ends_in_colon(text),
        shape => syntax::ends_in_colon(text) || ![shape, Shape::Paragraph].contains(&Shape::of(next)),
    }
}

/// Whether the paragraph at `position` stands between two items of one list, as their numbers show.
fn is_inside_list(blocks: &[Block], previous: usize, position: usize) -> bool {
    let before = syntax::item_number(&blocks[previous].lines);
    let after = next_content(blocks, position).and_then(|next| syntax::item_number(&next.lines));
    before.zip(after).is_some_and(|(before, after)| after.checked_sub(before) == Some(1))
        && !syntax::ends_in_colon(&blocks[position].lines)
}

/// `None` for layout, and for a fact with a date or a comment: a program wrote that to stand alone.
fn handwritten_text(block: &Block) -> Option<String> {
    let fact = block.fact.as_ref()?;
    let stands_alone = fact.date.is_some() || has_comment(block);
    (!stands_alone).then(|| fact.text.clone())
}

fn has_comment(block: &Block) -> bool {
    item::split_comment(block.lines.trim_end()).is_some()
}

fn has_several_parts(text: &str) -> bool {
    let inner = text.trim_end().trim_end_matches(['。', '！']);
    [": ", ":\n", "：", ". ", "! ", "? ", "。", "！", "？"].iter().any(|joint| inner.contains(joint))
}

impl Shape {
    fn is_item(self) -> bool {
        matches!(self, Self::Item(_) | Self::Labelled(_))
    }

    fn is_prose(self) -> bool {
        matches!(self, Self::Paragraph | Self::Labelled(_))
    }

    fn of(block: &Block) -> Self {
        if let Some(mark) = syntax::item_mark(block.lines.trim_start()) {
            Self::Item(mark)
        } else if let Some(kind) = syntax::label_kind(block.lines.trim_start()) {
            Self::Labelled(kind)
        } else if syntax::fence_of(&block.lines).is_some() {
            Self::Code
        } else {
            Self::Paragraph
        }
    }
}

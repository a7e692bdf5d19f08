//! Sharing a budget among passages, each of which can be told at several lengths.

/// Something that a brief may tell, at one place in it.
#[derive(Default)]
pub struct Passage {
    /// Printed once, before the first of the neighbouring passages that have it.
    pub heading: String,
    /// Ever longer ways to tell it, each with what that length is worth.
    pub versions: Vec<(f64, String)>,
}

impl Passage {
    pub fn under(heading: &str) -> Self {
        Self { heading: heading.into(), versions: Vec::new() }
    }

    /// Adds a longer way to tell it. Its first line starts at the margin, and no other does.
    pub fn or(mut self, worth: f64, text: &str) -> Self {
        let text = text.trim_end().replace('\n', "\n  ") + "\n";
        if self.versions.last().is_none_or(|(_, shorter)| shorter.len() < text.len()) {
            self.versions.push((worth, text));
        }
        self
    }
}

/// The passages in their order, in at most `budget` bytes. The versions that are worth most get their room first.
pub fn fill(passages: &[Passage], budget: usize) -> String {
    let mut offers = Vec::new();
    for (index, passage) in passages.iter().enumerate() {
        offers.extend(passage.versions.iter().map(|(worth, text)| (*worth, index, text.as_str())));
    }
    // Of equals, the later is nearer to where the work stopped.
    offers.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let mut chosen = vec![""; passages.len()];
    let mut paid_headings = foldhash::HashSet::default();
    let mut room = budget;
    for (_, index, text) in offers {
        let heading = passages[index].heading.as_str();
        let heading_bytes = if paid_headings.contains(heading) { 0 } else { heading.len() };
        let Some(more_bytes) = text.len().checked_sub(chosen[index].len()) else { continue };
        if let Some(left) = room.checked_sub(more_bytes + heading_bytes) {
            room = left;
            chosen[index] = text;
            paid_headings.insert(heading);
        }
    }
    let mut brief = String::new();
    for (passage, text) in passages.iter().zip(chosen).filter(|(_, text)| !text.is_empty()) {
        if paid_headings.remove(passage.heading.as_str()) {
            brief += &passage.heading;
        }
        brief += text;
    }
    brief
}

//! Masking a text of any size, piece by piece.

use super::escapes::Visible;
use super::known::KnownValues;
use super::seen::worth_remembering;
use super::{Reading, by_line, find, replace};

/// How much is masked at once.
const BLOCK_BYTES: usize = 4 << 20;
/// How far each block looks into its neighbours, for a secret that lies across the border. It exceeds any key file.
const OVERLAP_BYTES: usize = 64 << 10;

/// The first pass over a text that will be published. It learns the values that must be hidden throughout.
pub struct Survey(Stream);

impl Survey {
    /// The secrets among `variables` are known from the start.
    pub fn new(variables: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut known = KnownValues::default();
        for (name, value) in variables {
            known.add_variable(&name, &value);
        }
        Self(Stream { known: Some(known), is_survey: true, ..Stream::default() })
    }

    pub fn push(&mut self, text: &str) {
        self.0.push(text);
    }

    /// The stream for the second pass over the same text.
    pub fn finish(mut self) -> Stream {
        self.0.give_up_to(self.0.text.len());
        Stream { known: self.0.known, ..Stream::default() }
    }
}

#[derive(Default)]
pub struct Stream {
    text: String,
    /// How much of `text` has been given out already, and is kept for what it says of the rest.
    given: usize,
    known: Option<KnownValues>,
    is_survey: bool,
}

impl Stream {
    /// Takes more text, and gives as much as is safe to give, masked.
    pub fn push(&mut self, text: &str) -> String {
        self.text.push_str(text);
        if self.text.len() < BLOCK_BYTES + 2 * OVERLAP_BYTES {
            return String::new();
        }
        let masked = self.give_up_to(self.text.floor_char_boundary(self.text.len() - OVERLAP_BYTES));
        let dropped = self.text.floor_char_boundary(self.given - OVERLAP_BYTES);
        self.text.drain(..dropped);
        self.given -= dropped;
        masked
    }

    pub fn finish(mut self) -> String {
        self.give_up_to(self.text.len())
    }

    fn give_up_to(&mut self, end: usize) -> String {
        let visible = Visible::of(&self.text);
        let mut secrets = find(&visible.text, Reading::Code);
        if let Some(known) = &mut self.known {
            // The last line may be unfinished, and the start of a value is not the value.
            let whole_lines = match visible.text.rfind('\n') {
                Some(last_break) if end < self.text.len() => last_break,
                _ => visible.text.len(),
            };
            let commands = known.read_commands(&visible.text[..whole_lines]);
            if self.is_survey {
                secrets.retain(|secret| secret.end <= whole_lines);
                known.add_found(&worth_remembering(&visible.text, &secrets));
                self.given = end;
                return String::new();
            }
            secrets.extend(commands);
            secrets.extend(known.find(&visible.text));
        }
        let mut secrets = by_line(&self.text, visible.locate(secrets));
        let start = self.given;
        secrets.retain(|secret| secret.end > start && secret.start < end);
        self.given = secrets.last().map_or(end, |last| last.end.max(end));
        for secret in &mut secrets {
            *secret = secret.start.max(start) - start..secret.end - start;
        }
        replace(&self.text[start..self.given], &secrets).into_owned()
    }
}

//! Secrets whose values are known: those in the environment, and those that a CI step asks its runner to hide.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};

use super::{Reading, assigned, find, first_line, name::Name, tail};

/// A shorter value of a variable would be found inside ordinary words and numbers.
const LEAST_VARIABLE_BYTES: usize = 6;
/// A log with a fresh token on every line must not fill the memory. Each is still masked where it has its name.
const MOST_FOUND_VALUES: usize = 10_000;
/// A runner prints nothing of these commands.
const SILENT_COMMANDS: [&str; 5] = ["add-mask", "set-output", "save-state", "set-env", "debug"];

#[derive(Default)]
pub struct KnownValues(BTreeSet<String>);

impl KnownValues {
    pub fn add_variable(&mut self, name: &str, value: &str) {
        let is_named = Name::parse(name).is_some_and(|name| assigned::is_secret_setting(&name, value));
        // Under any name, a value may hold a secret: the password in `DATABASE_URL`.
        let parts = find(value, Reading::Code).into_iter().map(|part| &value[part]);
        for secret in parts.chain(is_named.then_some(value)) {
            self.add(secret, LEAST_VARIABLE_BYTES);
        }
    }

    /// Learns values that the text itself gave away by their name or shape.
    pub fn add_found(&mut self, values: &[&str]) {
        for value in values {
            if self.0.len() < MOST_FOUND_VALUES {
                self.add(value, LEAST_VARIABLE_BYTES);
            }
        }
    }

    /// Learns the values of `::add-mask::`, and gives the arguments of all silent commands.
    pub fn read_commands(&mut self, text: &str) -> Vec<Range<usize>> {
        let mut arguments = Vec::new();
        for command in SILENT_COMMANDS {
            for (opening, closing) in [("::", "::"), ("##[", "]")] {
                let mut read_to = 0;
                for (at, start) in text.match_indices(&format!("{opening}{command}")) {
                    // The log of a job has a time before the command. `log::debug` is none.
                    let starts_line = tail(&text[..at], 1).chars().all(|c| c.is_whitespace() || c == '\'');
                    if at < read_to || (opening == "::" && !starts_line) {
                        continue;
                    }
                    let line = first_line(&text[at + start.len()..]);
                    read_to = at + start.len() + line.len();
                    if !line.starts_with(' ') && !line.starts_with(closing) {
                        continue;
                    }
                    let Some((_, argument)) = line.split_once(closing) else { continue };
                    arguments.push(read_to - argument.len()..read_to);
                    if command == "add-mask" {
                        self.add_argument(argument, text[..at].ends_with('\''));
                    }
                }
            }
        }
        arguments
    }

    /// `set -x` shows the command in quotes.
    fn add_argument(&mut self, argument: &str, is_quoted: bool) {
        let argument = if is_quoted { argument.strip_suffix('\'').unwrap_or(argument) } else { argument };
        self.add(argument, 1);
        self.add(&argument.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%"), 1);
    }

    /// Each line counts by itself, also as JSON and a URL would hold it.
    fn add(&mut self, value: &str, least_bytes: usize) {
        for line in value.split(['\n', '\r']).map(str::trim).filter(|line| line.len() >= least_bytes) {
            let in_url = |byte: u8| match byte {
                _ if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => char::from(byte).to_string(),
                _ => format!("%{byte:02X}"),
            };
            let in_json = line.replace('\\', r"\\").replace('"', "\\\"");
            self.0.extend([line.into(), in_json, line.bytes().map(in_url).collect()]);
        }
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        if self.0.is_empty() {
            return Vec::new();
        }
        match AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&self.0) {
            Ok(finder) => finder.find_iter(text).map(|found| found.range()).collect(),
            // With too many values to look for, nothing can be shown to be safe.
            Err(_) => std::iter::once(0..text.len()).collect(),
        }
    }
}

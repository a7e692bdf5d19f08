//! The small parts of a bash script: blanks, quotes, words and here-documents. Each byte is read once.

use super::parse::Unparsed;
use super::syntax;

/// Of groups, loops and substitutions together. It bounds the stack.
pub const MAX_NESTING: usize = 32;
const WORD_ENDS: [char; 10] = [' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>'];

pub struct Word<'a> {
    pub offset: usize,
    /// As it was written.
    pub raw: &'a str,
    /// Without quotes. Expansions stay as they were written.
    pub text: String,
}

impl Word<'_> {
    pub fn is_assignment(&self) -> bool {
        is_assignment(self.raw)
    }

    pub fn is_process_substitution(&self) -> bool {
        self.raw.starts_with(['<', '>'])
    }
}

fn is_assignment(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let sign = rest.strip_prefix('[').and_then(|index| index.split_once(']')).map_or(rest, |(_, sign)| sign);
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && (sign.starts_with('=') || sign.starts_with("+="))
}

/// One whose body starts on the next line.
struct HereDocument {
    delimiter: String,
    strips_tabs: bool,
    /// Only then does a backslash not join two lines.
    is_quoted: bool,
}

pub struct Scanner<'a> {
    script: &'a str,
    rest: &'a str,
    nesting: usize,
    is_in_substitution: bool,
    here_documents: Vec<HereDocument>,
}

impl<'a> Scanner<'a> {
    pub fn new(script: &'a str) -> Self {
        Self { script, rest: script, nesting: 0, is_in_substitution: false, here_documents: Vec::new() }
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Unparsed>) -> Result<T, Unparsed> {
        self.nesting += 1;
        let result = if self.nesting > MAX_NESTING { Err(Unparsed::TooDeep) } else { read(self) };
        self.nesting -= 1;
        result
    }

    /// What comes after blanks, line continuations and a comment.
    pub fn peek(&mut self) -> &'a str {
        while self.take(" ") || self.take("\t") || self.take("\\\n") {}
        if self.rest.starts_with('#') {
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
        }
        self.rest
    }

    pub fn is_finished(&mut self) -> bool {
        self.peek().is_empty() && self.here_documents.is_empty()
    }

    pub fn take_sign(&mut self, sign: &str) -> bool {
        self.peek();
        self.take(sign)
    }

    pub fn is_at_keyword(&mut self, keyword: &str) -> bool {
        let after = self.peek().strip_prefix(keyword).map(|after| after.trim_start_matches("\\\n"));
        after.is_some_and(|after| after.is_empty() || after.starts_with(WORD_ENDS))
    }

    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        self.is_at_keyword(keyword) && self.take(keyword)
    }

    /// Whether there were any. The bodies of here-documents go with them.
    pub fn take_newlines(&mut self) -> Result<bool, Unparsed> {
        let found = self.peek().starts_with('\n');
        while self.take_sign("\n") {
            for document in std::mem::take(&mut self.here_documents) {
                self.skip_body(&document)?;
            }
        }
        Ok(found)
    }

    pub fn expect_here_document(&mut self, delimiter: Word, strips_tabs: bool) {
        let is_quoted = delimiter.raw != delimiter.text;
        self.here_documents.push(HereDocument { delimiter: delimiter.text, strips_tabs, is_quoted });
    }

    fn skip_body(&mut self, document: &HereDocument) -> Result<(), Unparsed> {
        let mut is_joined = false;
        while !self.rest.is_empty() {
            let line = if document.strips_tabs { self.rest.trim_start_matches('\t') } else { self.rest };
            if let Some(after) = line.strip_prefix(&document.delimiter)
                && !is_joined
                && (after.is_empty() || after.starts_with('\n') || self.is_in_substitution && after.starts_with(')'))
            {
                self.rest = after.strip_prefix('\n').unwrap_or(after);
                return Ok(());
            }
            let (line, after) = line.split_once('\n').unwrap_or((line, ""));
            is_joined = !document.is_quoted && (line.len() - line.trim_end_matches('\\').len()) % 2 == 1;
            self.rest = after;
        }
        Err(Unparsed::Syntax)
    }

    /// Takes `((…))`. Two subshells that open at once do not close at once.
    pub fn take_arithmetic(&mut self) -> bool {
        let Some(inside) = self.rest.strip_prefix("((") else { return false };
        let mut open = 1;
        let end = inside.find(|c| {
            open += i32::from(c == '(') - i32::from(c == ')');
            open == 0
        });
        end.and_then(|end| inside[end..].strip_prefix("))")).map(|after| self.rest = after).is_some()
    }

    /// `None` before an operator, and at the end.
    pub fn word(&mut self) -> Result<Option<Word<'a>>, Unparsed> {
        let start = self.peek();
        let mut text = String::new();
        let read = |scanner: &Self| &start[..start.len() - scanner.rest.len()];
        while let Some(next) = self.rest.chars().next() {
            let before = self.rest;
            if self.take("<(") || self.take(">(") {
                self.substitution()?;
            } else if next == '(' && opens_within_word(read(self)) {
                self.take("(");
                self.nested(Self::list_within_word)?;
            } else if WORD_ENDS.contains(&next) {
                break;
            } else {
                self.piece(&mut text, false)?;
                continue;
            }
            text.push_str(&before[..before.len() - self.rest.len()]);
        }
        let raw = read(self);
        let offset = self.script.len() - start.len();
        Ok((!raw.is_empty()).then_some(Word { offset, raw, text }))
    }

    /// The items of an array, or the alternatives of a pattern.
    fn list_within_word(&mut self) -> Result<(), Unparsed> {
        while !self.take_sign(")") {
            if !(self.take_newlines()? || self.take("|")) {
                self.word()?.ok_or(Unparsed::Syntax)?;
            }
        }
        Ok(())
    }

    /// Reads one character, quotation or expansion onto `text`.
    fn piece(&mut self, text: &mut String, is_in_quotes: bool) -> Result<(), Unparsed> {
        let before = self.rest;
        match self.next()? {
            '\\' => match self.next() {
                Ok('\n') => {}
                Ok(c) if is_in_quotes && !"$`\"\\".contains(c) => text.extend(['\\', c]),
                escaped => text.push(escaped.unwrap_or('\\')),
            },
            '\'' if !is_in_quotes => {
                let (quoted, after) = self.rest.split_once('\'').ok_or(Unparsed::Syntax)?;
                text.push_str(quoted);
                self.rest = after;
            }
            '"' => {
                while !self.take("\"") {
                    self.piece(text, true)?;
                }
            }
            '$' if !is_in_quotes && self.take("'") => text.push_str(self.up_to_unescaped('\'')?),
            first @ ('$' | '`') => {
                self.expansion(first)?;
                text.push_str(&before[..before.len() - self.rest.len()]);
            }
            c => text.push(c),
        }
        Ok(())
    }

    fn expansion(&mut self, first: char) -> Result<(), Unparsed> {
        if first == '`' {
            self.up_to_unescaped('`')?;
        } else if self.take("{") {
            while !self.take("}") {
                self.nested(|scanner| scanner.piece(&mut String::new(), false))?;
            }
        } else if !self.take("$") && !self.take_arithmetic() && self.take("(") {
            self.substitution()?;
        }
        Ok(())
    }

    /// Only the grammar can tell where it ends: a `case` has unpaired brackets, and a here-document anything.
    fn substitution(&mut self) -> Result<(), Unparsed> {
        let outer = (std::mem::take(&mut self.here_documents), std::mem::replace(&mut self.is_in_substitution, true));
        self.nested(syntax::list)?;
        let is_closed = self.take_sign(")") && self.here_documents.is_empty();
        (self.here_documents, self.is_in_substitution) = outer;
        syntax::require(is_closed)
    }

    fn up_to_unescaped(&mut self, end: char) -> Result<&'a str, Unparsed> {
        let start = self.rest;
        loop {
            match self.next()? {
                '\\' => drop(self.next()?),
                c if c == end => return Ok(&start[..start.len() - self.rest.len() - 1]),
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<char, Unparsed> {
        let next = self.rest.chars().next().ok_or(Unparsed::Syntax)?;
        self.rest = &self.rest[next.len_utf8()..];
        Ok(next)
    }

    fn take(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|after| self.rest = after).is_some()
    }
}

/// Whether a bracket after `start` belongs to the word, as in `files=(a b)` and `@(a|b)`.
fn opens_within_word(start: &str) -> bool {
    start.ends_with(['?', '*', '+', '@', '!']) || start.ends_with('=') && is_assignment(start)
}

//! The value given to a secret's name: in a shell, a settings file, code, a header or a query.

use std::ops::Range;

use super::name::{Name, Secrecy};
use super::word::{digits, is_among, is_generated, is_placeholder, is_random, is_reference, is_term, is_token_char};
use super::{NEAR_BYTES, code, first_line, near_line, shift, tail};

const MAX_NAME_BYTES: usize = 80;
/// How far the closing quote of a variable's value may be, on a later line.
const MAX_QUOTED_BYTES: usize = 8 << 10;
const QUOTES: [char; 3] = ['"', '\'', '`'];
const BLANKS: [char; 2] = [' ', '\t'];
/// The longer before any that it starts with.
const SIGNS: [&str; 11] = [":::=", "::=", ":=", "??=", "?=", "+=", ".=", "=>", "=", ":", "："];
const OPERATORS: [&str; 13] = ["(", "[", "<", "{", "::", "->", "?.", " ??", " +", " ? ", " |", " =", " {"];
/// After `NAME=value`, one of these starts a command, where another word would be more of the value.
const PROGRAMS: &str = "make npm npx pnpm yarn bun node deno cargo go python python3 pytest pip uv poetry tox psql \
    pg_dump pg_restore mysql docker kubectl helm git gh curl wget bash sh env aws az gcloud terraform mvn gradle java \
    dotnet ruby bundle rails rake php ssh sshpass sudo timeout exec just twine rtk-compress";
/// Words of a message about a password, as against a passphrase.
const MESSAGE_WORDS: &str = "must should cannot can is are was be been not too required invalid incorrect enter \
    please your the for of to in or and password secret token key no missing failed error";

/// How a name and its value are joined.
#[derive(Clone, Copy, PartialEq)]
enum Join {
    /// `NAME=value` or `--name=value`, where a bare word is the value itself.
    Setting,
    /// `name = value` or `name: value`, where a bare word may be code.
    Assignment,
    /// `--name value`, or a field of `.netrc`.
    Argument,
    /// `<name>value</name>`.
    Element,
    /// `'name', 'value'`, which may also be two names in a list.
    Comma,
    /// A space, which may join nothing at all.
    Loose,
}

/// The value of the name that `anchor` is a part of.
pub fn value(text: &str, anchor: Range<usize>) -> Option<Range<usize>> {
    let span = name_around(text, anchor)?;
    let before = tail(&text[..span.start], MAX_NAME_BYTES);
    let label = &text[span.clone()];
    let after = &text[span.end..];
    let in_sql = || label.eq_ignore_ascii_case("password").then(|| code::in_sql(&text[..span.start], after))?;
    match code::given_to(before, label, after).or_else(|| code::fallback(label, after)).or_else(in_sql) {
        Some(found) => Some(shift(found, span.end)),
        None => joined_value(before, label, after).map(|found| shift(found, span.end)),
    }
}

/// Where in `after` the value lies that a sign, a space or a comma joins to the name `label`.
fn joined_value(before: &str, label: &str, after: &str) -> Option<Range<usize>> {
    let (mut join, rest) = join(before, label, after)?;
    let name = Name::parse(label)?;
    let lead = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let follows_log_prefix =
        name.is_variable && [": ", "| ", "] "].iter().any(|end| lead.ends_with(end)) && !lead.contains(QUOTES);
    let starts_line = follows_log_prefix || starts_line(lead);
    // Without spaces, `f(token=token)` is still code.
    let is_whole_line = starts_line && !near_line(rest).ends_with([',', ')']);
    let is_parameter = label.starts_with('-') || lead.ends_with(['?', '&', ';']);
    if join == Join::Setting && !(name.is_variable || is_whole_line || is_parameter) {
        join = Join::Assignment;
    }
    let place = Place { name, join, starts_line, lead };
    let near = &rest[..rest.floor_char_boundary(NEAR_BYTES)];
    let found = place.read(near)?;
    let value = &near[found.range.clone()];
    let is_paired = join == Join::Comma
        && found.is_quoted
        && code::is_value_of_pair(&place.name, lead, value, &near[found.range.end..]);
    if !is_paired && !place.is_secret(value, &found) {
        return None;
    }
    let is_unclosed = found.is_quoted && !near[found.range.end..].starts_with(['"', '\'', '`', '\\']);
    let may_go_on = is_unclosed || found.range.end > NEAR_BYTES / 2;
    Some(shift(if may_go_on { place.read(rest)? } else { found }.range, after.len() - rest.len()))
}

/// Whether `value` is a secret, where nothing else can be meant by it than the value of `name`.
pub fn is_secret_setting(name: &Name, value: &str) -> bool {
    let has_letters = value.contains(char::is_alphabetic);
    !is_placeholder(value)
        && match name.secrecy {
            Secrecy::Doubtful => is_random(value),
            Secrecy::Token => (value.len() >= 6 && has_letters || is_long_number(value)) && !is_term(value),
            Secrecy::Secret => (value.len() >= 4 && has_letters || value.len() >= 8) && !is_term(value),
            Secrecy::Password => value.len() >= 3,
        }
}

fn name_around(text: &str, mut anchor: Range<usize>) -> Option<Range<usize>> {
    anchor.start += usize::from(text[anchor.start..].starts_with(' '));
    if !text[anchor.clone()].is_ascii() {
        return Some(anchor);
    }
    let is_part = |byte: &u8| is_token_char(char::from(*byte));
    let bytes = text.as_bytes();
    let start =
        anchor.start - bytes[..anchor.start].iter().rev().take(MAX_NAME_BYTES).take_while(|b| is_part(b)).count();
    let end = anchor.start + bytes[anchor.start..].iter().take(MAX_NAME_BYTES).take_while(|b| is_part(b)).count();
    // The `n` of an escaped line break is no part of the name.
    let is_escaped = start < anchor.start && bytes[..start].ends_with(b"\\");
    (end - start < MAX_NAME_BYTES).then_some(start + usize::from(is_escaped)..end)
}

/// Whether only indentation, a keyword, a line number or a time stands before a name.
fn starts_line(lead: &str) -> bool {
    let is_margin =
        |word: &str| is_among(word, "export set ENV ARG") || word.chars().filter(|c| c.is_alphabetic()).count() <= 2;
    // The start of a dotted name, or the file's name that grep adds.
    let margin = lead.trim_end_matches(|c: char| is_token_char(c) || "./:".contains(c));
    !margin.contains(['(', '{', '"', '\'', '`', '=', ',', '?']) && margin.split_whitespace().all(is_margin)
}

/// How `after` joins a value to the name before it, and the text from that value on.
fn join<'a>(before: &str, label: &str, after: &'a str) -> Option<(Join, &'a str)> {
    let skip = |text: &'a str, set: &[char]| {
        let near = &text[..text.floor_char_boundary(MAX_NAME_BYTES)];
        &text[near.len() - near.trim_start_matches(set).len()..]
    };
    let spaces = [' ', '\t', '\r', '\n'];
    if let Some(content) = after.strip_prefix('>')
        && before.ends_with('<')
    {
        let content = skip(content, &spaces);
        // In a usage line, `<token>` is not closed.
        let is_closed =
            content[..content.floor_char_boundary(NEAR_BYTES)].contains("</") || is_random(near_line(content));
        return (is_closed && !content.starts_with('<')).then_some((Join::Element, content));
    }
    let closed = skip(after, &['"', '\'', '`', '\\', ']']);
    // A name and a value as two fields, as Kubernetes and XML settings have them.
    let next_field = skip(closed, &[' ', '\t', '\r', '\n', ',', '"']);
    let field = next_field.strip_prefix("value").or_else(|| next_field.strip_prefix("Value"));
    let rest = skip(field.map_or(closed, |field| skip(field, &QUOTES)), &BLANKS);
    let rest = after_type(rest).unwrap_or(rest);
    let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) else {
        return match rest.strip_prefix(',') {
            Some(next) => (closed.len() < after.len()).then(|| (Join::Comma, skip(next, &BLANKS))),
            None if rest.len() == closed.len() || field.is_some() => None,
            None if rest.starts_with('-') => None,
            None if label.starts_with("--")
                || is_among(label, "requirepass masterauth")
                || (label == "password"
                    && (before.split_whitespace().nth_back(1) == Some("login")
                        || before.contains("wifi connect "))) =>
            {
                Some((Join::Argument, rest))
            }
            None if before.ends_with("ENV ") => Some((Join::Setting, rest)),
            None => Some((Join::Loose, rest)),
        };
    };
    let value = &rest[sign.len()..];
    if value.starts_with([':', '=']) && !is_random(near_line(value)) || value.starts_with("= ") {
        return None;
    }
    if *sign == "=" && rest.len() == after.len() {
        return Some((Join::Setting, value));
    }
    let value = skip(value, &BLANKS);
    let is_block = is_among(near_line(value), "| |- > >-");
    Some((Join::Assignment, if is_block { skip(skip(value, &['|', '>', '-']), &spaces) } else { value }))
}

/// Past the type in `token: &str = "…"` or `token string = "…"`.
fn after_type(rest: &str) -> Option<&str> {
    let (kind, value) = near_line(rest).split_once(" = ")?;
    let is_type = |c: char| c.is_ascii_alphabetic() || "&?[]<>".contains(c);
    (kind.trim_start_matches([':', ' ']).chars().all(is_type) && value.starts_with(QUOTES))
        .then(|| &rest[kind.len() + 1..])
}

/// What stands before a value.
struct Place<'a> {
    name: Name,
    join: Join,
    starts_line: bool,
    /// The line up to the name.
    lead: &'a str,
}

struct Value {
    range: Range<usize>,
    is_quoted: bool,
    ends_line: bool,
}

impl Place<'_> {
    fn read(&self, text: &str) -> Option<Value> {
        let opening =
            ["\"\"\"", "'''", "\\\"", "\"", "'", "`", "b\"", "b'", "$'"].into_iter().find(|it| text.starts_with(it));
        let range = match opening {
            _ if self.join == Join::Element => 0..first_line(text).split("</").next()?.trim_end().len(),
            Some(opening) => shift(0..self.quoted_length(&text[opening.len()..], opening), opening.len()),
            None => 0..self.bare_length(text),
        };
        let ends_line = near_line(&text[range.end..]).trim().is_empty();
        (!range.is_empty()).then_some(Value { range, is_quoted: opening.is_some(), ends_line })
    }

    fn quoted_length(&self, text: &str, opening: &str) -> usize {
        let closing = opening.trim_start_matches(['b', '$']);
        // Inside a word, a quote is part of the value: `'it'\''s'`.
        let is_end = |&at: &usize| {
            let next = &text[at + closing.len()..];
            let continues =
                self.join == Join::Setting && next.starts_with(|c: char| c.is_alphanumeric() || "\\'".contains(c));
            let escapes = text[..at].bytes().rev().take_while(|byte| *byte == b'\\').count();
            (escapes % 2 == 0 || closing.len() == 2) && (!continues || next.starts_with("\\n"))
        };
        let may_span_lines = self.join == Join::Setting && self.starts_line;
        let is_out_of_reach = |at: usize| text.as_bytes()[at] == b'\n' && (!may_span_lines || at > MAX_QUOTED_BYTES);
        let mut reach = (0..text.len()).take_while(|at| !is_out_of_reach(*at));
        let end = reach.find(|at| text.as_bytes()[*at..].starts_with(closing.as_bytes()) && is_end(at));
        end.unwrap_or_else(|| first_line(text).len())
    }

    fn bare_length(&self, text: &str) -> usize {
        let word = &text[..text.find(char::is_whitespace).unwrap_or(text.len())];
        if self.starts_line && matches!(self.join, Join::Setting | Join::Assignment) && !word.is_empty() {
            let line = first_line(text);
            let line = line.split_once(" #").map_or(line, |(value, _)| value).trim_end();
            if self.join == Join::Setting || !line.ends_with([',', ';', '{', '(']) {
                let is_chosen =
                    self.name.secrecy == Secrecy::Password || self.name.secrecy == Secrecy::Secret && !is_random(word);
                let may_be_phrase = is_chosen && !is_placeholder(word);
                return if may_be_phrase && !is_command(&line[word.len()..]) { line.len() } else { word.len() };
            }
        }
        // The value ends where whatever holds it does.
        let is_own_word = self.join == Join::Setting && (self.lead.is_empty() || self.lead.ends_with(BLANKS));
        let ends = |&(at, c): &(usize, char)| match c {
            '"' | '\'' | '`' => !is_own_word || self.lead.contains(c),
            '\\' => word[at + 1..].starts_with(['n', 'r', '"']),
            '<' => word[at..].starts_with("</"),
            '&' => self.lead.ends_with(['?', '&']),
            ';' => self.lead.ends_with(';'),
            ',' => self.join != Join::Setting,
            _ => !c.is_ascii() && (!is_own_word || !c.is_alphanumeric()),
        };
        let word = &word[..word.char_indices().find(ends).map_or(word.len(), |(at, _)| at)];
        word.trim_end_matches(if is_own_word { &[',', ';'][..] } else { &[',', ';', '.', ':', ')', '}', ']'] }).len()
    }

    fn is_secret(&self, text: &str, value: &Value) -> bool {
        let is_one_word = !text.contains(' ');
        match self.join {
            _ if is_placeholder(text) || (self.join == Join::Assignment && is_version(text)) => false,
            Join::Loose | Join::Comma if self.name.secrecy == Secrecy::Doubtful || !is_one_word => false,
            Join::Loose | Join::Comma if value.is_quoted => is_generated(text) && text.len() >= 12,
            Join::Loose | Join::Comma => is_random(text) && !text.contains(['(', ':']),
            Join::Setting if self.name.is_variable => {
                let is_call = is_code(text)
                    && text.ends_with([')', ']'])
                    && (text.contains(['.', '"', '\'']) || text.ends_with("()"));
                is_secret_setting(&self.name, text) && (value.is_quoted || !is_call)
            }
            _ if value.is_quoted || self.join == Join::Element => self.is_secret_string(text),
            _ if is_code(text) || names_a_secret(text) => false,
            Join::Argument if !is_generated(text) => {
                text.len() >= 6 && !is_among(text, MESSAGE_WORDS) && self.is_secret_string(text)
            }
            Join::Assignment if !(is_one_word && (is_generated(text) || is_long_number(text))) => {
                self.name.secrecy >= Secrecy::Secret && self.is_data(text, value) && self.is_secret_string(text)
            }
            _ => self.is_secret_string(text),
        }
    }

    /// Whether ordinary words after `name:` are a value, and not a variable, a type or a count in a report.
    fn is_data(&self, text: &str, value: &Value) -> bool {
        let fills_line = self.starts_line && value.ends_line;
        // So a CI runner lists a step's environment.
        let is_listed_variable = fills_line && self.name.is_variable && !(is_reference(text) && text.contains('.'));
        let is_type = text.starts_with(char::is_uppercase) && text.chars().all(char::is_alphabetic);
        let is_count = text.split_once(' ').is_some_and(|(first, _)| digits(first) == first.len());
        let is_word = fills_line && !is_type && !text.contains(['.', '_']);
        text.len() >= 6 && (is_listed_variable || !is_count && (is_word || !is_reference(text)))
    }

    /// For a literal in code or data, where labels and messages stand under the same names.
    fn is_secret_string(&self, text: &str) -> bool {
        let is_phrase = text.contains(' ') || !text.is_ascii();
        let is_message = || text.split(' ').any(|word| is_among(&word.to_ascii_lowercase(), MESSAGE_WORDS));
        // The key of a cache has a hash among its parts.
        let may_be_cache_key =
            !self.name.is_variable && self.join != Join::Setting && text.contains(['-', '/', ':', '.']);
        match self.name.secrecy {
            Secrecy::Doubtful => is_random(text) && !may_be_cache_key,
            _ if is_random(text) => true,
            Secrecy::Token => {
                text.len() >= 8 && !is_phrase && (is_generated(text) || is_long_number(text) || is_jumbled(text))
            }
            _ => text.len() >= 4 && is_secret_setting(&self.name, text) && !(is_phrase && is_message()),
        }
    }
}

/// Letters of both cases around a digit, which no short name has.
fn is_jumbled(text: &str) -> bool {
    let inner = text.trim_end_matches(char::is_numeric);
    let capitals = text.bytes().filter(u8::is_ascii_uppercase).count();
    text.chars().all(char::is_alphanumeric) && digits(inner) > 0 && (3..text.len() - digits(text)).contains(&capitals)
}

/// As a manifest gives it to a package such as `password-input`: `^1.33.1`.
fn is_version(text: &str) -> bool {
    let numbers: Vec<&str> = text.trim_start_matches(['^', '~']).split('.').collect();
    numbers.len() == 3 && numbers.iter().all(|number| (1..=3).contains(&number.len()) && digits(number) == number.len())
}

/// Too long for a count or a time in milliseconds.
fn is_long_number(text: &str) -> bool {
    text.len() > 13 && digits(text) == text.len()
}

fn is_command(rest: &str) -> bool {
    let is_syntax =
        |word: &str| word.contains(['/', '=']) || word.starts_with(['-', '|', '>', '<']) || is_among(word, r"&& ; \");
    rest.split_whitespace().next().is_some_and(|first| is_among(first, PROGRAMS) || is_syntax(first))
        || rest.split_whitespace().nth(1).is_some_and(is_syntax)
}

/// Whether unquoted text reads as an expression.
fn is_code(text: &str) -> bool {
    let start = text.trim_start_matches(['&', '*', '!', '$', '@']);
    let (name, rest) = start.split_at(start.find(|c: char| !(is_token_char(c) || c == '.')).unwrap_or(start.len()));
    let has_operator = OPERATORS.iter().any(|sign| rest.starts_with(sign)) && !name.ends_with(char::is_numeric);
    let is_keyword = is_among(name, "await new async function lambda not typeof if mut") && rest.starts_with(' ');
    let is_variable = text.starts_with(['&', '$']) && rest.is_empty();
    (has_operator || is_keyword || is_variable) && !is_generated(name)
}

/// Whether a bare word is itself the name of a secret, as in `password=db_password`.
fn names_a_secret(text: &str) -> bool {
    is_reference(text) && !is_generated(text) && !text.contains('-') && Name::parse(text).is_some()
}

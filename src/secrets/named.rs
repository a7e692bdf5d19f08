//! Secrets known by the name that they follow, such as `password` or `api_key`.

use std::ops::Range;

use super::word::{is_generated, is_placeholder, is_plain_word, is_token_char, longest_run};
use super::{Reading, Shape};

/// The value in `NAME=value`, `"name": "value"`, `--name value` or "the name is value". `line` follows the name.
pub fn named_value(before: &str, name: &str, line: &str, shape: Shape, reading: Reading) -> Option<Range<usize>> {
    if name.is_ascii() && line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let mut head = &before[before.ceil_char_boundary(before.len().saturating_sub(40))..];
    let is_innocent = (name.eq_ignore_ascii_case("key") && !is_secret_key(head, reading))
        || (name.eq_ignore_ascii_case("pass") && !(head.ends_with('_') && line.starts_with(['=', ':'])));
    if is_innocent {
        return None;
    }
    head = &head[head.trim_end_matches(is_token_char).len()..];
    let rest = line.trim_start_matches(['"', '\'', '`', '\\']).trim_start_matches([' ', '\t']);
    let assigned = [":=", "=>", "=", ":", "："].iter().find_map(|sign| rest.strip_prefix(sign));
    let is_flag = head.starts_with("--") && line.starts_with(' ');
    let value_on = match assigned {
        Some(value) if value.starts_with([':', '=']) => return None,
        Some(value) => value,
        None if is_flag => rest,
        None if reading == Reading::Prose || !name.is_ascii() => after_copula(line).unwrap_or(rest),
        None => return None,
    };
    let value_on = value_on.trim_start_matches([' ', '\t', '\\', ':', '：']);
    let unquoted = value_on.trim_start_matches(['"', '\'', '`', '“', '‘', '「']);
    let quoted = unquoted.len() < value_on.len();
    let ends = |c: char| !c.is_ascii_graphic() || "\"'`\\,;".contains(c) || (c == '&' && before.ends_with(['?', '&']));
    let value = unquoted[..unquoted.find(ends).unwrap_or(unquoted.len())].trim_end_matches(['.', ')', '}', ']', ':']);
    let following = &unquoted[value.len()..];
    let is_expression = !quoted && (value.contains(['(', '[', '<']) || value.contains("::") || value.contains("->"));
    if value.len() < 4 || is_placeholder(value) || is_expression {
        return None;
    }
    let found = Value {
        text: value,
        following,
        quoted,
        is_assigned: assigned.is_some(),
        is_flag,
        is_setting: line.starts_with('=') && !name.contains(char::is_lowercase) || is_flag,
        follows_copula: after_copula(line).is_some(),
    };
    let is_surely_named = name.eq_ignore_ascii_case("secret") || head.to_ascii_lowercase().starts_with("api");
    let is_secret = match shape {
        Shape::Password => found.is_password(reading),
        _ => found.is_key(reading, is_surely_named),
    };
    let start = line.len() - unquoted.len();
    is_secret.then_some(start..start + value.len())
}

/// What follows a name, and how the two are joined.
struct Value<'a> {
    text: &'a str,
    /// The rest of its line.
    following: &'a str,
    quoted: bool,
    /// By `=`, `:` or their like.
    is_assigned: bool,
    is_flag: bool,
    /// A flag or an environment variable, where a bare word is a literal.
    is_setting: bool,
    follows_copula: bool,
}

impl Value<'_> {
    fn is_password(&self, reading: Reading) -> bool {
        let (is_word, is_member, is_long) = (self.is_word(), self.is_member(), self.text.len() >= 6);
        if self.is_assigned || self.is_flag {
            return match reading {
                _ if self.quoted => !self.following.starts_with(' '),
                _ if self.is_setting => true,
                Reading::Prose => !is_word || (!is_member && ends_clause(self.following)),
                Reading::Code => !is_word && (!is_member || is_generated(self.text)) && is_long,
            };
        }
        if is_word {
            let is_all_that_is_said = self.follows_copula && ends_clause(self.following);
            is_all_that_is_said && !is_description(self.text) && (self.quoted || is_long) && !is_member
        } else {
            is_long && (self.follows_copula || !is_member || self.digits() >= 2)
        }
    }

    fn is_key(&self, reading: Reading, is_surely_named: bool) -> bool {
        let text = self.text;
        let is_literal = self.is_assigned && (self.is_setting || reading == Reading::Prose);
        let is_odd = !self.is_word() && text.contains(char::is_alphabetic) || longest_run(text) >= 16;
        let is_spoken = reading == Reading::Prose && !text.contains('/');
        let is_given = is_literal && is_surely_named && !self.is_member() && !is_plain_word(text);
        let is_told = self.follows_copula && is_odd && self.digits() >= 3 && text.len() >= 12;
        text.len() >= 8 && (is_generated(text) || (is_literal && is_odd) || (is_spoken && (is_given || is_told)))
    }

    fn is_word(&self) -> bool {
        self.text.chars().all(|c| c.is_ascii_alphabetic() || "_-./".contains(c))
    }

    /// Whether it reads as a variable or a field: `config.db_pass`.
    fn is_member(&self) -> bool {
        self.text.contains(['.', '_']) && self.text.chars().all(|c| is_token_char(c) || c == '.')
    }

    fn digits(&self) -> usize {
        self.text.bytes().filter(u8::is_ascii_digit).count()
    }
}

/// A word that looks like a credential, soon after the name of one: "here is the token for CI: x7Kq90Lm2".
pub fn value_nearby(before: &str, name: &str, line: &str) -> Option<Range<usize>> {
    const STANDARDS: [&str; 12] =
        ["sha", "aes", "rsa", "pbkdf", "argon", "base64", "25519", "x509", "iso", "rfc", "utf", "256"];
    let head = &before[before.ceil_char_boundary(before.len().saturating_sub(40))..];
    let is_label = line.starts_with(':');
    let is_name = match name.to_ascii_lowercase().as_str() {
        "key" => is_secret_key(head, Reading::Code),
        "pass" => is_label && head.ends_with(' '),
        _ => true,
    };
    if !is_name || (name.is_ascii() && line.starts_with(is_token_char)) {
        return None;
    }
    let sentence = line.split(['。', '；', '？']).next()?.split(". ").next()?;
    let is_break = |c: char| !c.is_ascii_graphic() || "\"'`,;:=()".contains(c);
    let words = sentence.split(is_break).map(|word| word.trim_end_matches(['.', '?'])).filter(|word| !word.is_empty());
    let value = words.take(6).find(|word| {
        let is_odd = word.contains(|c: char| c.is_ascii_digit()) && word.contains(['!', '@', '#', '$', '%', '*']);
        let is_standard = word.len() < 20 && STANDARDS.iter().any(|name| word.to_ascii_lowercase().contains(name));
        word.len() >= 8
            && (is_generated(word) || is_odd)
            && !is_standard
            && !word.contains(['/', '.'])
            && !is_placeholder(word)
    })?;
    let start = sentence.find(value).filter(|start| *start <= 48)?;
    Some(start..start + value.len())
}

/// Most keys are those of a map or a cache. `head` comes right before the word "key".
fn is_secret_key(head: &str, reading: Reading) -> bool {
    let head = head.to_ascii_lowercase();
    let kind = head.trim_end_matches(['_', '-', ' ', '.']);
    let among = |kinds: &str| kinds.split(' ').any(|word| kind.ends_with(word));
    among("api access secret private signing encryption license master account auth app admin service")
        || (reading == Reading::Prose && head.ends_with([' ', '_']) && !among("cache primary foreign sort public"))
}

/// What follows "is" or its like, a few words on: "password for staging is", "密码改成了".
fn after_copula(line: &str) -> Option<&str> {
    let near = line[..line.floor_char_boundary(40)].split([',', '，', '。', ';', '；']).next()?;
    let copulas = [" is now ", " is ", " is:", " was ", " to ", "改成了", "改成", "设成", "换成", "是", "为", "用"];
    let (at, copula) = copulas.iter().filter_map(|word| Some((near.find(word)?, word))).min_by_key(|found| found.0)?;
    let between = near[..at].trim();
    let is_direct = between.chars().count() <= 2 || ["for ", "of ", "on "].iter().any(|word| between.starts_with(word));
    // "密码用 bcrypt" and "pass the password to libpq" name a method.
    let value = &line[at + copula.len()..];
    let has_digits = value.trim_start().split(' ').next()?.matches(|c: char| c.is_ascii_digit()).count() >= 4;
    (is_direct && (has_digits || !matches!(*copula, "用" | " to "))).then_some(value)
}

fn ends_clause(rest: &str) -> bool {
    !rest.trim_start_matches(' ').starts_with(char::is_alphanumeric)
}

fn is_description(word: &str) -> bool {
    ["ed", "ing", "ble", "ive", "ory", "ect", "lid", "own", "where", "crypt"].iter().any(|end| word.ends_with(end))
}

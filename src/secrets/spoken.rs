//! Secrets as a person tells them: "the staging password is swordfish".

use std::ops::Range;

use super::tail;
use super::word::{digits, is_among, is_generated, is_placeholder, is_plain_word, is_term, is_token_char, longest_run};

/// How much of the text before a name may say which kind of key it is.
const HEAD_BYTES: usize = 40;
/// How many words, and bytes, may stand between a name and a value that nothing joins to it.
const NEARBY_WORDS: usize = 6;
const NEARBY_BYTES: usize = 48;

/// The secret that `line` tells, after the word `name`.
pub fn value(before: &str, name: &str, line: &str) -> Option<Range<usize>> {
    let head = tail(before, HEAD_BYTES);
    let lower = name.to_ascii_lowercase();
    let is_password = match lower.as_str() {
        _ if name.is_ascii() && line.starts_with(is_token_char) => return None,
        "password" | "passwd" | "passphrase" | "passcode" | "pwd" | "pw" | "密码" | "密碼" | "口令" => true,
        // In capitals it is a test's verdict.
        "pass" if name != "PASS" && head.ends_with(' ') && line.starts_with(':') => return nearby(line),
        "key" if is_secret_key(head) => false,
        "key" if head.ends_with([' ', '_']) && !ends_with_any(head, "cache primary foreign sort public") => {
            return joined(head, name, line, false);
        }
        word if is_among(word, "secret token credential credentials cookie") || !word.is_ascii() => false,
        _ => return None,
    };
    joined(head, name, line, is_password).or_else(|| nearby(line))
}

/// The value in "name: value", "name value" or "name is value".
fn joined(head: &str, name: &str, line: &str, is_password: bool) -> Option<Range<usize>> {
    let rest = line.trim_start_matches(['"', '\'', '`', '\\']).trim_start_matches([' ', '\t']);
    let assigned = [":=", "=>", "=", ":", "："].iter().find_map(|sign| rest.strip_prefix(sign));
    if assigned.is_some_and(|value| value.starts_with([':', '='])) {
        return None;
    }
    let value_on =
        assigned.or_else(|| after_copula(line)).unwrap_or(rest).trim_start_matches([' ', '\t', '\\', ':', '：']);
    let unquoted = value_on.trim_start_matches(['"', '\'', '`', '“', '‘', '「']);
    let is_quoted = unquoted.len() < value_on.len();
    let ends = |c: char| !c.is_ascii_graphic() || "\"'`\\,;".contains(c);
    let text = unquoted[..unquoted.find(ends).unwrap_or(unquoted.len())].trim_end_matches(['.', ')', '}', ']', ':']);
    let is_literal = is_quoted && (is_password || !value_on.starts_with('`'));
    let is_expression =
        !is_literal && (text.contains(['(', '[', '<', '{']) || text.contains("::") || text.contains("->"));
    if text.len() < 4 || is_placeholder(text) || is_term(text) || is_expression || text.starts_with(['-', '&', '.']) {
        return None;
    }
    let following = &unquoted[text.len()..];
    let follows_copula = after_copula(line).is_some();
    let value = Value { text, following, is_quoted, is_assigned: assigned.is_some(), follows_copula };
    let is_surely_named = name.eq_ignore_ascii_case("secret") || ends_with_any(head, "api");
    let start = line.len() - unquoted.len();
    if is_password { value.is_password() } else { value.is_key(is_surely_named) }.then_some(start..start + text.len())
}

/// What follows a name, and how the two are joined.
struct Value<'a> {
    text: &'a str,
    /// The rest of its line.
    following: &'a str,
    is_quoted: bool,
    /// By `=`, `:` or their like.
    is_assigned: bool,
    follows_copula: bool,
}

impl Value<'_> {
    fn is_password(&self) -> bool {
        let is_word = self.is_word();
        let is_member = self.is_member();
        let is_long = self.text.len() >= 6;
        if self.is_assigned && self.is_quoted {
            !self.following.starts_with(' ')
        } else if self.is_assigned {
            !is_word || (!is_member && ends_clause(self.following))
        } else if is_word {
            let is_all_that_is_said = self.follows_copula && ends_clause(self.following);
            is_all_that_is_said && !is_description(self.text) && (self.is_quoted || is_long) && !is_member
        } else {
            is_long && (self.follows_copula || !is_member || digits(self.text) >= 2)
        }
    }

    fn is_key(&self, is_surely_named: bool) -> bool {
        let text = self.text;
        let is_odd = !self.is_word() && text.contains(char::is_alphabetic) || longest_run(text) >= 16;
        let is_given = self.is_assigned && is_surely_named && !self.is_member() && !is_plain_word(text);
        let is_told = self.follows_copula && is_odd && digits(text) >= 3 && text.len() >= 12;
        text.len() >= 8
            && (is_generated(text) || (self.is_assigned && is_odd) || (!text.contains('/') && (is_given || is_told)))
    }

    fn is_word(&self) -> bool {
        self.text.chars().all(|c| c.is_ascii_alphabetic() || "_-./".contains(c))
    }

    /// Whether it reads as a variable or a field: `config.db_pass`.
    fn is_member(&self) -> bool {
        self.text.contains(['.', '_']) && self.text.chars().all(|c| is_token_char(c) || c == '.')
    }
}

/// A word that looks like a credential, soon after the name of one: "here is the token for CI: x7Kq90Lm2".
fn nearby(line: &str) -> Option<Range<usize>> {
    let sentence = line.split(['。', '；', '？']).next()?.split(". ").next()?;
    let is_break = |c: char| !c.is_ascii_graphic() || "\"'`,;:=()".contains(c);
    let words = sentence.split(is_break).map(|word| word.trim_end_matches(['.', '?'])).filter(|word| !word.is_empty());
    let value = words.take(NEARBY_WORDS).find(|word| {
        let is_odd = digits(word) > 0 && word.contains(['!', '@', '#', '$', '%', '*']);
        word.len() >= 8
            && (is_generated(word) || is_odd)
            && !is_term(word)
            && !word.contains(['/', '.'])
            && !is_placeholder(word)
    })?;
    let start = sentence.find(value).filter(|start| *start <= NEARBY_BYTES)?;
    Some(start..start + value.len())
}

/// `hunter234` in `root/hunter234`. A path has the same form, so the account must stand alone.
pub fn login_password(before: &str, line: &str) -> Option<Range<usize>> {
    let value = line.split(|c: char| !c.is_ascii_graphic() || ",;\"'`)".contains(c)).next()?.trim_end_matches('.');
    let is_path = before.ends_with(|c: char| is_token_char(c) || "/.".contains(c)) || value.contains(['/', '.', '-']);
    (!is_path && value.len() >= 6 && (3..value.len()).contains(&digits(value))).then_some(0..value.len())
}

/// Most keys are those of a map or a cache. `head` comes right before the word "key".
fn is_secret_key(head: &str) -> bool {
    ends_with_any(head, "api access secret private signing encryption license master account auth app admin service")
}

fn ends_with_any(head: &str, words: &str) -> bool {
    let head = head.trim_end_matches(['_', '-', ' ', '.']).to_ascii_lowercase();
    words.split(' ').any(|word| head.ends_with(word))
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

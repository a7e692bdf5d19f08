//! Secrets that code and SQL give by their position: `setPassword("…")`, `auth=("bob", "…")`, `IDENTIFIED BY '…'`.

use std::ops::Range;

use super::assigned::is_secret_setting;
use super::name::{Name, Secrecy};
use super::word::{is_among, is_generated, is_placeholder, is_reference, is_token_char};
use super::{near_line, shift, tail};

/// Beside a password in a list, these are other fields and not its value.
const FIELD_NAMES: &str =
    "user username name email login account host port database id role confirm confirmation salt hash";
/// How a method starts that takes the secret itself, as against one that looks it up or checks a field.
const SETTERS: [&str; 2] = ["set", "with"];
const FALLBACK_SIGNS: [&str; 8] = ["||=", "||", "??", "?:", "or ", ".unwrap_or(", ".unwrap_or_else(|_|", ".orElse("];

/// The literal at `index` among the arguments that open `after`.
pub fn argument(after: &str, index: usize) -> Option<Range<usize>> {
    let line = near_line(after);
    let literal = arguments(line)?.into_iter().nth(index)??;
    is_password(&line[literal.clone()]).then_some(literal)
}

/// The secret in a call of the name before `after`, or in the pair of a user and a password that is given to it.
pub fn given_to(before: &str, label: &str, after: &str) -> Option<Range<usize>> {
    let line = near_line(after);
    let list = line.trim_start_matches([' ', '=', ':', '"', '\'']);
    let values = arguments(list)?;
    let lower = label.to_ascii_lowercase();
    let is_call = list.len() == line.len();
    let takes_login = ["auth", "authentication", "credential", "credentials", "creds", "userpassword"]
        .iter()
        .any(|ending| lower.ends_with(ending));
    let value = match &values[..] {
        [_, Some(password)] if takes_login && !list.starts_with('[') => password.clone(),
        [Some(user), Some(password)] if takes_login && !is_reference(&list[password.clone()]) => {
            (!list[user.clone()].contains([':', '/'])).then(|| password.clone())?
        }
        [Some(value)] if is_call && list.starts_with('(') => {
            let name = Name::parse(label)?;
            let is_setter = SETTERS.iter().any(|start| lower.starts_with(start));
            let is_builder = lower == "password" && (before.ends_with('.') || name.is_variable);
            let is_secret = name.secrecy >= Secrecy::Secret || is_generated(&list[value.clone()]);
            ((is_setter || is_builder) && is_secret).then(|| value.clone())?
        }
        _ => return None,
    };
    is_password(&list[value.clone()]).then(|| shift(value, line.len() - list.len()))
}

/// The literal that code falls back on when a secret is not set, as in `process.env.JWT_SECRET || "…"`.
pub fn fallback(label: &str, after: &str) -> Option<Range<usize>> {
    let line = near_line(after);
    let rest = line.trim_start_matches(['"', '\'', '\\', ')', ']', ' ']);
    let rest = FALLBACK_SIGNS.iter().find_map(|sign| rest.strip_prefix(sign))?.trim_start();
    let value = literal(rest)?;
    let name = Name::parse(label)?;
    let text = &rest[value.clone()];
    // `user.password || "none"` is more often a label than a secret.
    let is_meant = if name.is_variable { is_secret_setting(&name, text) } else { is_generated(text) };
    (is_meant && name.secrecy > Secrecy::Doubtful && is_password(text)).then(|| shift(value, line.len() - rest.len()))
}

/// Whether `value` is the secret of the quoted `name` before it, as in `define('DB_PASSWORD', '…')`.
pub fn is_value_of_pair(name: &Name, lead: &str, value: &str, following: &str) -> bool {
    const AROUND: [char; 4] = ['"', '\'', '\\', ' '];
    let opening = lead.trim_end_matches(|c: char| is_token_char(c) || c == '.').trim_end_matches(AROUND);
    let is_last = following.trim_start_matches(AROUND).starts_with([')', ']', '}']);
    if !opening.ends_with(['(', '[', '{']) || !(is_last || name.is_variable) {
        return false;
    }
    // Two words in square brackets are more often a list of fields.
    let is_pair = opening.ends_with('(');
    match name.secrecy {
        _ if !is_password(value) || Name::parse(value).is_some() && !is_generated(value) => false,
        Secrecy::Password => is_pair || !is_reference(value),
        Secrecy::Secret => is_generated(value) || is_pair && !is_reference(value),
        Secrecy::Token | Secrecy::Doubtful => is_generated(value),
    }
}

/// The password in an SQL statement. `after` follows the word `PASSWORD` or `IDENTIFIED`.
pub fn in_sql(before: &str, after: &str) -> Option<Range<usize>> {
    let statement = tail(before, 200).rsplit(';').next()?.to_ascii_lowercase();
    let is_about_account = ["user ", "role ", "login ", "grant ", "set "].iter().any(|word| statement.contains(word));
    let has_verb = ["create ", "alter ", "grant "].iter().any(|verb| statement.contains(verb));
    if !is_about_account || !(has_verb || statement.ends_with("set ")) {
        return None;
    }
    let line = near_line(after);
    let lower = line.to_ascii_lowercase();
    let start = match lower.trim_start() {
        rest if rest.starts_with("by ") || rest.starts_with("with ") => lower.find(" by ")? + " by ".len(),
        rest if rest.starts_with("for ") => lower.find('=')?,
        _ => 0,
    };
    let rest = line[start..].trim_start_matches([' ', '=']);
    let value = match literal(rest) {
        Some(value) => value,
        // Oracle takes a bare word.
        None if lower.starts_with(" by ") => {
            let word = rest.split([' ', ';', '"']).next()?;
            (!is_reference(word)).then_some(0..word.len())?
        }
        None => return None,
    };
    (!value.is_empty() && !is_placeholder(&rest[value.clone()])).then(|| shift(value, line.len() - rest.len()))
}

/// The password in Go's form of a database address, `user:password@tcp(host)`. `before` ends at the `@`.
pub fn before_address(before: &str) -> Option<Range<usize>> {
    let login = tail(before, 200).rsplit(|c: char| c.is_whitespace() || "\"'`=".contains(c)).next()?;
    let (_, password) = login.split_once(':')?;
    is_password(password).then(|| before.len() - password.len()..before.len())
}

fn is_password(value: &str) -> bool {
    value.len() >= 4
        && value.is_ascii()
        && !value.contains(' ')
        && !is_placeholder(value)
        && !is_among(&value.to_ascii_lowercase(), FIELD_NAMES)
}

/// The items of the bracketed list that opens `text`: the inside of a string literal, or `None` for other code.
fn arguments(text: &str) -> Option<Vec<Option<Range<usize>>>> {
    let mut rest = text.strip_prefix(['(', '['])?;
    let mut items = Vec::new();
    loop {
        rest = rest.trim_start();
        let is_wrapped = rest.starts_with("Some(");
        rest = rest.strip_prefix("Some(").unwrap_or(rest);
        let value = literal(rest);
        items.push(value.clone().map(|value| shift(value, text.len() - rest.len())));
        rest = &rest[value.map_or(0, |value| value.end)..];
        rest = &rest[item_length(rest, usize::from(is_wrapped))?..];
        match rest.strip_prefix(',') {
            Some(next) => rest = next,
            None => return Some(items),
        }
    }
}

/// Up to the comma or the closing bracket that ends an item of a list.
fn item_length(text: &str, mut depth: usize) -> Option<usize> {
    text.bytes().position(|byte| {
        match byte {
            b',' | b')' | b']' if depth == 0 => return true,
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth -= 1,
            _ => {}
        }
        false
    })
}

/// The inside of the string literal that opens `text`.
fn literal(text: &str) -> Option<Range<usize>> {
    let bare = text.strip_prefix(['N', 'E', 'b', 'r', '@']).unwrap_or(text);
    let quote = ["\\\"", "\"", "'"].into_iter().find(|quote| bare.starts_with(quote))?;
    let start = text.len() - bare.len() + quote.len();
    // SQL doubles a quote inside a string, and other languages escape it.
    let mut at = start;
    loop {
        at += text[at..].find(quote)?;
        let following = &text[at + quote.len()..];
        match following.strip_prefix(quote) {
            Some(_) if at > start => at += 2 * quote.len(),
            _ if quote.len() == 1 && text[..at].ends_with('\\') => at += 1,
            _ => return (!following.starts_with(is_token_char)).then_some(start..at),
        }
    }
}

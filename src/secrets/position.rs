//! Secrets known by where they stand: in a URL, a header or a command line.

use std::ops::Range;

use super::word::{digits, is_generated, is_placeholder, is_plain_word, is_random, token_at};
use super::{NEAR_BYTES, Reading, first_line, near_line, tail};

/// As servers limit a URL or a header.
const MAX_HEADER_BYTES: usize = 4096;

/// The password in `user:password@host`, and the user too if that is a token. `after` follows the scheme.
pub fn url_credentials(after: &str) -> Option<Range<usize>> {
    let near = &after[..after.floor_char_boundary(MAX_HEADER_BYTES)];
    let authority = near.split(|c: char| c.is_whitespace() || "/\"<>`".contains(c)).next()?;
    let login = authority.rsplit_once('@').map(|(login, _)| login).or_else(|| login_with_slash(near_line(after)))?;
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    if is_random(user) && !user.contains(['\'', ',']) {
        return Some(0..login.len());
    }
    let is_port = password
        .split(['\'', ',', '?'])
        .next()
        .is_some_and(|it| it.len() < password.len() && it.parse::<u16>().is_ok());
    (!is_placeholder(password) && !is_port).then_some(user.len() + 1..login.len())
}

/// A generated password may hold a slash that nobody escaped. A port before a path is no password.
fn login_with_slash(line: &str) -> Option<&str> {
    let url = line.split(|c: char| c.is_whitespace() || "\"'<>`".contains(c)).next()?;
    let login = url.split_once('@')?.0;
    let (user, password) = login.split_once(':')?;
    let first = password.split('/').next()?;
    (!user.contains(['/', '[']) && first.contains(|c: char| c.is_ascii_alphabetic()) && !is_placeholder(first))
        .then_some(login)
}

/// What follows `Bearer` or `Basic`.
pub fn header_credentials(before: &str, scheme: &str, after: &str, reading: Reading) -> Option<Range<usize>> {
    let token = token_at(near_line(after), true);
    let is_header = tail(before, 24).to_ascii_lowercase().contains("authorization");
    let is_secret = match scheme {
        _ if is_placeholder(token) => false,
        _ if is_header => token.len() >= 8 && !is_plain_word(token),
        "bearer " => token.len() >= 12 && (is_generated(token) || (reading == Reading::Prose && !is_plain_word(token))),
        _ => is_random(token) && token.ends_with('='),
    };
    is_secret.then(|| 0..token_at(after, true).len())
}

/// All of a `Cookie` header, if any cookie in it may be a session.
pub fn cookies(after: &str) -> Option<Range<usize>> {
    let near = first_line(&after[..after.floor_char_boundary(MAX_HEADER_BYTES)]).trim_start_matches(['"', '\'']);
    let start = after.len() - after.trim_start_matches(['"', '\'']).len();
    let header = near.split(|c: char| !c.is_ascii() || "\"'`\\".contains(c)).next()?.trim_end();
    let first = header.split(' ').next()?;
    (is_generated(if first.contains('=') { header } else { first }) && !first.contains('('))
        .then_some(start..start + header.len())
}

/// The password after one of a program's `flags`. `rest` follows the program.
pub fn flag_value(program: &str, rest: &str, flags: &[&str]) -> Option<Range<usize>> {
    let near = &rest[..rest.floor_char_boundary(2 * NEAR_BYTES)];
    let end = near.match_indices('\n').map(|(at, _)| at).find(|at| !near[..*at].trim_end_matches('\r').ends_with('\\'));
    let command = near[..end.unwrap_or(near.len())].split(" | ").next()?.split("; ").next()?.split(" && ").next()?;
    let after = flags.iter().find_map(|flag| {
        let (at, _) = command.match_indices(flag).find(|(at, _)| *at == 0 || command[..*at].ends_with(' '))?;
        Some(&command[at + flag.len()..])
    })?;
    // After `mysql -p` and a space comes the database.
    let after = if program.starts_with('m') && !program.starts_with("mongo") {
        after
    } else {
        after.trim_start_matches([' ', '='])
    };
    let (after, word) = match after.chars().next().filter(|c| "\"'".contains(*c)) {
        Some(quote) => (&after[1..], after[1..].split(quote).next()?),
        None => (after, after.split(|c: char| !c.is_ascii_graphic() || "\"'`".contains(c)).next()?),
    };
    let value = match word.split_once(':') {
        Some((user, password))
            if program == "curl " && (is_random(user) || password.is_empty() && digits(user) > 1) =>
        {
            word
        }
        Some((_, password)) if program == "curl " => password,
        // A mapping of ports.
        Some((port, _)) if port.starts_with(|c: char| c.is_ascii_digit()) => return None,
        None if program == "curl " => return None,
        _ => word,
    };
    let end = command.len() - after.len() + word.len();
    (value.len() >= 4 && !is_placeholder(value)).then_some(end - value.len()..end)
}

//! Secrets known by where they stand: in a URL, a login, a command line or a key file.

use std::ops::Range;

use super::word::{is_placeholder, is_token_char, longest_run};

/// `user:password@host`, after the scheme.
pub fn url_password(line: &str) -> Option<Range<usize>> {
    let authority = line.split(|c: char| !c.is_ascii_graphic() || "/\"'<>,".contains(c)).next()?;
    let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    (!is_placeholder(password)).then_some(user.len() + 1..user.len() + 1 + password.len())
}

/// A path has the same form, so the account must stand alone and the password must look like one.
pub fn login_password(before: &str, line: &str) -> Option<Range<usize>> {
    let value = line.split(|c: char| !c.is_ascii_graphic() || ",;\"'`)".contains(c)).next()?.trim_end_matches('.');
    let is_path = before.ends_with(|c: char| is_token_char(c) || "/.".contains(c)) || value.contains(['/', '.', '-']);
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    (!is_path && value.len() >= 6 && digits >= 3 && digits < value.len()).then_some(0..value.len())
}

pub fn flag_value(program: &str, line: &str, flag: &str) -> Option<Range<usize>> {
    let command = line.split(['|', ';']).next()?;
    let after = command.strip_prefix(flag.trim_start()).or_else(|| Some(command.split_once(flag)?.1))?;
    // After `mysql -p` and a space comes the database.
    let after = if program.starts_with("mysql") { after } else { after.trim_start() }.trim_start_matches(['"', '\'']);
    let word = after.split(|c: char| !c.is_ascii_graphic() || "\"'`".contains(c)).next()?;
    let value = if program == "curl " { word.split_once(':')?.1 } else { word };
    let end = command.len() - after.len() + word.len();
    (value.len() >= 4 && !is_placeholder(value) && !value.contains(':')).then_some(end - value.len()..end)
}

/// The encoded part of each line of a key. A log may put a prefix on each line, and may stop before the footer.
pub fn key_lines(body: &str) -> Vec<Range<usize>> {
    let is_encoded = |c: char| c.is_ascii_alphanumeric() || "+/=\\".contains(c);
    let (mut lines, mut offset, mut spare) = (Vec::<Range<usize>>::new(), 0, 5);
    let body = &body[..body.floor_char_boundary(16 << 10)];
    let (body, closed) = body.split_once("-----").map_or((body, false), |(key, _)| (key, true));
    let mut rest = body.split_inclusive('\n').peekable();
    while let Some(line) = rest.next() {
        let end = line.trim_end_matches(|c| !is_encoded(c)).len();
        let mut start = line[..end].trim_end_matches(is_encoded).len();
        let is_last = closed && !lines.is_empty() && rest.peek().is_none_or(|next| !next.ends_with('\n'));
        if offset == 0 && longest_run(line) >= 16 {
            // The whole key on the header's line, with its breaks escaped or turned into spaces.
            start = 0;
        }
        if end - start >= 16 || (is_last && end > start && line.ends_with('\n')) {
            lines.push(offset + start..offset + end);
            spare = 1;
        } else if spare == 0 {
            break;
        } else {
            spare -= 1;
        }
        offset += line.len();
    }
    lines
}

//! Credentials, found by their shape, so that they stay out of memory, indexes and published logs.
//!
//! One automaton finds the words that a secret starts with or follows, and a small function judges each. There is no
//! regex to compile.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

const MASK: &str = "[redacted]";

/// Whether a person's words give a secret away. Stricter than [`mask`]: "the password is swordfish" counts.
pub fn contains(text: &str) -> bool {
    !find(text, Reading::Prose).is_empty()
}

/// Replaces each secret in code or a log with `[redacted]`. The number of lines stays the same.
pub fn mask(text: &str) -> Cow<'_, str> {
    replace(text, find(text, Reading::Code))
}

/// [`mask`] for a person's words: it hides all that [`contains`] finds.
pub fn mask_prose(text: &str) -> Cow<'_, str> {
    replace(text, find(text, Reading::Prose))
}

fn replace(text: &str, mut secrets: Vec<Range<usize>>) -> Cow<'_, str> {
    secrets.retain(|secret| !secret.is_empty());
    if secrets.is_empty() {
        return Cow::Borrowed(text);
    }
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        masked.push_str(&text[done..secret.start]);
        masked.push_str(MASK);
        done = secret.end;
    }
    Cow::Owned(masked + &text[done..])
}

/// In code, the bare word in `password = word` is a variable. In prose it is the password.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Code,
    Prose,
}

#[derive(Clone, Copy)]
enum Shape {
    /// A vendor's prefix, in its exact case, then at least this many characters.
    Prefixed(usize),
    /// A name that a password follows. People choose those, so any word may be one.
    Password,
    /// A name that a generated value follows. These names have innocent uses too.
    Key,
    Scheme,
    UrlPassword,
    /// `root/hunter2`, as people hand over a login.
    Login,
    /// A program that takes a password after this flag.
    Flag(&'static str),
    PrivateKey,
}

#[rustfmt::skip]
const ANCHORS: &[(Shape, &[&str])] = &[
    (Shape::Prefixed(8), &["sk-", "sk_live_", "sk_test_", "rk_live_", "github_pat_", "glpat-", "whsec_", "xoxb-",
        "xoxa-", "xoxp-", "xoxr-", "xoxs-", "xapp-", "GOCSPX-"]),
    (Shape::Prefixed(12), &["AKIA", "ASIA", "LTAI", "AKID"]),
    (Shape::Prefixed(16), &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "glrt-", "AIza", "ya29.", "dckr_pat_", "shpat_",
        "dop_v1_", "hvs.", "lin_api_", "AGE-SECRET-KEY-", "hooks.slack.com/services/", "discord.com/api/webhooks/",
        "open-apis/bot/v2/hook/", "webhook/send?key="]),
    (Shape::Prefixed(24), &["npm_", "hf_", "gsk_", "xai-", "pypi-", "SG.", "eyJ"]),
    (Shape::Password, &["password", "passwd", "passphrase", "passcode", "pass", "pwd", " pw", "密码", "密碼", "口令"]),
    (Shape::Key, &["secret", "token", "key", "credential", "credentials", "cookie", "_auth", "密钥", "秘钥", "私钥", "令牌",
        "授权码"]),
    (Shape::Scheme, &["bearer ", "authorization: basic ", "authorization: token "]),
    (Shape::UrlPassword, &["://"]),
    (Shape::Login, &["root/", "admin/", "root / ", "admin / "]),
    (Shape::Flag(" -p"), &["mysql ", "mysqldump ", "sshpass ", "docker login "]),
    (Shape::Flag(" -a "), &["redis-cli "]),
    (Shape::Flag(" -u "), &["curl "]),
    (Shape::PrivateKey, &["private key-----", "private key block-----"]),
];

fn anchors() -> impl Iterator<Item = (Shape, &'static str)> {
    ANCHORS.iter().flat_map(|&(shape, words)| words.iter().map(move |&word| (shape, word)))
}

/// The secrets in order. None overlaps another or holds a line break.
fn find(text: &str, reading: Reading) -> Vec<Range<usize>> {
    static FINDER: LazyLock<(AhoCorasick, Vec<(Shape, &str)>)> = LazyLock::new(|| {
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        (builder.build(anchors().map(|(_, word)| word)).expect("the anchors are few"), anchors().collect())
    });
    let mut secrets: Vec<Range<usize>> = Vec::new();
    for anchor in FINDER.0.find_iter(text) {
        if secrets.last().is_some_and(|last| anchor.start() < last.end) {
            continue;
        }
        let (shape, word) = FINDER.1[anchor.pattern()];
        let (before, after) = (&text[..anchor.start()], &text[anchor.end()..]);
        // A bounded look ahead keeps a long line full of anchors linear.
        let near = &after[..after.floor_char_boundary(400)];
        let line = || near.lines().next().unwrap_or_default();
        let found = match shape {
            Shape::Prefixed(least) => {
                let starts_word = !before.ends_with(is_token_char) || before.ends_with("\\n");
                if starts_word && &text[anchor.range()] == word && is_vendor_token(word, near, least) {
                    secrets.push(anchor.start()..anchor.end() + token_at(after, word.contains('/')).len());
                }
                None
            }
            Shape::Password | Shape::Key => {
                let name = &text[anchor.range()];
                let nearby = || value_nearby(before, name, line()).filter(|_| reading == Reading::Prose);
                named_value(before, name, line(), shape, reading).or_else(nearby)
            }
            Shape::Scheme => Some(token_at(near, true))
                .filter(|token| token.len() >= 12 && !is_placeholder(token))
                .filter(|token| is_generated(token) || (reading == Reading::Prose && !is_plain_word(token)))
                .map(|_| 0..token_at(after, true).len()),
            Shape::UrlPassword => url_password(line()),
            Shape::Login if reading == Reading::Prose => login_password(before, line()),
            Shape::Login => None,
            Shape::Flag(flag) => flag_value(word, line(), flag),
            Shape::PrivateKey if before.rsplit("-----").next().is_some_and(|head| head.starts_with("BEGIN")) => {
                secrets.extend(key_lines(after).into_iter().map(|line| shift(line, anchor.end())));
                (reading == Reading::Prose && secrets.is_empty()).then_some(0..0)
            }
            Shape::PrivateKey => None,
        };
        secrets.extend(found.map(|mut value| {
            if value.end == near.len() {
                value.end += token_at(&after[near.len()..], true).len();
            }
            shift(value, anchor.end())
        }));
    }
    secrets
}

fn shift(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

fn is_token_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

fn token_at(text: &str, base64: bool) -> &str {
    let end = text.find(|c| !(is_token_char(c) || c == '.' || base64 && matches!(c, '/' | '+' | '=' | '~')));
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}

fn is_vendor_token(prefix: &str, after: &str, least: usize) -> bool {
    let body = token_at(after, prefix.contains('/'));
    let capitals = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    body.len() >= least
        && match prefix {
            "eyJ" => body.matches('.').count() >= 2,
            "AKIA" | "ASIA" => body.len() >= 16 && body.chars().all(capitals),
            "npm_" | "hf_" | "gsk_" | "xai-" | "pypi-" | "SG." => longest_run(body) >= 20,
            _ => body.contains(capitals) || longest_run(body) >= 16,
        }
}

fn longest_run(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_alphanumeric()).map(str::len).max().unwrap_or(0)
}

/// Whether `value` looks made by a machine, unlike a name, a number, a path or a version.
fn is_generated(value: &str) -> bool {
    let bytes = value.as_bytes();
    let changes = |of: fn(&u8) -> bool| bytes.windows(2).filter(|pair| of(&pair[0]) != of(&pair[1])).count();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    let mixed = digits >= 3 && digits < value.len() && value.contains(|c: char| c.is_ascii_alphabetic());
    (mixed && longest_run(value) >= 6) || (value.len() >= 16 && changes(u8::is_ascii_uppercase) * 5 >= value.len() * 2)
}

/// A word of the language, perhaps with hyphens.
fn is_plain_word(text: &str) -> bool {
    text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

/// A stand-in for a secret, or the name of the place that holds it.
fn is_placeholder(value: &str) -> bool {
    const WORDS: &str = "none null nil true false undefined string str text required optional empty yes no password \
        secret token pass passwd pwd redacted hidden";
    let lower = value.to_ascii_lowercase();
    let is_variable = value.contains('_') && value.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_rest_of_a_name = value.starts_with('_') && value.chars().all(|c| is_token_char(c) && !c.is_lowercase());
    is_variable
        || is_rest_of_a_name
        || value.starts_with(['$', '%', '{', '<', '[', '(', '/', '~', '.', '&', '-', '\\'])
        || lower.chars().all(|c| matches!(c, '*' | 'x' | '.' | '#' | '_'))
        || ["your", "process.env", "os.environ", "env.", "secrets.", "http"].iter().any(|head| lower.starts_with(head))
        || WORDS.split(' ').any(|word| word == lower)
}

/// The value in `NAME=value`, `"name": "value"`, `--name value` or "the name is value". `line` follows the name.
fn named_value(before: &str, name: &str, line: &str, shape: Shape, reading: Reading) -> Option<Range<usize>> {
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
    let is_setting = line.starts_with('=') && !name.contains(char::is_lowercase) || is_flag;
    let is_word = value.chars().all(|c| c.is_ascii_alphabetic() || "_-./".contains(c));
    let is_member = value.contains(['.', '_']) && value.chars().all(|c| is_token_char(c) || c == '.');
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    let is_secret = match shape {
        Shape::Password if assigned.is_none() && !is_flag => {
            let said = after_copula(line).is_some();
            let is_whole = said && ends_clause(following) && !is_description(value) && (quoted || value.len() >= 6);
            if is_word { is_whole && !is_member } else { value.len() >= 6 && (said || !is_member || digits >= 2) }
        }
        Shape::Password if quoted => !following.starts_with(' '),
        Shape::Password if is_setting => true,
        Shape::Password if reading == Reading::Prose => !is_word || (!is_member && ends_clause(following)),
        Shape::Password => !is_word && (!is_member || is_generated(value)) && value.len() >= 6,
        _ => {
            let is_literal = assigned.is_some() && (is_setting || reading == Reading::Prose);
            let is_odd = !is_word && value.contains(char::is_alphabetic) || longest_run(value) >= 16;
            let is_surely_named = name.eq_ignore_ascii_case("secret") || head.to_ascii_lowercase().starts_with("api");
            let is_spoken = reading == Reading::Prose && !value.contains('/');
            let is_given = is_literal && is_surely_named && !is_member && !is_plain_word(value);
            let is_told = after_copula(line).is_some() && is_odd && digits >= 3 && value.len() >= 12;
            value.len() >= 8 && (is_generated(value) || (is_literal && is_odd) || (is_spoken && (is_given || is_told)))
        }
    };
    let start = line.len() - unquoted.len();
    is_secret.then_some(start..start + value.len())
}

/// A word that looks like a credential, soon after the name of one: "here is the token for CI: x7Kq90Lm2".
fn value_nearby(before: &str, name: &str, line: &str) -> Option<Range<usize>> {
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

/// `user:password@host`, after the scheme.
fn url_password(line: &str) -> Option<Range<usize>> {
    let authority = line.split(|c: char| !c.is_ascii_graphic() || "/\"'<>,".contains(c)).next()?;
    let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    (!is_placeholder(password)).then_some(user.len() + 1..user.len() + 1 + password.len())
}

/// A path has the same form, so the account must stand alone and the password must look like one.
fn login_password(before: &str, line: &str) -> Option<Range<usize>> {
    let value = line.split(|c: char| !c.is_ascii_graphic() || ",;\"'`)".contains(c)).next()?.trim_end_matches('.');
    let is_path = before.ends_with(|c: char| is_token_char(c) || "/.".contains(c)) || value.contains(['/', '.', '-']);
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    (!is_path && value.len() >= 6 && digits >= 3 && digits < value.len()).then_some(0..value.len())
}

fn flag_value(program: &str, line: &str, flag: &str) -> Option<Range<usize>> {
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
fn key_lines(body: &str) -> Vec<Range<usize>> {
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

#[cfg(test)]
mod tests;

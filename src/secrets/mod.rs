//! Credentials, found by their shape, so that they stay out of memory, indexes and published logs.
//!
//! One automaton finds the words that a secret starts with or follows, and a small function judges each. There is no
//! regex to compile.

mod named;
mod position;
mod word;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use self::named::{named_value, value_nearby};
use self::position::{flag_value, key_lines, login_password, url_password};
use self::word::{is_generated, is_placeholder, is_plain_word, is_token_char, is_vendor_token, token_at};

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

#[cfg(test)]
mod tests;

//! Tokens that tell by their start who issued them.

use std::ops::Range;

use super::word::{digits, is_among, is_generated, is_random, is_token_char, longest_run, token_at};
use super::{near_line, tail};

/// Each with the least number of characters that follow it. The shorter a prefix, the more must follow.
#[rustfmt::skip]
const PREFIXES: &[(usize, &str)] = &[
    (8, "sk- sk_live_ sk_test_ rk_live_ rk_test_ github_pat_ glpat- whsec_ xoxb- xoxa- xoxp- xoxr- xoxs- xoxe- xoxe. \
        xoxo- xoxc- xoxd- xapp- GOCSPX-"),
    (12, "AKIA ASIA ABIA ACCA LTAI AKID"),
    (16, "ghp_ gho_ ghu_ ghs_ ghr_ glrt- gldt- glptt- glcbt- gloas- glft- glsoat- glagent- glimt- glffct- GR1348941 \
        AIza ya29. dckr_pat_ shpat_ shpca_ shppa_ shpss_ dop_v1_ doo_v1_ dor_v1_ hvs. hvb. lin_api_ AGE-SECRET-KEY- \
        sq0atp- sq0csp- xkeysib- rubygems_ PMAK- NRAK- glsa_ glc_ sntrys_ sntryu_ ATATT sbp_ sb_secret_ tskey- dp.pt. \
        dp.st. pscale_ hooks.slack.com/ discord.com/api/webhooks/ discordapp.com/api/webhooks/ open-apis/bot/v2/hook/ \
        webhook.office.com/"),
    (24, "npm_ hf_ gsk_ xai- pypi- pplx- nvapi- r8_ pul- dapi SG. eyJ ZXlK ABSK AKCp cmVmd EAA HRKU- fm2_ sgp_ sha256~ FLWSECK EZAK EZTK CLOJARS_ \
        p8e- dt0c01. shippo_live_ shippo_test_ api_org_ bedrock-api-key- ops_eyJ"),
];
/// A token of an unlisted vendor has a short prefix and at least this many random letters and digits.
const LEAST_UNLISTED_BYTES: usize = 30;
const MAX_UNLISTED_PREFIX_BYTES: usize = 16;
/// Prefixes of public hashes and of ids, which have the same form.
const HARMLESS_PREFIXES: &str = "sha1 sha256 sha384 sha512 msg req resp call toolu chatcmpl pk cs";

pub fn prefixes() -> impl Iterator<Item = (usize, &'static str)> {
    PREFIXES.iter().flat_map(|&(least, prefixes)| prefixes.split(' ').map(move |prefix| (least, prefix)))
}

/// The token that starts at `anchor`, which matches `prefix` in some case.
pub fn token(text: &str, anchor: Range<usize>, prefix: &str, least: usize) -> Option<Range<usize>> {
    if text[anchor.clone()] != *prefix || !starts_word(&text[..anchor.start]) {
        return None;
    }
    let after = &text[anchor.end..];
    let has_slashes = prefix.contains('/') || is_among(prefix, "glc_ sntrys_ xoxd- ATATT");
    let body = token_at(near_line(after), has_slashes);
    let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    let is_token = match prefix {
        _ if body.len() < least => false,
        "eyJ" => {
            body.matches('.').count() >= 2
                || body.contains(".eyJ")
                || body.starts_with("hbGci")
                || body.starts_with("rIjoi")
        }
        "AKIA" | "ASIA" | "ABIA" | "ACCA" => body.len() >= 16 && body.chars().all(is_capital),
        "EAA" => body.len() >= 60 && is_random(body),
        _ if least >= 24 => longest_run(body) >= 20 || is_random(body),
        _ => body.contains(is_capital) || longest_run(body) >= 16,
    };
    // After a slash comes a path, or more of a token in base64.
    let is_base64 = has_slashes || is_generated(&token_at(near_line(after), true)[body.len()..]);
    is_token.then(|| anchor.start..anchor.end + token_at(after, is_base64).len())
}

/// Three characters, a digit, `Q~` and some thirty more.
pub fn entra_secret(text: &str, anchor: Range<usize>) -> Option<Range<usize>> {
    let is_part = |c: char| is_token_char(c) || "~.".contains(c);
    let start = tail(&text[..anchor.start], 3);
    let after = near_line(&text[anchor.end..]);
    let rest = after.len() - after.trim_start_matches(is_part).len();
    (start.chars().all(is_part) && (31..=35).contains(&rest)).then(|| anchor.start - start.len()..anchor.end + rest)
}

fn starts_word(before: &str) -> bool {
    let is_escape = tail(before, 3).starts_with('%') || ["\\n", "\\t", "\\r"].iter().any(|it| before.ends_with(it));
    !before.ends_with(is_token_char) || is_escape
}

/// Tokens in the form that most vendors have taken up: `abc_` and a long run of digits and letters.
pub fn unlisted_tokens(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::new();
    let mut done = 0;
    for at in memchr::memchr3_iter(b'_', b'-', b':', bytes) {
        let run = bytes[at + 1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if at < done || run < LEAST_UNLISTED_BYTES {
            continue;
        }
        let before = tail(&text[..at], MAX_UNLISTED_PREFIX_BYTES);
        let prefix = &before[before.trim_end_matches(is_token_char).len()..];
        let start = at - prefix.len();
        let body = &text[at + 1..][..run];
        // A name with a hash in hexadecimal is most often a file or an image.
        let is_mixed = digits(body) > 0 && !body.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_prefix = match bytes[at] {
            // A Telegram bot's number.
            b':' => digits(prefix) >= 8 && body.starts_with('A'),
            _ => {
                prefix.starts_with(char::is_alphabetic)
                    && !(prefix.contains(char::is_uppercase) && prefix.contains(char::is_lowercase))
            }
        };
        let stands_alone = starts_word(&text[..start]) && (bytes[at] == b':' || !text[..start].ends_with(['/', '+']));
        if is_mixed
            && is_prefix
            && stands_alone
            && is_random(body)
            && !is_among(prefix.split('_').next().unwrap_or(prefix), HARMLESS_PREFIXES)
        {
            done = at + token_at(&text[at + 1..], false).len() + 1;
            tokens.push(start..done);
        }
    }
    tokens
}

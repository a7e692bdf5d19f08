//! What one word looks like: a vendor's token, a generated value, plain language or a placeholder.

pub fn is_token_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

pub fn token_at(text: &str, base64: bool) -> &str {
    let end = text.find(|c| !(is_token_char(c) || c == '.' || base64 && matches!(c, '/' | '+' | '=' | '~')));
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}

pub fn is_vendor_token(prefix: &str, after: &str, least: usize) -> bool {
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

pub fn longest_run(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_alphanumeric()).map(str::len).max().unwrap_or(0)
}

/// Whether `value` looks made by a machine, unlike a name, a number, a path or a version.
pub fn is_generated(value: &str) -> bool {
    let bytes = value.as_bytes();
    let changes = |of: fn(&u8) -> bool| bytes.windows(2).filter(|pair| of(&pair[0]) != of(&pair[1])).count();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    let mixed = digits >= 3 && digits < value.len() && value.contains(|c: char| c.is_ascii_alphabetic());
    (mixed && longest_run(value) >= 6) || (value.len() >= 16 && changes(u8::is_ascii_uppercase) * 5 >= value.len() * 2)
}

/// A word of the language, perhaps with hyphens.
pub fn is_plain_word(text: &str) -> bool {
    text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

/// A stand-in for a secret, or the name of the place that holds it.
pub fn is_placeholder(value: &str) -> bool {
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

//! What one word looks like: a generated value, plain language, a technical term or a placeholder.

/// Algorithms and formats, less their numbers. They mix letters and digits as a secret does.
const STANDARDS: &str = "sha aes rsa rs hs es ps ed x md pbkdf argon argonid argoni bcrypt scrypt base baseurl utf iso \
    rfc oauth pkcs hmac hmacsha chacha poly blake blakeb secpk secpr p tls tlsv uuid uuidv v crc int uint bit bits byte bytes";

pub fn is_token_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

/// Whether `word` is one of `words`, which spaces divide.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|byte| *byte == b' ').any(|known| known == word.as_bytes())
}

pub fn token_at(text: &str, base64: bool) -> &str {
    let end = text.find(|c| !(is_token_char(c) || c == '.' || base64 && matches!(c, '/' | '+' | '=' | '~')));
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| !run.is_empty())
}

pub fn longest_run(text: &str) -> usize {
    runs(text).map(str::len).max().unwrap_or(0)
}

pub fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// How often a byte of one class is followed by one that is not, or the reverse.
fn changes(text: &str, class: fn(&u8) -> bool) -> usize {
    text.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count()
}

/// Whether `value` may be made by a machine, unlike a name, a number, a path or a version.
pub fn is_generated(value: &str) -> bool {
    let is_mixed = |run: &str| run.len() >= 6 && (1..run.len()).contains(&digits(run)) && !is_standard(run);
    (digits(value) >= 3 && runs(value).any(is_mixed)) || is_random(value)
}

/// Whether `value` is long, and surely made by a machine.
pub fn is_random(value: &str) -> bool {
    const LEAST_BYTES: usize = 16;
    let mut random_bytes = 0;
    let mut bytes = 0;
    for run in runs(value) {
        // A third of the letters in words are vowels, and a fifth of random ones.
        let vowels = run.bytes().filter(|byte| b"aeiou".contains(&byte.to_ascii_lowercase())).count();
        let has_random_digits = changes(run, u8::is_ascii_digit) >= 2.max(run.len() / 8 + 1);
        let has_random_case = changes(run, u8::is_ascii_uppercase) * 3 >= run.len() && vowels * 10 < run.len() * 3;
        let is_unspeakable = run.len() >= LEAST_BYTES && vowels * 4 < run.len() && digits(run) < run.len();
        let is_hex = run.len() >= 8 && digits(run) > 0 && run.bytes().all(|byte| byte.is_ascii_hexdigit());
        if run.len() >= 4
            && (has_random_digits || has_random_case || is_unspeakable || is_hex && digits(run) < run.len())
            && !is_standard(run)
        {
            random_bytes += run.len();
        }
        bytes += run.len();
    }
    value.len() >= LEAST_BYTES && (random_bytes >= LEAST_BYTES || random_bytes * 3 >= bytes * 2 && random_bytes >= 12)
}

fn is_standard(run: &str) -> bool {
    run.len() <= 12
        && digits(run) <= 5
        && is_among(&run.replace(|c: char| c.is_ascii_digit(), "").to_ascii_lowercase(), STANDARDS)
}

/// Whether `value` describes a secret in the trade's words: `RS256-signed`, `256-bit`.
pub fn is_term(value: &str) -> bool {
    let is_plain = |run: &str| run.len() <= 12 && (digits(run) == 0 || digits(run) == run.len() && run.len() <= 4);
    value.chars().all(|c| is_token_char(c) || "./+".contains(c))
        && runs(value).any(|run| run.len() > 2 && is_standard(run))
        && runs(value).all(|run| is_standard(run) || is_plain(run))
}

/// A word of the language, perhaps with hyphens.
pub fn is_plain_word(text: &str) -> bool {
    text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

/// Whether `text` could be a variable or a field: `config.db_pass`.
pub fn is_reference(text: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|c| is_token_char(c) && !c.is_ascii_digit());
    let has_parts = text.contains(['.', '_']) && text.chars().all(|c| is_token_char(c) || c == '.');
    is_name(text) || has_parts && !text.starts_with(|c: char| c.is_ascii_digit())
}

/// A stand-in for a secret, or the name of the place that holds it.
pub fn is_placeholder(value: &str) -> bool {
    const WORDS: &str = "none null nil true false undefined string str text required optional empty yes no on off \
        password secret token pass passwd pwd redacted hidden masked unset boolean number bytes read write inherit";
    const STARTS: [&str; 11] =
        ["[redacted", "${", "$(", "{{", "#{", "your-", "your_", "your ", "process.env", "os.environ", "secrets."];
    let lower = value.to_ascii_lowercase();
    let is_capitals = |name: &str| name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    let is_variable = value.contains('_') && is_capitals(value) && digits(value) < 3 && !is_random(value);
    let is_expanded = value.strip_prefix(['$', '%']).map(|name| name.trim_start_matches("env:").trim_end_matches('%'));
    let is_bracketed =
        ["<>", "[]", "{}", "()"].iter().any(|pair| value.starts_with(&pair[..1]) && value.ends_with(&pair[1..]));
    let is_path = ["/", "~/", "./", "../"].iter().any(|start| value.starts_with(start))
        && !value.contains(['+', '='])
        && longest_run(value) < 16;
    is_variable
        || is_path
        || (value.ends_with("...") && digits(value) == 0)
        || is_expanded.is_some_and(|name| is_capitals(name) || is_reference(name) && !name.contains(char::is_uppercase))
        || (is_bracketed && digits(value) == 0)
        || lower
            .chars()
            .all(|c| matches!(c, '*' | 'x' | '.' | '#' | '_' | '-' | '•' | '…') || "{}[]()\"',;\\".contains(c))
        || STARTS.iter().any(|start| lower.starts_with(start))
        || (lower.starts_with("http") && lower.contains("://") && !is_random(value))
        || is_among(&lower, WORDS)
}

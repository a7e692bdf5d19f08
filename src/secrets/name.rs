//! What a name such as `SECRET_KEY_BASE` or `dbPassword` says of its value.

use super::word::is_among;

/// How surely a name holds a secret, from the name that says least to the one that says most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    /// Most values under this name are harmless: `key`, `TOKEN_URL`. A random one is not.
    Doubtful,
    /// A machine makes the value, and the name has other uses too: a parser has tokens.
    Token,
    Secret,
    /// A person chose the value, so any word may be it.
    Password,
}

pub struct Name {
    pub secrecy: Secrecy,
    /// In capitals, as environment variables are.
    pub is_variable: bool,
}

const PASSWORD_ENDS: &str = "password passwd passphrase passcode mnemonic 密码 密碼 口令";
const SHORT_PASSWORDS: &str = "pass pwd pw pin psk";
/// Before `pass`, these make it a run over some data.
const HARMLESS_PASSES: &str = "one two three single multi first second third last next final render forward backward";
const SECRET_KEYS: &str = "api access secret private signing encryption license licence master account auth app admin \
    service deploy client consumer subscription session crypto hmac jwt ssh gpg";
const HARMLESS_KEYS: &str = "cache primary foreign sort public pub partition idempotency restore object row map hash \
    translation storage host routing lookup unique index recv";
const SECRET_TOKENS: &str = "api access auth refresh bearer bot secret private personal oauth session";
const HARMLESS_TOKENS: &str = "page next continuation cancellation sync max min pad eos bos unk sep cls mask";
/// After the secret's word, these make the value a fact about the secret.
const FACTS: &str = "file path dir url uri endpoint name names id ids arn type kind length len count size limit ttl \
    expiry expires expiration lifetime timeout age min max policy field header prefix enabled required usage mode \
    method provider algorithm format version label error message hint pattern regex env var stdin prompt rounds \
    sock location store helper backend ring issuer audience scope scopes at budget rate reset changed domain";
/// Before it, these make the value a switch.
const SWITCHES: &str = "use is has no skip allow enable disable require show persist";

impl Name {
    pub fn parse(name: &str) -> Option<Self> {
        let words = words(name);
        let is_variable = name.contains(|c: char| c.is_ascii_uppercase()) && !name.contains(char::is_lowercase);
        let kinds = (0..words.len()).filter_map(|at| {
            let kind = secrecy_at(&words, at, is_variable)?;
            if words[at + 1..].iter().any(|word| is_among(word, FACTS)) || is_among(&words[0], SWITCHES) {
                (kind > Secrecy::Doubtful || words[at] == "webhook").then_some(Secrecy::Doubtful)
            } else {
                Some(kind)
            }
        });
        Some(Self { secrecy: kinds.max()?, is_variable })
    }
}

fn secrecy_at(words: &[String], at: usize, is_variable: bool) -> Option<Secrecy> {
    let word = words[at].as_str();
    let is_alone = words.len() == 1;
    let is_last = at + 1 == words.len();
    // What says which key or token it is: the word before, or the start of this one, as in `apikey`.
    let qualifier = |end: &str| {
        let start = word.strip_suffix(end)?;
        Some(if start.is_empty() && at > 0 { words[at - 1].as_str() } else { start })
    };
    if PASSWORD_ENDS.split(' ').any(|end| word.ends_with(end)) {
        return Some(Secrecy::Password);
    }
    if word == "pass" && at > 0 && is_among(&words[at - 1], HARMLESS_PASSES) && !is_variable {
        return None;
    }
    if is_among(word, SHORT_PASSWORDS) || is_among(word, "dbpass sshpass storepass keypass requirepass masterauth") {
        // `PASS` is a verdict and `PWD` a folder.
        let is_password = !is_alone || word.len() > 4 || (!is_variable && word == "pwd");
        return is_password.then_some(if is_last || is_variable { Secrecy::Password } else { Secrecy::Doubtful });
    }
    if let Some(which) = qualifier("key").or_else(|| qualifier("keys")) {
        return match which {
            _ if is_among(which, SECRET_KEYS) => Some(Secrecy::Secret),
            _ if is_among(which, HARMLESS_KEYS) || !is_among(word, "key keys") => None,
            _ => Some(if is_variable && !is_alone { Secrecy::Token } else { Secrecy::Doubtful }),
        };
    }
    if let Some(which) = qualifier("token") {
        let kind =
            if is_among(which, SECRET_TOKENS) || (is_variable && !is_alone) { Secrecy::Secret } else { Secrecy::Token };
        return (!is_among(which, HARMLESS_TOKENS)).then_some(kind);
    }
    match word {
        _ if word.ends_with("secret") => Some(Secrecy::Secret),
        "credential" | "credentials" | "creds" | "secrets" | "cookie" | "salt" | "pepper" => Some(Secrecy::Token),
        "密钥" | "秘钥" | "私钥" | "令牌" | "授权码" => Some(Secrecy::Token),
        "auth" | "authorization" | "pat" if is_last => Some(Secrecy::Token),
        "auth" | "pat" | "tokens" | "webhook" | "signature" | "sig" => Some(Secrecy::Doubtful),
        _ => None,
    }
}

/// In lower case, without numbers: `myAPIKey_2` has `my`, `api` and `key`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_alphabetic()).filter(|part| !part.is_empty()) {
        let bytes = part.as_bytes();
        let mut start = 0;
        for at in 1..bytes.len() {
            let starts_word =
                bytes[at - 1].is_ascii_lowercase() || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if bytes[at].is_ascii_uppercase() && starts_word {
                words.push(part[start..at].to_ascii_lowercase());
                start = at;
            }
        }
        words.push(part[start..].to_ascii_lowercase());
    }
    words
}

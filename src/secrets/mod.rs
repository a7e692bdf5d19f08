//! Credentials, found by their name, shape or place, so that they stay out of memory, indexes and published logs.
//!
//! One pass finds the words that a secret starts with or follows, and a small function judges each. There is no
//! regex to compile, since hooks mask too.

mod assigned;
mod code;
mod command;
mod escapes;
mod finder;
mod known;
mod name;
mod position;
mod private_key;
mod seen;
mod spoken;
mod stream;
mod vendors;
mod word;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use self::command::Takes;
use self::escapes::Visible;
use self::finder::Finder;
pub use self::seen::SeenValues;
pub use self::stream::{Stream, Survey};

const MASK: &str = "[redacted]";
/// How much of a line is read to judge what follows an anchor. The bound keeps a line full of anchors linear.
const NEAR_BYTES: usize = 400;

/// Whether a person's words give a secret away. Stricter than [`mask`]: "the password is swordfish" counts.
pub fn contains(text: &str) -> bool {
    !find(&Visible::of(text).text, Reading::Prose).is_empty()
}

/// Replaces each secret in code, a command or a log with `[redacted]`. The number of lines stays the same.
///
/// Call it before any cut, which could halve a secret or part it from its name.
pub fn mask(text: &str) -> Cow<'_, str> {
    mask_as(text, Reading::Code)
}

/// [`mask`] for a person's words: it hides all that [`contains`] finds.
pub fn mask_prose(text: &str) -> Cow<'_, str> {
    mask_as(text, Reading::Prose)
}

fn mask_as(text: &str, reading: Reading) -> Cow<'_, str> {
    let visible = Visible::of(text);
    replace(text, &by_line(text, visible.locate(find(&visible.text, reading))))
}

/// The same bytes as ranges that are in order, apart, and within one line each.
fn by_line(text: &str, mut secrets: Vec<Range<usize>>) -> Vec<Range<usize>> {
    secrets.sort_by_key(|secret| secret.start);
    let mut parts: Vec<Range<usize>> = Vec::new();
    for secret in secrets {
        let mut start = secret.start;
        for line in text[secret].split(['\n', '\r']) {
            let end = start + line.len();
            match parts.last_mut() {
                Some(last) if start <= last.end => last.end = last.end.max(end),
                _ if line.is_empty() => {}
                _ => parts.push(start..end),
            }
            start = end + 1;
        }
    }
    parts
}

fn replace<'a>(text: &'a str, secrets: &[Range<usize>]) -> Cow<'a, str> {
    if secrets.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut masked = String::with_capacity(text.len());
    let mut done = 0;
    for secret in secrets {
        masked.push_str(&text[done..secret.start]);
        masked.push_str(MASK);
        done = secret.end;
    }
    Cow::Owned(masked + &text[done..])
}

/// In code, the bare word in `password = word` may be a variable. In prose it is the password.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Code,
    Prose,
}

/// What an anchor word may be the sign of.
#[derive(Clone, Copy)]
enum Shape {
    /// A vendor's prefix, in its exact case, then at least this many characters.
    Prefixed(usize),
    /// Part of a name that a secret is given to.
    Name,
    /// A name of two letters, which is too short to look for without the sign after it.
    ShortName,
    /// The scheme of an `Authorization` header.
    Scheme,
    Cookies,
    Url,
    /// The middle of a client secret of Microsoft Entra.
    Entra,
    /// `root/hunter2`, as people hand over a login.
    Login,
    /// A program that takes a password after one of these flags.
    Flags(&'static [&'static str]),
    /// The first words of a command that takes a secret in these places.
    Command(&'static [Takes]),
    /// A function that takes a password as the argument with this index.
    Call(usize),
    Sql,
    /// What follows the password in Go's address of a database.
    Address,
    PrivateKey,
}

#[rustfmt::skip]
const ANCHORS: &[(Shape, &[&str])] = &[
    (Shape::Name, &["password", "passwd", "passphrase", "passcode", "pass", "pwd", "_pw", "密码", "密碼", "口令"]),
    (Shape::Name, &["secret", "token", "key", "credential", "credentials", "creds", "cookie", "auth", "salt", "pepper",
        "webhook", "signature", "sig=", "_pat", "_pin", "_psk", "mnemonic", "密钥", "秘钥", "私钥", "令牌", "授权码"]),
    (Shape::ShortName, &["pw ", "pw:", "pw=", "pw：", "pw\"", "pw'"]),
    (Shape::Scheme, &["bearer ", "basic "]),
    (Shape::Cookies, &["cookie: "]),
    (Shape::Entra, &["7q~", "8q~"]),
    (Shape::Url, &["://"]),
    (Shape::Login, &["root/", "admin/", "root / ", "admin / "]),
    (Shape::Flags(&["-p"]), &["mysql ", "mysqldump ", "mysqladmin ", "mariadb ", "sshpass ", " login ", "mongosh ",
        "twine upload ", "mongodump ", "mongorestore ", "7z a ", "7z x ", "7z e ", "unrar x ", "-keychain "]),
    // These are flags themselves, and the password comes straight after.
    (Shape::Flags(&[""]), &["-storepass ", "-srcstorepass ", "-deststorepass ", "-keypass ", "-pass pass:",
        "-passin pass:", "-passout pass:", "-dsonar.login="]),
    (Shape::Flags(&["-a "]), &["redis-cli "]),
    (Shape::Flags(&["-u", "--user"]), &["curl "]),
    (Shape::Command(&[Takes::Option(&["--body", "-b", "--value"]), Takes::Piped]), &["secret set ", "variable set --masked "]),
    (Shape::Command(&[Takes::Option(&["--secret-string"])]), &["secretsmanager "]),
    (Shape::Command(&[Takes::Option(&["--value"])]), &["ssm put-parameter "]),
    (Shape::Command(&[Takes::Option(&["-P"])]), &["sqlcmd ", "mosquitto_pub ", "mosquitto_sub ", "zip ", "ipmitool ", "security import "]),
    (Shape::Command(&[Takes::Option(&["-w"])]), &["ldapsearch ", "ldapadd ", "ldapmodify ", "ldapwhoami ", "ldapdelete ", "add-generic-password ", "add-internet-password "]),
    (Shape::Command(&[Takes::Option(&["-N", "-P"])]), &["ssh-keygen "]),
    (Shape::Command(&[Takes::Option(&["-k"])]), &["nuget push ", "openssl enc "]),
    (Shape::Command(&[Takes::Operand(1)]), &["convertto-securestring "]),
    (Shape::Command(&[Takes::Operand(2)]), &["user-secrets set ", "rabbitmqctl add_user ", "rabbitmqctl change_password ", "htpasswd -nb ", "htpasswd -bn ", "htpasswd -nbb "]),
    (Shape::Command(&[Takes::Operand(3)]), &["htpasswd -b ", "htpasswd -bc ", "htpasswd -cb ", "mosquitto_passwd -b "]),
    (Shape::Command(&[Takes::AfterName]), &["config set ", "configure set ", "git config ", "poetry config ", "setx ", "setenv ", "set -x ", "set -gx ", "set -ux "]),
    (Shape::Command(&[Takes::Pairs]), &["secret generic ", "secrets set ", "vault kv put "]),
    (Shape::Command(&[Takes::Piped]), &["--password-stdin", "--with-token", "chpasswd", "passwd --stdin", "sudo -s ", "secret put ", "secret create ", "secrets create ", "secrets versions add "]),
    (Shape::Command(&[Takes::Login('%')]), &["smbclient ", "rpcclient "]),
    (Shape::Command(&[Takes::Login('/')]), &["sqlplus ", "expdp ", "impdp "]),
    (Shape::Call(1), &[".login", ".authenticate"]),
    (Shape::Call(2), &["getconnection", "mysqli", "mysqli_connect", "mysql_connect", "new pdo", "dbi->connect", "new sequelize", "ldap_bind", "ftp_login"]),
    (Shape::Sql, &["identified"]),
    (Shape::Address, &["@tcp(", "@unix("]),
    (Shape::PrivateKey, &["private key-----", "private key block-----"]),
];

fn anchors() -> impl Iterator<Item = (Shape, &'static str)> {
    let words = ANCHORS.iter().flat_map(|&(shape, words)| words.iter().map(move |&word| (shape, word)));
    words.chain(vendors::prefixes().map(|(least, prefix)| (Shape::Prefixed(least), prefix)))
}

/// The secrets, in any order. An empty range is a secret that is told of, with nothing to hide.
fn find(text: &str, reading: Reading) -> Vec<Range<usize>> {
    static FINDER: LazyLock<Finder<Shape>> = LazyLock::new(|| Finder::new(anchors()));
    let mut secrets = vendors::unlisted_tokens(text);
    let mut judged_to = 0;
    for (mut anchor, word, shape) in FINDER.find_in(text) {
        if matches!(shape, Shape::ShortName) {
            anchor.end = anchor.start + 2;
        }
        if anchor.start < judged_to && !matches!(shape, Shape::PrivateKey) {
            continue;
        }
        let before = &text[..anchor.start];
        let after = &text[anchor.end..];
        let in_text = |found: Range<usize>| shift(found, anchor.end);
        let found = match shape {
            Shape::Prefixed(least) => vendors::token(text, anchor.clone(), word, least),
            Shape::ShortName if before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_') => None,
            Shape::Name | Shape::ShortName => assigned::value(text, anchor.clone()).or_else(|| {
                let is_spoken = reading == Reading::Prose || !word.is_ascii();
                is_spoken.then(|| spoken::value(before, &text[anchor.clone()], near_line(after)))?.map(in_text)
            }),
            Shape::Scheme => position::header_credentials(before, word, after, reading).map(in_text),
            Shape::Cookies => position::cookies(after).map(in_text),
            Shape::Entra => vendors::entra_secret(text, anchor.clone()),
            Shape::Url => position::url_credentials(after).map(in_text),
            Shape::Login if reading == Reading::Prose => spoken::login_password(before, near_line(after)).map(in_text),
            Shape::Login => None,
            Shape::Flags(flags) => position::flag_value(word, after, flags).map(in_text),
            Shape::Command(rules) => {
                secrets.extend(command::secrets(text, anchor.clone(), rules));
                None
            }
            Shape::Call(index) => code::argument(after, index).map(in_text),
            Shape::Sql => code::in_sql(before, after).map(in_text),
            Shape::Address => code::before_address(before),
            Shape::PrivateKey => {
                let lines = private_key::lines(text, anchor.clone());
                let is_told_of = reading == Reading::Prose && lines.is_empty() && private_key::is_header(before);
                secrets.extend(lines);
                is_told_of.then_some(in_text(0..0))
            }
        };
        if let Some(found) = found {
            // Other secrets may stand between a program and its flag.
            judged_to = if matches!(shape, Shape::Flags(_)) { judged_to } else { judged_to.max(found.end) };
            secrets.push(found);
        }
    }
    secrets
}

/// The start of the first line of `text`.
fn near_line(text: &str) -> &str {
    first_line(&text[..text.floor_char_boundary(NEAR_BYTES)])
}

fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// At most the last `bytes` of `text`.
fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

fn shift(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

#[cfg(test)]
mod tests;

//! Bash parsing, and the catalogue of tools.

mod catalogue;
mod launchers;
mod mentions;
mod modes;
mod parse;
mod producers;
mod runs;
mod scanner;
mod syntax;

pub use self::catalogue::{Family, Prints};
pub use self::launchers::{Invocation, WRAPPER};
pub use self::mentions::{all_words, mentions, switches_off};
pub use self::modes::Mode;
pub use self::parse::{Destination, MAX_COMMAND_BYTES, SimpleCommand, Unparsed, parse};
pub use self::producers::{producers, producers_of_plain_words};

/// The line that a shell would split into these words.
pub fn join(words: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_string_lossy().into()).collect();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

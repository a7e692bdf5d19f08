//! Bash parsing, and the catalogue of tools.

mod catalogue;
mod launchers;
mod limits;
mod modes;
mod parse;
mod producers;

pub use self::catalogue::{Family, Prints};
pub use self::launchers::{Invocation, WRAPPER};
pub use self::limits::MAX_COMMAND_BYTES;
pub use self::modes::Mode;
pub use self::parse::{Destination, SimpleCommand, Unparsed, parse};
pub use self::producers::{producers, producers_of_plain_words};

//! Rewriting a command under the user's settings and environment.

use crate::base::Error;
use crate::base::config;
use crate::base::home::Home;
use crate::rewrite::{self, Reason, Rewrite, SWITCH_VARIABLE};

/// Without a home there are no settings, and the defaults hold.
pub fn rewrite_as_configured(home: Option<&Home>, script: &str) -> Result<Rewrite, Error> {
    if config::is_switched_off() || std::env::var(SWITCH_VARIABLE).is_ok_and(|value| config::means_off(&value)) {
        return Ok(Rewrite::left_alone(Reason::SwitchedOff));
    }
    let settings = home.map(config::load).transpose()?.unwrap_or_default();
    Ok(rewrite::rewrite(script, &settings))
}

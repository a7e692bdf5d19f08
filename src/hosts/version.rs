//! The version of a host.

use std::fmt;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

use super::Adapter;

const DATA_VARIABLES: [&str; 3] = ["XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"];
const MAX_WAIT: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Version(pub u32, pub u32, pub u32);

impl Version {
    /// The first one in `text`. A suffix such as `rc2` is ignored.
    pub fn find(text: &str) -> Option<Self> {
        text.split(|c: char| !(c.is_ascii_digit() || c == '.')).find_map(|word| {
            let mut numbers = word.split('.').map(str::parse);
            Some(Self(numbers.next()?.ok()?, numbers.next()?.ok()?, numbers.next()?.ok()?))
        })
    }

    /// The version of the host on `PATH`. `None` if there is none, or it does not say.
    pub fn of(adapter: &dyn Adapter) -> Option<Self> {
        let mut command = Command::new(which::which(adapter.host().name).ok()?);
        // Some hosts create their folders whenever they start, and `doctor` and a dry run must change nothing.
        let scratch = tempfile::tempdir().ok()?;
        let variables = DATA_VARIABLES.into_iter().chain([adapter.host().folder_variable]);
        command.envs(variables.map(|variable| (variable, scratch.path())));
        let mut child =
            command.arg("--version").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().ok()?;
        let Ok(Some(status)) = child.wait_timeout(MAX_WAIT) else {
            let _ = child.kill().and_then(|()| child.wait());
            return None;
        };
        // Older versions of pi print it on stderr.
        let mut text = String::new();
        child.stdout.take()?.chain(child.stderr.take()?).read_to_string(&mut text).ok()?;
        if status.success() { Self::find(&text) } else { None }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}.{}", self.0, self.1, self.2)
    }
}

//! What the targets in `fuzz/` call. Each entry point takes any bytes, and panics if a promise is broken.

mod compress;
mod conversations;
mod events;
mod host;
mod ledger;
mod memory;
mod outputs;
mod shell;
mod text;
mod tools;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

pub use self::compress::compress;
pub use self::conversations::conversations;
pub use self::events::events;
pub use self::host::host;
pub use self::ledger::ledger;
pub use self::memory::memory;
pub use self::outputs::outputs;
pub use self::shell::shell;
pub use self::text::text;
pub use self::tools::tools;
use crate::base::files;
use crate::base::home::Home;
use crate::replay::{ReplayedSession, Replayer};
use crate::transcript::log;

/// The parts of an input that holds several texts, with NUL between them.
fn parts<const N: usize>(text: &str) -> [&str; N] {
    let mut parts = text.splitn(N, '\0');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// For the readers that take a path. The folder goes with the returned guard.
fn file_holding(name: &str, bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join(name);
    files::create_private_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    (dir, path)
}

/// A new home, in a folder that goes with the returned guard.
fn scratch_home() -> (tempfile::TempDir, Home) {
    // A hook sets the deadline of its process, which here answers many.
    crate::base::deadline::set(Duration::from_secs(365 * 86_400));
    let dir = tempfile::tempdir().unwrap();
    let home = Home::at(dir.path().join("home"));
    (dir, home)
}

/// `sample` with one value replaced, since random bytes would rarely get past the JSON parser. The first byte of
/// `change` picks the value. The rest is the new one: JSON, or else text.
fn changed(mut sample: Value, change: &[u8]) -> Value {
    fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
        let fields = value.as_object().into_iter().flatten();
        let fields = fields.map(|(name, value)| (name.replace('~', "~0").replace('/', "~1"), value));
        let items = value.as_array().into_iter().flatten().enumerate().map(|(at, value)| (at.to_string(), value));
        fields.chain(items).for_each(|(name, value)| pointers(value, format!("{at}/{name}"), found));
        found.push(at);
    }
    let Some((&place, new)) = change.split_first() else { return sample };
    let mut places = Vec::new();
    pointers(&sample, String::new(), &mut places);
    *sample.pointer_mut(&places[usize::from(place) % places.len()]).unwrap() =
        serde_json::from_slice(new).unwrap_or_else(|_| String::from_utf8_lossy(new).into());
    sample
}

/// Those sessions of a log that can be read and replayed.
fn replayed(path: &Path) -> Vec<ReplayedSession> {
    let mut replayer = Replayer::new(None).unwrap();
    let logged = log::sessions(path).unwrap_or_default();
    logged.iter().filter_map(|session| replayer.replay(path, session).ok()?).collect()
}

/// Output that folds.
fn passing_tests() -> String {
    (0..100).map(|number| format!("test rate::case_{number} ... ok\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change that breaks a target's samples shows here, and not only when someone next runs the fuzzer.
    #[test]
    fn every_target_takes_its_samples() {
        let targets: [fn(&[u8]); 9] = [compress, conversations, host, ledger, memory, outputs, shell, text, tools];
        for choice in 0..5 {
            for target in targets {
                target(&[choice, 7, 100, b'"', b'a', b'"']);
            }
        }
        for choice in 0..events::SAMPLES.lines().count() {
            events(&[choice as u8]);
        }
    }
}

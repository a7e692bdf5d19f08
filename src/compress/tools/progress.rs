//! What installers, downloaders and version control print as they work.

use crate::compress::line::{Line, Reason, after_number, contains_any, starts_with_any};
use crate::compress::traits::Cue;

/// After any indent.
const STARTS: &[&str] = &[
    // cargo
    "Compiling ",
    "Downloading ",
    "Downloaded ",
    "Documenting ",
    "Blocking waiting for file lock",
    // pip
    "Collecting ",
    "Using cached ",
    "Requirement already satisfied: ",
    "Obtaining dependency information",
    "Preparing metadata ",
    "Installing build dependencies",
    "Getting requirements to build",
    "Building wheel for ",
    "Created wheel for ",
    "Stored in directory: ",
    "Installing collected packages: ",
    "Attempting uninstall: ",
    "Found existing installation: ",
    "Uninstalling ",
    // npm, pnpm and go
    "npm http ",
    "npm timing ",
    "npm sill ",
    "npm verb",
    "Progress: resolved ",
    "go: downloading ",
    // apt
    "Get:",
    "Hit:",
    "Ign:",
    "Selecting previously unselected package ",
    "Preparing to unpack ",
    "Unpacking ",
    "Setting up ",
    "Processing triggers for ",
    "(Reading database ",
    // git
    "Auto-merging ",
    "remote: Counting objects",
    "remote: Compressing objects",
    "remote: Enumerating objects",
    "Enumerating objects: ",
    "Counting objects: ",
    "Compressing objects: ",
    "Writing objects: ",
    "Receiving objects: ",
    "Resolving deltas: ",
    "Delta compression using ",
];
/// Only as cargo aligns them. Elsewhere "Checking x: 3 left" is a result.
const ALIGNED_STARTS: &[&str] = &["    Checking ", "       Fresh "];
const LAYER_ENDS: &[&str] = &[
    ": Pulling fs layer",
    ": Waiting",
    ": Verifying Checksum",
    ": Download complete",
    ": Pull complete",
    ": Already exists",
];
const BARS: &[&str] = &["━━━━━", "█████", "=====>", "#####"];
/// A script's own few "Setting up …" lines are its results.
const LEAST_LINES: usize = 5;
/// A longer row of dots is a progress bar.
const LONGEST_ELLIPSIS: usize = 20;

pub fn apply(lines: &mut [Line]) {
    let is_progress = |line: &Line| line.is_shown() && is_progress(line) && line.traits().cue == Cue::None;
    let progress: Vec<usize> = (0..lines.len()).filter(|at| is_progress(&lines[*at])).collect();
    if progress.len() < LEAST_LINES {
        return;
    }
    for at in progress {
        // The step before a failure says what failed.
        if !lines.get(at + 1).is_some_and(|next| next.is_shown() && next.traits().is_failure()) {
            lines[at].fold_as(Reason::Progress);
        }
    }
}

fn is_progress(line: &Line) -> bool {
    let text = line.trimmed();
    (starts_with_any(text, STARTS) && !is_refused_fetch(text))
        || starts_with_any(&line.text, ALIGNED_STARTS)
        || LAYER_ENDS.iter().any(|end| text.ends_with(end))
        || (contains_any(text, &["%", "B/s"]) && contains_any(text, BARS) && !text.contains('|'))
        || text.strip_prefix('#').and_then(after_number).is_some_and(is_buildkit_status)
        || (text.len() > LONGEST_ELLIPSIS && text.bytes().all(|byte| byte == b'.'))
}

fn is_refused_fetch(text: &str) -> bool {
    text.strip_prefix("npm http fetch GET ").is_some_and(|status| !status.starts_with(['2', '3']))
}

fn is_buildkit_status(text: &str) -> bool {
    starts_with_any(text, &[" sha256:", " extracting sha256:", " transferring ", " resolve ", " DONE ", " CACHED"])
}

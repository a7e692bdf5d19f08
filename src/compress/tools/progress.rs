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
    // conda
    "Linking ",
    // terraform and kubectl
    "- Finding ",
    "- Installing ",
    "- Reusing previous version ",
    "Waiting for deployment ",
    // turbo
    "cache miss, executing ",
    "cache hit, replaying logs ",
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
/// What setuptools says as it builds a package. Other programs use these words for their results.
const PACKAGING_STARTS: &[&str] = &[
    "running ",
    "creating ",
    "copying ",
    "Copying ",
    "writing ",
    "reading manifest ",
    "adding ",
    "removing ",
    "installing to ",
    "byte-compiling ",
];
/// After the address of a resource in terraform.
const RESOURCE_STEPS: &[&str] = &[
    ": Refreshing state...",
    ": Reading...",
    ": Read complete after ",
    ": Still ",
    ": Creating...",
    ": Modifying...",
    ": Destroying...",
];
const LAYER_ENDS: &[&str] = &[
    ": Pulling fs layer",
    ": Waiting",
    ": Verifying Checksum",
    ": Download complete",
    ": Pull complete",
    ": Already exists",
];
const DOCKER_STEP_ENDS: &[&str] = &[" DONE ", " CACHED"];
const BARS: &[&str] = &["━━━━━", "█████", "=====>", "#####"];
/// A script's own few "Setting up …" lines are its results.
const LEAST_LINES: usize = 5;
/// A longer row of dots is a progress bar.
const LONGEST_ELLIPSIS: usize = 20;

pub fn apply(lines: &mut [Line]) {
    let is_packaging = lines
        .iter()
        .any(|line| starts_with_any(line.trimmed(), &["running egg_info", "running bdist_", "running build"]));
    let is_step =
        |line: &Line| is_progress(line) || (is_packaging && starts_with_any(line.trimmed(), PACKAGING_STARTS));
    let is_progress = |line: &Line| line.is_shown() && is_step(line) && line.traits().cue == Cue::None;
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
    fold_silent_docker_steps(lines);
}

/// The title of a step stays if the step printed anything, failed or never ended.
fn fold_silent_docker_steps(lines: &mut [Line]) {
    for step in lines.split_mut(Line::is_blank) {
        let [title, .., last] = &*step else { continue };
        let has_ended = after_step_number(&last.text).is_some_and(|rest| starts_with_any(rest, DOCKER_STEP_ENDS));
        if has_ended && after_step_number(&title.text).is_some() && !step[1..].iter().any(Line::is_shown) {
            step[0].fold_as(Reason::Progress);
        }
    }
}

/// Docker starts each line of a build's fourth step with `#4`.
fn after_step_number(text: &str) -> Option<&str> {
    after_number(text.strip_prefix('#')?)
}

fn is_progress(line: &Line) -> bool {
    let text = line.trimmed();
    (starts_with_any(text, STARTS) && !is_refused_fetch(text))
        || starts_with_any(&line.text, ALIGNED_STARTS)
        || is_bare_step(&line.text)
        || LAYER_ENDS.iter().any(|end| text.ends_with(end))
        || text.split_once(' ').is_some_and(|(first, rest)| is_resource_step(text, first, rest))
        || (contains_any(text, &["%", "B/s"]) && contains_any(text, BARS) && !text.contains('|'))
        || text
            .split_once("... [")
            .is_some_and(|(_, rest)| after_number(rest.trim_start()).is_some_and(|it| it.starts_with("%]")))
        || after_step_number(text).is_some_and(is_buildkit_status)
        || (text.len() > LONGEST_ELLIPSIS && text.bytes().all(|byte| byte == b'.'))
}

/// `copying assets...` or `copying assets... done`, which reports no result.
fn is_bare_step(text: &str) -> bool {
    let opens_with_verb = text.split(' ').next().is_some_and(|verb| verb.ends_with("ing"));
    opens_with_verb && ["...", " done"].iter().any(|end| text.ends_with(end))
}

/// terraform's `x.y: Reading...`, or kubectl's `service/web unchanged`.
fn is_resource_step(text: &str, first: &str, rest: &str) -> bool {
    (first.ends_with(':') && first.contains('.') && starts_with_any(&text[first.len() - 1..], RESOURCE_STEPS))
        || (rest == "unchanged" && first.contains('/'))
}

fn is_refused_fetch(text: &str) -> bool {
    text.strip_prefix("npm http fetch GET ").is_some_and(|status| !status.starts_with(['2', '3']))
}

fn is_buildkit_status(text: &str) -> bool {
    starts_with_any(text, &[" sha256:", " extracting sha256:", " transferring ", " resolve "])
        || starts_with_any(text, DOCKER_STEP_ENDS)
}

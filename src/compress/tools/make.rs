//! The commands that make, ninja, CMake and configure echo.

use crate::compress::line::{Line, Reason, after_number, contains_any, starts_with_any};

const COMPILERS: &[&str] = &["cc", "c++", "gcc", "g++", "clang", "clang++", "ar", "ranlib", "ld", "libtool:", "ccache"];
const QUIET_RULES: &[&str] = &["CC ", "CXX ", "CCLD ", "CXXLD ", "LD ", "AR ", "GEN ", "AS "];
/// Not every `checking …`: a script's own checks are its results.
const PROBES: &[&str] = &[
    "checking for ",
    "checking whether ",
    "checking if ",
    "checking how ",
    "checking that ",
    "checking size of ",
    "checking dependency style ",
    "config.status: creating ",
    "-- Looking for ",
    "-- Performing Test ",
    "-- Detecting ",
    "-- Check for ",
    "-- Installing: ",
    "-- Up-to-date: ",
];
const STEP_VERBS: &[&str] = &["Building ", "Linking ", "Built target ", "Generating ", "Compiling "];

/// Also as CMake, ninja and cargo print one: after `cd x &&`, `[1/9]` or `Running`.
pub fn is_compile_command(text: &str) -> bool {
    runs_compiler(text) || text.contains(" -o ") || text.trim_ascii_start().starts_with("Running `")
}

fn runs_compiler(text: &str) -> bool {
    let program = text.split(' ').next().unwrap_or(text).rsplit('/').next().unwrap_or(text);
    let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    COMPILERS.contains(&unversioned) && text.len() > program.len() + 8
}

pub fn recognises(text: &str) -> bool {
    runs_compiler(text)
        || (text.starts_with("  ") && starts_with_any(text.trim_ascii_start(), QUIET_RULES))
        || starts_with_any(text, PROBES)
        || is_counted_step(text)
        || (starts_with_any(text, &["make[", "gmake["])
            && (text.contains(": Leaving directory") || text.contains(": Nothing to be done")))
}

pub fn apply(lines: &mut [Line]) {
    // From the end, to know what follows: the command that failed, and the folder that it ran in, stay.
    let mut precedes_failure = false;
    let mut folder_has_output = false;
    for line in lines.iter_mut().rev().filter(|line| line.is_shown()) {
        if starts_with_any(&line.text, &["make", "gmake"]) && line.text.contains(": Entering directory") {
            if !std::mem::take(&mut folder_has_output) {
                line.fold_as(Reason::Progress);
            }
        } else if recognises(&line.text) && !contains_any(&line.text, &["error: ", "warning: "]) {
            if std::mem::take(&mut precedes_failure) {
                line.is_judged = true;
            } else {
                line.fold_as(Reason::Progress);
            }
        } else {
            precedes_failure |= line.traits().is_failure() && !starts_with_any(&line.text, &["make", "FAILED: "]);
            folder_has_output |= line.traits().has_location;
        }
    }
}

/// `[ 40%] Building …` or `[12/80] Linking …`
fn is_counted_step(text: &str) -> bool {
    let step =
        text.strip_prefix('[').and_then(|rest| after_number(rest.trim_start())).and_then(|rest| rest.split_once("] "));
    step.is_some_and(|(_, action)| starts_with_any(action, STEP_VERBS))
}

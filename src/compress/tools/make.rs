//! The commands that make, ninja, CMake and configure echo.

use crate::compress::line::{Line, Reason, after_number, contains_any, starts_with_any};

const COMPILERS: &[&str] = &["cc", "c++", "gcc", "g++", "clang", "clang++", "ar", "ranlib", "ld", "libtool:", "ccache"];
const QUIET_RULES: &[&str] = &["CC ", "CXX ", "CCLD ", "CXXLD ", "LD ", "AR ", "GEN ", "AS "];
const PROBES: &[&str] =
    &["checking ", "-- Looking for ", "-- Performing Test ", "-- Detecting ", "-- Check for ", "-- Installing: "];
const STEP_VERBS: &[&str] = &["Building ", "Linking ", "Built target ", "Generating ", "Compiling "];

pub fn recognises(text: &str) -> bool {
    let program = text.split(' ').next().unwrap_or(text).rsplit('/').next().unwrap_or(text);
    let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    (COMPILERS.contains(&unversioned) && text.len() > program.len() + 8)
        || (text.starts_with("  ") && starts_with_any(text.trim_ascii_start(), QUIET_RULES))
        || starts_with_any(text, PROBES)
        || is_counted_step(text)
        || (text.starts_with("make[")
            && (text.contains(": Leaving directory") || text.contains(": Nothing to be done")))
}

pub fn apply(lines: &mut [Line]) {
    // From the end, to know what follows: the command that failed, and the folder that it ran in, stay.
    let (mut precedes_failure, mut folder_has_output) = (false, false);
    for line in lines.iter_mut().rev().filter(|line| line.is_shown()) {
        if line.text.starts_with("make") && line.text.contains(": Entering directory") {
            if !std::mem::take(&mut folder_has_output) {
                line.fold_as(Reason::Progress);
            }
        } else if recognises(&line.text) && !contains_any(&line.text, &["error: ", "warning: "]) {
            if !std::mem::take(&mut precedes_failure) {
                line.fold_as(Reason::Progress);
            }
        } else {
            precedes_failure |= line.traits().is_failure() && !line.text.starts_with("make");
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

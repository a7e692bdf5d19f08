//! Maven and Gradle.

use crate::compress::line::{Line, Reason, starts_with_any};

const MAVEN_PROGRESS: &[&str] = &[
    "Downloading from ",
    "Downloaded from ",
    "Downloading: ",
    "Downloaded: ",
    "Progress (",
    "Scanning for projects",
    "Copying ",
    "Using '",
    "Using auto detected provider",
    "skip non existing resourceDirectory",
    "Changes detected - ",
    "Recompiling the module",
    "Nothing to compile",
    "No sources to compile",
    "Compiling ",
    "Installing ",
    "Deleting ",
    "--- ",
];
const ADVICE: &[&str] = &[
    "To see the full stack trace of the errors",
    "Re-run Maven using the -X switch",
    "For more information about the errors and possible solutions",
    "[Help 1] http",
    "Please refer to dump files",
    "> Run with --",
    "> Get more help at ",
    "* Get more help at ",
    "You can use '--warning-mode all'",
];
const IDLE_TASK_ENDS: &[&str] = &[" UP-TO-DATE", " NO-SOURCE", " SKIPPED", " FROM-CACHE"];

pub fn recognises(text: &str) -> bool {
    starts_with_any(text, &["[INFO] Scanning for projects", "[INFO] --- ", "[INFO] BUILD ", "> Task :"])
}

pub fn apply(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let level = ["[INFO]", "[ERROR]", "[WARNING]"].iter().find_map(|level| lines[at].text.strip_prefix(level));
        let message = level.unwrap_or(&lines[at].text).trim_start();
        let is_routine = !starts_with_any(&lines[at].text, &["[ERROR]", "[WARNING]"]);
        if (level.is_some() && message.bytes().all(|byte| byte == b'-')) || starts_with_any(message, ADVICE) {
            lines[at].fold_as(Reason::Boilerplate);
        } else if is_passed_class(message) {
            lines[at].fold_as(Reason::PassDetail);
            if let Some(before) = lines[..at].last_mut().filter(|line| line.text.contains("Running ")) {
                before.fold_as(Reason::PassDetail);
            }
        } else if starts_with_any(message, &["Tests run: ", "BUILD "]) || message.contains(" tests completed") {
            lines[at].pin();
        } else if (is_routine && starts_with_any(message, MAVEN_PROGRESS)) || is_quiet_task(&lines[at..]) {
            lines[at].fold_as(Reason::Progress);
        }
    }
}

/// The total has no time, so it is not taken for a class.
fn is_passed_class(message: &str) -> bool {
    message.starts_with("Tests run: ") && message.contains("Failures: 0, Errors: 0") && message.contains("Time elapsed")
}

/// A task's name heads its output, so it goes only when it has none.
fn is_quiet_task(lines: &[Line]) -> bool {
    let task = &lines[0].text;
    let next = lines.get(1).map_or("", |line| &line.text);
    task.starts_with("> Task :")
        && !task.ends_with(" FAILED")
        && (IDLE_TASK_ENDS.iter().any(|end| task.ends_with(end)) || next.is_empty() || next.starts_with("> Task :"))
}

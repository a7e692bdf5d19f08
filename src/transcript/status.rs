//! A command's result, apart from the lines in which its host tells the model how it ended.

/// A result in its three parts. The model must see the host's lines unchanged.
#[derive(Debug, PartialEq)]
pub struct Outcome<'a> {
    /// The host's lines before the output.
    pub header: &'a str,
    pub output: &'a str,
    /// The host's lines after the output.
    pub footer: &'a str,
    /// `None` while the command is still running. An interrupted command has failed, whatever it returned.
    pub exit_code: Option<i32>,
}

impl<'a> Outcome<'a> {
    pub fn has_failed(&self) -> bool {
        self.exit_code.is_some_and(|code| code != 0)
    }

    pub(super) fn plain(text: &'a str, is_error: bool) -> Self {
        Self { header: "", output: text, footer: "", exit_code: Some(is_error.into()) }
    }
}

/// A bound, so that output which only looks like status lines is still output.
pub(super) const MAX_STATUS_LINES: usize = 6;

pub(super) fn number_after(words: &str, text: &str) -> Option<i32> {
    text.rsplit_once(words)?.1.split(|c: char| !(c.is_ascii_digit() || c == '-')).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use crate::transcript::{CLAUDE, CODEX, DSH, OPENCODE, PI};

    #[test]
    fn each_host_s_status_is_found_and_the_parts_make_the_whole() {
        for (host, text, is_error, output, exit_code) in [
            (&DSH, "boom\n[exit code: 3]", false, "boom\n", Some(3)),
            (&DSH, "slow\n[timed out after 5ms]\n[exit code: 0]", false, "slow\n", Some(1)),
            (&DSH, "so far\n[status: running]", false, "so far\n", None),
            (&CLAUDE, "Exit code 3\nboom", true, "boom", Some(3)),
            (&CLAUDE, "Exit code 3\nis what it printed", false, "Exit code 3\nis what it printed", Some(0)),
            (&CODEX, "Wall time: 1 seconds\nProcess exited with code 3\nOutput:\nboom", false, "boom", Some(3)),
            (&CODEX, "Process running with session ID 7\nOutput:\nso far", false, "so far", None),
            (&OPENCODE, "no such file", true, "no such file", Some(1)),
            (&PI, "boom\n\nCommand exited with code 3", true, "boom\n\n", Some(3)),
        ] {
            let outcome = host.outcome(text, is_error);
            assert_eq!((outcome.output, outcome.exit_code), (output, exit_code), "{text}");
            assert_eq!([outcome.header, outcome.output, outcome.footer].concat(), text);
        }
    }
}

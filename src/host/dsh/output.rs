//! How the Harness lays out a command's result: the output, then status lines of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use serde_json::Value;

const EXIT_CODE: &str = "exit code: ";
const DROPPED: &str = "[some output was dropped from memory; full output: ";
const INTERRUPTIONS: [&str; 3] = ["[timed out after ", "[killed by signal: ", "[stopped: "];
const OTHER_STATUS_LINES: [&str; 6] =
    ["[exit code: ", "[status: ", "[sandbox: ", "[still running after ", "The command keeps running in the ", DROPPED];
/// A bound, so that output which only looks like status lines is still compressed.
const MAX_STATUS_LINES: usize = 6;

/// Splits a result into the command's output and the status lines, which the model must see unchanged.
pub fn split_status(text: &str) -> (&str, &str) {
    let is_status = |line: &&str| INTERRUPTIONS.iter().chain(&OTHER_STATUS_LINES).any(|start| line.starts_with(start));
    let status: usize =
        text.split_inclusive('\n').rev().take(MAX_STATUS_LINES).take_while(is_status).map(str::len).sum();
    text.split_at(text.len() - status)
}

/// `None` while the command is still running. An interrupted command has failed, whatever it returned.
pub fn exit_code(status: &str) -> Option<i32> {
    let printed = status.rsplit_once(EXIT_CODE).and_then(|(_, rest)| rest.split(']').next()?.parse().ok());
    let interrupted =
        INTERRUPTIONS.iter().chain(&["[status: killed", "[status: failed"]).any(|line| status.contains(line));
    match printed {
        Some(0) | None if interrupted => Some(1),
        None if status.contains("running") => None,
        code => code.or(Some(0)),
    }
}

pub fn has_failed(text: &str) -> bool {
    exit_code(split_status(text).1).is_some_and(|code| code != 0)
}

/// The status lines to show once the spilled output has been read.
pub fn without_spill_notice(status: &str) -> String {
    status.split_inclusive('\n').filter(|line| !line.starts_with(DROPPED)).collect()
}

/// The whole output, if the Harness kept only the end in `text` and spilled the rest to files.
pub fn spilled(text: &str, value: &Value) -> io::Result<Option<Box<dyn Read>>> {
    let (stdout, stderr) = (&value["stdout"], &value["stderr"]);
    let is_spilled = |stream: &Value| stream["spillPath"].is_string() && stream["truncated"] == true;
    // What another plugin changed, a redaction perhaps, must not come back from the files.
    let is_intact = |kept: &Value| text.contains(kept.as_str().unwrap_or_default());
    if (is_spilled(stdout) || is_spilled(stderr)) && is_intact(&stdout["text"]) && is_intact(&stderr["text"]) {
        let open = |stream: &Value| match stream["spillPath"].as_str().filter(|_| is_spilled(stream)) {
            Some(path) => Stream::open(path),
            None => Ok(Stream::of(stream["text"].as_str().unwrap_or_default())),
        };
        return Ok(Some(join(open(stdout)?, open(stderr)?)));
    }
    let notice = split_status(text).1.lines().find_map(|line| line.strip_prefix(DROPPED)?.strip_suffix(']'));
    let paths: Vec<_> = notice.into_iter().flat_map(|paths| paths.split(", ")).collect();
    // A command can print such a notice too. Only the Harness's own files are read.
    let is_own = |path: &&str| {
        Path::new(path).file_name().is_some_and(|name| name.to_string_lossy().starts_with("dsh-subprocess-"))
    };
    if paths.is_empty() || !paths.iter().all(is_own) || !is_intact(&value["text"]) {
        return Ok(None);
    }
    let shown = split_status(text).0;
    let (out, err) = shown.split_once("[stderr]\n").unwrap_or((shown, ""));
    let open = |ending: &str, shown: &str| match paths.iter().find(|path| path.ends_with(ending)) {
        Some(path) => Stream::open(path),
        None => Ok(Stream::of(shown)),
    };
    Ok(Some(join(open("stdout.log", out)?, open("stderr.log", err)?)))
}

struct Stream {
    bytes: Box<dyn Read>,
    last_byte: Option<u8>,
}

impl Stream {
    fn of(text: &str) -> Self {
        Self { bytes: Box::new(io::Cursor::new(text.to_owned())), last_byte: text.bytes().last() }
    }

    fn open(path: &str) -> io::Result<Self> {
        let (mut file, mut last) = (File::open(path)?, [0]);
        let length = file.seek(SeekFrom::End(-1))? + 1;
        file.read_exact(&mut last)?;
        file.rewind()?;
        // A job that is still running goes on writing.
        Ok(Self { bytes: Box::new(file.take(length)), last_byte: Some(last[0]) })
    }
}

fn join(out: Stream, err: Stream) -> Box<dyn Read> {
    let heading: &[u8] = match (out.last_byte, err.last_byte) {
        (_, None) => b"",
        (None | Some(b'\n'), _) => b"[stderr]\n",
        _ => b"\n[stderr]\n",
    };
    Box::new(out.bytes.chain(heading).chain(err.bytes))
}

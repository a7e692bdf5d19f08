//! A session log as a stream of entries, whichever host wrote it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use super::{claude, dsh};

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const MAX_LINE_BYTES: u64 = 64 << 20;

/// A position orders entries, so that a compaction can say how far it reaches.
pub enum Entry {
    Text {
        position: u64,
        bytes: u64,
    },
    Result(Outcome),
    /// The model was asked, and its reply follows.
    Request,
    Compaction {
        through: u64,
    },
}

pub struct Outcome {
    pub position: u64,
    pub tool: String,
    pub arguments: Value,
    pub cwd: PathBuf,
    /// Of all that the model saw.
    pub bytes: u64,
    /// Without the host's status lines.
    pub output: String,
    pub exit_code: Option<i32>,
}

/// Hands each entry to `take`, and returns what could not be read. A log that is still being written ends anywhere.
pub fn read(path: &Path, mut take: impl FnMut(Entry)) -> Result<Vec<String>> {
    let mut lines = open(path).context("cannot read it")?;
    let (mut dsh, mut claude) = (dsh::Reader::default(), claude::Reader::default());
    let (mut line, mut bad_lines, mut warnings) = (Vec::new(), None, Vec::new());
    for number in 1.. {
        match next_line(&mut lines, &mut line) {
            Ok(0) => break,
            Ok(_) if line.trim_ascii().is_empty() => continue,
            Ok(_) => {}
            Err(err) => {
                warnings.push(format!("cannot read past line {}: {err}", number - 1));
                break;
            }
        }
        match serde_json::from_str::<Value>(&String::from_utf8_lossy(&line)) {
            Ok(event) if dsh::is_event(&event) => dsh.entries(&event).into_iter().for_each(&mut take),
            Ok(event) => claude.entries(&event).into_iter().for_each(&mut take),
            Err(_) => bad_lines.get_or_insert((number, 0u64)).1 += 1,
        }
    }
    warnings.extend(bad_lines.map(|(first, count)| {
        format!(
            "left out {count} line(s) that are not JSON or pass {} MiB, the first at line {first}",
            MAX_LINE_BYTES >> 20
        )
    }));
    Ok(warnings)
}

/// The text of a message's content, which is a string or a list of blocks. Pictures have none.
pub fn text_of(content: &Value) -> String {
    match content.as_array() {
        Some(blocks) => blocks.iter().filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n"),
        None => content.as_str().unwrap_or_default().into(),
    }
}

fn open(path: &Path) -> std::io::Result<impl BufRead + use<>> {
    let mut file = BufReader::new(File::open(path)?);
    let is_packed = file.fill_buf()?.starts_with(&ZSTD_MAGIC);
    let bytes: Box<dyn Read> = if is_packed { Box::new(zstd::Decoder::with_buffer(file)?) } else { Box::new(file) };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
}

/// A line past the limit is cut there, and so is no JSON.
fn next_line(lines: &mut impl BufRead, line: &mut Vec<u8>) -> std::io::Result<usize> {
    line.clear();
    let length = lines.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        lines.skip_until(b'\n')?;
    }
    Ok(length)
}

//! JSON Lines: one reply for each request line, flushed at once.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::Result;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::exit::Exit;

pub const MAX_LINE_MIB: u64 = 256;

/// The request lines of a stream, with their numbers. Blank lines are passed over.
pub struct Lines<R> {
    reader: R,
    number: u64,
}

/// The lines of stdin. A BOM is honoured, since PowerShell writes one.
pub fn stdin_lines() -> Lines<impl BufRead> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    Lines { reader: BufReader::with_capacity(1 << 16, decoded), number: 0 }
}

impl<R: BufRead> Lines<R> {
    /// The next line's number and its request, or why it is not one.
    pub fn next_request<T: DeserializeOwned>(&mut self) -> io::Result<Option<(u64, Result<T>)>> {
        let limit = MAX_LINE_MIB << 20;
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            self.number += 1;
            if self.reader.by_ref().take(limit).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
        }
        if line.len() as u64 == limit && !line.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
            return Ok(Some((self.number, Err(anyhow::anyhow!("longer than the limit of {MAX_LINE_MIB} MiB")))));
        }
        // serde_json counts lines within the request, which would contradict the stream's number.
        let describe =
            |err: serde_json::Error| anyhow::anyhow!(err.to_string().replace(" at line 1 column ", " at column "));
        Ok(Some((self.number, serde_json::from_slice(line.trim_ascii_end()).map_err(describe))))
    }
}

/// Answers each line of stdin. A failure is answered `{"error":"line N: cause"}` and the rest go on.
pub fn serve<T: DeserializeOwned, R: Serialize>(mut answer: impl FnMut(T) -> Result<R>) -> Result<Exit> {
    let (mut lines, mut out, mut exit) = (stdin_lines(), io::stdout().lock(), Exit::Success);
    while let Some((number, request)) = lines.next_request()? {
        match request.and_then(&mut answer) {
            Ok(reply) => write_line(&mut out, &reply)?,
            Err(err) => {
                exit = Exit::Failure;
                write_line(&mut out, &serde_json::json!({ "error": format!("line {number}: {err:#}") }))?;
            }
        }
    }
    Ok(exit)
}

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)?;
    out.flush()
}

//! JSON Lines: one reply for each request line, flushed at once.
//!
//! A stream that opens with an indented value, as `jq` prints one, is read value by value instead.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::exit::{Exit, say_if_waiting};

pub const MAX_LINE_MIB: u64 = 256;
const MAX_BYTES: u64 = MAX_LINE_MIB << 20;

/// The requests of a stream, with the numbers of their lines. Blank lines are passed over.
pub struct Lines<R> {
    reader: R,
    number: u64,
    /// The line `number`, if it has been read and not yet used.
    ahead: Option<Vec<u8>>,
    /// Whether a request may span lines. The first line decides.
    is_indented: Option<bool>,
}

/// The lines of stdin. A BOM is honoured, since PowerShell writes one.
pub fn stdin_lines() -> Lines<impl BufRead + Send> {
    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    say_if_waiting(&program.file_stem().unwrap_or_default().to_string_lossy(), "the input");
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    Lines { reader: BufReader::with_capacity(1 << 16, decoded), number: 0, ahead: None, is_indented: None }
}

impl<R: BufRead> Lines<R> {
    /// All of the stream, if its first line is text. What only looks like JSON is no text: it gets an error.
    pub fn plain_text(&mut self) -> Result<Option<String>> {
        let Some(mut text) = self.next_line()? else { return Ok(None) };
        let is_json = match text.trim_ascii() {
            [b'[', rest @ ..] => {
                rest.trim_ascii().first().is_none_or(|next| b"{[\"]".contains(next)) || is_whole(&text)
            }
            line => line.starts_with(b"{"),
        };
        if is_json {
            self.ahead = Some(text);
            return Ok(None);
        }
        self.reader.by_ref().take(MAX_BYTES).read_to_end(&mut text)?;
        ensure!((text.len() as u64) < MAX_BYTES, "the text is {}", too_long());
        String::from_utf8(text).ok().context("the input is neither JSON nor UTF-8 text").map(Some)
    }

    /// The next line's number and its request, or why it is not one.
    pub fn next_request<T: DeserializeOwned>(&mut self) -> io::Result<Option<(u64, Result<T>)>> {
        let Some(mut json) = self.next_line()? else { return Ok(None) };
        let first = self.number;
        if json.len() as u64 == MAX_BYTES && !json.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
            return Ok(Some((first, Err(too_long()))));
        }
        let goes_on = json.trim_ascii_end().last().is_some_and(|last| b"{[,:".contains(last));
        if *self.is_indented.get_or_insert(goes_on) && goes_on {
            self.read_rest_of_value(&mut json)?;
        }
        // serde_json counts lines within the request, which would contradict the stream's number.
        let describe = |err: serde_json::Error| {
            let place = if err.line() > 1 {
                format!(" at line {} column ", first + err.line() as u64 - 1)
            } else {
                " at column ".into()
            };
            anyhow!(err.to_string().replace(&format!(" at line {} column ", err.line()), &place))
        };
        Ok(Some((first, serde_json::from_slice(json.trim_ascii_end()).map_err(describe))))
    }

    /// Answers each request. A failure is answered `{"error":"line N: cause"}` and the rest go on.
    pub fn serve<T: DeserializeOwned, A: Serialize>(mut self, mut answer: impl FnMut(T) -> Result<A>) -> Result<Exit> {
        let mut out = io::stdout().lock();
        let mut exit = Exit::Success;
        while let Some((number, request)) = self.next_request()? {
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

    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = self.ahead.take().unwrap_or_default();
        while line.trim_ascii().is_empty() {
            line.clear();
            self.number += 1;
            if self.reader.by_ref().take(MAX_BYTES).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
        }
        Ok(Some(line))
    }

    /// Reads lines until the value ends. After a broken one, the next object that opens a line starts a new request.
    fn read_rest_of_value(&mut self, json: &mut Vec<u8>) -> io::Result<()> {
        let mut value = GrowingValue { line_start: 0, given: 0, json, lines: self };
        let Err(err) = IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut value)) else {
            return Ok(());
        };
        if err.is_io() {
            return Err(err.into());
        }
        let GrowingValue { line_start, given, .. } = value;
        if line_start > 0 && given == line_start + 1 && json[line_start] == b'{' {
            self.ahead = Some(json.split_off(line_start));
        }
        while let Some(line) = self.next_line()? {
            if line.starts_with(b"{") {
                self.ahead = Some(line);
                break;
            }
        }
        Ok(())
    }
}

/// Gives the parser the bytes of `json`, and adds a line of the stream to it whenever the parser wants more.
struct GrowingValue<'a, R> {
    lines: &'a mut Lines<R>,
    json: &'a mut Vec<u8>,
    /// Where in `json` its last line starts.
    line_start: usize,
    given: usize,
}

impl<R: BufRead> Read for GrowingValue<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given == self.json.len() {
            let room = MAX_BYTES.saturating_sub(self.json.len() as u64);
            if self.lines.reader.by_ref().take(room).read_until(b'\n', self.json)? > 0 {
                self.line_start = self.given;
                self.lines.number += 1;
            }
        }
        let length = (&self.json[self.given..]).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}

fn is_whole(json: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(json).is_ok()
}

fn too_long() -> anyhow::Error {
    anyhow!("longer than the limit of {MAX_LINE_MIB} MiB")
}

/// [`Lines::serve`] on stdin.
pub fn serve<T: DeserializeOwned, A: Serialize>(answer: impl FnMut(T) -> Result<A>) -> Result<Exit> {
    stdin_lines().serve(answer)
}

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)?;
    out.flush()
}

//! Statistics: a log of tool names, sessions and sizes. Arguments never enter it.

mod roll_up;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::base::home::Home;

/// For a model call whose tokens nobody counted.
const BYTES_PER_TOKEN: u64 = 4;

/// What a row counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowKind {
    /// An output went through the compressor, changed or not.
    Compress,
    /// `bytes_out` of a saved output were printed again.
    ReadBack,
    /// An old result left the live context for a stub.
    PageOut,
    /// A brief of `bytes_out` took the place of the summary that a host was about to ask for.
    #[serde(rename = "summary_avoided")]
    Brief,
    /// A model, which `tool` names, was asked what is worth remembering.
    ModelCall,
}

/// One line of the log.
#[derive(Debug, Serialize, Deserialize)]
pub struct Row {
    /// Unix seconds.
    pub at: u64,
    pub kind: RowKind,
    pub tool: String,
    pub bytes_in: u64,
    pub bytes_out: u64,
    /// The host's id of the session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// Of a model call: its input and output, as the provider counted them or else as estimated from the bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tokens: Option<(u64, u64)>,
    /// After a roll-up: how many rows this one stands for, and how many of them had more bytes in than out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shrunk: Option<u64>,
}

impl Row {
    fn new(session: Option<&str>, kind: RowKind, tool: &str, bytes_in: u64, bytes_out: u64) -> Self {
        let at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let session = session.map(String::from);
        Self { at, kind, tool: tool.into(), bytes_in, bytes_out, session, tokens: None, rows: None, shrunk: None }
    }

    fn rows(&self) -> u64 {
        self.rows.unwrap_or(1)
    }

    fn shrunk(&self) -> u64 {
        self.shrunk.unwrap_or((self.bytes_out < self.bytes_in).into())
    }

    pub fn day(&self, zone: &jiff::tz::TimeZone) -> Option<jiff::civil::Date> {
        Some(zone.to_datetime(jiff::Timestamp::from_second(self.at.try_into().ok()?).ok()?).date())
    }
}

/// The sums of some rows.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub calls: u64,
    /// Calls whose output shrank.
    pub compacted: u64,
    pub bytes_in: u64,
    pub bytes_out: u64,
    pub bytes_read_back: u64,
    pub bytes_paged_out: u64,
    pub results_paged_out: u64,
    /// Compactions at which a brief took the place of a summary.
    pub summaries_avoided: u64,
    pub learning_calls: u64,
    pub learning_tokens_in: u64,
    pub learning_tokens_out: u64,
}

impl Totals {
    pub fn add(&mut self, row: &Row) {
        let grow = |total: &mut u64, bytes: u64| *total = total.saturating_add(bytes);
        match row.kind {
            RowKind::Compress => {
                grow(&mut self.calls, row.rows());
                grow(&mut self.compacted, row.shrunk());
                grow(&mut self.bytes_in, row.bytes_in);
                grow(&mut self.bytes_out, row.bytes_out);
            }
            RowKind::ReadBack => grow(&mut self.bytes_read_back, row.bytes_out),
            RowKind::PageOut => {
                grow(&mut self.results_paged_out, row.rows());
                grow(&mut self.bytes_paged_out, row.bytes_in.saturating_sub(row.bytes_out));
            }
            RowKind::Brief => grow(&mut self.summaries_avoided, row.rows()),
            RowKind::ModelCall => {
                let (tokens_in, tokens_out) = row.tokens.unwrap_or_default();
                grow(&mut self.learning_calls, row.rows());
                grow(&mut self.learning_tokens_in, tokens_in);
                grow(&mut self.learning_tokens_out, tokens_out);
            }
        }
    }

    /// What folding and paging took out of the context, less what was read back. It can be negative.
    pub fn bytes_saved(&self) -> i64 {
        let [bytes_in, paged_out, bytes_out, read_back] =
            [self.bytes_in, self.bytes_paged_out, self.bytes_out, self.bytes_read_back].map(i128::from);
        (bytes_in + paged_out - bytes_out - read_back).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

/// The size of one request to a model and of its answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModelCall {
    pub bytes_in: u64,
    pub bytes_out: u64,
    /// Of input and of output, where the host tells them.
    pub tokens: Option<(u64, u64)>,
}

/// Appends one row.
pub fn count(home: &Home, session: Option<&str>, kind: RowKind, tool: &str, bytes_in: u64, bytes_out: u64) {
    write(home, &Row::new(session, kind, tool, bytes_in, bytes_out));
}

/// Appends the row of a call that memory made. `model` is empty where it is not known.
pub fn count_model_call(home: &Home, session: Option<&str>, model: &str, call: ModelCall) {
    let estimate = (call.bytes_in.div_ceil(BYTES_PER_TOKEN), call.bytes_out.div_ceil(BYTES_PER_TOKEN));
    let mut row = Row::new(session, RowKind::ModelCall, model, call.bytes_in, call.bytes_out);
    row.tokens = Some(call.tokens.unwrap_or(estimate));
    write(home, &row);
}

/// Drops a failure: statistics must never cost a result.
fn write(home: &Home, row: &Row) {
    let _ = append(home, row).and_then(|()| roll_up::roll_up_if_due(home, row.at));
}

fn append(home: &Home, row: &Row) -> io::Result<()> {
    let _no_roll_up = roll_up::hold_off(home);
    files::append_line(&path(home), &serde_json::to_string(row)?)
}

/// Sums the rows by the key that `group` gives; `None` leaves a row out.
pub fn totals_by<K: Ord>(home: &Home, mut group: impl FnMut(&Row) -> Option<K>) -> io::Result<BTreeMap<K, Totals>> {
    let mut totals = BTreeMap::<K, Totals>::new();
    for_each_row(home, |row| {
        if let Some(key) = group(&row) {
            totals.entry(key).or_default().add(&row);
        }
    })?;
    Ok(totals)
}

fn for_each_row(home: &Home, mut visit: impl FnMut(Row)) -> io::Result<()> {
    let file = match File::open(path(home)) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => file?,
    };
    for line in BufReader::new(file).split(b'\n') {
        // A full disk can leave half a line. Version 0.1 also has rows that counted one summary many times.
        if let Ok(row) = serde_json::from_slice(&line?) {
            visit(row);
        }
    }
    Ok(())
}

pub fn clear(home: &Home) -> io::Result<()> {
    let _no_roll_up = roll_up::hold_off(home);
    files::remove(&path(home))
}

fn path(home: &Home) -> PathBuf {
    home.join("stats.jsonl")
}

//! `ctxkit stats`

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::exit::Exit;
use super::json_lines::write_line;
use super::terminal::{FAINT, GOOD, HEADING, human_bytes, one_line, styled_stdout};
use crate::home::{Home, remedy};
use crate::stats::{self, Event, Totals};

const BAR_WIDTH: i128 = 20;
const DAY_SECONDS: u64 = 86_400;

/// Show the bytes in and out, net of what was read back
#[derive(Debug, Args)]
pub struct StatsArgs {
    /// What each row counts
    #[arg(long, value_enum, default_value_t)]
    by: Grouping,
    /// Count only the last N days
    #[arg(long, value_name = "N")]
    days: Option<u64>,
    /// Print one JSON line a row
    #[arg(long)]
    json: bool,
    /// Forget all statistics
    #[arg(long, exclusive = true)]
    clear: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum Grouping {
    #[default]
    Tool,
    Day,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    key: Key,
    #[serde(flatten)]
    totals: Totals,
    bytes_saved: i64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Key {
    Tool(String),
    Day(String),
}

pub fn run(args: StatsArgs) -> Result<Exit> {
    let home = Home::locate()?;
    if args.clear {
        stats::clear(&home).map_err(|err| anyhow!("cannot clear the statistics: {err}\nhint: {}", remedy(&err)))?;
        return Ok(Exit::Success);
    }
    let (now, zone) = (Timestamp::now().as_second().unsigned_abs(), TimeZone::system());
    let since = args.days.map_or(0, |days| now.saturating_sub(days.saturating_mul(DAY_SECONDS)));
    let mut sum = Totals::default();
    let key_of = |event: &Event| {
        let key = match args.by {
            _ if event.at < since => return None,
            Grouping::Tool => Key::Tool(event.tool.clone()),
            Grouping::Day => Key::Day(event.day(&zone)?.to_string()),
        };
        sum.add(event);
        Some(key)
    };
    let totals = stats::totals_by(&home, key_of).context("cannot read the statistics")?;
    let row = |(key, totals): (Key, Totals)| Row { key, totals, bytes_saved: totals.bytes_saved() };
    let mut rows: Vec<Row> = totals.into_iter().map(row).collect();
    if args.by == Grouping::Tool {
        rows.sort_by_key(|row| std::cmp::Reverse(row.bytes_saved));
    }
    if args.json {
        rows.iter().try_for_each(|row| write_line(&mut io::stdout(), row))?;
    } else {
        print_table(&rows, &sum)?;
    }
    Ok(Exit::Success)
}

fn print_table(rows: &[Row], sum: &Totals) -> io::Result<()> {
    let mut out = styled_stdout();
    if rows.is_empty() {
        return writeln!(out, "Nothing has been compressed yet. Try: rtk-compress -- COMMAND");
    }
    let most = rows.iter().map(|row| row.bytes_saved).max().unwrap_or(0).max(1);
    writeln!(
        out,
        "{HEADING}{}{HEADING:#}",
        columns("", ["calls", "in", "out", "read back", "saved", ""].map(String::from))
    )?;
    for Row { key: Key::Tool(name) | Key::Day(name), totals, bytes_saved } in rows {
        let bar = "█".repeat((i128::from(*bytes_saved.max(&0)) * BAR_WIDTH / i128::from(most)) as usize);
        writeln!(out, "{}  {GOOD}{bar}{GOOD:#}", columns(&one_line(name), cells(totals)))?;
    }
    writeln!(out, "{HEADING}{}{HEADING:#}", columns("total", cells(sum)))?;
    if sum.bytes_paged_out > 0 {
        let paged = human_bytes(sum.bytes_paged_out as i64);
        writeln!(out, "{FAINT}Old results of another {paged} were paged out of live contexts.{FAINT:#}")?;
    }
    Ok(())
}

fn cells(totals: &Totals) -> [String; 6] {
    let [bytes_in, bytes_out, read_back] =
        [totals.bytes_in, totals.bytes_out, totals.bytes_read_back].map(|bytes| human_bytes(bytes as i64));
    let share = totals.bytes_saved() as f64 / totals.bytes_in as f64 * 100.0;
    let share = if totals.bytes_in == 0 { String::new() } else { format!("{share:.0}%") };
    [totals.calls.to_string(), bytes_in, bytes_out, read_back, human_bytes(totals.bytes_saved()), share]
}

fn columns(name: &str, [calls, bytes_in, bytes_out, read_back, saved, share]: [String; 6]) -> String {
    format!("{name:<13}{calls:>6}{bytes_in:>10}{bytes_out:>10}{read_back:>11}{saved:>10}{share:>5}")
}

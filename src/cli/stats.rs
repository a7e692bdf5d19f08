//! `ctxkit stats`

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::exit::Exit;
use super::json_lines::write_line;
use super::terminal::{FAINT, GOOD, HEADING, human_bytes, one_line, styled_stdout};
use crate::base::Error;
use crate::base::config;
use crate::base::home::Home;
use crate::base::stats::{self, Event, Kind, Totals};
use crate::outputs::{self, Store};

const BAR_WIDTH: i128 = 12;
const HEADINGS: [&str; 8] = ["", "calls", "in", "out", "paged out", "read back", "saved", ""];
const DAY_SECONDS: u64 = 86_400;

/// Show what folding and paging took out of the context, less what was read back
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
    Session,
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
    Session(Option<String>),
}

impl Key {
    fn name(&self) -> &str {
        match self {
            Self::Tool(name) | Self::Day(name) | Self::Session(Some(name)) => name,
            Self::Session(None) => "no session",
        }
    }
}

pub fn run(args: StatsArgs) -> Result<Exit> {
    let home = Home::locate()?;
    if args.clear {
        stats::clear(&home).map_err(|err| Error::io(home.path(), &err)).context("cannot clear the statistics")?;
        return Ok(Exit::Success);
    }
    let (now, zone) = (Timestamp::now().as_second().unsigned_abs(), TimeZone::system());
    let since = args.days.map_or(0, |days| now.saturating_sub(days.saturating_mul(DAY_SECONDS)));
    let mut sum = Totals::default();
    let key_of = |event: &Event| {
        let key = match args.by {
            _ if event.at < since => return None,
            // It belongs to no tool, and counts in the total alone.
            Grouping::Tool if event.kind == Kind::SummaryAvoided && !args.json => None,
            Grouping::Tool => Some(Key::Tool(event.tool.clone())),
            Grouping::Session => Some(Key::Session(event.session.clone())),
            Grouping::Day => Some(Key::Day(event.day(&zone)?.to_string())),
        };
        sum.add(event);
        key
    };
    let totals = stats::totals_by(&home, key_of).context("cannot read the statistics")?;
    let row = |(key, totals): (Key, Totals)| Row { key, totals, bytes_saved: totals.bytes_saved() };
    let mut rows: Vec<Row> = totals.into_iter().map(row).collect();
    if args.by != Grouping::Day {
        rows.sort_by_key(|row| std::cmp::Reverse(row.bytes_saved));
    }
    if args.json {
        rows.iter().try_for_each(|row| write_line(&mut io::stdout(), row))?;
    } else {
        print_table(&rows, &sum)?;
        print_disk_use(&home)?;
    }
    Ok(Exit::Success)
}

fn print_table(rows: &[Row], sum: &Totals) -> io::Result<()> {
    let mut out = styled_stdout();
    if rows.is_empty() {
        return writeln!(out, "Nothing has been compressed yet. Try: rtk-compress -- COMMAND");
    }
    let named = rows.iter().map(|row| cells(&one_line(row.key.name()), &row.totals));
    let table = Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(named).chain([cells("total", sum)]));
    let lines = aligned(&table);
    let most = rows.iter().map(|row| row.bytes_saved).max().unwrap_or(0).max(1);
    writeln!(out, "{HEADING}{}{HEADING:#}", lines[0].trim_end())?;
    for (row, line) in rows.iter().zip(&lines[1..]) {
        match (i128::from(row.bytes_saved.max(0)) * BAR_WIDTH / i128::from(most)) as usize {
            0 => writeln!(out, "{}", line.trim_end())?,
            length => writeln!(out, "{line}  {GOOD}{}{GOOD:#}", "█".repeat(length))?,
        }
    }
    writeln!(out, "{HEADING}{}{HEADING:#}", lines[lines.len() - 1].trim_end())?;
    match sum.summaries_avoided {
        0 => Ok(()),
        1 => writeln!(out, "Paging took the place of 1 summary."),
        count => writeln!(out, "Paging took the place of {count} summaries."),
    }
}

/// Says nothing of a store or of settings that cannot be read: that is for `doctor`.
fn print_disk_use(home: &Home) -> io::Result<()> {
    let (Ok(used @ 1..), Ok(settings)) = (Store::new(home).disk_bytes(), config::load::<outputs::Settings>(home))
    else {
        return Ok(());
    };
    writeln!(styled_stdout(), "{FAINT}Saved outputs take {}.{FAINT:#}", settings.describe_use(used))
}

fn cells(name: &str, totals: &Totals) -> [String; 8] {
    let [bytes_in, bytes_out, paged_out, read_back] =
        [totals.bytes_in, totals.bytes_out, totals.bytes_paged_out, totals.bytes_read_back]
            .map(|bytes| human_bytes(bytes.try_into().unwrap_or(i64::MAX)));
    let (saved, handled) = (totals.bytes_saved(), totals.bytes_in.saturating_add(totals.bytes_paged_out));
    let share = if handled == 0 { String::new() } else { format!("{:.0}%", saved as f64 / handled as f64 * 100.0) };
    [name.into(), totals.calls.to_string(), bytes_in, bytes_out, paged_out, read_back, human_bytes(saved), share]
}

/// Each column is as wide as its widest cell. Names stand on the left, and figures on the right.
fn aligned(table: &[[String; 8]]) -> Vec<String> {
    let widths: [usize; 8] =
        std::array::from_fn(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |[name, figures @ ..]: &[String; 8]| {
        let figures = figures.iter().zip(&widths[1..]).map(|(figure, width)| format!("  {figure:>width$}"));
        format!("{name:<0$}{1}", widths[0], figures.collect::<String>())
    };
    table.iter().map(line).collect()
}

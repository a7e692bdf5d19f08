//! `ctxkit stats`

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::exit::Exit;
use super::json_lines::write_line;
use super::table::{Table, dollars, size};
use super::terminal::{FAINT, GOOD, HEADING, human_bytes, one_line, styled_stdout};
use crate::base::Error;
use crate::base::config;
use crate::base::home::Home;
use crate::base::stats::{self, Row, RowKind, Totals};
use crate::outputs::{self, Store};
use crate::paging::{self, Model};
use crate::transcript::Usage;
use crate::{history, search};

const BAR_WIDTH: i128 = 12;
const HEADINGS: [&str; 8] = ["", "calls", "in", "out", "paged out", "read back", "saved", ""];
const DAY_SECONDS: u64 = 86_400;

/// Show what folding and paging took out of a model's context, less what it read back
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

/// The rows of one tool, day or session.
#[derive(Serialize)]
struct Group {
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
    let now = Timestamp::now().as_second().unsigned_abs();
    let zone = TimeZone::system();
    let since = args.days.map_or(0, |days| now.saturating_sub(days.saturating_mul(DAY_SECONDS)));
    let mut sum = Totals::default();
    let mut learning = BTreeMap::<String, Totals>::new();
    let key_of = |row: &Row| {
        if row.at < since {
            return None;
        }
        sum.add(row);
        if row.kind == RowKind::ModelCall {
            learning.entry(row.tool.clone()).or_default().add(row);
        }
        // The table has no column for these, so they are told below it.
        if !args.json && matches!(row.kind, RowKind::Brief | RowKind::ModelCall) {
            return None;
        }
        Some(match args.by {
            Grouping::Tool => Key::Tool(row.tool.clone()),
            Grouping::Session => Key::Session(row.session.clone()),
            Grouping::Day => Key::Day(row.day(&zone)?.to_string()),
        })
    };
    let totals = stats::totals_by(&home, key_of).context("cannot read the statistics")?;
    let mut groups: Vec<_> =
        totals.into_iter().map(|(key, totals)| Group { key, totals, bytes_saved: totals.bytes_saved() }).collect();
    if args.by != Grouping::Day {
        groups.sort_by_key(|group| std::cmp::Reverse(group.bytes_saved));
    }
    if args.json {
        for group in &groups {
            write_line(&mut io::stdout(), group)?;
        }
        return Ok(Exit::Success);
    }
    let out = &mut styled_stdout();
    print_table(out, &groups, &sum)?;
    match sum.summaries_avoided {
        0 => {}
        1 => writeln!(out, "1 summary was avoided.")?,
        count => writeln!(out, "{count} summaries were avoided.")?,
    }
    print_learning(out, &home, &learning)?;
    print_disk_use(out, &home)?;
    Ok(Exit::Success)
}

fn print_table(out: &mut dyn Write, groups: &[Group], sum: &Totals) -> io::Result<()> {
    if groups.is_empty() {
        return writeln!(out, "Nothing has been folded for an agent yet. `ctxkit doctor` says which are wired.");
    }
    let mut table = Table::new(HEADINGS);
    for group in groups {
        table.add(cells(group.key.name(), &group.totals));
    }
    table.add(cells("total", sum));
    let lines = table.lines();
    let most = groups.iter().map(|group| group.bytes_saved).max().unwrap_or(0).max(1);
    writeln!(out, "{HEADING}{}{HEADING:#}", lines[0].trim_end())?;
    for (group, line) in groups.iter().zip(&lines[1..]) {
        match (i128::from(group.bytes_saved.max(0)) * BAR_WIDTH / i128::from(most)) as usize {
            0 => writeln!(out, "{}", line.trim_end())?,
            length => writeln!(out, "{line}  {GOOD}{}{GOOD:#}", "█".repeat(length))?,
        }
    }
    writeln!(out, "{HEADING}{}{HEADING:#}", lines[lines.len() - 1].trim_end())
}

/// What memory's calls of each model cost.
fn print_learning(out: &mut dyn Write, home: &Home, by_model: &BTreeMap<String, Totals>) -> io::Result<()> {
    let settings: paging::Settings = config::load(home).unwrap_or_default();
    for (name, totals) in by_model {
        let Totals { learning_calls: calls, learning_tokens_in: input, learning_tokens_out: output, .. } = *totals;
        // A price can rise with the size of one request, so the mean call is priced.
        let mean = Usage { uncached: input / calls.max(1), output: output / calls.max(1), ..Usage::default() };
        let price = match Model::named(Some(name), &settings).usd_of(&mean) {
            Some(usd) => format!(", about {}", dollars(usd * calls as f64)),
            None => String::new(),
        };
        let model = if name.is_empty() { "a model".into() } else { one_line(name) };
        writeln!(out, "Learning asked {model} {calls} time(s): {input} tokens in and {output} out{price}.")?;
    }
    Ok(())
}

/// Says nothing of a store or of settings that cannot be read: that is for `doctor`.
fn print_disk_use(out: &mut dyn Write, home: &Home) -> io::Result<()> {
    if let used @ 1.. = history::disk_bytes(home) {
        writeln!(
            out,
            "{FAINT}The history of {} conversation(s) takes {}.{FAINT:#}",
            history::ids(home).len(),
            size(used)
        )?;
    }
    if let Ok(used @ 1..) = search::index_bytes(home) {
        writeln!(out, "{FAINT}The search index takes {}.{FAINT:#}", size(used))?;
    }
    if let Ok(used @ 1..) = Store::new(home).disk_bytes()
        && let Ok(settings) = config::load::<outputs::Settings>(home)
    {
        writeln!(out, "{FAINT}Saved outputs take {}.{FAINT:#}", settings.describe_use(used))?;
    }
    Ok(())
}

fn cells(name: &str, totals: &Totals) -> [String; 8] {
    let [bytes_in, bytes_out, paged_out, read_back] =
        [totals.bytes_in, totals.bytes_out, totals.bytes_paged_out, totals.bytes_read_back].map(size);
    let saved = totals.bytes_saved();
    let handled = totals.bytes_in.saturating_add(totals.bytes_paged_out);
    let share = if handled == 0 { String::new() } else { format!("{:.0}%", saved as f64 / handled as f64 * 100.0) };
    [name.into(), totals.calls.to_string(), bytes_in, bytes_out, paged_out, read_back, human_bytes(saved), share]
}

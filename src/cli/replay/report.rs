//! A replay laid out for a person.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{Overview, chart, notes};
use crate::cli::table::{Table, dollars, size};
use crate::cli::terminal::{FAINT, HEADING, one_line};
use crate::paging::cost::Part;
use crate::replay::{MANY_SESSIONS, Replayer, Spending, Totals, Unused};

/// A longer list is cut to this.
const ROWS: usize = 10;

pub fn print(out: &mut dyn Write, overview: &Overview, replayer: &Replayer) -> io::Result<()> {
    let Overview { sessions, totals, by_project, longest } = overview;
    writeln!(out, "{sessions} session(s), {} model request(s)", totals.requests)?;
    print_savings(out, totals)?;
    print_spending(out, "Model", dearest_first(&totals.by_model))?;
    print_spending(out, "Project", dearest_first(by_project))?;
    print_spending(
        out,
        "Day",
        totals.by_day.iter().rev().map(|(day, spending)| (day.to_string(), *spending)).collect(),
    )?;
    print_parts(out, totals)?;
    print_unused(out, &replayer.unused())?;
    print_tools(out, totals)?;
    let which = if *sessions > 1 { " in the longest session" } else { "" };
    writeln!(out, "\n{HEADING}Context size{which}{HEADING:#} {FAINT}{}{FAINT:#}", one_line(&longest.file))?;
    chart::print(out, &longest.context_bytes)?;
    print_unfiltered(out, totals)?;
    writeln!(out)?;
    for note in notes::notes(totals, replayer.settings()) {
        writeln!(out, "{}", one_line(&note))?;
    }
    Ok(())
}

/// Shares are of dollars where there are any, since a token of one model is not worth one of another.
fn print_savings(out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
    let Totals { bytes_sent: sent, usd, summaries, .. } = totals;
    let cost = usd.unwrap_or_else(|| totals.cost.map(|cost| *cost as f64));
    let mut table = Table::new(["", "sent", "dollars", "cost", "summaries"]);
    for (name, sent, lane_cost, summaries) in [
        ("as logged", sent.logged, cost.logged, summaries.logged),
        ("with folding", sent.compressed, cost.compressed, summaries.compressed),
        ("and paging and the brief", sent.paged, cost.paged, summaries.paged),
    ] {
        let lane_usd = usd.map(|_| lane_cost);
        table.add([name.into(), size(sent), price(lane_usd), percent(lane_cost, cost.logged), summaries.to_string()]);
    }
    print_table(out, &table, 0)?;
    match summaries.logged {
        0 => Ok(()),
        logged => writeln!(out, "The brief would have replaced {} of {logged} summaries.", totals.summaries_avoided),
    }
}

fn dearest_first(groups: &BTreeMap<String, Spending>) -> Vec<(String, Spending)> {
    let mut rows: Vec<_> = groups.iter().map(|(name, spending)| (name.clone(), *spending)).collect();
    rows.retain(|(_, spending)| spending.input_tokens > 0 || spending.cached_tokens > 0);
    rows.sort_by(|(_, a), (_, b)| b.usd.unwrap_or(0.0).total_cmp(&a.usd.unwrap_or(0.0)));
    rows
}

fn print_spending(out: &mut dyn Write, title: &str, rows: Vec<(String, Spending)>) -> io::Result<()> {
    let mut table = Table::new([title, "input", "cached", "output", "dollars"]);
    for (name, spending) in rows.iter().take(ROWS) {
        let [input, cached, output] =
            [spending.input_tokens, spending.cached_tokens, spending.output_tokens].map(tokens);
        let name = if name.is_empty() { "unknown" } else { name };
        table.add([name.into(), input, cached, output, price(spending.usd)]);
    }
    print_table(out, &table, rows.len())
}

fn print_parts(out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
    let in_tokens = || totals.cost_by_part.iter().map(|(part, cost)| (*part, *cost as f64)).collect();
    let costs = if totals.usd.is_some() { totals.usd_by_part.clone() } else { in_tokens() };
    let whole = costs.values().sum();
    let mut table = Table::new(["Where the bill went", "share"]);
    for (part, cost) in costs {
        let name = match part {
            Part::Prefix => "fixed prefix",
            Part::Reads => "file reads",
            Part::Commands => "commands",
            Part::OtherResults => "other results",
            Part::Arguments => "call arguments",
            Part::Thinking => "thinking sent again",
            Part::Messages => "messages and the rest",
            Part::Summaries => "summaries",
            Part::Output => "output",
        };
        table.add([name.into(), percent(cost, whole)]);
    }
    print_table(out, &table, 0)
}

fn print_unused(out: &mut dyn Write, unused: &[Unused]) -> io::Result<()> {
    for group in unused.chunk_by(|a, b| a.host == b.host && a.removal.place == b.removal.place) {
        let title = format!("Never called in {}", group[0].host.title);
        let mut table = Table::new([&title, "sessions", "per request", "dollars"]);
        for Unused { removal, declared, .. } in group {
            table.add([removal.what.clone(), declared.sessions.to_string(), size(declared.bytes), price(declared.usd)]);
        }
        let lines = table.lines();
        writeln!(out, "\n{HEADING}{}  to remove it, put this {}{HEADING:#}", lines[0], group[0].removal.place)?;
        for (line, unused) in lines[1..].iter().zip(group) {
            writeln!(out, "{line}  {}", one_line(&unused.removal.setting))?;
        }
    }
    if !unused.is_empty() {
        writeln!(
            out,
            "{FAINT}Each was declared in {MANY_SESSIONS} sessions or more. No setting was changed.{FAINT:#}"
        )?;
    }
    Ok(())
}

fn print_tools(out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
    let mut tools: Vec<_> = totals.tools.iter().collect();
    tools.sort_by_key(|(_, tool)| Reverse(tool.bytes));
    let mut table = Table::new(["Tool", "calls", "output", "folded", "paged out"]);
    for (name, tool) in tools.iter().take(ROWS) {
        let [output, folded, paged] = [tool.bytes, tool.bytes_folded, tool.bytes_paged_out].map(size);
        table.add([name.to_string(), tool.calls.to_string(), output, folded, paged]);
    }
    print_table(out, &table, tools.len())
}

fn print_unfiltered(out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
    let mut commands: Vec<_> = totals.unfiltered.iter().collect();
    commands.sort_by_key(|(_, command)| Reverse(command.bytes));
    let mut table = Table::new(["Noisiest with no filter", "calls", "left"]);
    for (name, command) in commands.iter().take(ROWS) {
        table.add([name.to_string(), command.calls.to_string(), size(command.bytes)]);
    }
    print_table(out, &table, commands.len())
}

/// Prints nothing of a table with no rows. `uncut_rows` is the length of the list that it shows the start of.
fn print_table<const COLUMNS: usize>(out: &mut dyn Write, table: &Table<COLUMNS>, uncut_rows: usize) -> io::Result<()> {
    let lines = table.lines();
    if lines.len() > 1 {
        writeln!(out, "\n{HEADING}{}{HEADING:#}\n{}", lines[0], lines[1..].join("\n"))?;
    }
    if uncut_rows > ROWS {
        writeln!(out, "{FAINT}and {} more, which --json lists{FAINT:#}", uncut_rows - ROWS)?;
    }
    Ok(())
}

fn percent(part: f64, whole: f64) -> String {
    if whole > 0.0 { format!("{:.1}%", 100.0 * part / whole) } else { "-".into() }
}

fn price(usd: Option<f64>) -> String {
    usd.map_or_else(|| "no price".into(), dollars)
}

fn tokens(count: u64) -> String {
    match count {
        0..10_000 => count.to_string(),
        10_000..999_950 => format!("{:.1}k", count as f64 / 1e3),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}

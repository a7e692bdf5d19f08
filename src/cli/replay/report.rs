//! A replay laid out for a person.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::chart;
use crate::cli::terminal::{FAINT, HEADING, human_bytes, one_line};
use crate::host::replay::{Session, Summary};

const ROWS: usize = 10;
const NAME_CHARS: usize = 24;

pub fn print(
    out: &mut dyn Write,
    sessions: u64,
    total: &Summary,
    longest: &Session,
    cache_price: f64,
) -> io::Result<()> {
    writeln!(out, "{sessions} session(s), {} model request(s)\n", total.requests)?;
    print_savings(out, total)?;
    print_tools(out, total)?;
    let which = if sessions > 1 { " in the longest session" } else { "" };
    writeln!(out, "\n{HEADING}Context size{which}{HEADING:#} {FAINT}{}{FAINT:#}", one_line(&longest.file))?;
    chart::print(out, &longest.context_bytes)?;
    print_unfiltered(out, total)?;
    writeln!(
        out,
        "\nThis is a cost model, not a bill. A cached byte costs {cache_price} and any other 1; paging broke the\n\
         cache {} time(s). It assumes the same steps, and that nothing had to be read back.",
        total.cache_breaks
    )
}

fn print_savings(out: &mut dyn Write, total: &Summary) -> io::Result<()> {
    let (sent, cost) = (total.bytes_sent, total.cost);
    writeln!(out, "{HEADING}{:NAME_CHARS$} {:>10} {:>10}{HEADING:#}", "", "sent", "cost")?;
    for (name, sent, lane_cost) in [
        ("as logged", sent.logged, cost.logged),
        ("compressed", sent.compressed, cost.compressed),
        ("compressed and paged", sent.paged, cost.paged),
    ] {
        let percent = 100.0 * lane_cost.max(1) as f64 / cost.logged.max(1) as f64;
        writeln!(out, "{name:NAME_CHARS$} {:>10} {percent:>9.0}%", size(sent))?;
    }
    Ok(())
}

fn print_tools(out: &mut dyn Write, total: &Summary) -> io::Result<()> {
    let mut tools: Vec<_> = total.tools.iter().collect();
    tools.sort_by_key(|(_, totals)| Reverse(totals.bytes));
    let [calls, output, folded, paged] = ["calls", "output", "folded", "paged out"];
    writeln!(out, "\n{HEADING}{:NAME_CHARS$} {calls:>10} {output:>10} {folded:>10} {paged:>10}{HEADING:#}", "Tool")?;
    for (name, totals) in tools.iter().take(ROWS) {
        let [output, folded, paged] = [totals.bytes, totals.bytes_folded, totals.bytes_paged_out].map(size);
        writeln!(out, "{} {:>10} {output:>10} {folded:>10} {paged:>10}", name_cell(name), totals.calls)?;
    }
    if tools.len() > ROWS {
        writeln!(out, "{FAINT}and {} more, which --json lists{FAINT:#}", tools.len() - ROWS)?;
    }
    Ok(())
}

fn print_unfiltered(out: &mut dyn Write, total: &Summary) -> io::Result<()> {
    let mut commands: Vec<_> = total.unfiltered.iter().collect();
    commands.sort_by_key(|(_, totals)| Reverse(totals.bytes));
    if !commands.is_empty() {
        writeln!(
            out,
            "\n{HEADING}{:NAME_CHARS$} {:>10} {:>10}{HEADING:#}",
            "Noisiest with no filter", "calls", "left"
        )?;
    }
    for (name, totals) in commands.into_iter().take(ROWS) {
        writeln!(out, "{} {:>10} {:>10}", name_cell(name), totals.calls, size(totals.bytes))?;
    }
    Ok(())
}

fn name_cell(name: &str) -> String {
    format!("{:NAME_CHARS$.NAME_CHARS$}", one_line(name))
}

fn size(bytes: u64) -> String {
    human_bytes(bytes as i64)
}

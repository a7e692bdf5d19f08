//! A replay laid out for a person.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::chart;
use crate::cli::terminal::{FAINT, HEADING, human_bytes, one_line};
use crate::paging::cost::Part;
use crate::paging::{self, Abilities, Model, Settings};
use crate::replay::{Session, Totals};

const ROWS: usize = 10;
const NAME_CHARS: usize = 24;

pub fn print(
    out: &mut dyn Write,
    sessions: u64,
    total: &Totals,
    longest: &Session,
    settings: &Settings,
) -> io::Result<()> {
    writeln!(out, "{sessions} session(s), {} model request(s)\n", total.requests)?;
    print_savings(out, total)?;
    print_parts(out, total)?;
    print_tools(out, total)?;
    let which = if sessions > 1 { " in the longest session" } else { "" };
    writeln!(out, "\n{HEADING}Context size{which}{HEADING:#} {FAINT}{}{FAINT:#}", one_line(&longest.file))?;
    chart::print(out, &longest.context_bytes)?;
    print_unfiltered(out, total)?;
    writeln!(out)?;
    notes(total, settings).iter().try_for_each(|note| writeln!(out, "{}", one_line(note)))
}

fn print_savings(out: &mut dyn Write, total: &Totals) -> io::Result<()> {
    let Totals { bytes_sent: sent, cost, summaries, .. } = total;
    writeln!(out, "{HEADING}{:NAME_CHARS$} {:>10} {:>10} {:>10}{HEADING:#}", "", "sent", "cost", "summaries")?;
    for (name, sent, lane_cost, summaries) in [
        ("as logged", sent.logged, cost.logged, summaries.logged),
        ("compressed", sent.compressed, cost.compressed, summaries.compressed),
        ("compressed and paged", sent.paged, cost.paged, summaries.paged),
    ] {
        let percent = percent(lane_cost.max(1), cost.logged);
        writeln!(out, "{name:NAME_CHARS$} {:>10} {percent:>9.1}% {summaries:>10}", size(sent))?;
    }
    match summaries.logged {
        0 => Ok(()),
        logged => writeln!(out, "Paging would have avoided {} of {logged} summaries.", total.summaries_avoided),
    }
}

fn print_parts(out: &mut dyn Write, total: &Totals) -> io::Result<()> {
    writeln!(out, "\n{HEADING}{:NAME_CHARS$} {:>10}{HEADING:#}", "Where the bill went", "share")?;
    for (part, cost) in total.cost_by_part.iter().filter(|(_, cost)| **cost > 0) {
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
        writeln!(out, "{name:NAME_CHARS$} {:>9.1}%", percent(*cost, total.cost.logged))?;
    }
    Ok(())
}

/// What the figures rest on, and what each host and model rules out.
fn notes(total: &Totals, settings: &Settings) -> Vec<String> {
    let mut notes = Vec::new();
    for name in &total.models {
        let model = Model::named(Some(name), settings);
        let guess = if model.is_known { "" } else { " That is a guess: see paging.models in the settings." };
        notes.push(match settings.cache_price_ratio {
            Some(ratio) => format!("{name}: a cached token costs {ratio} of a written one, as your settings say."),
            None => {
                format!("{name}: a cached token costs {}, and one of output {}.{guess}", model.cache_read, model.output)
            }
        });
    }
    if total.requests_with_usage < total.requests {
        let unrecorded = total.requests - total.requests_with_usage;
        notes.push(format!("{unrecorded} request(s) record no usage, and are priced by their size."));
    }
    for host in &total.hosts {
        let abilities = Abilities::of(host);
        if !abilities.at_compaction {
            notes.push(format!("{host} does not let a plugin page."));
        } else if !abilities.between_steps {
            notes.push(format!("{host} lets a plugin page only in place of a summary."));
        } else if total.hosts.len() == 1 {
            notes.extend(total.models.iter().filter_map(|model| paging::why_left_alone(model, abilities, settings)));
        }
    }
    notes.push(format!(
        "The savings are a cost model, not a bill. Paging broke the cache {} time(s).",
        total.cache_breaks
    ));
    notes.push("The model assumes the same steps, and that nothing had to be read back.".into());
    notes
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

fn print_tools(out: &mut dyn Write, total: &Totals) -> io::Result<()> {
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

fn print_unfiltered(out: &mut dyn Write, total: &Totals) -> io::Result<()> {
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

//! `ctxkit doctor`

use std::io::{self, Write};

use anstyle::AnsiColor;
use anyhow::Result;

use super::exit::Exit;
use super::json_lines::write_line;
use super::terminal::{FAINT, GOOD, styled_stdout};
use crate::hosts::doctor::{self, Finding, Status};

/// Say what is wired, what is broken and how to mend it; changes nothing
///
/// Exits 2 if it finds a problem. Notes and warnings leave the status at 0.
#[derive(Debug, clap::Parser)]
pub struct DoctorArgs {
    /// Print one JSON line for each finding: {"check","status","message","remedy"}
    #[arg(long)]
    json: bool,
}

pub fn run(args: DoctorArgs) -> Result<Exit> {
    let findings = doctor::examine();
    let mut out = styled_stdout();
    for finding in &findings {
        if args.json { write_line(&mut out, finding)? } else { print(&mut out, finding)? }
    }
    Ok(if findings.iter().any(|finding| finding.status == Status::Problem) { Exit::Failure } else { Exit::Success })
}

fn print(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    let (label, style) = match finding.status {
        Status::Ok => ("ok", GOOD),
        Status::Note => ("note", FAINT),
        Status::Warning => ("warning", AnsiColor::Yellow.on_default()),
        Status::Problem => ("problem", AnsiColor::Red.on_default().bold()),
    };
    let new_line = format!("\n{:19}", "");
    writeln!(out, "{style}{label:8}{style:#} {:9} {}", finding.check, finding.message.replace('\n', &new_line))?;
    match &finding.remedy {
        Some(remedy) => writeln!(out, "{:19}hint: {remedy}", ""),
        None => Ok(()),
    }
}

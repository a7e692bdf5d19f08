//! `rtk-compress`

mod child;
mod feed;
mod signals;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use self::child::Child;
use self::feed::Piped;
use super::exit::{Exit, is_closed_pipe, warn};
use super::json_lines;
use crate::compress::{BUDGETS, Baseline, Format, Tool};
use crate::home::Home;
use crate::ops::compress::{Compressor, Report, Request, Saving};
use crate::outputs::OutputId;

const PROGRAM: &str = "rtk-compress";

/// Shrink tool output or a CI log to the part that matters, and lose nothing
///
/// Passing tests, progress and repeats are folded. The original is saved, and each fold leaves a marker with the
/// `vctx-page read` command that prints its lines. Small output, file contents and diffs pass byte for byte.
#[derive(Debug, Parser)]
#[command(name = PROGRAM, version, after_help = EXAMPLES)]
pub struct RtkCompressArgs {
    /// The output to compress [default: stdin]
    #[arg(conflicts_with_all = ["json", "run"])]
    file: Option<PathBuf>,
    /// The shell line that gave the output, which chooses the filter [default: judged from the content]
    #[arg(long, value_name = "CMD", allow_hyphen_values = true)]
    command: Option<String>,
    /// How that command ended
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "run")]
    exit_code: Option<i32>,
    /// The most to print, in UTF-8 bytes, markers included [default: 30000, or the setting]
    #[arg(long, value_name = "BYTES", value_parser = budget_parser())]
    budget: Option<usize>,
    /// The log of a passing run; lines that it also has count for less
    #[arg(long, value_name = "PASSING_LOG")]
    baseline: Option<PathBuf>,
    /// The encoding of an input without a BOM, such as gb18030 or utf-16le [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding_named, conflicts_with = "json")]
    encoding: Option<&'static Encoding>,
    /// The form of the result; markdown and github mask secrets and imply --no-save
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fold without saving the original; markers then give line ranges alone
    #[arg(long)]
    no_save: bool,
    /// Say on stderr which filters ran, and what was folded and why
    #[arg(long)]
    explain: bool,
    /// Answer JSON Lines of {"tool","command","output","exit_code"} with {"output","page","bytes_in","bytes_out"}
    #[arg(long, conflicts_with = "run")]
    json: bool,
    /// Run this command, compress its output, and exit with its status
    #[arg(last = true, value_name = "CMD")]
    run: Vec<OsString>,
}

const EXAMPLES: &str = "Examples:
  rtk-compress -- cargo test
  pytest -v 2>&1 | rtk-compress
  rtk-compress --budget 8000 --baseline passing.log failing.log";

#[derive(Deserialize)]
struct JsonRequest {
    tool: Option<String>,
    command: Option<String>,
    output: String,
    exit_code: Option<i32>,
}

#[derive(Serialize)]
struct JsonReply {
    output: String,
    page: Option<OutputId>,
    bytes_in: u64,
    bytes_out: u64,
}

pub fn run(args: RtkCompressArgs) -> Result<Exit> {
    let mut request = Request {
        command: args.command.clone().unwrap_or_else(|| child::shell_line(&args.run)),
        budget: args.budget,
        baseline: args.baseline.as_deref().map(|path| read_baseline(path, args.encoding)).transpose()?,
        encoding: args.encoding,
        format: args.format,
        saving: if args.no_save { Saving::NoSave } else { Saving::Save },
        ..Request::default()
    };
    let compressor = Compressor::new(Home::locate().ok());
    if args.json {
        return json_lines::serve(|call: JsonRequest| {
            request.tool = Tool::named(&call.tool.unwrap_or_default());
            request.command = call.command.or_else(|| args.command.clone()).unwrap_or_default();
            let (output, report) = compressor.run_on_text(&request, &call.output, call.exit_code.or(args.exit_code));
            tell(&report, args.explain);
            Ok(JsonReply { output, page: report.page, bytes_in: report.bytes_in, bytes_out: report.bytes_out })
        });
    }
    if let Some((program, arguments)) = args.run.split_first() {
        return Ok(match Child::start(program, arguments) {
            Ok(child) => wrap(child, &compressor, &request, args.explain),
            Err(err) => {
                warn(PROGRAM, format_args!("cannot run {}: {err}", program.display()));
                Exit::Status(if err.kind() == io::ErrorKind::NotFound { 127 } else { 126 })
            }
        });
    }
    let mut input = match args.file.filter(|path| path.as_os_str() != "-") {
        Some(path) => Piped::new(open(&path)?, args.exit_code),
        None => Piped::new(feed::file_of(io::stdin()).context("cannot read stdin")?, args.exit_code),
    }?;
    tell(&compressor.run(&request, &mut input, &mut io::stdout().lock())?, args.explain);
    Ok(input.interruption().map_or(Exit::Success, |signal| Exit::Status(signals::status_of(signal))))
}

/// The status is the child's, whatever becomes of its output.
fn wrap(mut child: Child, compressor: &Compressor, request: &Request, explains: bool) -> Exit {
    let mut out = io::stdout().lock();
    match compressor.run(request, &mut child, &mut out) {
        Ok(report) => tell(&report, explains),
        Err(err) if is_closed_pipe(&err) => {}
        Err(err) => warn(PROGRAM, format_args!("{err:#}")),
    }
    // What is published must not get a tail that was never masked.
    Exit::Status(if request.format == Format::Text { child.finish(&mut out) } else { child.finish(&mut io::sink()) })
}

fn tell(report: &Report, explains: bool) {
    report.warnings.iter().for_each(|warning| warn(PROGRAM, warning));
    if !explains {
        return;
    }
    warn(PROGRAM, format_args!("{}: {} bytes in, {} out", report.tool, report.bytes_in, report.bytes_out));
    match report.unchanged {
        Some(why) => warn(PROGRAM, format_args!("unchanged, since {why}")),
        None if report.filters.is_empty() => warn(PROGRAM, "filters: none, only cleaned"),
        None => warn(PROGRAM, format_args!("filters: {}", report.filters.join(", "))),
    }
    for fold in &report.folds {
        warn(PROGRAM, format_args!("folded lines {}-{}: {}", fold.first, fold.last, fold.what));
    }
}

/// Says something to a person who is watching, and to nobody else.
fn notify(message: impl std::fmt::Display) {
    if io::stderr().is_terminal() {
        warn(PROGRAM, message);
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_baseline(path: &Path, encoding: Option<&'static Encoding>) -> Result<Baseline> {
    let log = DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).build(open(path)?);
    Baseline::read(BufReader::new(log)).with_context(|| format!("cannot read {}", path.display()))
}

fn budget_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*BUDGETS.start() as u64..=*BUDGETS.end() as u64)
}

fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("expected a name such as utf-8, gb18030 or utf-16le")
}

//! `rtk-compress`

mod remedies;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use super::exit::{Exit, is_closed_pipe, say_if_waiting, warn};
use super::json_lines;
use super::terminal::human_bytes;
use crate::base::config::size;
use crate::base::home::Home;
use crate::base::{Error, ErrorKind};
use crate::compress::{
    self, BUDGETS, Baseline, CompressRequest, Compressor, Format, Piped, Progress, Report, Saving, Tool, Wrapped,
};
use crate::outputs::OutputId;
use crate::shell;
use crate::transcript::{Caller, HOST_FACTS};

const PROGRAM: &str = "rtk-compress";

/// Shrink tool output or a CI log to the part that matters, and lose nothing
///
/// Passing tests, progress and repeats are folded. The original is saved, and each fold leaves a marker with the
/// `vctx-page read` command that prints its lines. Small output, file contents and diffs pass byte for byte.
#[derive(Debug, Parser)]
#[command(name = PROGRAM, version, after_help = EXAMPLES)]
pub struct RtkCompressArgs {
    /// The output to compress [default: stdin]
    #[arg(conflicts_with = "json")]
    file: Option<PathBuf>,
    /// Taken only to say that a command needs `--` before it.
    #[arg(hide = true, allow_hyphen_values = true)]
    more_words: Vec<OsString>,
    /// The shell line that gave the output, which chooses the filter [default: judged from the content]
    #[arg(long, value_name = "CMD", allow_hyphen_values = true)]
    command: Option<String>,
    /// How that command ended
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "run")]
    exit_code: Option<i32>,
    /// The most to print, in UTF-8 bytes, markers included, such as 8000 or 8k [default: 30k, or the setting]
    #[arg(long, value_name = "BYTES", value_parser = size::within(BUDGETS))]
    budget: Option<usize>,
    /// Also fold the details that this session's last run of the command showed
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    session: Option<String>,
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
  rtk-compress --budget 8k --baseline passing.log failing.log

CTXKIT=off in the environment passes the output as it is.";

#[derive(Deserialize)]
struct OutputLine {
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
    let file = input_file(&args)?;
    let caller = Caller::of_this_process();
    let session = session_of(&args, caller.as_ref());
    let baseline = args.baseline.as_deref().map(|path| read_baseline(path, args.encoding)).transpose()?;
    let mut request = CompressRequest {
        file: file.clone(),
        shown_bytes: shown_bytes(caller.as_ref(), session.is_some()),
        session,
        command: args.command.clone().unwrap_or_else(|| shell_line(&args.run)),
        budget: args.budget,
        baseline: baseline.map(Into::into),
        encoding: args.encoding,
        format: args.format,
        saving: if args.no_save { Saving::NoSave } else { Saving::Save },
        ..CompressRequest::default()
    };
    let compressor = Compressor::new(Home::locate().ok());
    if args.json {
        say_if_waiting(PROGRAM, "JSON Lines");
        return json_lines::serve(|call: OutputLine| {
            request.tool = Tool::named(&call.tool.unwrap_or_default());
            request.command = call.command.or_else(|| args.command.clone()).unwrap_or_default();
            let (output, report) = compressor.run_on_text(&request, &call.output, call.exit_code.or(args.exit_code));
            tell(&report, args.explain);
            Ok(JsonReply { output, page: report.page, bytes_in: report.bytes_in, bytes_out: report.bytes_out })
        });
    }
    if let Some((program, arguments)) = args.run.split_first() {
        return Ok(Exit::Status(match Wrapped::start(program, arguments, request.format) {
            Ok(wrapped) => wrapped.fold(&compressor, &request, &|progress| tell_progress(progress, args.explain)),
            Err(err) => {
                let is_missing = err.kind() == io::ErrorKind::NotFound;
                let hint = if is_missing { remedies::for_missing_program(&args.run) } else { None };
                warn(PROGRAM, invalid(format!("cannot run {}: {err}", program.display()), hint));
                if is_missing { 127 } else { 126 }
            }
        }));
    }
    let input = match file {
        Some(path) => File::open(&path).map_err(|err| {
            invalid(format!("cannot read {}: {err}", path.display()), remedies::for_files(&[path.clone().into()]))
        })?,
        None => {
            say_if_waiting(PROGRAM, "the output to compress");
            compress::file_of(io::stdin()).context("cannot read stdin")?
        }
    };
    let tell_that_it_waits = || notify("waiting for the input to end; Ctrl-C prints what has arrived");
    let mut input = Piped::new(input, args.exit_code, tell_that_it_waits)?;
    tell(&compressor.run(&request, &mut input, &mut io::stdout().lock())?, args.explain);
    Ok(input.interruption().map_or(Exit::Success, Exit::Status))
}

/// A wrapped command finds its session in the environment, since a rewrite adds no option.
fn session_of(args: &RtkCompressArgs, caller: Option<&Caller>) -> Option<String> {
    if args.session.is_some() || args.run.is_empty() {
        return args.session.clone();
    }
    std::env::var("CTXKIT_SESSION").ok().filter(|id| !id.is_empty()).or_else(|| caller?.session.clone())
}

/// The most that a model would have seen without us. `None` if no agent is known to read the result.
fn shown_bytes(caller: Option<&Caller>, has_session: bool) -> Option<u64> {
    match caller {
        Some(caller) => Some(caller.host.shown_bytes),
        // A host that we do not know is taken to show as little as any that we do.
        None if has_session => HOST_FACTS.iter().map(|host| host.shown_bytes).min(),
        None => None,
    }
}

/// The argv as a shell line, to choose a filter by.
fn shell_line(argv: &[OsString]) -> String {
    let words: Vec<_> = argv.iter().map(|word| word.to_string_lossy()).collect();
    match &words[..] {
        [shell, flag, script, ..] if shell.ends_with("sh") && flag.starts_with('-') && flag.ends_with('c') => {
            script.to_string()
        }
        _ => shell::join(argv),
    }
}

/// `None` for stdin, or when a command is run.
fn input_file(args: &RtkCompressArgs) -> Result<Option<PathBuf>> {
    let Some(file) = &args.file else { return Ok(None) };
    if args.more_words.is_empty() && args.run.is_empty() {
        return Ok(Some(file.clone()).filter(|path| path.as_os_str() != "-"));
    }
    let dashes = Vec::from_iter((!args.run.is_empty()).then(|| "--".into()));
    let words = [&[file.into()][..], &args.more_words, &dashes, &args.run].concat();
    let message = format!("expected one file to read, but {} follows it", shell::join(&words[1..]));
    Err(invalid(message, remedies::for_files(&words)).into())
}

fn invalid(message: String, hint: Option<String>) -> Error {
    let error = Error::new(ErrorKind::Invalid, message);
    match hint {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

fn tell_progress(progress: Progress, explains: bool) {
    match progress {
        Progress::StillRunning { seconds, bytes } => {
            let bytes = human_bytes(bytes.cast_signed());
            notify(format_args!("still running after {seconds} s, with {bytes} of output so far"));
        }
        Progress::Folded(Ok(report)) => tell(&report, explains),
        Progress::Folded(Err(err)) if is_closed_pipe(&err) => {}
        Progress::Folded(Err(err)) => warn(PROGRAM, format_args!("{err:#}")),
    }
}

fn tell(report: &Report, explains: bool) {
    for warning in &report.warnings {
        warn(PROGRAM, warning);
    }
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

fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("expected a name such as utf-8, gb18030 or utf-16le")
}

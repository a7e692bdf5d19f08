//! Compress and save: the original is on disk before any marker names it.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use encoding_rs::Encoding;

use super::baseline::Baseline;
use super::call::Call;
use super::marker::Fold;
use super::markup::Format;
use super::pipeline::Unchanged;
use super::settings::Settings;
use super::subject::Tool;
use crate::base::config::Config;
use crate::base::home::Home;
use crate::outputs::{self, OutputId, RunningCopy};

/// Starts the warning of a call that could not save, so that a hook can tell it from the output.
pub const UNSAVED_WARNING: &str = "output not folded, since the original cannot be saved";

/// Output, and once that has ended, how its command did.
pub trait Source: Read {
    fn exit_code(&mut self) -> Option<i32>;
}

/// The output of a command that has already ended.
pub struct Finished<R> {
    pub output: R,
    pub exit_code: Option<i32>,
}

impl<R: Read> Read for Finished<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.output.read(buffer)
    }
}

impl<R: Read> Source for Finished<R> {
    fn exit_code(&mut self) -> Option<i32> {
        self.exit_code
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Saving {
    #[default]
    Save,
    /// Markers give line ranges alone.
    NoSave,
    /// The result is as long as with `Save`, but nothing is written, not even statistics.
    DryRun,
}

#[derive(Clone, Debug, Default)]
pub struct CompressRequest {
    pub tool: Tool,
    pub command: String,
    /// The file that holds the input, if it was given by name.
    pub file: Option<PathBuf>,
    pub budget: Option<usize>,
    pub baseline: Option<Arc<Baseline>>,
    /// Of an input without a BOM. The default is UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Any but text implies [`Saving::NoSave`].
    pub format: Format,
    pub saving: Saving,
    /// The caller prints the exit status itself, so a result that shows no failure needs no line for it.
    pub omits_exit_code: bool,
    /// The most of the input that the host would have shown its model. Without it, statistics leave the call out.
    pub shown_bytes: Option<u64>,
    /// The input is a command's stderr, and its stdout is folded by another request.
    pub is_stderr: bool,
    /// Where the command ran. The default is where this process runs.
    pub cwd: Option<PathBuf>,
    /// The saved original stays for as long as this session is active, and what its last run showed is folded.
    pub session: Option<String>,
    /// A small result loses its colours too. Without this it passes byte for byte.
    pub strips_colours: bool,
}

#[derive(Debug, Default)]
pub struct Report {
    /// The name that statistics count the call under.
    pub tool: String,
    pub page: Option<OutputId>,
    pub bytes_in: u64,
    pub bytes_out: u64,
    pub unchanged: Option<Unchanged>,
    pub filters: Vec<&'static str>,
    pub folds: Vec<Fold>,
    /// What went wrong without costing the result.
    pub warnings: Vec<String>,
}

pub struct Compressor {
    pub(super) home: Option<Home>,
    pub(super) settings: Settings,
    pub(super) outputs: outputs::Settings,
    pub(super) settings_warning: Option<String>,
}

impl Compressor {
    /// Broken settings may hide a switch that the user turned off, so with those every input passes whole.
    pub fn new(home: Option<Home>) -> Self {
        let config = home.as_ref().map_or(Ok(Config::default()), Config::load);
        match config.and_then(|config| Ok((config.section()?, config.section()?))) {
            Ok((settings, outputs)) => Self { home, settings, outputs, settings_warning: None },
            Err(err) => {
                let settings = Settings { enabled: false, ..Settings::default() };
                Self {
                    home,
                    settings,
                    outputs: Default::default(),
                    settings_warning: Some(format!("output not folded: {err}")),
                }
            }
        }
    }

    /// Fails only if the source cannot be read or `out` cannot be written.
    pub fn run(&self, request: &CompressRequest, source: &mut dyn Source, out: &mut dyn Write) -> Result<Report> {
        let mut call = Call::new(self, request);
        call.run(source, out)?;
        out.flush()?;
        call.count();
        Ok(call.report)
    }

    /// Where to copy a command's output as it comes, so that it is saved even if this process is killed.
    pub(super) fn running_copy(&self, request: &CompressRequest) -> Option<RunningCopy> {
        let call = Call::new(self, request);
        if !call.is_enabled || !call.saves() {
            return None;
        }
        call.store().ok()?.running_copy(&call.origin(None), &self.outputs).ok()
    }

    pub fn run_on_text(&self, request: &CompressRequest, text: &str, exit_code: Option<i32>) -> (String, Report) {
        let mut out = Vec::new();
        match self.run(request, &mut Finished { output: text.as_bytes(), exit_code }, &mut out) {
            Ok(report) => (String::from_utf8_lossy(&out).into(), report),
            Err(err) => {
                let report = Report {
                    bytes_in: text.len() as u64,
                    bytes_out: text.len() as u64,
                    unchanged: Some(Unchanged::Fault),
                    warnings: vec![format!("{err:#}")],
                    ..Report::default()
                };
                (text.into(), report)
            }
        }
    }
}

//! Compress and save: the original is on disk before any marker names it.

mod large;
mod last_run;
mod masked;

use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};

use crate::base::config::{self, Config};
use crate::base::home::Home;
use crate::base::stats;
use crate::compress::{
    self, BUDGETS, Baseline, Compressed, Fold, Format, Input, Job, Settings, Subject, Tool, Unchanged, UserRules,
};
use crate::outputs::{self, Origin, OutputId, RunningCopy, Store};

/// Starts the warning of a call that could not save, so that a hook can tell it from the output.
pub const UNSAVED_WARNING: &str = "output not folded, since the original cannot be saved";
const NEVER_SAVED_NOTE: &str = "not saved: outputs.never_save names this command";
/// Up to this size, or the budget if that is more, an input is held whole. Past it, it streams.
const WHOLE_BYTES: usize = 4 << 20;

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

#[derive(Debug, Default)]
pub struct CompressRequest {
    pub tool: Tool,
    pub command: String,
    /// The file that holds the input, if it was given by name.
    pub file: Option<PathBuf>,
    pub budget: Option<usize>,
    pub baseline: Option<Baseline>,
    /// Of an input without a BOM. The default is UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Any but text implies [`Saving::NoSave`].
    pub format: Format,
    pub saving: Saving,
    /// The caller prints the exit status itself, so a result that shows no failure needs no line for it.
    pub omits_exit_code: bool,
    /// How much of the input the host would have shown, where that is less than all. Savings count against this.
    pub shown_bytes: Option<u64>,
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
    home: Option<Home>,
    settings: Settings,
    outputs: outputs::Settings,
    settings_warning: Option<String>,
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
        let mut call = self.call(request);
        call.run(source, out)?;
        out.flush()?;
        let Call { report, subject, is_enabled, .. } = call;
        // A wrapper that could not save leaves the work, and the count, to the hook.
        let is_counted = request.saving != Saving::DryRun && !subject.is_page() && is_enabled;
        if let Some(home) = self.home.as_ref().filter(|_| is_counted && report.unchanged != Some(Unchanged::Unsaved)) {
            let bytes_in = report.bytes_in.min(request.shown_bytes.unwrap_or(u64::MAX));
            stats::count(
                home,
                request.session.as_deref(),
                stats::Kind::Compress,
                &report.tool,
                bytes_in,
                report.bytes_out,
            );
        }
        Ok(report)
    }

    /// Where to copy a command's output as it comes, so that it is saved even if this process is killed.
    pub fn running_copy(&self, request: &CompressRequest) -> Option<RunningCopy> {
        let call = Some(self.call(request)).filter(|call| call.is_enabled && call.saves())?;
        call.store().ok()?.running_copy(&call.origin(None), &self.outputs).ok()
    }

    fn call<'a>(&'a self, request: &'a CompressRequest) -> Call<'a> {
        let subject = Subject::new(&request.tool, &request.command);
        let warnings = self.settings_warning.iter().cloned().collect();
        let report = Report { tool: subject.name().into(), warnings, ..Report::default() };
        let budget = request.budget.unwrap_or(self.settings.default_budget());
        let is_enabled = self.settings.enabled && !config::is_switched_off(&request.command);
        let is_forbidden = request.saving != Saving::NoSave
            && request.format == Format::Text
            && self.outputs.forbids_saving(&request.command);
        let saving = if is_forbidden { Saving::NoSave } else { request.saving };
        let note = is_forbidden.then(|| NEVER_SAVED_NOTE.into());
        Call { compressor: self, request, subject, budget, is_enabled, saving, note, report }
    }

    pub fn run_on_text(&self, request: &CompressRequest, text: &str, exit_code: Option<i32>) -> (String, Report) {
        let mut out = Vec::new();
        match self.run(request, &mut Finished { output: text.as_bytes(), exit_code }, &mut out) {
            Ok(report) => (String::from_utf8_lossy(&out).into(), report),
            Err(err) => {
                let (bytes_in, bytes_out, warnings) = (text.len() as u64, text.len() as u64, vec![format!("{err:#}")]);
                (
                    text.into(),
                    Report { bytes_in, bytes_out, unchanged: Some(Unchanged::Fault), warnings, ..Report::default() },
                )
            }
        }
    }
}

/// One output on its way through.
struct Call<'a> {
    compressor: &'a Compressor,
    request: &'a CompressRequest,
    subject: Subject,
    budget: usize,
    is_enabled: bool,
    /// The request's, unless the settings keep this command off the disk.
    saving: Saving,
    /// What was not saved, and why. It ends a folded result.
    note: Option<String>,
    report: Report,
}

impl Call<'_> {
    fn run(&mut self, source: &mut dyn Source, out: &mut dyn Write) -> Result<()> {
        // What is published must be masked and fenced, whatever the settings say.
        if self.request.format == Format::Text && !self.is_enabled {
            return self.pass(Unchanged::SwitchedOff, source, out);
        }
        if self.request.format == Format::Text && self.subject.is_page() {
            return self.pass(Unchanged::Page, source, out);
        }
        let mut masked = None;
        let (source, named_encoding): (&mut dyn Source, _) = match self.request.format {
            Format::Text => (source, self.request.encoding),
            _ => (masked.insert(masked::Masked::new(source, self.request.encoding)), None),
        };
        let limit = WHOLE_BYTES.max(self.budget);
        let mut start = Vec::with_capacity(1 << 16);
        (&mut *source).take(limit as u64 + 1).read_to_end(&mut start).context("cannot read the input")?;
        let encoding = Encoding::for_bom(&start).map(|(encoding, _)| encoding).or(named_encoding).unwrap_or(UTF_8);
        if start.len() > limit {
            return self.run_large(start, encoding, source, out);
        }
        let decoded = (encoding != UTF_8).then(|| encoding.decode_with_bom_removal(&start).0);
        let text = decoded.as_ref().map_or(&start[..], |decoded| decoded.as_bytes());
        let exit_code = source.exit_code();
        let result = self.compress(Input::Whole(text), exit_code).and_then(|mut compressed| {
            if compressed.needs_page() && self.saves() {
                let saved = self.store().and_then(|store| store.save(&start, encoding, &self.origin(exit_code)));
                self.name_page(&mut compressed, saved)?;
            }
            Ok(compressed)
        });
        match result {
            Ok(compressed) => self.print(compressed, out)?,
            Err(Unchanged::Small) if self.request.strips_colours && self.compressor.settings.ansi => {
                let plain = compress::without_colours(text);
                self.pass(Unchanged::Small, &mut &*plain, out)?;
                self.report.unchanged.take_if(|_| plain.len() < text.len());
            }
            Err(why) => self.pass(why, &mut &*text, out)?,
        }
        self.report.bytes_in = start.len() as u64;
        Ok(())
    }

    fn compress(&mut self, input: Input, exit_code: Option<i32>) -> Result<Compressed, Unchanged> {
        let (request, settings) = (self.request, &self.compressor.settings);
        let user_rules = UserRules::new(&settings.filters, &self.subject).unwrap_or_else(|err| {
            self.report.warnings.push(err.to_string());
            UserRules::default()
        });
        let job = Job {
            subject: &self.subject,
            settings,
            user_rules: &user_rules,
            budget: self.budget,
            exit_code,
            omits_exit_code: request.omits_exit_code,
            baseline: request.baseline.as_ref(),
            format: request.format,
            has_page: self.saving != Saving::NoSave && request.format == Format::Text,
        };
        let last = self.last_run();
        let fold = |job: &Job| {
            let mut run = last.as_ref().map(|last| last.run.clone());
            let result = catch_unwind(AssertUnwindSafe(|| compress::compress(input, job, run.as_mut())));
            (result.unwrap_or(Err(Unchanged::Fault)), run)
        };
        let (result, run) = fold(&job);
        if let Some((last, run)) =
            last.as_ref().zip(run).filter(|_| !matches!(result, Err(Unchanged::AlreadyCompressed)))
        {
            self.remember_run(last, &run);
        }
        let mut compressed = result?;
        let Some(note) = self.note.take().filter(|_| compressed.needs_page() || !compressed.folds.is_empty()) else {
            return Ok(compressed);
        };
        let line = format!("[{note}]\n");
        let room = match input {
            Input::Whole(bytes) => self.budget.min(bytes.len()),
            Input::Sifted(_) => self.budget,
        };
        let room = room.saturating_sub(line.len() + 1);
        // A line after it would spoil JSON, and the smallest budgets have no room for one.
        if compressed.filters.contains(&"json") || !BUDGETS.contains(&room) {
            self.report.warnings.push(note);
            return Ok(compressed);
        }
        if compressed.bytes().len() > room {
            compressed = fold(&Job { budget: room, ..job }).0?;
        }
        self.note = Some(line);
        Ok(compressed)
    }

    fn saves(&self) -> bool {
        self.saving == Saving::Save && self.request.format == Format::Text
    }

    fn store(&self) -> io::Result<Store> {
        self.compressor.home.as_ref().map(Store::new).ok_or_else(|| io::Error::other(crate::base::home::no_home()))
    }

    fn cwd(&self) -> PathBuf {
        self.request.cwd.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    fn origin(&self, exit_code: Option<i32>) -> Origin {
        Origin {
            tool: self.report.tool.clone(),
            command: self.request.command.clone(),
            file: self.request.file.as_ref().map(|file| file.to_string_lossy().into()),
            cwd: self.cwd().to_string_lossy().into(),
            session: self.request.session.clone(),
            exit_code,
            budget: self.request.budget,
            ..Origin::default()
        }
    }

    fn name_page(&mut self, compressed: &mut Compressed, saved: io::Result<OutputId>) -> Result<(), Unchanged> {
        let id = saved.map_err(|cause| self.unsaved(&cause))?;
        compressed.name_page(&id.to_string());
        self.report.page = Some(id);
        Ok(())
    }

    fn unsaved(&mut self, cause: &io::Error) -> Unchanged {
        self.report.warnings.push(format!("{UNSAVED_WARNING}: {}", cause.to_string().replace('\n', "; ")));
        Unchanged::Unsaved
    }

    fn print(&mut self, compressed: Compressed, out: &mut dyn Write) -> Result<()> {
        let bytes = compressed.bytes();
        out.write_all(&bytes)?;
        let note = self.note.take().unwrap_or_default();
        let gap = if note.is_empty() || compressed.text().ends_with('\n') { "" } else { "\n" };
        write!(out, "{gap}{note}")?;
        self.report.bytes_out = (bytes.len() + gap.len() + note.len()) as u64;
        (self.report.filters, self.report.folds) = (compressed.filters, compressed.folds);
        Ok(())
    }

    fn pass(&mut self, why: Unchanged, input: &mut dyn Read, out: &mut dyn Write) -> Result<()> {
        anyhow::ensure!(
            self.request.format == Format::Text,
            "{why}, and the log may hold secrets, so it is not printed"
        );
        self.report.unchanged = Some(why);
        self.report.bytes_out = io::copy(input, out)?;
        self.report.bytes_in = self.report.bytes_out;
        Ok(())
    }
}

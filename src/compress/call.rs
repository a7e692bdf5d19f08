//! One output on its way through: read, folded, saved, printed and counted.

use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};

use super::clean::without_colours;
use super::compressor::{CompressRequest, Compressor, Report, Saving, Source, UNSAVED_WARNING};
use super::marker::Compressed;
use super::markup::Format;
use super::masked::Masked;
use super::pipeline::{self, Input, Job, Unchanged};
use super::rerun::LastRun;
use super::settings::BUDGETS;
use super::subject::Subject;
use super::tools::UserRules;
use crate::base::{config, stats};
use crate::outputs::{Origin, Store, Writer};
use crate::shell;

const NEVER_SAVED: &str = "not saved: outputs.never_save names this command";
/// Up to this size, or the budget if that is more, an input is held whole. Past it, it streams.
const WHOLE_BYTES: usize = 4 << 20;

pub struct Call<'a> {
    pub compressor: &'a Compressor,
    request: &'a CompressRequest,
    subject: Subject,
    pub budget: usize,
    pub is_enabled: bool,
    /// The request's, unless the settings keep this command off the disk.
    saving: Saving,
    /// What was not saved, and why. It ends a folded result.
    pub unsaved_notice: Option<String>,
    pub report: Report,
}

impl<'a> Call<'a> {
    pub fn new(compressor: &'a Compressor, request: &'a CompressRequest) -> Self {
        let subject = Subject::new(&request.tool, &request.command);
        let warnings = compressor.settings_warning.iter().cloned().collect();
        let is_forbidden = request.saving != Saving::NoSave
            && request.format == Format::Text
            && compressor.outputs.forbids_saving(&request.command);
        let is_switched_off = config::is_switched_off() || shell::switches_off(&request.command);
        Self {
            compressor,
            request,
            report: Report { tool: subject.name().into(), warnings, ..Report::default() },
            subject,
            budget: request.budget.unwrap_or(compressor.settings.default_budget()),
            is_enabled: compressor.settings.enabled && !is_switched_off,
            saving: if is_forbidden { Saving::NoSave } else { request.saving },
            unsaved_notice: is_forbidden.then(|| NEVER_SAVED.into()),
        }
    }

    /// Adds the call to the statistics, as far as it changed a model's context.
    pub fn count(&self) {
        let Self { request, report, .. } = self;
        let Some(shown_bytes) = request.shown_bytes else { return };
        let reaches_model = request.format == Format::Text && request.saving != Saving::DryRun;
        // A wrapper that could not save leaves the work, and the count, to the hook.
        let is_handled = self.is_enabled && !self.subject.is_page() && report.unchanged != Some(Unchanged::Unsaved);
        let is_empty_stderr = request.is_stderr && report.bytes_in == 0;
        if let Some(home) = &self.compressor.home
            && reaches_model
            && is_handled
            && !is_empty_stderr
        {
            let before = report.bytes_in.min(shown_bytes);
            let after = report.bytes_out.min(shown_bytes);
            stats::count(home, request.session.as_deref(), stats::RowKind::Compress, &report.tool, before, after);
        }
    }

    pub fn run(&mut self, source: &mut dyn Source, out: &mut dyn Write) -> Result<()> {
        // What is published must be masked and fenced, whatever the settings say.
        if self.request.format == Format::Text && !self.is_enabled {
            return self.pass(Unchanged::SwitchedOff, source, out);
        }
        if self.request.format == Format::Text && self.subject.is_page() {
            return self.pass(Unchanged::Page, source, out);
        }
        let mut masked;
        let (source, named_encoding): (&mut dyn Source, _) = match self.request.format {
            Format::Text => (source, self.request.encoding),
            Format::Markdown | Format::Github => {
                masked = Masked::new(source, self.request.encoding).context("cannot read the input")?;
                (&mut masked, None)
            }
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
                let written = self.store().and_then(|store| store.write(&start, encoding));
                let mut writer = written.map_err(|cause| self.unsaved(&cause))?;
                self.commit(&mut writer, &mut compressed, exit_code)?;
            }
            Ok(compressed)
        });
        match result {
            Ok(compressed) => self.print(compressed, out)?,
            Err(Unchanged::Small) if self.request.strips_colours && self.compressor.settings.ansi => {
                let plain = without_colours(text);
                self.pass(Unchanged::Small, &mut &*plain, out)?;
                if plain.len() < text.len() {
                    self.report.unchanged = None;
                }
            }
            Err(why) => self.pass(why, &mut &*text, out)?,
        }
        self.report.bytes_in = start.len() as u64;
        Ok(())
    }

    pub fn compress(&mut self, input: Input, exit_code: Option<i32>) -> Result<Compressed, Unchanged> {
        let request = self.request;
        let settings = &self.compressor.settings;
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
            baseline: request.baseline.as_deref(),
            format: request.format,
            has_page: self.saving != Saving::NoSave && request.format == Format::Text,
        };
        let last = self.last_run();
        let fold = |job: &Job| {
            let mut run = last.as_ref().map(|(_, run)| run.clone());
            let result = catch_unwind(AssertUnwindSafe(|| pipeline::compress(input, job, run.as_mut())));
            (result.unwrap_or(Err(Unchanged::Fault)), run)
        };
        let (result, run) = fold(&job);
        if let (Some((key, last)), Some(run)) = (&last, &run)
            && run != last
            && !matches!(result, Err(Unchanged::AlreadyCompressed))
        {
            self.remember_run(*key, run);
        }
        let mut compressed = result?;
        let Some(notice) = self.unsaved_notice.take() else { return Ok(compressed) };
        if !compressed.needs_page() && compressed.folds.is_empty() {
            return Ok(compressed);
        }
        let line = format!("[{notice}]\n");
        let room = match input {
            Input::Whole(bytes) => self.budget.min(bytes.len()),
            Input::Sampled(_) => self.budget,
        };
        let room = room.saturating_sub(line.len() + 1);
        // A line after it would spoil JSON, and the smallest budgets have no room for one.
        if compressed.filters.contains(&"json") || !BUDGETS.contains(&room) {
            self.report.warnings.push(notice);
            return Ok(compressed);
        }
        if compressed.bytes().len() > room {
            compressed = fold(&Job { budget: room, ..job }).0?;
        }
        self.unsaved_notice = Some(line);
        Ok(compressed)
    }

    /// The key and the record of the session's last run of the command, if a marker could lead back to its details.
    fn last_run(&self) -> Option<(u64, LastRun)> {
        if self.saving == Saving::NoSave || self.request.format != Format::Text {
            return None;
        }
        let session = self.request.session.as_ref()?;
        // A hook names the folder and a wrapper does not. Their records stay apart, since both may see one run.
        let viewer = u64::from(self.request.cwd.is_some()) | u64::from(self.request.is_stderr) << 1;
        let key = self.subject.run_key(&self.cwd().to_string_lossy())? ^ viewer;
        let bytes = self.store().ok()?.last_run(session, key).unwrap_or_default();
        Some((key, LastRun::from_bytes(&bytes)))
    }

    /// A failure to write costs nothing but the next run's fold.
    fn remember_run(&self, key: u64, run: &LastRun) {
        if let (Some(session), Ok(store)) = (&self.request.session, self.store())
            && self.saves()
        {
            let _ = store.remember_run(session, key, &run.to_bytes());
        }
    }

    pub fn saves(&self) -> bool {
        self.saving == Saving::Save && self.request.format == Format::Text
    }

    pub fn store(&self) -> io::Result<Store> {
        self.compressor.home.as_ref().map(Store::new).ok_or_else(|| io::Error::other(crate::base::home::no_home()))
    }

    fn cwd(&self) -> PathBuf {
        self.request.cwd.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub fn origin(&self, exit_code: Option<i32>) -> Origin {
        Origin {
            tool: self.report.tool.clone(),
            command: self.request.command.clone(),
            file: self.request.file.as_ref().map(|file| file.to_string_lossy().into()),
            cwd: self.cwd().to_string_lossy().into(),
            session: self.request.session.clone(),
            exit_code,
            ..Origin::default()
        }
    }

    /// Puts the original's id into the markers, and saves the original with the result.
    pub fn commit(
        &mut self,
        writer: &mut Writer,
        compressed: &mut Compressed,
        exit_code: Option<i32>,
    ) -> Result<(), Unchanged> {
        compressed.name_page(&writer.id().to_string());
        writer.keep_sent(self.request.session.as_deref(), &String::from_utf8_lossy(&compressed.bytes()));
        let saved = self.store().and_then(|store| store.commit(writer, &self.origin(exit_code)));
        self.report.page = Some(saved.map_err(|cause| self.unsaved(&cause))?);
        Ok(())
    }

    pub fn unsaved(&mut self, cause: &io::Error) -> Unchanged {
        self.report.warnings.push(format!("{UNSAVED_WARNING}: {}", cause.to_string().replace('\n', "; ")));
        Unchanged::Unsaved
    }

    pub fn print(&mut self, compressed: Compressed, out: &mut dyn Write) -> Result<()> {
        let bytes = compressed.bytes();
        out.write_all(&bytes)?;
        let notice = self.unsaved_notice.take().unwrap_or_default();
        let gap = if notice.is_empty() || compressed.text().ends_with('\n') { "" } else { "\n" };
        write!(out, "{gap}{notice}")?;
        self.report.bytes_out = (bytes.len() + gap.len() + notice.len()) as u64;
        self.report.filters = compressed.filters;
        self.report.folds = compressed.folds;
        Ok(())
    }

    pub fn pass(&mut self, why: Unchanged, input: &mut dyn Read, out: &mut dyn Write) -> Result<()> {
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

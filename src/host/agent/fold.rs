//! Compressing a tool's output, for both agents.

use std::io::Read;

use anyhow::Result;

use super::Hook;
use super::reply::Reply;
use crate::compress::{self, Tool};
use crate::config::Config;
use crate::host::capped::Capped;
use crate::host::settings::Settings;
use crate::ops::compress::{Compressor, Finished, Request, Saving};

pub struct Output<'a> {
    pub tool: Tool,
    pub command: &'a str,
    /// The caller tells the model of it.
    pub exit_code: Option<i32>,
    /// How much of it the model would see without ctxkit.
    pub shown_bytes: usize,
}

pub struct Folder<'a> {
    hook: &'a Hook,
    budget: usize,
}

impl<'a> Folder<'a> {
    /// `None` if compression is switched off.
    pub fn new(hook: &'a Hook) -> Result<Option<Self>> {
        let config = Config::load(&hook.home)?;
        let (settings, compress) = (config.section::<Settings>()?, config.section::<compress::Settings>()?);
        Ok((settings.enabled && compress.enabled).then(|| Self { hook, budget: compress.default_budget() }))
    }

    /// Lowers the user's budget to `bytes`.
    pub fn within(self, bytes: usize) -> Self {
        Self { budget: self.budget.min(bytes).max(*compress::BUDGETS.start()), ..self }
    }

    /// What the model should see instead, unless that is the same or longer.
    pub fn fold(&self, output: &Output, text: impl Read, saving: Saving, reply: &mut Reply) -> Result<Option<String>> {
        let request = Request {
            tool: output.tool.clone(),
            command: output.command.into(),
            budget: Some(self.budget),
            saving,
            omits_exit_code: true,
            shown_bytes: Some(output.shown_bytes as u64),
            cwd: Some(self.hook.session.cwd.clone()),
            session: Some(self.hook.session.id.clone()),
            ..Request::default()
        };
        let (mut source, mut folded) =
            (Finished { output: text, exit_code: output.exit_code }, Capped::new(output.shown_bytes + 1));
        let report = Compressor::new(Some(self.hook.home.clone())).run(&request, &mut source, &mut folded)?;
        reply.warnings.extend(report.warnings);
        Ok(folded.into_text().filter(|_| report.unchanged.is_none()))
    }
}

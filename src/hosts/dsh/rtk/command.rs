//! `/rtk`, with the subcommands and keys of dsh-rtk-optimizer. They read and write `config.toml`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use toml_edit::{TableLike, Value};

use self::Table::{Compress, Hook as HookTable};
use self::Takes::{Number, Switch, Text};
use crate::agent::external_rtk;
use crate::agent::hook::Hook;
use crate::agent::reply::Command;
use crate::base::Error;
use crate::base::config;
use crate::base::home::Home;
use crate::base::stats::{self, Totals};
use crate::compress;
use crate::settings::hook::Settings;

pub(super) const DECLARATION: Command = Command {
    name: "rtk",
    description: "Show and change how ctxkit compresses tool output",
    hint: "[show|verify|stats|clear-stats|reset|set KEY VALUE|help]",
};

const HELP: &str = "\
/rtk show           the settings, and what was saved
/rtk verify         look for the rewriter now
/rtk stats          what was saved, by tool
/rtk clear-stats    start the statistics again
/rtk reset          put these settings back to their defaults
/rtk set KEY VALUE  change a setting, for every session:";

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Hook,
    Compress,
}

#[derive(Clone, Copy)]
enum Takes {
    Switch,
    Number,
    Text(&'static str),
}

/// The name in `/rtk set`, then its place in `config.toml`.
const KEYS: [(&str, Table, &str, Takes); 13] = [
    ("mode", HookTable, "mode", Text("suggest|rewrite|off")),
    ("enabled", HookTable, "enabled", Switch),
    ("guardWhenRtkMissing", HookTable, "guard_when_rtk_missing", Switch),
    ("rewriteTimeoutMs", HookTable, "rewrite_timeout_ms", Number),
    ("rtk", HookTable, "rtk", Text("PROGRAM|built-in")),
    ("outputCompaction", Compress, "enabled", Switch),
    ("stripAnsi", Compress, "ansi", Switch),
    ("compactGitOutput", Compress, "git", Switch),
    ("aggregateTestOutput", Compress, "tests", Switch),
    ("filterBuildOutput", Compress, "build", Switch),
    ("groupSearchOutput", Compress, "search", Switch),
    ("readCompaction", Compress, "read", Switch),
    ("maxOutputChars", Compress, "budget", Number),
];
const BUILT_IN: &str = "built-in";

pub(super) fn run(hook: &Hook, input: &str) -> Result<String> {
    let (subcommand, rest) = split_word(input);
    match subcommand {
        "show" => show(hook),
        "verify" => Ok(rewriter(hook, &hook.settings()?, external_rtk::probe)),
        "stats" => statistics(&hook.home),
        "clear-stats" => {
            stats::clear(&hook.home).context("cannot clear the statistics")?;
            Ok("rtk-optimizer stats cleared.".into())
        }
        "reset" => reset(&hook.home),
        "set" => set(&hook.home, rest),
        "help" | "" => Ok(format!("{HELP}\n{}", key_list())),
        other => bail!("unknown /rtk subcommand {other:?} (try /rtk help)"),
    }
}

fn show(hook: &Hook) -> Result<String> {
    let settings: Settings = hook.settings()?;
    let compress::Settings { enabled, ansi, git, tests, build, search, read, budget, .. } = hook.settings()?;
    let totals = totals(&hook.home)?;
    let lines = [
        "rtk-optimizer:".into(),
        format!("enabled: {}", settings.enabled),
        format!("mode: {:?}", settings.mode).to_lowercase(),
        format!("guardWhenRtkMissing: {}", settings.guard_when_rtk_missing),
        rewriter(hook, &settings, external_rtk::locate),
        format!(
            "compaction: {enabled} (stripAnsi={ansi}, git={git}, tests={tests}, build={build}, search={search}, \
             read={read}, maxChars={budget})"
        ),
        format!(
            "stats: {} call(s), {} compacted, {} byte(s) saved",
            totals.calls,
            totals.compacted,
            totals.bytes_saved()
        ),
    ];
    Ok(lines.join("\n  "))
}

fn rewriter(hook: &Hook, settings: &Settings, find: fn(&Home, &str) -> Option<PathBuf>) -> String {
    let name = &settings.rtk;
    if name.is_empty() {
        return format!("rtk binary: {BUILT_IN} (ctxkit {})", env!("CARGO_PKG_VERSION"));
    }
    match find(&hook.home, name) {
        Some(path) => format!("rtk binary: {}", path.display()),
        None => format!("rtk binary: NOT FOUND on PATH (install {name}, or run /rtk set rtk {BUILT_IN})"),
    }
}

fn statistics(home: &Home) -> Result<String> {
    let totals = totals(home)?;
    let mut lines = vec![
        format!("calls observed: {}", totals.calls),
        format!("compacted: {}", totals.compacted),
        format!("total saved: {} byte(s)", totals.bytes_saved()),
    ];
    let by_tool = stats::totals_by(home, |event| Some(event.tool.clone()))?;
    let compressed = by_tool.iter().filter(|(_, totals)| totals.calls > 0);
    lines.extend(compressed.map(|(tool, totals)| format!("  {tool}: {} byte(s) saved", totals.bytes_saved())));
    lines.push(format!("read back: {} byte(s)", totals.bytes_read_back));
    lines.push(format!("paged out: {} byte(s)", totals.bytes_paged_out));
    Ok(lines.join("\n"))
}

fn totals(home: &Home) -> Result<Totals> {
    Ok(stats::totals_by(home, |_| Some(())).context("cannot read the statistics")?.remove(&()).unwrap_or_default())
}

fn set(home: &Home, input: &str) -> Result<String> {
    let (name, text) = split_word(input);
    let usage = || anyhow!("usage: /rtk set KEY VALUE\n{}", key_list());
    let &(_, table, key, takes) = KEYS.iter().find(|(known, ..)| *known == name).ok_or_else(usage)?;
    let value: Option<Value> = match takes {
        Switch => text.parse::<bool>().ok().map(Value::from),
        Number => text.parse::<i64>().ok().map(Value::from),
        Text(_) if text.is_empty() => None,
        Text(_) if (name, text) == ("rtk", BUILT_IN) => Some("".into()),
        Text(_) => Some(text.into()),
    };
    let value = value.ok_or_else(|| anyhow!("usage: /rtk set {name} {}", takes.usage()))?;
    table.edit(home, |table| config::assign(table, key, value))?;
    Ok(match name {
        "mode" => format!("rtk-optimizer mode set to {text}."),
        _ => format!("rtk-optimizer {name}={text}."),
    })
}

fn reset(home: &Home) -> Result<String> {
    for table in [HookTable, Compress] {
        table.edit(home, |values| {
            for (_, _, key, _) in KEYS.iter().filter(|(_, owner, ..)| *owner == table) {
                values.remove(key);
            }
        })?;
    }
    Ok("rtk-optimizer config reset to defaults.".into())
}

impl Table {
    fn edit(self, home: &Home, change: impl FnOnce(&mut dyn TableLike)) -> Result<(), Error> {
        match self {
            Self::Hook => config::edit::<Settings>(home, change).map(drop),
            Self::Compress => config::edit::<compress::Settings>(home, change).map(drop),
        }
    }
}

impl Takes {
    fn usage(self) -> &'static str {
        match self {
            Switch => "true|false",
            Number => "NUMBER",
            Text(usage) => usage,
        }
    }
}

fn key_list() -> String {
    KEYS.map(|(name, _, _, takes)| format!("  {name} {}", takes.usage())).join("\n")
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

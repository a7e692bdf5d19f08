//! `jiyi-index add`

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::scope_parser;
use crate::base::config;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::cli::json_lines::{self, Lines};
use crate::memory::extract::{Extracted, Outcome};
use crate::memory::{Added, Entry, FILTER, Intake, Job, Memory, Pool, Provenance, Scope};

/// Lines that arrive within this of each other are written together.
const LULL: Duration = Duration::from_millis(10);
const MAX_BATCH_LINES: usize = 200_000;

/// Remember a fact, or a stream of them. A search finds them at once
///
/// Without TEXT it reads JSON Lines, each {"id"?,"topic"?,"text","scope"?} or a reply of jiyi-extract, and answers each
/// line once it is on disk. A fact with an id is never merged; adding the id again replaces it. Secrets are refused.
/// Input that is not JSON is Markdown: each list item or paragraph is a fact, which keeps the headings above it.
#[derive(Debug, clap::Args)]
pub struct AddArgs {
    /// The fact, or - to read it from stdin
    text: Vec<String>,

    /// The topic of facts that name none [default: notes]
    #[arg(long, short)]
    topic: Option<String>,

    /// Where every fact goes [default: the workspace, if this folder has one]
    #[arg(long, value_parser = scope_parser())]
    scope: Option<Scope>,

    /// Answer TEXT with JSON too, and take only JSON on stdin
    #[arg(long)]
    json: bool,
}

#[derive(Deserialize)]
struct Line {
    id: Option<Value>,
    topic: Option<String>,
    text: Option<String>,
    scope: Option<Scope>,
    outcome: Option<Outcome>,
    #[serde(default)]
    observations: Vec<Extracted>,
    #[serde(default)]
    forget: Vec<String>,
    error: Option<String>,
}

/// What became of a line. The numbers are those of its entries in the batch.
enum Taken {
    Fact(Option<usize>),
    /// With the ids of the facts that it set aside.
    Extraction(Outcome, Range<usize>, Vec<String>),
}

pub fn run(args: AddArgs, home: &Home, memory: &Memory) -> Result<Exit> {
    let mut text = args.text.join(" ");
    if args.text.is_empty() {
        ensure!(!io::stdin().is_terminal(), "there is nothing to add\nhint: jiyi-index add 'We use pnpm here.'");
        let mut input = json_lines::stdin_lines();
        return match if args.json { None } else { input.plain_text()? } {
            Some(markdown) => add_markdown(&markdown, &args, memory),
            None => stream(input, &args, home, memory),
        };
    }
    if text == "-" {
        text.clear();
        // Past the limit of a fact, so that the refusal is the store's.
        let stdin = io::stdin().take(1 << 20);
        encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(stdin).read_to_string(&mut text)?;
    }
    let entry = memory.entry(text, args.topic, None, args.scope)?;
    let entry =
        entry.context("the text holds a secret, and was not saved\nhint: note where the secret is kept instead")?;
    let added = memory.add(&[entry])?.remove(0);
    if args.json {
        json_lines::write_line(&mut io::stdout(), &fact_reply(Some(&added)))?;
    } else {
        writeln!(io::stdout(), "{}", added.id)?;
    }
    Ok(Exit::Success)
}

fn add_markdown(markdown: &str, args: &AddArgs, memory: &Memory) -> Result<Exit> {
    let mut entries = Vec::new();
    let mut exit = Exit::Success;
    for (number, entry) in (1..).zip(memory.entries_of_document(markdown, args.topic.as_deref(), args.scope)?) {
        if entry.is_none() {
            warn(super::PROGRAM, format_args!("fact {number} holds a secret, and was not saved"));
            exit = Exit::Failure;
        }
        entries.extend(entry);
    }
    ensure!(!entries.is_empty() || exit == Exit::Failure, "the text holds no fact, only headings");
    let ids: String = memory.add(&entries)?.iter().map(|added| format!("{}\n", added.id)).collect();
    io::stdout().write_all(ids.as_bytes())?;
    Ok(exit)
}

fn stream(
    mut input: Lines<impl BufRead + Send + 'static>,
    args: &AddArgs,
    home: &Home,
    memory: &Memory,
) -> Result<Exit> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(line) = input.next_request::<Line>().transpose() {
            let is_last = line.is_err();
            if sender.send(line).is_err() || is_last {
                break;
            }
        }
    });
    let mut exit = Exit::Success;
    let mut printed = Ok(());
    let mut held = None;
    while let Some(first) = held.take().or_else(|| lines.recv().ok()) {
        let mut entries = Vec::new();
        let mut taken = Vec::new();
        let mut intake = memory.intake();
        for line in
            [first].into_iter().chain(std::iter::from_fn(|| lines.recv_timeout(LULL).ok())).take(MAX_BATCH_LINES)
        {
            // What a line asks to forget may be in this batch, which has to be on disk first.
            if !taken.is_empty() && matches!(&line, Ok((_, Ok(Line { forget, .. }))) if !forget.is_empty()) {
                held = Some(line);
                break;
            }
            let (number, line) = line?;
            taken.push((number, line.and_then(|line| take(line, args, memory, &mut intake, &mut entries))));
        }
        let added = memory.save(intake, &entries);
        let mut replies = Vec::new();
        for (number, taken) in &taken {
            replies.push(match (taken, &added) {
                (Ok(Taken::Fact(entry)), Ok(added)) => fact_reply(entry.map(|entry| &added[entry])),
                (Ok(Taken::Extraction(outcome, entries, forgotten)), Ok(added)) => {
                    let mut reply = json!({ "outcome": outcome, "added": added[entries.clone()] });
                    if !forgotten.is_empty() {
                        reply["forgotten"] = json!(forgotten);
                    }
                    reply
                }
                (Ok(_), Err(err)) => json!({ "error": format!("line {number}: {err}") }),
                (Err(err), _) => json!({ "error": format!("line {number}: {err:#}") }),
            });
        }
        // If the reader has gone, as after `| head`, the rest is still to be saved.
        printed = printed.and_then(|()| print(&replies));
        if added.is_err() || taken.iter().any(|(_, taken)| taken.is_err()) {
            exit = Exit::Failure;
        }
        match added {
            Err(err) => warn(super::PROGRAM, err),
            Ok(_) if taken.iter().any(|(_, it)| matches!(it, Ok(Taken::Extraction(Outcome::Captured, ..)))) => {
                super::dream::report_trouble(
                    &Job::consolidation(Pool::of_commands(&[], &config::load(home)?)).run(home),
                );
            }
            Ok(_) => {}
        }
    }
    if exit == Exit::Success {
        printed?;
    }
    Ok(exit)
}

fn take(line: Line, args: &AddArgs, memory: &Memory, intake: &mut Intake, entries: &mut Vec<Entry>) -> Result<Taken> {
    let start = entries.len();
    if let Some(outcome) = line.outcome {
        let mut forgotten = Vec::new();
        for words in &line.forget {
            forgotten.extend(intake.forget(words)?.into_iter().map(|fact| fact.id));
        }
        let has_secret = line.observations.iter().any(|found| crate::secrets::contains(&found.text));
        let from = Provenance::new(FILTER, "");
        for found in line.observations {
            entries.extend(intake.entry(found, args.scope, jiff::Timestamp::now(), &from)?);
        }
        let outcome = if has_secret && entries.len() == start { Outcome::Filtered } else { outcome };
        return Ok(Taken::Extraction(outcome, start..entries.len(), forgotten));
    }
    let id = match line.id {
        None => None,
        Some(Value::String(id)) => Some(id),
        Some(Value::Number(id)) => Some(id.to_string()),
        Some(_) => bail!("an id is a string or a number"),
    };
    let text =
        line.text.with_context(|| line.error.unwrap_or_else(|| "it has neither \"text\" nor \"outcome\"".into()))?;
    entries.extend(memory.entry(text, line.topic.or_else(|| args.topic.clone()), id, args.scope.or(line.scope))?);
    Ok(Taken::Fact((entries.len() > start).then_some(start)))
}

fn fact_reply(added: Option<&Added>) -> Value {
    match added {
        Some(Added { id, topic, scope, .. }) => json!({ "outcome": "added", "id": id, "topic": topic, "scope": scope }),
        None => json!({ "outcome": Outcome::Filtered }),
    }
}

fn print(replies: &[Value]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for reply in replies {
        writeln!(out, "{reply}")?;
    }
    out.flush()
}

//! The subcommands that are one operation each. Their arguments serialise to its input, which is checked there.

use std::io::{self, Read};

use anyhow::{Result, anyhow, ensure};
use clap::{ArgGroup, Args, Subcommand};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::search::tell_of_hits_elsewhere;
use super::{Options, PROGRAM, layout};
use crate::base::home::Home;
use crate::cli::exit::{Exit, say_if_waiting, warn};
use crate::history::{self, ConversationId};
use crate::notes::{Elsewhere, MAX_CONTENT_BYTES, Pages};

const TIERS: [&str; 3] = ["core", "working", "archive"];

#[derive(Debug, Subcommand, Serialize)]
#[serde(tag = "operation", content = "input", rename_all = "snake_case")]
pub enum Operation {
    /// Store stdin as a page, or as the next revision of one, and print its id
    Write(WriteArgs),
    /// Cut the document on stdin into archived pages, and print their ids
    Ingest {
        #[command(flatten)]
        #[serde(flatten)]
        labels: Labels,
        /// The most bytes in a page, 32 to 65536 [default: 2048]
        #[arg(long, value_name = "BYTES")]
        page_bytes: Option<u64>,
    },
    /// Search the session's pages, and page the hits in
    Recall {
        /// Plain text; put -- before one that starts with a dash
        #[arg(required = true)]
        #[serde(serialize_with = "joined")]
        query: Vec<String>,
        /// The most hits, 1 to 100 [default: 5]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<u64>,
    },
    /// List the session's pages, newest first
    List {
        /// Only those of this tier
        #[arg(long, value_parser = TIERS)]
        tier: Option<String>,
        /// The most to list
        #[arg(long, short = 'n', value_name = "N", default_value_t = 1_000_000, hide_default_value = true)]
        limit: u64,
        /// How many to pass over first
        #[arg(long, value_name = "N")]
        offset: Option<u64>,
    },
    /// List a page's revisions
    History(PageId),
    /// Bring a page into the render
    #[command(alias = "page_in")]
    PageIn {
        #[command(flatten)]
        #[serde(flatten)]
        page: PageId,
        /// Where it goes [default: working]
        #[arg(long, value_parser = ["working", "core"])]
        tier: Option<String>,
    },
    /// Move a working page to the archive
    #[command(alias = "page_out")]
    PageOut(PageId),
    /// Move a core page to the working tier
    Unpin(PageId),
    /// Replace a page's text with a shorter summary; the old revision stays
    Compact {
        #[command(flatten)]
        #[serde(flatten)]
        page: PageId,
        /// The new text
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        summary: String,
        /// The version that the summary is of
        #[arg(long, value_name = "N")]
        expected_version: u64,
    },
    /// Fold the older outline rows into one milestone
    Fold {
        /// How many of the newest rows stay, 1 to 31 [default: 12]
        #[arg(long, value_name = "N")]
        keep: Option<u64>,
    },
    /// Link a page and the pages most like it, both ways
    Organize {
        #[command(flatten)]
        #[serde(flatten)]
        page: PageId,
        /// The least likeness, above 0 and up to 1 [default: 0.55]
        #[arg(long, value_name = "SHARE", value_parser = finite)]
        threshold: Option<f64>,
        /// The most links to add, 1 to 8 [default: 3]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<u64>,
    },
    /// Delete pages with all their revisions, or a conversation, for good
    #[command(group(ArgGroup::new("which").required(true)))]
    Delete {
        /// The pages or conversations to delete
        #[arg(group = "which", value_name = "ID")]
        #[serde(skip_serializing_if = "Vec::is_empty")]
        page_ids: Vec<String>,
        /// Delete this checkpoint instead
        #[arg(long = "checkpoint", group = "which", value_name = "ID")]
        checkpoint_id: Option<String>,
        /// Delete the whole session
        #[arg(long, group = "which")]
        all: bool,
    },
    /// Save the version and tier of every page, and print the checkpoint's id
    Checkpoint {
        /// A name to know it by
        #[arg(long, value_name = "TEXT")]
        label: Option<String>,
    },
    /// List the checkpoints, oldest first
    Checkpoints,
    /// Return to a checkpoint; newer pages go to the archive
    Restore {
        /// The checkpoint's id, or its start
        #[arg(value_name = "ID")]
        checkpoint_id: String,
    },
    /// Print the core and working pages as a model gets them
    Render,
    /// Print the render's fingerprint, and its text if that has changed
    Snapshot {
        /// The generation that the caller has
        #[arg(long, value_name = "GENERATION")]
        since: Option<u64>,
    },
    /// Print the render's stable prefix
    Prefix,
    /// Show the render's size and the pages in it
    Status,
    /// Show how much of the render each change invalidated
    Metrics {
        /// The most events, 1 to 1000 [default: 50]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<u64>,
    },
    /// Show the tokens and cache hits that the provider reported
    Usage {
        /// The most calls to list, 1 to 2000 [default: 200]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<u64>,
    },
    /// Print all the figures that the dashboard shows of the session
    Dashboard {
        /// The most events of each log, 1 to 2000 [default: 200]
        #[arg(long, value_name = "N")]
        events: Option<u64>,
    },
    /// Print the session's pages, revisions and checkpoints as JSON
    Export,
    /// Record the usage of one model call
    #[command(alias = "record_usage")]
    RecordUsage(UsageArgs),
    /// Show the replacement policy
    #[command(name = "policy", aliases = ["replacement-policy", "replacement_policy"])]
    ReplacementPolicy,
    /// Change the replacement policy of all sessions in the namespace
    #[command(alias = "set_policy")]
    SetPolicy(PolicyArgs),
    /// Run the replacement policy
    #[command(alias = "policy_tick")]
    PolicyTick {
        /// Count a turn, unless this id has been counted
        #[arg(long, value_name = "ID")]
        turn_id: Option<String>,
        /// Replace now, whatever the mode
        #[arg(long)]
        force: bool,
    },
    /// Show whether the session's panel is on
    #[command(alias = "session_state")]
    SessionState,
    /// Switch the session's panel
    #[command(alias = "set_session_enabled")]
    SetSessionEnabled {
        /// Whether it is on
        #[arg(action = clap::ArgAction::Set)]
        enabled: bool,
    },
}

#[derive(Debug, Args, Serialize)]
pub struct PageId {
    /// The page's id, or its start
    #[arg(value_name = "ID")]
    page_id: String,
}

#[derive(Debug, Args, Serialize)]
pub struct Labels {
    /// What the page is about
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// A tag; repeat for more
    #[arg(long = "tag", value_name = "TAG")]
    tags: Option<Vec<String>>,
    /// Where the text came from
    #[arg(long, value_name = "TEXT")]
    source: Option<String>,
}

#[derive(Debug, Args, Serialize)]
pub struct WriteArgs {
    #[command(flatten)]
    #[serde(flatten)]
    labels: Labels,
    /// Where it goes [default: archive, or where it is]
    #[arg(long, value_parser = TIERS)]
    tier: Option<String>,
    /// One line about it; an outline row shows this
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    summary: Option<String>,
    /// From 0 to 1; the less important leaves first [default: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = finite)]
    importance: Option<f64>,
    /// A page that it links to; repeat for more
    #[arg(long = "link", value_name = "ID")]
    links: Option<Vec<String>>,
    /// Pin only its title and summary, as an index row
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    outline: Option<bool>,
    /// Update this page; what is not given stays as it is
    #[arg(long, value_name = "ID", requires = "expected_version")]
    page_id: Option<String>,
    /// The version that the update is based on
    #[arg(long, value_name = "N", requires = "page_id")]
    expected_version: Option<u64>,
}

#[derive(Debug, Args, Serialize)]
pub struct UsageArgs {
    /// Input tokens that were neither read from the cache nor written to it
    #[arg(long, value_name = "N")]
    input_tokens: Option<u64>,
    /// Input tokens read from the cache
    #[arg(long, value_name = "N")]
    cache_read_tokens: Option<u64>,
    /// Input tokens written to the cache
    #[arg(long, value_name = "N")]
    cache_write_tokens: Option<u64>,
    /// Tokens of the reply
    #[arg(long, value_name = "N")]
    output_tokens: Option<u64>,
    /// The call's turn
    #[arg(long, value_name = "N")]
    turn: Option<u64>,
    /// Its step in that turn
    #[arg(long, value_name = "N")]
    step: Option<u64>,
    /// A simulated call enters no total [default: provider]
    #[arg(long, value_parser = ["provider", "simulated"])]
    source: Option<String>,
}

#[derive(Debug, Args, Serialize)]
pub struct PolicyArgs {
    /// What triggers a replacement
    #[arg(long, value_parser = ["manual", "turns", "threshold", "either"])]
    mode: Option<String>,
    /// The turns between replacements, 1 to 100
    #[arg(long, value_name = "N")]
    every_n: Option<u64>,
    /// The share of the budget that triggers one, 10 to 100
    #[arg(long, value_name = "PERCENT")]
    threshold_pct: Option<u64>,
    /// The share of the budget to get down to, 5 to 95 and below the threshold
    #[arg(long, value_name = "PERCENT")]
    target_pct: Option<u64>,
    /// How many of the last touched working pages always stay, 0 to 20
    #[arg(long, value_name = "N")]
    keep_recent: Option<u64>,
    /// Which go first: the least worth for their size, or the least recently touched
    #[arg(long, value_parser = ["value", "lru"])]
    strategy: Option<String>,
}

impl Operation {
    /// Whether it can be meant for a session that is not stored: to start one, or to make sure that one is gone.
    fn may_name_a_new_session(&self) -> bool {
        matches!(
            self,
            Self::Write(_)
                | Self::Ingest { .. }
                | Self::Checkpoint { .. }
                | Self::RecordUsage(_)
                | Self::PolicyTick { .. }
                | Self::SetSessionEnabled { .. }
                | Self::Delete { all: true, .. }
        )
    }
}

pub fn run(operation: Operation, options: &Options) -> Result<Exit> {
    if let Operation::Delete { page_ids, .. } = &operation
        && page_ids.iter().any(|id| id.parse::<ConversationId>().is_ok())
    {
        return layout::print(&operation, &delete_conversations(page_ids)?, options.json);
    }
    let pages = options.pages_abbreviated(operation.may_name_a_new_session())?;
    let mut request = json!(operation);
    let mut input = request["input"].take();
    if let Operation::Write(_) | Operation::Ingest { .. } = operation {
        let content = read_content()?;
        // An update with nothing on stdin keeps its text.
        if !content.is_empty() || input["page_id"].is_null() {
            input["content"] = content.into();
        }
    }
    let result = pages.call(request["operation"].as_str().unwrap_or_default(), input)?;
    let exit = layout::print(&operation, &result, options.json)?;
    tell_of_other_sessions(&operation, &pages, exit == Exit::Nothing)?;
    Ok(exit)
}

fn delete_conversations(ids: &[String]) -> Result<Value> {
    let parse = |id: &String| id.parse().map_err(|_| anyhow!("{id} is no conversation: delete pages separately"));
    let (home, ids) = (Home::locate()?, ids.iter().map(parse).collect::<Result<Vec<ConversationId>>>()?);
    ids.iter().try_for_each(|id| history::delete(&home, *id))?;
    Ok(json!({ "deleted": ids }))
}

fn tell_of_other_sessions(operation: &Operation, pages: &Pages, found_nothing: bool) -> Result<()> {
    match operation {
        Operation::Recall { query, .. } => {
            let other_sessions = pages.other_sessions_have_hits(&query.join(" "))?;
            tell_of_hits_elsewhere(&Elsewhere { other_sessions, ..Elsewhere::default() }, found_nothing);
        }
        Operation::List { .. } if pages.other_sessions_have_pages()? => {
            warn(PROGRAM, "other sessions have pages: see `vctx-page sessions`, and name one with --session");
        }
        _ => {}
    }
    Ok(())
}

fn read_content() -> Result<String> {
    say_if_waiting(PROGRAM, "the page's text");
    let mut bytes = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    decoded.take(MAX_CONTENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= MAX_CONTENT_BYTES,
        "content must have 1 to {MAX_CONTENT_BYTES} bytes, and stdin has more\nhint: store it in parts, with `split -C 1MB`"
    );
    String::from_utf8(bytes).map_err(|err| anyhow!("content must be UTF-8 text: {err}\nhint: convert it with iconv"))
}

fn joined<S: Serializer>(words: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&words.join(" "))
}

/// JSON has no NaN: it would pass as a field left out.
fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a number from 0 to 1")
}

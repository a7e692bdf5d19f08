//! Every operation, with its input. clap and serde both read this type, and its comments are the command's help.

use clap::Subcommand;
use serde::Deserialize;

use super::field::{Content, Integer, Name, Share, Text, Version, Words};
use super::inputs::{Delete, Ingest, PolicyChange, Query, Read, ResidentTier, Search, Usage, Write, scalars};
use crate::base::{Error, Result};
use crate::notes::{EVENTS_KEPT, Tier};

#[derive(Clone, Debug, Subcommand, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Operation {
    /// Store stdin as a note, or as the next revision of one, and print its id
    Write(Write),
    /// Cut the document on stdin into archived notes, and print their ids
    Ingest(Ingest),
    /// The command has more options for a person, so it has arguments of its own.
    #[command(skip)]
    Read(Read),
    /// As for `read`.
    #[command(skip)]
    Search(Search),
    /// Search the session's notes, and bring the hits into the render
    Recall(Query),
    /// List the session's notes, newest first
    List {
        /// Only those of this tier
        #[arg(long)]
        tier: Option<Tier>,
        /// The most to list
        #[arg(long, short = 'n', value_name = "N", default_value = "1000000", hide_default_value = true)]
        limit: Option<Integer<1, 1_000_000>>,
        /// How many to pass over first
        #[arg(long, value_name = "N")]
        offset: Option<Integer<0, { u32::MAX as u64 }>>,
    },
    /// List a note's revisions
    History {
        /// The note's id, or its start
        #[arg(value_name = "ID")]
        page_id: Name,
    },
    /// Bring a note into the render
    PageIn {
        /// The note's id, or its start
        #[arg(value_name = "ID")]
        page_id: Name,
        /// Where it goes [default: working]
        #[arg(long)]
        tier: Option<ResidentTier>,
    },
    /// Move a working note to the archive
    PageOut {
        /// The note's id, or its start
        #[arg(value_name = "ID")]
        page_id: Name,
    },
    /// Move a core note to the working tier
    Unpin {
        /// The note's id, or its start
        #[arg(value_name = "ID")]
        page_id: Name,
    },
    /// Replace a note's text with a shorter summary; the old revision stays
    Compact {
        /// The note's id, or its start
        #[arg(value_name = "ID")]
        page_id: Name,
        /// The new text
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        summary: Words<4096>,
        /// The version that the summary is of
        #[arg(long, value_name = "N")]
        expected_version: Version,
    },
    /// Fold the older outline rows into one milestone
    Fold {
        /// How many of the newest rows stay, 1 to 31 [default: 12]
        #[arg(long, value_name = "N")]
        keep: Option<Integer<1, 31>>,
    },
    /// Link a note and the notes most like it, both ways
    Organize {
        /// The note's id, or its start
        #[arg(value_name = "ID")]
        page_id: Name,
        /// The least likeness, above 0 and up to 1 [default: 0.55]
        #[arg(long, value_name = "SHARE")]
        threshold: Option<Share>,
        /// The most links to add, 1 to 8 [default: 3]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<Integer<1, 8>>,
    },
    /// Delete notes with all their revisions, or a conversation, for good
    Delete(Delete),
    /// Save the version and tier of every note, and print the checkpoint's id
    Checkpoint {
        /// A name to know it by
        #[arg(long, value_name = "TEXT")]
        label: Option<Text<0, 1024>>,
    },
    /// List the checkpoints, oldest first
    Checkpoints {},
    /// Return to a checkpoint; newer notes go to the archive
    Restore {
        /// The checkpoint's id, or its start
        #[arg(value_name = "ID")]
        checkpoint_id: Name,
    },
    /// Print the core and working notes as a model gets them
    Render {},
    /// Print the render's fingerprint, and its text if that has changed
    Snapshot {
        /// The generation that the caller has
        #[arg(long, value_name = "GENERATION")]
        since: Option<u64>,
    },
    /// Print the render's stable prefix
    Prefix {},
    /// Show the render's size and the notes in it
    Status {},
    /// Show how much of the render each change invalidated
    Metrics {
        /// The most events, 1 to 1000 [default: 50]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<Integer<1, 1000>>,
    },
    /// Show the tokens and cache hits that the provider reported
    Usage {
        /// The most calls to list, 1 to 2000 [default: 200]
        #[arg(long, short = 'n', value_name = "N")]
        limit: Option<Integer<1, { EVENTS_KEPT as u64 }>>,
    },
    /// Print all the figures that the dashboard shows of the session
    Dashboard {
        /// The most events of each log, 1 to 2000 [default: 200]
        #[arg(long, value_name = "N")]
        events: Option<Integer<1, { EVENTS_KEPT as u64 }>>,
    },
    /// Print the session's notes, revisions and checkpoints as JSON
    Export {},
    /// Record the usage of one model call
    RecordUsage(Usage),
    /// Show the replacement policy
    #[command(name = "policy")]
    ReplacementPolicy {},
    /// Change the replacement policy of all sessions in the namespace
    SetPolicy(PolicyChange),
    /// Run the replacement policy
    PolicyTick {
        /// Count a turn, unless this id has been counted
        #[arg(long, value_name = "ID")]
        turn_id: Option<Text<1, 256>>,
        /// Replace now, whatever the mode
        #[arg(long)]
        #[serde(default)]
        force: bool,
    },
    /// Show whether the session's panel is on
    SessionState {
        #[arg(skip)]
        default_enabled: Option<bool>,
    },
    /// Switch the session's panel
    SetSessionEnabled {
        /// Whether it is on
        #[arg(action = clap::ArgAction::Set)]
        enabled: bool,
        #[arg(skip)]
        #[serde(default, deserialize_with = "scalars")]
        params: Option<serde_json::Map<String, serde_json::Value>>,
    },
}

impl Operation {
    /// Gives `write` or `ingest` the text that a command has on stdin. An update with none keeps its text.
    pub fn set_content(&mut self, text: String) -> Result<()> {
        let slot = match self {
            Self::Write(write) if write.page_id.is_some() && text.is_empty() => return Ok(()),
            Self::Write(Write { content, .. }) | Self::Ingest(Ingest { content, .. }) => content,
            _ => return Ok(()),
        };
        let content = Content::try_from(serde_json::Value::String(text));
        *slot = Some(content.map_err(|refusal| Error::invalid(format!("content {refusal}")))?);
        Ok(())
    }
}

//! `ctxkit import`

pub mod conversations;
mod jiyi;
mod vcontext;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::exit::Exit;

/// Bring over your agents' conversations, or what dsh-vcontext or jiyi stored; their files are only read
#[derive(Debug, Args)]
pub struct ImportArgs {
    #[command(subcommand)]
    source: Source,
}

#[derive(Debug, Subcommand)]
enum Source {
    Conversations(conversations::ConversationsArgs),
    Vcontext(vcontext::VcontextArgs),
    Jiyi(jiyi::JiyiArgs),
}

pub fn run(args: ImportArgs) -> Result<Exit> {
    match args.source {
        Source::Conversations(args) => conversations::run(args),
        Source::Vcontext(args) => vcontext::run(args),
        Source::Jiyi(args) => jiyi::run(args),
    }
}

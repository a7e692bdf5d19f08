//! `ctxkit import`

mod jiyi;
mod vcontext;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::exit::Exit;

/// Bring over what the original plugins stored, leaving their files unchanged
#[derive(Debug, Args)]
pub struct ImportArgs {
    #[command(subcommand)]
    source: Source,
}

#[derive(Debug, Subcommand)]
enum Source {
    Vcontext(vcontext::VcontextArgs),
    Jiyi(jiyi::JiyiArgs),
}

pub fn run(args: ImportArgs) -> Result<Exit> {
    match args.source {
        Source::Vcontext(args) => vcontext::run(args),
        Source::Jiyi(args) => jiyi::run(args),
    }
}

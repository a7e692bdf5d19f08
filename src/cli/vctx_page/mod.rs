//! `vctx-page`

mod evict;
mod outputs;
mod read;

use anyhow::Result;
use clap::{Parser, Subcommand};

use super::exit::Exit;

/// Read, write, search and evict the pages that hold what left the context
#[derive(Debug, Parser)]
#[command(name = "vctx-page", version)]
pub struct VctxPageArgs {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print a page or a saved output
    Read(read::ReadArgs),
    /// List and purge the originals that rtk-compress saved
    Outputs(outputs::OutputsArgs),
    Evict(evict::EvictArgs),
}

pub fn run(args: VctxPageArgs) -> Result<Exit> {
    match args.command {
        Command::Read(args) => read::run(args),
        Command::Outputs(args) => outputs::run(args),
        Command::Evict(args) => evict::run(args),
    }
}

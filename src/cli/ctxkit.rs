//! `ctxkit`: the five filters as subcommands, and the glue around them.

use anyhow::Result;
use clap::{Parser, Subcommand};

use super::exit::Exit;
use super::{
    config, dashboard, doctor, hook, import, index, install, jiyi_extract, jiyi_index, mcp, migrate, replay, resume,
    rtk_compress, rtk_rewrite, search, stats, uninstall, vctx_page,
};

const EXAMPLES: &str = "Examples:
  ctxkit install
  ctxkit doctor
  ctxkit search 'connection refused'
  ctxkit config set compress.budget 12000";

/// Keep a coding agent's context small, and lose nothing
#[derive(Debug, Parser)]
#[command(name = "ctxkit", version, after_help = EXAMPLES)]
pub struct CtxkitArgs {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    RtkCompress(rtk_compress::RtkCompressArgs),
    RtkRewrite(rtk_rewrite::RtkRewriteArgs),
    VctxPage(vctx_page::VctxPageArgs),
    JiyiExtract(jiyi_extract::JiyiExtractArgs),
    JiyiIndex(jiyi_index::JiyiIndexArgs),
    Search(search::SearchArgs),
    Resume(resume::ResumeArgs),
    Install(install::InstallArgs),
    Uninstall(uninstall::UninstallArgs),
    Doctor(doctor::DoctorArgs),
    Config(config::ConfigArgs),
    Stats(stats::StatsArgs),
    Dashboard(dashboard::DashboardArgs),
    Replay(replay::ReplayArgs),
    Migrate(migrate::MigrateArgs),
    Import(import::ImportArgs),
    Mcp(mcp::McpArgs),
    Hook(hook::HookArgs),
    Index(index::IndexArgs),
}

pub fn run(args: CtxkitArgs) -> Result<Exit> {
    match args.command {
        Command::RtkCompress(args) => rtk_compress::run(args),
        Command::RtkRewrite(args) => rtk_rewrite::run(args),
        Command::VctxPage(args) => vctx_page::run(args),
        Command::JiyiExtract(args) => jiyi_extract::run(args),
        Command::JiyiIndex(args) => jiyi_index::run(args),
        Command::Search(args) => search::run(args),
        Command::Resume(args) => resume::run(args),
        Command::Install(args) => install::run(args),
        Command::Uninstall(args) => uninstall::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Config(args) => config::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Dashboard(args) => dashboard::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Migrate(args) => migrate::run(args),
        Command::Import(args) => import::run(args),
        Command::Mcp(args) => mcp::run(args),
        Command::Hook(args) => hook::run(args),
        Command::Index(args) => index::run(args),
    }
}

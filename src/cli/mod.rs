//! Arguments in, library call, print. One file or folder a command.

mod config;
mod ctxkit;
mod dashboard;
mod doctor;
mod exit;
mod finder;
mod hook;
mod import;
mod index;
mod install;
mod jiyi_extract;
mod jiyi_index;
mod json_lines;
mod mcp;
mod migrate;
mod replay;
mod resume;
mod rtk_compress;
mod rtk_rewrite;
mod search;
mod stats;
mod table;
mod terminal;
mod uninstall;
mod vctx_page;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::exit::finish;

// One entry point an executable, so that the linker drops what it does not reach.

pub fn ctxkit() -> ExitCode {
    finish("ctxkit", ctxkit::run(Parser::parse()))
}

pub fn rtk_compress() -> ExitCode {
    finish("rtk-compress", rtk_compress::run(Parser::parse()))
}

pub fn rtk_rewrite() -> ExitCode {
    finish("rtk-rewrite", rtk_rewrite::run(Parser::parse()))
}

pub fn vctx_page() -> ExitCode {
    finish("vctx-page", vctx_page::run(Parser::parse()))
}

pub fn jiyi_extract() -> ExitCode {
    finish("jiyi-extract", jiyi_extract::run(Parser::parse()))
}

pub fn jiyi_index() -> ExitCode {
    finish("jiyi-index", jiyi_index::run(Parser::parse()))
}

/// The definitions that `man/` and `completions/` are generated from.
pub fn commands() -> [clap::Command; 6] {
    [
        ctxkit::CtxkitArgs::command(),
        rtk_compress::RtkCompressArgs::command(),
        rtk_rewrite::RtkRewriteArgs::command(),
        vctx_page::VctxPageArgs::command(),
        jiyi_extract::JiyiExtractArgs::command(),
        jiyi_index::JiyiIndexArgs::command(),
    ]
}

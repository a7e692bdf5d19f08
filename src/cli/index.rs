//! `ctxkit index`

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};

use super::exit::Exit;
use crate::base::home::Home;
use crate::index::OnProgress;
use crate::search;

/// Index all that is new, which the next search would do otherwise
#[derive(Debug, Args)]
#[command(hide = true)]
pub struct IndexArgs {
    /// At low priority, and only if no other process does that
    #[arg(long)]
    background: bool,
}

pub fn run(args: IndexArgs) -> Result<Exit> {
    let home = Home::locate()?;
    if args.background {
        search::index_in_background(&home)?;
    } else {
        search::index_all(&home, Some(progress_line()))?;
    }
    Ok(Exit::Success)
}

/// Shows on stderr, if that is a terminal, how much is left to index. The line goes when the result is dropped.
pub fn progress_line() -> OnProgress {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    Rc::new(move |left| {
        if spinner.is_hidden() {
            return;
        }
        spinner.set_message(left.map_or("indexing".into(), |left| format!("indexing: {left} to go")));
        spinner.enable_steady_tick(Duration::from_millis(100));
    })
}

//! `jiyi-extract`

use anyhow::Result;

use super::exit::{Exit, warn};
use super::json_lines;
use crate::base::config;
use crate::base::home::Home;
use crate::memory::extract::{Extraction, Turn};
use crate::memory::{Extractor, Memory, Pool};
use crate::project::Workspace;

/// Pick out of finished turns what is worth remembering
///
/// Reads a turn a line, {"status","messages":[{"role","source","text"}]}, and answers each with
/// {"outcome","observations"}. The usual chat form works too, and plain text is one turn. Pipe the answers to `jiyi-index add` to keep them.
#[derive(Debug, clap::Parser)]
#[command(name = "jiyi-extract", version, after_help = "Example:\n  jiyi-extract < turns.jsonl | jiyi-index add")]
pub struct JiyiExtractArgs {
    /// Use the rules alone, even if the settings name a model
    #[arg(long, conflicts_with = "llm")]
    offline: bool,

    /// Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks
    #[arg(long, value_name = "CMD")]
    llm: Vec<String>,
}

pub fn run(args: JiyiExtractArgs) -> Result<Exit> {
    let by_rules = || serve(|turn| turn.extract_by_rules());
    if args.offline {
        return by_rules();
    }
    let mut extractor = match extractor(&args.llm) {
        // The rules need neither a home nor settings.
        Err(err) if args.llm.is_empty() => {
            warn("jiyi-extract", format_args!("using the rules alone: {err}"));
            return by_rules();
        }
        extractor => extractor?,
    };
    serve(|turn| {
        let (extraction, failures) = extractor.extract(&turn);
        for failure in failures {
            warn("jiyi-extract", failure);
        }
        extraction
    })
}

fn serve(mut extract: impl FnMut(Turn) -> Extraction) -> Result<Exit> {
    let mut input = json_lines::stdin_lines();
    let Some(text) = input.plain_text()? else { return input.serve(|turn| Ok(extract(turn))) };
    json_lines::write_line(&mut std::io::stdout(), &extract(Turn::completed(vec![text], None)))?;
    Ok(Exit::Success)
}

fn extractor(commands: &[String]) -> Result<Extractor> {
    let home = Home::locate()?;
    let pool = Pool::of_commands(commands, &config::load(&home)?);
    Ok(Extractor { memory: Memory::open(&home, Workspace::current()), pool })
}

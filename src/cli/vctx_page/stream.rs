//! `vctx-page` with no command: operations as JSON Lines.

use std::io;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::cli::exit::Exit;
use crate::cli::json_lines::{stdin_lines, write_line};
use crate::notes::{self, Pages};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object with "operation" and "input""#)]
struct OperationLine {
    operation: String,
    #[serde(default)]
    input: Value,
}

pub fn run(pages: &Pages) -> Result<Exit> {
    let (mut lines, mut out, mut exit) = (stdin_lines(), io::stdout().lock(), Exit::Success);
    while let Some((number, request)) = lines.next_request::<OperationLine>()? {
        let result = request.map_err(notes::invalid).and_then(|request| pages.call(&request.operation, request.input));
        if result.is_err() {
            exit = Exit::Failure;
        }
        write_line(&mut out, &notes::envelope(result.map_err(|err| err.context(format!("line {number}")))))?;
    }
    Ok(exit)
}

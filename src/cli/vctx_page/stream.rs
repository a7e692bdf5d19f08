//! `vctx-page` with no command: operations as JSON Lines.

use std::io;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::agent::pages::{Pages, envelope};
use crate::base::Error;
use crate::cli::exit::Exit;
use crate::cli::json_lines::{stdin_lines, write_line};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object with "operation" and "input""#)]
struct OperationLine {
    operation: String,
    #[serde(default)]
    input: Value,
}

pub fn run(pages: &Pages) -> Result<Exit> {
    let mut lines = stdin_lines();
    let mut out = io::stdout().lock();
    let mut exit = Exit::Success;
    while let Some((number, request)) = lines.next_request::<OperationLine>()? {
        let result = match request {
            Ok(request) => pages.call(&request.operation, request.input),
            Err(reason) => Err(Error::invalid(reason).into()),
        };
        if result.is_err() {
            exit = Exit::Failure;
        }
        write_line(&mut out, &envelope(result.map_err(|err| err.context(format!("line {number}")))))?;
    }
    Ok(exit)
}

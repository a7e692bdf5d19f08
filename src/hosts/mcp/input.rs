//! The client's messages, checked before the SDK gets them: it drops one that it cannot parse, and the client waits for ever.

use std::io::{self, BufRead, Write};

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWriteExt};

use crate::transcript::log::parse_json;

const PARSE_ERROR: i32 = -32700;
const BUFFER_BYTES: usize = 1 << 16;

/// Stdin, with each message in a form that the SDK can parse. This needs a running runtime.
pub fn readable_messages() -> impl AsyncRead {
    let (mut writer, reader) = tokio::io::duplex(BUFFER_BYTES);
    let runtime = tokio::runtime::Handle::current();
    std::thread::spawn(move || -> io::Result<()> {
        for line in io::stdin().lock().split(b'\n') {
            let line = line?;
            match parse_json(&line) {
                Ok(message) => runtime.block_on(writer.write_all(format!("{message}\n").as_bytes()))?,
                Err(cause) => match id_of(&line) {
                    Some(id) => refuse(id, &cause)?,
                    None => runtime.block_on(writer.write_all(&[&line[..], b"\n"].concat()))?,
                },
            }
        }
        Ok(())
    });
    reader
}

/// The id of a message that does not parse. The other fields are only skipped, which works at any depth.
fn id_of(line: &[u8]) -> Option<Value> {
    #[derive(Deserialize)]
    struct WithId {
        id: Value,
    }
    serde_json::from_slice(line).ok().map(|message: WithId| message.id)
}

fn refuse(id: Value, cause: &serde_json::Error) -> io::Result<()> {
    let error = json!({ "code": PARSE_ERROR, "message": format!("the request cannot be read: {cause}") });
    let reply = json!({ "jsonrpc": "2.0", "id": id, "error": error });
    io::stdout().write_all(format!("{reply}\n").as_bytes())
}

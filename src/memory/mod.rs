//! Memory that lasts across sessions: Markdown topics and an inbox, for the user and for each workspace.
//!
//! The files are the truth, and people edit them. Writers share one lock; readers take none.

pub mod activity;
pub mod claim;
pub mod draft;
pub mod error;
pub mod extract;
pub mod fact;
pub mod filing;
pub mod forget;
pub mod imported;
pub mod index_file;
pub mod journal;
pub mod observation;
pub mod plan;
pub mod queue;
pub mod settings;
pub mod snapshot;
pub mod store;
pub mod topic;
pub mod transfer;
pub mod workspace;

/// The JSON in a model's reply, which may stand in a code fence or after some thinking aloud.
fn json_in<T: serde::de::DeserializeOwned>(reply: &str) -> Result<T, String> {
    let reply = reply.rsplit("</think>").next().unwrap_or(reply);
    let object = reply.find('{').zip(reply.rfind('}')).and_then(|(start, end)| reply.get(start..=end));
    // The parser's own message may quote the reply, and so a secret.
    let describe = |err: serde_json::Error| crate::secrets::mask_prose(&err.to_string()).chars().take(200).collect();
    serde_json::from_str(object.ok_or("it holds no JSON object")?).map_err(describe)
}

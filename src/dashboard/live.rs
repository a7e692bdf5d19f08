//! What a model is sent, as only a host knows it: the live context, and the last request.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Masking;

const PRIVATE_KEYS: [&str; 5] = ["replayState", "replay", "apiKey", "authorization", "headers"];
/// How much of each end of a long context is shown.
const PREVIEW_CHARS: usize = 32_768;

pub fn without_host() -> Value {
    json!({ "ok": true, "result": { "hosted": false, "current": null, "last_request": null } })
}

/// The reply with what the host handed over. Both views are absent for a session that the host does not have open.
pub fn from_host(current: Option<Value>, last_request: Option<Value>, masking: &Masking) -> Value {
    masking.reply(json!({ "hosted": true, "current": current, "last_request": last_request }))
}

/// A context's figures and its preview. The figures cover the whole of `{messages, tools}` as compact JSON.
pub fn describe(
    provider: Option<&str>,
    model: Option<&str>,
    messages: &[Value],
    tools: &[Value],
    masking: &Masking,
) -> Value {
    let mut context = json!({ "messages": messages, "tools": tools });
    drop_private_keys(&mut context);
    let mut roles = BTreeMap::<_, usize>::new();
    let mut role_bytes = BTreeMap::<_, usize>::new();
    for message in context["messages"].as_array().into_iter().flatten() {
        let role = message["role"].as_str().unwrap_or("unknown");
        *roles.entry(role.to_owned()).or_default() += 1;
        *role_bytes.entry(role.to_owned()).or_default() += message.to_string().len();
    }
    let text = context.to_string();
    let tool_bytes = context["tools"].to_string().len();
    // A string is masked by its own lines, and the whole by the names of its fields.
    masking.all_strings(&mut context);
    let indented = masking.text(&format!("{context:#}")).into_owned();
    let ends = ends(&indented);
    json!({
        "provider": provider, "model": model, "message_count": messages.len(), "tool_count": tools.len(),
        "roles": roles, "role_bytes": role_bytes, "tool_bytes": tool_bytes,
        "bytes": text.len(), "fingerprint": hex::encode(Sha256::digest(&text)),
        "truncated": ends.is_some(), "preview": ends.unwrap_or(indented),
    })
}

fn drop_private_keys(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_private_keys),
        Value::Object(fields) => {
            fields.retain(|key, _| !PRIVATE_KEYS.contains(&key.as_str()));
            fields.values_mut().for_each(drop_private_keys);
        }
        _ => {}
    }
}

/// The start and the end of a text that is longer than both.
fn ends(text: &str) -> Option<String> {
    let (head_end, _) = text.char_indices().nth(PREVIEW_CHARS)?;
    let (tail_start, _) = text.char_indices().nth_back(PREVIEW_CHARS - 1)?;
    (head_end < tail_start).then(|| format!("{}\n…\n{}", &text[..head_end], &text[tail_start..]))
}

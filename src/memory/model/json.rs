//! Finding the JSON in a model's reply.

/// How many opening braces of a reply are tried.
const MAX_JSON_STARTS: usize = 200;

/// The JSON in a model's reply, which may stand in a code fence or amid prose. Of several objects, the last that fits
/// is the answer: a model may quote the format while it thinks.
pub fn json_in<T: serde::de::DeserializeOwned>(reply: &str) -> Result<T, String> {
    let mut rest = reply.rsplit("</think>").next().unwrap_or(reply);
    let mut best = Err("it holds no JSON object".into());
    for _ in 0..MAX_JSON_STARTS {
        let Some(start) = rest.find('{') else { break };
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<serde_json::Value>();
        let Some(Ok(object)) = values.next() else {
            rest = &rest[start + 1..];
            continue;
        };
        rest = &rest[start + values.byte_offset()..];
        // The parser's own message may quote the reply, and so a secret.
        let read =
            T::deserialize(object).map_err(|err| format!("{:.200}", crate::secrets::mask_prose(&err.to_string())));
        if read.is_ok() || best.is_err() {
            best = read;
        }
    }
    best
}

//! The part of `config.toml` that the page may see and change. No setting that names a program is in it.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Call;
use crate::base::config::{self, Config};
use crate::notes::invalid;
use crate::settings::TABLES;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    section: String,
    values: Map<String, Value>,
}

fn is_offered(section: &str, key: &str) -> bool {
    match section {
        "dashboard" => true,
        "compress" => matches!(
            key,
            "enabled" | "budget" | "ansi" | "git" | "tests" | "build" | "search" | "generic" | "read" | "truncate"
        ),
        "hook" => matches!(key, "enabled" | "mode"),
        "paging" | "memory" | "conversations" => key == "enabled",
        _ => false,
    }
}

pub fn show(call: &Call) -> Result<Value> {
    let (config, mut shown) = (Config::load(call.home)?, json!({}));
    for table in TABLES {
        for (key, value) in (table.values)(&config)?.iter().filter(|(key, _)| is_offered(table.name, key)) {
            shown[table.name][key] = json!(value);
        }
    }
    Ok(shown)
}

/// Changes keys of one section, all or none, and replies as [`show`] does.
pub fn change(call: &Call) -> Result<Value> {
    let Change { section, values } = call.input()?;
    let table = TABLES.iter().find(|table| table.name == section);
    let table = table.ok_or_else(|| invalid(format!("there is no section {section:?}")))?;
    let mut changes = Vec::new();
    for (key, value) in &values {
        let value: toml_edit::Value = match (value, value.as_i64()) {
            _ if !is_offered(&section, key) => {
                return Err(invalid(format!("the dashboard cannot change {section}.{key}")));
            }
            (Value::Bool(flag), _) => (*flag).into(),
            (Value::String(word), _) => word.into(),
            (_, Some(number)) => number.into(),
            _ => return Err(invalid(format!("{section}.{key} cannot be {value}"))),
        };
        changes.push((key, value));
    }
    (table.edit)(call.home, &|keys| changes.iter().for_each(|(key, value)| config::assign(keys, key, value.clone())))?;
    show(call)
}

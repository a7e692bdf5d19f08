//! The part of `config.toml` that the page may see and change. No setting that names a program is in it.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Call;
use crate::base::Error;
use crate::base::config::{self, Config};
use crate::settings::{TABLES, Table};
use crate::transcript::HOSTS;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    section: String,
    values: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    section: String,
}

/// Something that is wrong in the file.
#[derive(Serialize)]
struct Fault {
    message: String,
    /// The section, if [`reset`] can mend it.
    resets: Option<&'static str>,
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

/// The settings, with the default in place of a bad value, so that the page can be drawn and can mend it.
pub fn show(call: &Call) -> Result<Value> {
    let mut shown = json!({ "path": Config::path(call.home).to_string_lossy(), "is_unreadable": false });
    let mut faults = Vec::new();
    let config = Config::load(call.home).unwrap_or_else(|err| {
        shown["is_unreadable"] = true.into();
        faults.push(Fault { message: err.to_string(), resets: None });
        Config::default()
    });
    faults.extend(config.unknown_tables().map(|err| Fault { message: err.to_string(), resets: None }));
    for table in TABLES {
        let (values, bad_keys) = (table.usable_part)(&config);
        for (key, value) in values.iter().filter(|(key, _)| is_offered(table.name, key)) {
            shown[table.name][key] = json!(value);
        }
        if !bad_keys.is_empty() {
            let lines: Vec<_> = bad_keys.iter().map(|(key, why)| format!("{}.{key}: {why}", table.name)).collect();
            let can_reset = bad_keys.iter().all(|(key, _)| is_offered(table.name, key));
            faults.push(Fault { message: lines.join("\n"), resets: can_reset.then_some(table.name) });
        } else if let Err(err) = (table.values)(&config) {
            faults.push(Fault { message: err.to_string(), resets: None });
        }
    }
    shown["faults"] = json!(faults);
    shown["hosts"] = HOSTS.iter().map(|host| (host.name, host.title)).collect();
    Ok(shown)
}

/// Changes keys of one section, all or none, and replies as [`show`] does.
pub fn change(call: &Call) -> Result<Value> {
    let Change { section, values } = call.input()?;
    let table = table_named(&section)?;
    let mut changes = Vec::new();
    for (key, value) in &values {
        if !is_offered(&section, key) {
            return Err(Error::invalid(format!("the dashboard cannot change {section}.{key}")).into());
        }
        let value: toml_edit::Value = match (value, value.as_i64()) {
            (Value::Bool(flag), _) => (*flag).into(),
            (Value::String(word), _) => word.into(),
            (_, Some(number)) => number.into(),
            _ => return Err(Error::invalid(format!("{section}.{key} cannot be {value}")).into()),
        };
        changes.push((key, value));
    }
    (table.edit)(call.home, &|keys| {
        for (key, value) in &changes {
            config::assign(keys, key, value.clone());
        }
    })?;
    show(call)
}

/// Removes the bad values of one section, so that their defaults hold.
pub fn reset(call: &Call) -> Result<Value> {
    let Named { section } = call.input()?;
    let table = table_named(&section)?;
    let (_, mut bad_keys) = (table.usable_part)(&Config::load(call.home)?);
    bad_keys.retain(|(key, _)| is_offered(&section, key));
    (table.edit)(call.home, &|keys| {
        for (key, _) in &bad_keys {
            keys.remove(key);
        }
    })?;
    show(call)
}

fn table_named(section: &str) -> Result<&'static Table, Error> {
    let table = TABLES.iter().find(|table| table.name == section);
    table.ok_or_else(|| Error::invalid(format!("there is no section {section:?}")))
}

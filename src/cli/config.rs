//! `ctxkit config`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Subcommand};

use super::exit::{Exit, warn};
use super::json_lines::write_line;
use crate::base::config::{self, Config};
use crate::base::home::Home;
use crate::base::{Error, ErrorKind};
use crate::settings::{self, TABLES, Table};

const PROGRAM: &str = "ctxkit";

/// Show and change the settings
///
/// With no subcommand it prints every setting in force, defaults included, as TOML.
#[derive(Debug, Args)]
pub struct ConfigArgs {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print every setting in force
    Show,
    /// Print one setting
    Get {
        /// Such as compress.budget
        key: String,
    },
    /// Change one setting, keeping the file's comments
    Set {
        /// Such as compress.budget
        key: String,
        /// As in TOML; text needs no quotes, and a budget takes units, as in 8k
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Return one setting to its default
    Unset {
        /// Such as compress.budget
        key: String,
    },
    /// Print the path of config.toml
    Path,
}

/// The table, the key and the variable of each setting that the environment can override.
const OVERRIDES: [(&str, &str, &str); 2] =
    [("recall", "model", "CTXKIT_MODEL"), ("rewrite", "enabled", "CTXKIT_REWRITE")];

pub fn run(args: ConfigArgs) -> Result<Exit> {
    let home = Home::locate()?;
    let mut out = io::stdout().lock();
    match args.command.unwrap_or(Command::Show) {
        Command::Show => return show(&Config::load(&home)?, args.json),
        Command::Get { key } => {
            let (table, name) = split_key(&key)?;
            ensure_known(table, name)?;
            match values_in_force(table, &Config::load(&home)?)?.remove(name) {
                None => {
                    warn(PROGRAM, format_args!("{key} is not set"));
                    return Ok(Exit::Nothing);
                }
                Some(value) if args.json => write_line(&mut out, &value)?,
                Some(toml::Value::String(text)) => writeln!(out, "{text}")?,
                Some(value) => writeln!(out, "{value}")?,
            }
        }
        Command::Set { key, value } => set(&home, &key, &value)?,
        Command::Unset { key } => {
            let (table, name) = split_key(&key)?;
            (table.edit)(&home, &|table| drop(table.remove(name)))?;
        }
        Command::Path if args.json => write_line(&mut out, &Config::path(&home))?,
        Command::Path => writeln!(out, "{}", Config::path(&home).display())?,
    }
    Ok(Exit::Success)
}

fn set(home: &Home, key: &str, text: &str) -> Result<()> {
    let (table, name) = split_key(key)?;
    ensure_known(table, name)?;
    let default = (table.values)(&Config::default())?.remove(name);
    let value = parse_value(name, text, default.as_ref());
    match ((table.edit)(home, &|table| config::assign(table, name, value.clone())), default) {
        (Err(err), Some(default)) if err.kind() == ErrorKind::Invalid => {
            Err(err.with_hint(format!("the default of {key} is {default}")).into())
        }
        (result, _) => Ok(result?),
    }
}

/// TOML, else a size with its unit, else text.
fn parse_value(name: &str, text: &str, default: Option<&toml::Value>) -> toml_edit::Value {
    if let Ok(value) = text.parse::<toml_edit::Value>()
        && (value.is_str() || !default.is_some_and(toml::Value::is_str))
    {
        return value;
    }
    // `max_mib 2G` would be two billion mebibytes.
    let counts_bytes = ["budget", "bytes", "tokens"].iter().any(|word| name.contains(word));
    match config::size::parse(text).and_then(|size| i64::try_from(size).ok()) {
        Some(size) if counts_bytes && default.is_some_and(toml::Value::is_integer) => size.into(),
        _ => text.into(),
    }
}

fn show(config: &Config, as_json: bool) -> Result<Exit> {
    let mut all = toml::Table::new();
    for table in TABLES {
        // A broken table is named among the problems.
        if let Ok(values) = values_in_force(table, config) {
            all.insert(table.name.into(), values.into());
        }
    }
    if as_json {
        write_line(&mut io::stdout(), &all)?;
    } else {
        write!(io::stdout(), "{all}")?;
    }
    if std::env::var(config::SWITCH_VARIABLE).is_ok_and(|value| config::means_off(&value)) {
        warn(PROGRAM, "CTXKIT=off stops folding, rewriting, paging and capture here, whatever the settings say");
    }
    let problems = settings::problems(config);
    for problem in &problems {
        warn(PROGRAM, problem);
    }
    Ok(if problems.is_empty() { Exit::Success } else { Exit::Failure })
}

fn values_in_force(table: &Table, config: &Config) -> Result<toml::Table> {
    let mut values = (table.values)(config)?;
    for (_, key, variable) in OVERRIDES.into_iter().filter(|(name, ..)| *name == table.name) {
        let Ok(text) = std::env::var(variable) else { continue };
        match values.get_mut(key) {
            Some(toml::Value::String(value)) => *value = text,
            Some(toml::Value::Boolean(is_on)) if config::means_off(&text) => *is_on = false,
            _ => {}
        }
    }
    Ok(values)
}

fn split_key(key: &str) -> Result<(&'static Table, &str)> {
    let found =
        key.split_once('.').and_then(|(table, name)| Some((TABLES.iter().find(|known| known.name == table)?, name)));
    let hint = format!("write TABLE.KEY, with one of {}", config::TABLE_NAMES.join(", "));
    Ok(found.ok_or_else(|| Error::invalid(format!("{key} is not a setting")).with_hint(hint))?)
}

fn ensure_known(table: &Table, name: &str) -> Result<(), Error> {
    let keys = (table.keys)();
    if keys.iter().any(|key| key == name) {
        return Ok(());
    }
    Err(Error::invalid(format!("[{}] has no setting {name}", table.name))
        .with_hint(format!("it has {}", keys.join(", "))))
}

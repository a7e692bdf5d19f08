//! `ctxkit config`

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};

use super::exit::{Exit, warn};
use super::json_lines::write_line;
use crate::base::config::{self, Config};
use crate::base::home::Home;
use crate::settings::{self, TABLES, Table};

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

pub fn run(args: ConfigArgs) -> Result<Exit> {
    let (home, mut out) = (Home::locate()?, io::stdout().lock());
    match args.command.unwrap_or(Command::Show) {
        Command::Show => return show(&Config::load(&home)?, args.json),
        Command::Get { key } => {
            let (table, name) = split_key(&key)?;
            match value_of(table, name, &Config::load(&home)?)? {
                value if args.json => write_line(&mut out, &value)?,
                toml::Value::String(text) => writeln!(out, "{text}")?,
                value => writeln!(out, "{value}")?,
            }
        }
        Command::Set { key, value } => {
            let (table, name) = split_key(&key)?;
            let default = value_of(table, name, &Config::default())?;
            let parsed = value.parse().ok().filter(|parsed: &toml_edit::Value| parsed.is_str() || !default.is_str());
            // `max_mib 2G` would be two billion mebibytes.
            let takes_units = default.is_integer() && ["budget", "bytes", "tokens"].iter().any(|it| name.contains(it));
            let size = || i64::try_from(config::size::parse(&value).filter(|_| takes_units)?).ok().map(Into::into);
            let value = parsed.or_else(size).unwrap_or_else(|| value.into());
            (table.edit)(&home, &|table| config::assign(table, name, value.clone()))?;
        }
        Command::Unset { key } => {
            let (table, name) = split_key(&key)?;
            (table.edit)(&home, &|table| drop(table.remove(name)))?;
        }
        Command::Path if args.json => write_line(&mut out, &Config::path(&home))?,
        Command::Path => writeln!(out, "{}", Config::path(&home).display())?,
    }
    Ok(Exit::Success)
}

fn show(config: &Config, as_json: bool) -> Result<Exit> {
    let readable = TABLES.iter().filter_map(|table| Some((table.name.into(), (table.values)(config).ok()?.into())));
    let all: toml::Table = readable.collect();
    if as_json {
        write_line(&mut io::stdout(), &all)?;
    } else {
        write!(io::stdout(), "{all}")?;
    }
    let problems = settings::problems(config);
    problems.iter().for_each(|problem| warn("ctxkit", problem));
    Ok(if problems.is_empty() { Exit::Success } else { Exit::Failure })
}

fn split_key(key: &str) -> Result<(&'static Table, &str)> {
    let found =
        key.split_once('.').and_then(|(table, name)| Some((TABLES.iter().find(|known| known.name == table)?, name)));
    found.with_context(|| {
        format!("{key} is not a setting\nhint: write TABLE.KEY, with one of {}", settings::table_names())
    })
}

fn value_of(table: &Table, name: &str, config: &Config) -> Result<toml::Value> {
    let mut values = (table.values)(config)?;
    let Some(value) = values.remove(name) else {
        let keys: Vec<&str> = values.keys().map(String::as_str).collect();
        bail!("[{}] has no setting {name}\nhint: it has {}", table.name, keys.join(", "));
    };
    Ok(value)
}

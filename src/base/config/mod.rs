//! `config.toml`: each module declares its own table as a [`Section`].

pub mod size;

use std::io;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::DocumentMut;

use super::{At, Lock};
use crate::base::home::Home;
use crate::base::{Error, ErrorKind, files};

const MAX_WAIT_TO_EDIT: std::time::Duration = std::time::Duration::from_secs(10);

/// Every [`Section::NAME`].
pub const TABLE_NAMES: [&str; 10] =
    ["compress", "rewrite", "outputs", "pages", "recall", "paging", "memory", "conversations", "hook", "dashboard"];

/// Set to `off`, it stops folding, rewriting, paging and capture.
pub const SWITCH_VARIABLE: &str = "CTXKIT";

/// Whether `CTXKIT=off` is in this process's environment.
pub fn is_switched_off() -> bool {
    std::env::var(SWITCH_VARIABLE).is_ok_and(|value| means_off(&value))
}

pub fn means_off(value: &str) -> bool {
    ["off", "0", "false", "no"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// One table of the settings. Derive it with `#[serde(default, deny_unknown_fields)]`.
pub trait Section: Default + Serialize + DeserializeOwned {
    const NAME: &'static str;

    /// Checks what the types cannot. The message names the key and its allowed range.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// The settings file as read. A missing file is an empty one.
#[derive(Clone, Debug, Default)]
pub struct Config {
    path: PathBuf,
    table: toml::Table,
}

impl Config {
    pub fn path(home: &Home) -> PathBuf {
        home.join("config.toml")
    }

    pub fn load(home: &Home) -> Result<Self, Error> {
        let path = Self::path(home);
        Self::parse(&read(&path)?, path)
    }

    /// Fails also if the file has a table that nothing reads: it may be a misspelt switch for this very section.
    pub fn section<S: Section>(&self) -> Result<S, Error> {
        match self.unknown_tables().next() {
            Some(err) => Err(err),
            None => self.section_alone(),
        }
    }

    /// One section whatever the rest of the file holds, for showing and mending the settings.
    pub fn section_alone<S: Section>(&self) -> Result<S, Error> {
        self.checked().map_err(|reason| broken(&self.path, format!("[{}] {reason}", S::NAME)))
    }

    /// One section without the keys that cannot be used, and those keys, each with what is wrong with it.
    pub fn usable_part<S: Section>(&self) -> (S, Vec<(String, String)>) {
        if let Ok(section) = self.checked() {
            return (section, Vec::new());
        }
        let with_only = |keys: &toml::Table| Self {
            path: self.path.clone(),
            table: toml::Table::from_iter([(S::NAME.to_owned(), keys.clone().into())]),
        };
        let mut usable = toml::Table::new();
        let mut faults = Vec::new();
        for (key, value) in self.table.get(S::NAME).and_then(toml::Value::as_table).into_iter().flatten() {
            usable.insert(key.clone(), value.clone());
            if let Err(reason) = with_only(&usable).checked::<S>() {
                usable.remove(key);
                faults.push((key.clone(), reason));
            }
        }
        (with_only(&usable).checked().unwrap_or_default(), faults)
    }

    /// An error for each name at the top of the file that is no table of settings.
    pub fn unknown_tables(&self) -> impl Iterator<Item = Error> {
        let unknown = self.table.keys().filter(|name| !TABLE_NAMES.contains(&name.as_str()));
        unknown.map(|name| {
            broken(&self.path, format!("{name} is not a table of settings"))
                .with_hint(format!("mend the file: the tables are {}", TABLE_NAMES.join(", ")))
        })
    }

    fn parse(text: &str, path: PathBuf) -> Result<Self, Error> {
        let table = text.parse().map_err(|err| broken(&path, err))?;
        Ok(Self { path, table })
    }

    fn checked<S: Section>(&self) -> Result<S, String> {
        let Some(value) = self.table.get(S::NAME) else {
            return Ok(S::default());
        };
        let section: S =
            value.clone().try_into().map_err(|err: toml::de::Error| err.to_string().trim().replace('\n', " "))?;
        section.validate().map(|()| section)
    }
}

/// Reads one section.
pub fn load<S: Section>(home: &Home) -> Result<S, Error> {
    Config::load(home)?.section()
}

/// Changes one section and keeps the user's comments. An invalid result changes nothing.
pub fn edit<S: Section>(home: &Home, change: impl FnOnce(&mut dyn toml_edit::TableLike)) -> Result<S, Error> {
    let path = Config::path(home);
    let _lock = Lock::exclusive(&home.join("config.lock"), MAX_WAIT_TO_EDIT)?;
    let mut document: DocumentMut = read(&path)?.parse().map_err(|err| broken(&path, err))?;
    let section = document.entry(S::NAME).or_insert_with(toml_edit::table).as_table_like_mut();
    change(section.ok_or_else(|| broken(&path, format!("{} is not a table", S::NAME)))?);
    let text = document.to_string();
    let section = Config::parse(&text, path.clone())?
        .checked()
        .map_err(|reason| Error::invalid(format!("[{}] {reason}", S::NAME)))?;
    // A linked file, as dotfile managers make, stays linked.
    let target = path.canonicalize().unwrap_or(path);
    files::replace_file(&target, text.as_bytes()).at(&target)?;
    Ok(section)
}

/// Sets `key` in a table that [`edit`] hands out, keeping the comments around its old value.
pub fn assign(table: &mut dyn toml_edit::TableLike, key: &str, value: impl Into<toml_edit::Value>) {
    let mut value = value.into();
    let item = table.entry(key).or_insert(toml_edit::Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

fn read(path: &std::path::Path) -> Result<String, Error> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let bytes = match std::fs::read(path) {
        Err(err) if matches!(err.kind(), NotFound | NotADirectory) => Vec::new(),
        result => result.at(path)?,
    };
    // A BOM is honoured, since PowerShell writes UTF-16.
    match encoding_rs::UTF_8.decode(&bytes) {
        (_, _, true) => Err(broken(path, "it is not UTF-8")),
        (text, ..) => Ok(text.into_owned()),
    }
}

fn broken(path: &std::path::Path, reason: impl ToString) -> Error {
    Error::new(ErrorKind::BrokenSettings, format!("{}: {}", path.display(), reason.to_string().trim_end()))
        .with_hint("mend the file, or move it away to get the defaults")
}

//! Every table of `config.toml`, for the commands that handle the file as a whole.

pub mod dashboard;
pub mod hook;

use toml_edit::TableLike;

use crate::base::Error;
use crate::base::config::{self, Config, Section};
use crate::base::home::Home;
use crate::compress;
use crate::history;
use crate::index;
use crate::memory;
use crate::notes;
use crate::outputs;
use crate::paging;
use crate::rewrite;

type Change<'a> = &'a dyn Fn(&mut dyn TableLike);

/// A [`Section`] without its type.
pub struct Table {
    pub name: &'static str,
    /// With the defaults filled in.
    pub values: fn(&Config) -> anyhow::Result<toml::Table>,
    pub edit: fn(&Home, Change) -> Result<(), Error>,
}

const fn table<S: Section>() -> Table {
    Table {
        name: S::NAME,
        values: |config| Ok(toml::Table::try_from(config.section::<S>()?)?),
        edit: |home, change| config::edit::<S>(home, change).map(drop),
    }
}

pub const TABLES: &[Table] = &[
    table::<compress::Settings>(),
    table::<rewrite::Settings>(),
    table::<outputs::Settings>(),
    table::<notes::Settings>(),
    table::<index::Settings>(),
    table::<paging::Settings>(),
    table::<memory::MemorySettings>(),
    table::<history::Settings>(),
    table::<hook::Settings>(),
    table::<dashboard::Preferences>(),
];

pub fn table_names() -> String {
    TABLES.iter().map(|table| table.name).collect::<Vec<_>>().join(", ")
}

/// All that is wrong with the settings, also what a single command would not come across.
pub fn problems(config: &Config) -> Vec<String> {
    let broken = TABLES.iter().filter_map(|table| (table.values)(config).err()).map(|err| err.to_string());
    let unknown = config.names().filter(|name| TABLES.iter().all(|table| table.name != *name));
    let unknown =
        unknown.map(|name| format!("config.toml: {name} is not a table of settings\nhint: use {}", table_names()));
    let filters = config.section::<compress::Settings>().unwrap_or_default().filters;
    let bad_patterns = filters.iter().filter_map(|filter| filter.compile().err()).map(|err| err.to_string());
    broken.chain(unknown).chain(bad_patterns).collect()
}

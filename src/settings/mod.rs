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
/// A key, and what is wrong with its value.
type BadKey = (String, String);

/// A [`Section`] without its type.
pub struct Table {
    pub name: &'static str,
    /// Also those that have no value until the user gives one.
    pub keys: fn() -> Vec<String>,
    /// With the defaults filled in.
    pub values: fn(&Config) -> anyhow::Result<toml::Table>,
    /// As [`Config::usable_part`].
    pub usable_part: fn(&Config) -> (toml::Table, Vec<BadKey>),
    pub edit: fn(&Home, Change) -> Result<(), Error>,
}

const fn table<S: Section>() -> Table {
    Table {
        name: S::NAME,
        keys: keys::<S>,
        values: |config| Ok(toml::Table::try_from(config.section_alone::<S>()?)?),
        usable_part: |config| {
            let (section, faults) = config.usable_part::<S>();
            (toml::Table::try_from(section).unwrap_or_default(), faults)
        },
        edit: |home, change| config::edit::<S>(home, change).map(drop),
    }
}

/// TOML has no null, so JSON lists them.
fn keys<S: Section>() -> Vec<String> {
    let defaults = serde_json::to_value(S::default()).unwrap_or_default();
    defaults.as_object().map(|fields| fields.keys().cloned().collect()).unwrap_or_default()
}

/// One for each of [`config::TABLE_NAMES`].
pub const TABLES: &[Table; config::TABLE_NAMES.len()] = &[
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

/// All that is wrong with the settings, also what a single command would not come across.
pub fn problems(config: &Config) -> Vec<String> {
    let broken = TABLES.iter().filter_map(|table| (table.values)(config).err()).map(|err| err.to_string());
    let unknown = config.unknown_tables().map(|err| err.to_string());
    let filters = config.section_alone::<compress::Settings>().unwrap_or_default().filters;
    let bad_patterns = filters.iter().filter_map(|filter| filter.compile().err()).map(|err| err.to_string());
    broken.chain(unknown).chain(bad_patterns).collect()
}

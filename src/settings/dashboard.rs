//! The `[dashboard]` table. A browser would forget these, since its storage goes with the port.

use serde::{Deserialize, Serialize};

use crate::base::config::Section;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Auto,
    En,
    Zh,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// Whether a host shows the tab, the panel and the switch at all.
    pub enabled: bool,
    pub show_tab: bool,
    pub show_panel: bool,
    pub show_ledger: bool,
    pub show_usage: bool,
    pub compact: bool,
    /// How far back the charts go.
    pub events: u32,
    /// 0 refreshes only on demand.
    pub refresh_ms: u32,
    pub language: Language,
    pub theme: Theme,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            enabled: true,
            show_tab: true,
            show_panel: true,
            show_ledger: true,
            show_usage: true,
            compact: false,
            events: 200,
            refresh_ms: 2000,
            language: Language::Auto,
            theme: Theme::Auto,
        }
    }
}

impl Section for Preferences {
    const NAME: &'static str = "dashboard";

    fn validate(&self) -> Result<(), String> {
        if !(20..=2000).contains(&self.events) {
            return Err("events must be from 20 to 2000".into());
        }
        if self.refresh_ms != 0 && !(1000..=60_000).contains(&self.refresh_ms) {
            return Err("refresh_ms must be 0, or from 1000 to 60000".into());
        }
        Ok(())
    }
}

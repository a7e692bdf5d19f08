//! Whether a session shows its panel. Injection and the policy run either way.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::transaction::Transaction;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Panel {
    pub enabled: bool,
    /// Display preferences, which only the panel reads.
    pub params: Map<String, Value>,
    pub updated: f64,
}

#[derive(Debug, Serialize)]
pub struct PanelState {
    pub enabled: bool,
    /// Whether the user has switched it in this session.
    pub configured: bool,
    pub params: Map<String, Value>,
    pub updated: Option<f64>,
}

impl Transaction<'_> {
    pub fn panel(&self, default_enabled: Option<bool>) -> PanelState {
        let panel = self.state.panel.as_ref();
        PanelState {
            enabled: panel.map(|panel| panel.enabled).or(default_enabled).unwrap_or(self.settings.panel),
            configured: panel.is_some(),
            params: panel.map(|panel| panel.params.clone()).unwrap_or_default(),
            updated: panel.map(|panel| panel.updated),
        }
    }

    /// Without `params`, the old ones stay.
    pub fn set_panel(&mut self, enabled: bool, params: Option<Map<String, Value>>) {
        let params = params.or(self.state.panel.take().map(|panel| panel.params)).unwrap_or_default();
        self.state.panel = Some(Panel { enabled, params, updated: self.now });
    }
}

//! How a session is named.
//!
//! A session is stored under its scope, the JSON text `["<namespace>","<id>"]`. A user gives either that or the
//! id alone. An imported scope can also be any other text.

use super::error::require;
use super::settings::Settings;
use crate::base::Result;

/// A session as its user named it, and the settings that it runs under.
#[derive(Clone, Debug)]
pub struct SessionName {
    pub(super) given: String,
    pub(super) settings: Settings,
}

impl SessionName {
    pub fn new(name: &str, settings: Settings) -> Result<Self> {
        let id = split(name).map_or_else(|| name.into(), |(_, id)| id);
        let length = id.chars().count();
        require((1..=512).contains(&length), || format!("session must have 1 to 512 characters, not {length}"))?;
        Ok(Self { given: name.into(), settings })
    }

    pub fn as_str(&self) -> &str {
        &self.given
    }

    /// Its scope, unless an imported session has the very name.
    pub(super) fn scope(&self) -> String {
        let (namespace, id) =
            split(&self.given).unwrap_or_else(|| (self.settings.namespace.clone(), self.given.clone()));
        serde_json::json!([namespace, id]).to_string()
    }
}

/// The namespace and id of a stored scope. One that is no pair is a namespace of its own.
pub(super) fn parts(scope: &str) -> (String, String) {
    split(scope).unwrap_or_else(|| (scope.into(), scope.into()))
}

fn split(scope: &str) -> Option<(String, String)> {
    serde_json::from_str(scope).ok()
}

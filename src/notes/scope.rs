//! How a session is named.
//!
//! A session is stored under its scope, the JSON text `["<namespace>","<id>"]`. A user gives either that or the
//! id alone. An imported scope can also be any other text.

/// The scope of the session that a user calls `name`.
pub(super) fn of(name: &str, usual_namespace: &str) -> String {
    let (namespace, id) = split(name).unwrap_or_else(|| (usual_namespace.into(), name.into()));
    serde_json::json!([namespace, id]).to_string()
}

/// The namespace and id of a stored scope. One that is no pair is a namespace of its own.
pub(super) fn parts(scope: &str) -> (String, String) {
    split(scope).unwrap_or_else(|| (scope.into(), scope.into()))
}

fn split(scope: &str) -> Option<(String, String)> {
    serde_json::from_str(scope).ok()
}

//! OpenCode. The plugin in `scripts/hosts/opencode/` sends each event here and applies the reply.

use anyhow::Result;
use serde_json::Value;

use super::Adapter;
use super::doctor::Finding;
use super::installation::{Options, Setup};
use super::plugin::{self, Decoders, ToolOutput};
use super::scripts::{self, Plugin};
use super::version::Version;
use crate::agent::event::{Output, Piece};
use crate::agent::features::Feature;
use crate::agent::hook::Hook;
use crate::base::home::Home;
use crate::transcript::{self, Host};

const PLUGIN: Plugin = Plugin {
    scripts: &[
        ("ctxkit/client.mjs", scripts::CLIENT),
        ("ctxkit/node.mjs", scripts::NODE),
        ("ctxkit/models.mjs", plugin::MODELS_SCRIPT),
        ("ctxkit/stubs.mjs", plugin::STUBS_SCRIPT),
        ("ctxkit/lending.mjs", include_str!("../../../scripts/hosts/opencode/lending.mjs")),
        ("ctxkit/sessions.mjs", include_str!("../../../scripts/hosts/opencode/sessions.mjs")),
        ("ctxkit/plugin.mjs", include_str!("../../../scripts/hosts/opencode/plugin.mjs")),
        // OpenCode loads every file in this folder as a plugin, so the rest lies elsewhere.
        ("plugins/ctxkit.js", "export { Ctxkit } from '../ctxkit/plugin.mjs';\n"),
    ],
    locations_file: "ctxkit/installed.mjs",
};
/// Starts OpenCode's own words on a command that was stopped.
const NOTES_START: &str = "\n\n<shell_metadata>\n";
const NOTES_END: &str = "</shell_metadata>";

pub struct OpenCode;

impl Adapter for OpenCode {
    fn host(&self) -> &'static Host {
        &transcript::OPENCODE
    }

    fn oldest_version(&self) -> (Version, &'static str) {
        (Version(1, 19, 0), "may lack the events that ctxkit needs")
    }

    fn own_features(&self) -> &'static [Feature] {
        &[plugin::TOOLS]
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
        plugin::respond(self, home, request, &Decoders { output, message: plugin::events_of })
    }

    fn install(&self, options: &Options) -> Result<Setup> {
        PLUGIN.setup(self, options.locations)
    }

    fn uninstall(&self, _: Option<&str>) -> Result<Setup> {
        Ok(Setup::of(PLUGIN.uninstall(&self.host().folder()?)))
    }

    fn examine(&self, home: Option<&Home>) -> Result<Vec<Finding>> {
        PLUGIN.examine(self, home)
    }
}

/// The result's metadata has the exit status, which is null for a command that was stopped, and names the whole output.
fn output(hook: &Hook, result: &ToolOutput) -> Option<Output> {
    let mut output = result.as_shown(hook);
    if let Some(status) = result.value.get("exit") {
        output.exit_code = Some(status.as_i64().and_then(|code| code.try_into().ok()).unwrap_or(1));
    }
    if result.text.ends_with(NOTES_END)
        && let Some(at) = result.text.rfind(NOTES_START)
    {
        output.pieces = vec![Piece::Text(result.text[..at].into())];
        output.shown_bytes = at;
        output.footer = result.text[at + 1..].into();
    }
    if !result.has_other_hooks
        && let Some(path) = result.value["outputPath"].as_str()
        && let Ok(whole) = Piece::open(path)
    {
        output.pieces = vec![whole];
    }
    Some(output)
}

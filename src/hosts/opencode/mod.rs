//! OpenCode. The plugin in `scripts/hosts/opencode/` sends each event here and applies the reply.

use anyhow::Result;
use serde_json::Value;

use super::About;
use super::Host;
use super::doctor::Finding;
use super::installation::{Options, Setup};
use super::plugin::{self, Decoders, ToolOutput};
use super::scripts::{self, Plugin};
use super::version::Version;
use crate::agent::event::{Output, Piece};
use crate::agent::hook::Hook;
use crate::base::home::Home;
use crate::transcript;

const PLUGIN: Plugin = Plugin {
    scripts: &[
        ("ctxkit/client.mjs", scripts::CLIENT),
        ("ctxkit/node.mjs", scripts::NODE),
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

impl Host for OpenCode {
    fn about(&self) -> &'static About {
        static ABOUT: About = About {
            tools: &transcript::OPENCODE,
            title: "OpenCode",
            folder_variable: "XDG_CONFIG_HOME",
            default_folder: ".config",
            has_profiles: false,
            edits_commands: false,
            status_is_a_veto: false,
            oldest_version: (Version(1, 19, 0), "may lack the events that ctxkit needs"),
            max_injected_bytes: usize::MAX,
            own_features: &[plugin::TOOLS],
        };
        &ABOUT
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
        plugin::respond(self, home, request, &Decoders { output, message: plugin::events_of })
    }

    fn install(&self, options: &Options) -> Result<Setup> {
        PLUGIN.setup(self, options.locations)
    }

    fn uninstall(&self, _: Option<&str>) -> Result<Setup> {
        Ok(Setup::of(PLUGIN.uninstall(&self.folder()?)))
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
    if let Some(at) = result.text.rfind(NOTES_START).filter(|_| result.text.ends_with(NOTES_END)) {
        (output.pieces, output.shown_bytes) = (vec![Piece::Text(result.text[..at].into())], at);
        output.footer = result.text[at + 1..].into();
    }
    if let Some(whole) = result.value["outputPath"].as_str().and_then(|path| Piece::open(path).ok()) {
        output.pieces = vec![whole];
    }
    Some(output)
}

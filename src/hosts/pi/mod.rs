//! pi. The extension in `scripts/hosts/pi/` sends each event here and applies the reply.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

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
use crate::transcript::{self, Event, Host};

const PLUGIN: Plugin = Plugin {
    scripts: &[
        ("extensions/ctxkit/client.mjs", scripts::CLIENT),
        ("extensions/ctxkit/node.mjs", scripts::NODE),
        ("extensions/ctxkit/models.mjs", plugin::MODELS_SCRIPT),
        ("extensions/ctxkit/stubs.mjs", plugin::STUBS_SCRIPT),
        ("extensions/ctxkit/services.mjs", include_str!("../../../scripts/hosts/pi/services.mjs")),
        ("extensions/ctxkit/history.mjs", include_str!("../../../scripts/hosts/pi/history.mjs")),
        ("extensions/ctxkit/index.js", include_str!("../../../scripts/hosts/pi/plugin.mjs")),
    ],
    locations_file: "extensions/ctxkit/installed.mjs",
};
/// Stands before the path in pi's last line on output that it has cut.
const FULL_OUTPUT: &str = "Full output: ";

pub struct Pi;

impl Adapter for Pi {
    fn host(&self) -> &'static Host {
        &transcript::PI
    }

    fn oldest_version(&self) -> (Version, &'static str) {
        (Version(0, 73, 0), "may lack the events that ctxkit needs")
    }

    fn own_features(&self) -> &'static [Feature] {
        &[plugin::TOOLS]
    }

    fn respond(&'static self, home: Home, request: &[u8]) -> Result<Option<Value>> {
        plugin::respond(self, home, request, &Decoders { output, message })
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

fn output(hook: &Hook, result: &ToolOutput) -> Option<Output> {
    let mut output = result.as_shown(hook);
    if result.has_other_hooks {
        return Some(output);
    }
    let named = result.value["fullOutputPath"].as_str();
    let path = named.or_else(|| path_in_notice(transcript::PI.outcome(&result.text, result.is_error).output));
    if let Some(whole) = path.and_then(|path| Piece::open(path).ok()) {
        output.pieces = vec![whole];
    }
    Some(output)
}

/// Before 1.0, only the text of a failure names the file. A command can print such a line too, so only pi's own are read.
fn path_in_notice(output: &str) -> Option<&str> {
    let (_, path) = output.trim_end().strip_suffix(']')?.rsplit_once(FULL_OUTPUT)?;
    Path::new(path).file_name()?.to_str()?.starts_with("pi-bash-").then_some(path)
}

fn message(message: &Value) -> Vec<Event> {
    match message["summary"].as_str() {
        Some(summary) => vec![Event::Injected(summary.into())],
        None => plugin::events_of(&json!({ "type": "message", "id": "live", "parentId": null, "message": message })),
    }
}

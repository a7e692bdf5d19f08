//! What every host's installer shares: where the executables are, and changes that can be shown before they are made.

mod change;
mod receipt;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

pub use self::change::Change;
pub use self::receipt::Receipt;
use super::Adapter;
use super::version::Version;
use crate::base::Error;
use crate::base::home::Home;

/// The executables that markers and rewritten commands name.
const SHELL_COMMANDS: [&str; 2] = ["vctx-page", "rtk-compress"];

/// How a host that has the hooks is to start the MCP server.
pub const MCP_ARGUMENTS: [&str; 2] = ["mcp", "--no-inject"];

/// What the user asked `install` for.
pub struct Options<'a> {
    pub locations: &'a Locations,
    pub profile: Option<&'a str>,
    /// Whether commands are edited before they run. `None` leaves that as it was installed.
    pub rewrite: Option<bool>,
}

/// What installing or uninstalling takes.
#[derive(Default)]
pub struct Setup {
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
    /// What is left for the user, since ctxkit grants itself nothing.
    pub next_steps: String,
}

impl Setup {
    pub fn of(changes: impl IntoIterator<Item = Change>) -> Self {
        Self { changes: changes.into_iter().collect(), ..Self::default() }
    }
}

/// What a host needs in order to run ctxkit with no help from its environment.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Locations {
    pub executable: PathBuf,
    /// The folder of the other executables.
    pub commands: PathBuf,
    pub home: PathBuf,
}

impl Locations {
    pub fn of_this_process(home: &Home) -> Result<Self> {
        let running = std::env::current_exe().context("cannot tell where ctxkit is")?;
        // A package manager's link outlives the versioned folder that it points into.
        let is_running = |path: &PathBuf| path.canonicalize().ok() == running.canonicalize().ok();
        let executable = std::path::absolute(which::which("ctxkit").ok().filter(is_running).unwrap_or(running))?;
        let reader =
            which::which_in(SHELL_COMMANDS[0], executable.parent(), ".").or_else(|_| which::which(SHELL_COMMANDS[0]));
        let commands =
            std::path::absolute(reader.as_ref().unwrap_or(&executable))?.parent().unwrap_or(Path::new("")).into();
        Ok(Self { executable, commands, home: std::path::absolute(home.path())? })
    }

    pub fn executable_runs(&self) -> bool {
        is_this_version(&self.executable)
    }

    /// Runs what the model's shell will run, with nothing else on `PATH`.
    pub fn ensure_commands_run(&self) -> Result<()> {
        for name in SHELL_COMMANDS {
            if !which::which_in(name, Some(&self.commands), ".").is_ok_and(|path| is_this_version(&path)) {
                let folder = self.commands.display();
                let cause =
                    format!("the model could not read folded lines back: {folder} has no {name} of this version");
                bail!(Error::not_found(cause).with_hint("install all six executables in one folder"));
            }
        }
        Ok(())
    }

    pub fn executable_text(&self) -> Result<&str> {
        self.executable.to_str().context("a hook needs a path that is valid Unicode")
    }

    /// A warning, if `host` was installed with another store than `home`.
    pub fn other_store(&self, adapter: &dyn Adapter, home: &Home) -> Option<String> {
        if is_same_folder(home.path(), &self.home) {
            return None;
        }
        let title = adapter.host().title;
        let cause = format!(
            "{title} keeps its store in {}, but this shell uses {}",
            self.home.display(),
            home.path().display()
        );
        Some(Error::invalid(cause).with_hint(format!("ctxkit install {}", adapter.host().name)).to_string())
    }

    /// What would keep a marker's command from working in a sandboxed shell, each with its remedy.
    pub fn sandbox_problems(&self) -> Vec<String> {
        let is_hidden = |path: &Path| cfg!(target_os = "linux") && path.starts_with("/tmp");
        let places = [(&self.home, "set CTXKIT_HOME to another folder"), (&self.commands, "move the executables")];
        let describe = |(path, remedy): (&PathBuf, &str)| {
            let cause = format!(
                "{} is in the temporary folder, which the model's sandbox hides, so markers will not work there",
                path.display()
            );
            Error::invalid(cause).with_hint(format!("{remedy}, then install again")).to_string()
        };
        places.into_iter().filter(|(path, _)| is_hidden(path)).map(describe).collect()
    }
}

pub fn is_same_folder(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolve(one) == resolve(other)
}

/// Whether the user has this host: it has made its folder, or it is on `PATH` and runs.
pub fn is_present(adapter: &dyn Adapter) -> bool {
    adapter.host().folder().is_ok_and(|folder| folder.exists()) || Version::of(adapter).is_some()
}

/// Whether `program` is the path of a `ctxkit`, as any system writes it.
pub fn is_ctxkit(program: &str) -> bool {
    let name = program.rsplit(['/', '\\']).next().unwrap_or_default();
    Path::new(name).file_stem().is_some_and(|stem| stem == "ctxkit")
}

pub fn is_this_version(executable: &Path) -> bool {
    let run = Command::new(executable).arg("--version").output();
    run.is_ok_and(|run| run.stdout.trim_ascii().ends_with(env!("CARGO_PKG_VERSION").as_bytes()))
}

/// The text of a file, which is empty if the file is missing.
pub fn read_or_empty(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        result => result.with_context(|| format!("cannot read {}", path.display())),
    }
}

/// The error for a file of the user's that cannot be edited safely.
pub fn refusal(path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    let message = format!("{}: {}", path.display(), cause.to_string().trim_end());
    Error::invalid(message).with_hint("mend the file, which was left as it is").into()
}

//! What every host's installer shares: where the executables are, and changes that can be shown before they are made.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Host;
use crate::base::files;
use crate::base::home::Home;

/// The executables that markers and rewritten commands name.
const SHELL_COMMANDS: [&str; 2] = ["vctx-page", "rtk-compress"];

/// How an MCP client is to start the server. Memory is left to the hooks, which inject it already.
pub const MCP_ARGUMENTS: [&str; 2] = ["mcp", "--no-inject"];

pub struct Options<'a> {
    pub locations: &'a Locations,
    pub profile: Option<&'a str>,
    pub rewrite: bool,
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
            ensure!(
                which::which_in(name, Some(&self.commands), ".").is_ok_and(|path| is_this_version(&path)),
                "the model could not read folded lines back: {} has no {name} of this version\n\
                 hint: install all six executables in one folder",
                self.commands.display()
            );
        }
        Ok(())
    }

    pub fn executable_text(&self) -> Result<&str> {
        self.executable.to_str().context("a hook needs a path that is valid Unicode")
    }

    /// A warning, if `host` was installed with another store than `home`.
    pub fn other_store(&self, host: &dyn Host, home: &Home) -> Option<String> {
        (!is_same_folder(home.path(), &self.home)).then(|| {
            let (title, name) = (host.about().title, host.name());
            let (own, shells) = (self.home.display(), home.path().display());
            format!("{title} keeps its store in {own}, but this shell uses {shells}\nhint: ctxkit install {name}")
        })
    }

    /// What would keep a marker's command from working in a sandboxed shell, each with its remedy.
    pub fn sandbox_problems(&self) -> Vec<String> {
        let is_hidden = |path: &Path| cfg!(target_os = "linux") && path.starts_with("/tmp");
        let places = [(&self.home, "set CTXKIT_HOME to another folder"), (&self.commands, "move the executables")];
        let describe = |(path, remedy): (&PathBuf, &str)| {
            format!(
                "{} is in the temporary folder, which the model's sandbox hides, so markers will not work there\n\
                 hint: {remedy}, then install again",
                path.display()
            )
        };
        places.into_iter().filter(|(path, _)| is_hidden(path)).map(describe).collect()
    }
}

/// Where a host keeps the user's settings: the folder that `variable` names, else `default` in the user's home.
pub fn host_folder(host: &str, variable: &str, default: &str) -> Result<PathBuf> {
    let named = std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    let path = named.or_else(|| Some(std::env::home_dir()?.join(default)));
    Ok(std::path::absolute(path.with_context(|| format!("cannot find the settings of {host}\nhint: set {variable}"))?)?)
}

pub fn is_same_folder(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolve(one) == resolve(other)
}

pub fn is_ctxkit(program: &str) -> bool {
    Path::new(program).file_stem().is_some_and(|name| name == "ctxkit")
}

pub fn is_this_version(executable: &Path) -> bool {
    let run = Command::new(executable).arg("--version").output();
    run.is_ok_and(|run| run.stdout.trim_ascii().ends_with(env!("CARGO_PKG_VERSION").as_bytes()))
}

/// A missing file is an empty one.
pub fn read_or_empty(path: &Path) -> Result<String> {
    match fs::read_to_string(path) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        result => result.with_context(|| format!("cannot read {}", path.display())),
    }
}

#[derive(Debug)]
pub enum Change {
    Write { path: PathBuf, text: String },
    Remove(PathBuf),
}

impl Change {
    /// `None` if the file already holds `text`.
    pub fn write(path: PathBuf, text: String) -> Option<Self> {
        (fs::read(&path).ok().as_deref() != Some(text.as_bytes())).then_some(Self::Write { path, text })
    }

    pub fn apply(&self) -> Result<()> {
        match self {
            Self::Write { path, text } => {
                replace_keeping_link_and_mode(path, text).with_context(|| format!("cannot write {}", path.display()))
            }
            Self::Remove(path) => {
                fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
                // These fail, rightly, while a folder holds anything else.
                // They reach the one that holds a plugin's own folder.
                let own_folder = path.ancestors().take(3).position(|folder| folder.ends_with("ctxkit"));
                let folders = path.ancestors().skip(1).take(own_folder.unwrap_or(0) + 1);
                folders.for_each(|folder| drop(fs::remove_dir(folder)));
                Ok(())
            }
        }
    }
}

fn replace_keeping_link_and_mode(path: &Path, text: &str) -> io::Result<()> {
    // A link whose file is yet to be made cannot be canonicalized.
    let linked = fs::read_link(path).map_or_else(|_| path.into(), |target| path.with_file_name(target));
    let target = path.canonicalize().unwrap_or(linked);
    let old = fs::metadata(&target);
    files::replace_file(&target, text.as_bytes())?;
    old.map_or(Ok(()), |old| fs::set_permissions(&target, old.permissions()))
}

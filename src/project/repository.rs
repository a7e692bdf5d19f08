//! A git repository on disk, and its remote as `git` and `ssh` understand it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// Where a repository's files are.
pub struct Repository {
    /// The main working tree, or the folder of a bare repository.
    pub root: PathBuf,
    /// The one that all its worktrees share.
    pub git_dir: PathBuf,
}

#[derive(Clone)]
pub struct Remote {
    /// The URL as the repository's configuration has it.
    pub written: String,
    /// The same after `insteadOf`.
    pub expanded: String,
}

impl Repository {
    /// The nearest one, with the top of the working tree that `dir` is in.
    pub fn around(dir: &Path) -> Option<(Self, &Path)> {
        let ceilings = std::env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
        let ceilings: Vec<_> = std::env::split_paths(&ceilings).collect();
        let mut trees = dir.ancestors().take_while(|&up| up == dir || !ceilings.iter().any(|top| top == up));
        trees.find_map(|tree| Some((Self::at(tree)?, tree)))
    }

    pub fn at(tree: &Path) -> Option<Self> {
        let mut git_dir = tree.join(".git");
        if git_dir.metadata().ok()?.is_file() {
            git_dir = tree.join(fs::read_to_string(&git_dir).ok()?.strip_prefix("gitdir:")?.trim());
            if let Ok(common) = fs::read_to_string(git_dir.join("commondir")) {
                git_dir.push(common.trim());
            }
            git_dir = real_path(&git_dir);
        }
        Some(Self::bare(&git_dir))
    }

    pub fn bare(git_dir: &Path) -> Self {
        let root = if git_dir.ends_with(".git") { git_dir.parent().unwrap_or(git_dir) } else { git_dir };
        Self { root: root.into(), git_dir: git_dir.into() }
    }

    pub fn is_submodule(&self) -> bool {
        self.git_dir.iter().skip_while(|part| *part != ".git").any(|part| part == "modules")
    }

    /// `origin`, else the first remote. An error means that `git` could not say.
    pub fn remote(&self) -> std::io::Result<Option<Remote>> {
        type Answers = BTreeMap<(PathBuf, SystemTime, u64), Option<Remote>>;
        // An index asks about the folder of each thing that it holds.
        static ANSWERS: Mutex<Answers> = Mutex::new(BTreeMap::new());
        let config = self.git_dir.join("config");
        let Ok(metadata) = config.metadata() else { return Ok(None) };
        let key = (config, metadata.modified()?, metadata.len());
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(remote) = answers.get(&key) {
            return Ok(remote.clone());
        }
        let remote = self.ask_git(&key.0)?;
        answers.insert(key, remote.clone());
        Ok(remote)
    }

    fn ask_git(&self, config: &Path) -> std::io::Result<Option<Remote>> {
        // Included by name, it is read even where git would pass it over, as in a folder of another owner.
        let mut include = OsString::from("include.path=");
        include.push(config);
        let mut git = Command::new("git");
        git.arg("--git-dir").arg(&self.git_dir).arg("-c").arg(include);
        git.args(["config", "--null", "--get-regexp", r"^(remote\..*\.url|url\..*\.insteadof)$"]);
        let output = git.stdin(Stdio::null()).output()?;
        // 1 is "no such key".
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Err(std::io::Error::other("git cannot read the configuration"));
        }
        let text = String::from_utf8_lossy(&output.stdout);
        let settings = || text.split('\0').filter_map(|setting| setting.split_once('\n'));
        let origin = settings().find(|(key, _)| *key == "remote.origin.url");
        let Some((_, url)) = origin.or_else(|| settings().find(|(key, _)| key.starts_with("remote."))) else {
            return Ok(None);
        };
        let expansions = settings().filter_map(|(key, short)| {
            Some((key.strip_prefix("url.")?.strip_suffix(".insteadof")?, url.strip_prefix(short)?))
        });
        let expanded = expansions.min_by_key(|(_, rest)| rest.len()).map(|(base, rest)| [base, rest].concat());
        Ok(Some(Remote { written: url.into(), expanded: expanded.unwrap_or_else(|| url.into()) }))
    }
}

/// Whether the repository around `folder` tracks no file in it. `false` if `git` cannot say.
pub fn tracks_nothing_in(folder: &Path) -> bool {
    let mut git = Command::new("git");
    git.arg("-C").arg(folder).args(["-c", "core.fsmonitor=false", "ls-files", "--error-unmatch", "."]);
    git.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    git.status().is_ok_and(|status| status.code() == Some(1))
}

/// The host that `alias` stands for in the user's SSH configuration. No connection is made.
pub fn ssh_host(alias: &str) -> Option<String> {
    let is_plain_domain = alias.split_once('.').is_some_and(|(_, top)| top.bytes().all(|b| b.is_ascii_alphabetic()));
    let config = std::env::home_dir()?.join(".ssh").join("config");
    if is_plain_domain || !config.exists() {
        return None;
    }
    let mut ssh = Command::new("ssh");
    ssh.args(["-G", "-o", "CanonicalizeHostname=no", "-F"]).arg(config).args(["--", alias]);
    let settings = ssh.stdin(Stdio::null()).output().ok()?.stdout;
    let settings = String::from_utf8_lossy(&settings);
    let host = settings.lines().find_map(|line| line.strip_prefix("hostname "))?;
    // The big hosts take SSH on port 443 under these names, and an address says less than the alias.
    let host = ["ssh.", "altssh."].iter().find_map(|prefix| host.strip_prefix(prefix)).unwrap_or(host);
    (host != alias && host.parse::<std::net::IpAddr>().is_err()).then(|| host.into())
}

pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

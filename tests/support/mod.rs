//! Runs the real executables against a home of their own.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A command that hangs is killed, and fails its test.
const LONGEST_RUN: std::time::Duration = std::time::Duration::from_secs(300);

pub struct Sandbox {
    root: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        // Not the system's temporary folder: memory and DSH's sandbox both treat that one specially.
        let root = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        std::fs::create_dir(root.path().join("project")).unwrap();
        Self { root }
    }

    /// The user's home folder.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// `$CTXKIT_HOME`, which does not exist until a command writes to it.
    pub fn home(&self) -> PathBuf {
        self.root().join("home")
    }

    /// Where commands run.
    pub fn project(&self) -> PathBuf {
        self.root().join("project")
    }

    pub fn write_config(&self, toml: &str) {
        std::fs::create_dir_all(self.home()).unwrap();
        std::fs::write(self.home().join("config.toml"), toml).unwrap();
    }

    /// `argv[0]` is one of ctxkit's executables, or any program on `PATH`.
    pub fn command(&self, argv: &[&str]) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path =
            std::env::join_paths([bin_dir(), silent_hosts()].into_iter().chain(std::env::split_paths(&inherited)))
                .unwrap();
        let mut command = Command::new(argv[0]);
        command.args(&argv[1..]).current_dir(self.project()).env_clear().env("PATH", path);
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        command.env("HOME", self.root()).env("CTXKIT_HOME", self.home()).env("TZ", "UTC");
        command.env("GIT_CEILING_DIRECTORIES", self.root());
        command
    }

    pub fn run(&self, argv: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(argv), stdin)
    }

    /// The stdout of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, argv: &[&str], stdin: impl AsRef<[u8]>) -> String {
        let run = self.run(argv, stdin);
        assert_eq!(run.code, 0, "{argv:?} failed: {}{}", run.stderr, run.text());
        run.text()
    }
}

#[derive(Debug)]
pub struct Run {
    /// -1 after a signal.
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn of(command: Command, stdin: impl AsRef<[u8]>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        command.timeout(LONGEST_RUN).write_stdin(stdin.as_ref()).output().unwrap().into()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).into();
        Self { code: output.status.code().unwrap_or(-1), stdout: output.stdout, stderr }
    }
}

pub fn bin_dir() -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_ctxkit")).parent().unwrap().into()
}

/// Stands before the real agents on `PATH`, whose versions would change what `install` and `doctor` say.
fn silent_hosts() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("silent-hosts");
    std::fs::create_dir_all(&folder).unwrap();
    #[cfg(unix)]
    for host in ["dsh", "claude", "codex", "opencode", "pi"] {
        // Another test may have made it already.
        let _ = std::os::unix::fs::symlink(which::which("false").unwrap(), folder.join(host));
    }
    folder
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0x00C7_8417);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

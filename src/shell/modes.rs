//! What a tool's flags mean. They are read per tool: `grep -f` and `git log --follow` follow nothing.

use super::{Family, Invocation, Prints};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Plain,
    /// It watches, serves or asks, so its output cannot wait for its end.
    Live,
    MachineReadable,
}

const LIVE_WORDS: &[&str] = &["watch", "dev", "serve", "server", "start", "run", "ui", "debug", "menuconfig", "shell"];
const JVM_LIVE_TASKS: &[&str] = &["run", "dev", "bootRun", "quarkusDev", "appRun", "java"];
const MACHINE_FLAGS: &[&str] = &["--json", "--porcelain", "--format", "--null"];
const FORMAT_FLAGS: &[&str] = &[
    "--message-format",
    "--output-format",
    "--out-format",
    "--reporter",
    "--test-reporter",
    "--output",
    "-o",
    "-O",
    "-R",
];

impl Invocation {
    pub fn mode(&self) -> Mode {
        if self.is_live() {
            Mode::Live
        } else if self.is_machine_readable() {
            Mode::MachineReadable
        } else {
            Mode::Plain
        }
    }

    fn is_live(&self) -> bool {
        let is_live_flag = |arg: &String| {
            (arg.starts_with("--watch") && !arg.ends_with("=false"))
                || matches!(arg.as_str(), "--continuous" | "--interactive" | "--pdb" | "--ui" | "--inspect-brk")
        };
        let (subcommand, operand) = self.subcommands();
        let names_live_task = |task: &str| task.split([':', '-', '_']).any(|word| LIVE_WORDS.contains(&word));
        let mut operands = self.args.iter().filter(|arg| !arg.starts_with('-') && !arg.contains('='));
        match self.program.as_str() {
            // A pattern may look like any flag.
            _ if self.prints() == Prints::Matches => self.program == "find" && self.has(&["-ok", "-okdir"]),
            _ if self.args.iter().any(is_live_flag) => true,
            "tsc" | "vue-tsc" | "mocha" | "vite" | "pyright" | "ruff" => self.has(&["-w"]),
            "vitest" => self.has(&["-w"]) || matches!(subcommand, "watch" | "dev"),
            "pytest" | "py.test" => self.has(&["--trace", "-f", "--looponfail", "--pdbcls"]),
            "playwright" => self.has(&["--debug"]),
            "make" | "gmake" => operands.any(|target| {
                LIVE_WORDS.contains(&target.as_str()) || target.split(['-', '_']).any(|word| word == "watch")
            }),
            "npm" | "pnpm" | "yarn" | "bun" | "mise" | "just" | "task" => {
                let script = if matches!(subcommand, "run" | "run-script") { operand } else { subcommand };
                // `build:dev` names a configuration, not a server.
                names_live_task(&script.replace("dev", "").replace("run", ""))
            }
            _ if self.prints() == Prints::Log(Family::Jvm) => {
                self.has(&["-t", "--debug-jvm"])
                    || operands.any(|task| task.rsplit(':').next().is_some_and(|goal| JVM_LIVE_TASKS.contains(&goal)))
            }
            _ => false,
        }
    }

    fn is_machine_readable(&self) -> bool {
        self.has(MACHINE_FLAGS)
            || self.names_machine_format()
            || match self.program.as_str() {
                "git" => {
                    self.has_short("z")
                        || self.has(&["--numstat", "--raw"])
                        || self.args.iter().any(|arg| arg.starts_with("--pretty=") && arg.contains('%'))
                }
                "grep" | "egrep" | "fgrep" => self.has_short("zZ") || self.has(&["--null-data"]),
                "rg" | "fd" | "fdfind" => self.has(&["-0", "--print0", "--null-data", "--vimgrep", "-z"]),
                "find" => self.has(&["-print0", "-printf"]),
                "go" => self.has(&["-json"]),
                "eslint" | "pylint" | "shellcheck" => self.has(&["-f"]),
                "pyright" => self.has(&["--outputjson"]),
                "tsc" => self.has(&["--showConfig"]),
                "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" => self.has(&["-E", "-M", "-MM"]),
                _ => false,
            }
    }

    fn names_machine_format(&self) -> bool {
        let joined = self.args.iter().filter_map(|arg| arg.split_once('='));
        let apart = self.args.windows(2).map(|pair| (pair[0].as_str(), pair[1].as_str()));
        joined.chain(apart).any(|(flag, value)| {
            FORMAT_FLAGS.contains(&flag)
                && matches!(
                    value.split('-').next(),
                    Some("json" | "jsonl" | "xml" | "junit" | "sarif" | "csv" | "yaml")
                )
        })
    }
}

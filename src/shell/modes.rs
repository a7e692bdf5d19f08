//! What a tool's flags mean. They are read per tool: `grep -f` and `git log --follow` follow nothing.

use super::{Family, Invocation, Prints};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Plain,
    /// It watches, serves or asks, so its output cannot wait for its end.
    Live,
    MachineReadable,
}

/// A task with one of these words in its name runs until it is stopped.
const LIVE_WORDS: &[&str] = &[
    "watch",
    "watcher",
    "serve",
    "runserver",
    "devserver",
    "live",
    "livehtml",
    "livereload",
    "autobuild",
    "preview",
    "repl",
    "menuconfig",
    "nconfig",
    "interactive",
    "tail",
    "follow",
    "hmr",
    "hot",
    "reload",
    "autoreload",
    "listen",
    "tunnel",
    "jupyter",
    "notebook",
    "uvicorn",
    "gunicorn",
    "nodemon",
    "psql",
    "irb",
    "ssh",
    "attach",
    "browse",
    "open",
];
/// So does one with one of these, unless a word of [`FINITE_WORDS`] is beside it, as in `run-tests` or `build:dev`.
const OFTEN_LIVE_WORDS: &[&str] = &[
    "dev",
    "develop",
    "server",
    "start",
    "run",
    "up",
    "ui",
    "debug",
    "shell",
    "console",
    "logs",
    "storybook",
    "daemon",
    "restart",
    "launch",
    "boot",
    "demo",
    "emulator",
    "worker",
    "proxy",
    "monitor",
    "http",
    "httpd",
    "playground",
];
const FINITE_WORDS: &[&str] = &[
    "test",
    "tests",
    "build",
    "lint",
    "check",
    "checks",
    "typecheck",
    "compile",
    "assemble",
    "bundle",
    "install",
    "deps",
    "clean",
    "stop",
];
const LIVE_FLAGS: &[&str] = &[
    "--continuous",
    "--interactive",
    "--pdb",
    "--ui",
    "--inspect-brk",
    "--inspect-config",
    "--serve",
    "--hot",
    "--lsp",
];
/// The options of make, Maven and Gradle whose value is no task.
const VALUED_OPTIONS: &[&str] =
    &["-C", "--directory", "-f", "--file", "-p", "-pl", "--projects", "-P", "-x", "--tests", "--filter", "-F"];
const MACHINE_FLAGS: &[&str] = &["--json", "--porcelain", "--null"];
const FORMAT_FLAGS: &[&str] = &[
    "--format",
    "--formatter",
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
            (arg.starts_with("--watch") && !arg.ends_with("=false")) || LIVE_FLAGS.contains(&arg.as_str())
        };
        let (subcommand, operand) = self.subcommands();
        match self.program.as_str() {
            // A pattern may look like any flag.
            _ if self.prints() == Prints::Matches => self.program == "find" && self.has(&["-ok", "-okdir"]),
            _ if self.args.iter().any(is_live_flag) => true,
            "tsc" | "vue-tsc" | "mocha" | "vite" | "pyright" | "basedpyright" | "ruff" | "ava" | "tap" | "rollup"
            | "qunit" | "hugo" | "jekyll" => self.has(&["-w"]),
            "webpack" | "webpack-cli" | "rspack" => {
                self.has(&["-w"]) || self.tasks().any(|task| matches!(task, "serve" | "server" | "s" | "watch" | "w"))
            }
            // `cabal test run` and `sbt compile ~test` name several tasks.
            "sbt" | "mill" | "dune" | "zig" | "rake" | "scons" => {
                self.has(&["-w"]) || self.tasks().any(|task| task.starts_with('~') || is_live_task(task))
            }
            "stack" => self.has(&["--file-watch", "--exec"]),
            "mix" | "rails" | "nx" => is_live_task(subcommand),
            "vitest" => self.has(&["-w"]) || matches!(subcommand, "watch" | "dev"),
            "pytest" | "py.test" => self.has(&["--trace", "-f", "--looponfail", "--pdbcls"]),
            "playwright" => self.has(&["--debug"]),
            "make" | "gmake" | "ninja" | "tox" | "nox" => self.tasks().any(is_live_task),
            "cmake" => self.tasks().skip(1).any(is_live_task) && self.has(&["--target", "-t"]),
            "turbo" => self.tasks().filter(|task| *task != "run").any(is_live_task),
            "npm" | "pnpm" | "yarn" | "bun" | "mise" | "just" | "task" | "composer" | "lerna" | "deno" => {
                let script = if matches!(subcommand, "run" | "run-script" | "task") { operand } else { subcommand };
                // `test:ui` and `test:debug` wait for a person.
                let waits = script.starts_with("test") && words_of(script).iter().any(|it| it == "ui" || it == "debug");
                waits || is_live_task(script) || self.passes_on_watch_flag(script)
            }
            _ if self.prints() == Prints::Log(Family::Jvm) => {
                // In `:server:test` and `spring-boot:run`, the task is the last part.
                let mut tasks = self.tasks().filter_map(|task| task.rsplit(':').next());
                self.has(&["-t", "--debug-jvm"])
                    || tasks.any(|task| matches!(task, "java" | "exec") || is_live_task(task))
            }
            _ => false,
        }
    }

    /// The arguments that are no option, no option's value and no assignment.
    fn tasks(&self) -> impl Iterator<Item = &str> {
        let args = self.args.iter().map(String::as_str);
        std::iter::once("")
            .chain(args.clone())
            .zip(args)
            .filter(|(before, arg)| !VALUED_OPTIONS.contains(before) && !arg.starts_with('-') && !arg.contains('='))
            .map(|(_, task)| task)
    }

    /// Whether a script gets `-w`. Before `--`, npm takes that for a workspace.
    fn passes_on_watch_flag(&self, script: &str) -> bool {
        let start = if self.program == "npm" { "--" } else { script };
        !matches!(script, "install" | "i" | "add")
            && self.args.iter().skip_while(|arg| *arg != start).any(|it| it == "-w")
    }

    fn is_machine_readable(&self) -> bool {
        // To a test runner or linter, most formats are for people. To other tools, a format is a template.
        let has_template = self.has(&["--format"]) && !matches!(self.prints(), Prints::Log(_));
        self.has(MACHINE_FLAGS)
            || has_template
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
                    Some("json" | "jsonl" | "xml" | "junit" | "sarif" | "csv" | "yaml" | "html" | "checkstyle")
                )
        })
    }
}

fn is_live_task(name: &str) -> bool {
    let words = words_of(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    // `build-and-run`, `test:server:start` and `testServerRun` end with what they leave running.
    let ends_by_starting = matches!(words.last().map(String::as_str), Some("start" | "up" | "launch"))
        || (has(&["and", "server", "app", "boot"]) && words.last().is_some_and(|last| last == "run"))
        || (has(&["run", "start", "dev"]) && has(&["server"]) && !has(&["tests", "build"]));
    has(LIVE_WORDS) || ends_by_starting || (has(OFTEN_LIVE_WORDS) && !has(FINITE_WORDS))
}

/// `serve-docs`, `serve:docs` and `serveDocs` have the same words.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lowercase = false;
    for c in name.chars() {
        if follows_lowercase && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(c.to_ascii_lowercase());
        follows_lowercase = c.is_lowercase();
    }
    spaced.split(|c: char| !c.is_alphanumeric()).map(String::from).collect()
}

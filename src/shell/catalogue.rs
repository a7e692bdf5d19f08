//! What each known tool prints.

use super::Invocation;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prints {
    /// The noisy account of a test run, build, lint or install.
    Log(Family),
    /// `path:line:text`, or paths.
    Matches,
    GitStatus,
    GitLog,
    GitDiff,
    /// What was asked for, where every line may matter: a file, a table, a reply.
    Content,
    /// Text that was folded once and is being read back.
    Page,
    /// Nothing worth a filter.
    Little,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Cargo,
    Pytest,
    JsTests,
    Go,
    Jvm,
    /// Any other test runner.
    Tests,
    /// Compilers, linters, installers, and runners of tasks that may be any of these.
    Build,
}

/// The scripts and tasks that end by themselves, by the start of their names.
const FINITE_SCRIPTS: &[&str] =
    &["test", "build", "lint", "check", "typecheck", "type-check", "compile", "ci", "tsc", "verify", "coverage", "e2e"];

/// Programs that run tests, whatever their arguments.
#[rustfmt::skip]
const TEST_RUNNERS: &[&str] = &[
    "unittest", "nose2", "green", "trial", "behave", "robot", "rspec", "cucumber", "phpunit", "pest", "paratest",
    "behat", "ctest", "prove", "bats", "busted",
];
/// Programs whose subcommand or task says whether they test or build, as in `meson test` and `hugo build`.
#[rustfmt::skip]
const TASK_RUNNERS: &[&str] = &[
    "manage.py", "django-admin", "rails", "rake", "dotnet", "swift", "mix", "rebar3", "dart", "flutter", "bazel",
    "bazelisk", "meson", "sbt", "mill", "cabal", "stack", "dune", "zig", "deno", "composer", "just", "task", "turbo",
    "nx", "vite", "next", "nuxt", "astro", "mkdocs", "hugo", "jekyll", "mdbook", "ty", "pyrefly",
];
/// Compilers and the like, which end by themselves unless a flag tells them to watch.
#[rustfmt::skip]
const BUILDERS: &[&str] = &[
    "tsc", "vue-tsc", "make", "gmake", "ninja", "cmake", "scons", "msbuild", "gcc", "g++", "cc", "c++", "clang",
    "clang++", "gfortran", "javac", "kotlinc", "rustc", "sphinx-build", "sphinx", "rollup", "tsup",
];
/// Programs that print findings.
#[rustfmt::skip]
const LINTERS: &[&str] = &[
    "eslint", "oxlint", "stylelint", "markdownlint", "markdownlint-cli2", "jshint", "mypy", "pyright", "basedpyright",
    "pylint", "flake8", "pyflakes", "pycodestyle", "pydocstyle", "bandit", "yamllint", "golangci-lint", "staticcheck",
    "shellcheck", "hadolint", "actionlint", "rubocop", "phpcs", "psalm", "cppcheck", "clang-tidy", "cpplint",
    "luacheck", "perlcritic", "ktlint", "swiftlint", "tflint", "ansible-lint",
];

/// The most lines of a file that count as a brief look at it.
const BRIEF_LINES: u32 = 10;

impl Invocation {
    pub fn prints(&self) -> Prints {
        use Family::{Build, Cargo, Go, JsTests, Jvm, Pytest, Tests};
        use Prints::{Content, Little, Log, Matches, Page, Unknown};

        let (subcommand, operand) = self.subcommands();
        match (self.program.as_str(), subcommand) {
            ("vctx-page", _) => Page,
            _ if self.only_describes() => Content,
            _ if self.edits_in_place() => Little,
            ("git", _) => self.git_prints(subcommand, operand),
            ("cargo", "test" | "t" | "build" | "b" | "check" | "c" | "clippy" | "nextest" | "doc" | "install") => {
                Log(Cargo)
            }
            ("pytest" | "py.test" | "tox" | "nox", _) => Log(Pytest),
            ("jest" | "vitest" | "mocha" | "ava" | "tap" | "tape" | "jasmine" | "qunit" | "uvu" | "cucumber-js", _)
            | ("playwright" | "bun" | "deno", "test")
            | ("cypress", "run") => Log(JsTests),
            ("node", _) if self.has(&["--test"]) => Log(JsTests),
            ("go", "test" | "build" | "vet" | "install") | ("gotestsum", _) => Log(Go),
            ("mvn" | "mvnw" | "gradle" | "gradlew", _) => Log(Jvm),
            (program, _) if TEST_RUNNERS.contains(&program) => Log(Tests),
            (program, task) if TASK_RUNNERS.contains(&program) && is_finite_script(task) => {
                Log(if task.starts_with("test") { Tests } else { Build })
            }
            ("php", "artisan") if operand == "test" => Log(Tests),
            ("rake", "spec") | ("lein", "test") => Log(Tests),
            ("python", script) if script.ends_with("manage.py") && operand == "test" => Log(Tests),
            ("bash" | "sh" | "python", script) if is_test_script(script) => Log(Tests),
            (script, _) if is_test_script(script) => Log(Tests),
            ("npm" | "pnpm" | "yarn" | "bun", _) => self.package_manager_prints(subcommand, operand),
            ("uv", "pip") if matches!(operand, "install" | "sync") => Log(Build),
            ("pip" | "poetry" | "bundle" | "composer", "install") | ("uv", "sync") => Log(Build),
            // Without `-y` it stops to ask.
            ("apt-get" | "apt", "install") if self.has_short("y") || self.has(&["--yes", "--assume-yes"]) => Log(Build),
            ("apt-get" | "apt", "update") | ("pre-commit", "run" | "") | ("configure", _) => Log(Build),
            ("build" | "pyproject-build", _) if self.is_python_module || self.program != "build" => Log(Build),
            ("terraform" | "tofu", "init" | "plan" | "validate") | ("uv" | "poetry", "build") => Log(Build),
            ("xcodebuild", _) if !self.has(&["-list", "-version", "-showBuildSettings", "-showsdks"]) => Log(Build),
            ("docker" | "podman", "build") | ("dart" | "flutter" | "phpstan", "analyze" | "analyse") => Log(Build),
            ("dotnet", "restore" | "publish") | ("meson", "setup" | "install") | ("mix", "credo") => Log(Build),
            ("webpack" | "webpack-cli" | "rspack", "" | "build") => Log(Build),
            ("webpack" | "webpack-cli" | "rspack", _) if self.args[0].starts_with('-') => Log(Build),
            ("prettier" | "black", _) if self.has(&["--check", "--write"]) => Log(Build),
            ("ruff", "check" | "format" | "." | "") | ("biome", "check" | "lint" | "ci") => Log(Build),
            ("turbo" | "mise" | "composer" | "lerna", "run") | ("deno", "task") if is_finite_script(operand) => {
                Log(Build)
            }
            (program, _) if BUILDERS.contains(&program) || LINTERS.contains(&program) => Log(Build),
            ("grep" | "egrep" | "fgrep" | "rg" | "ag" | "ack" | "find" | "fd" | "fdfind", _) => Matches,
            ("gh", "run") if self.has(&["--log", "--log-failed"]) => Unknown,
            ("docker" | "kubectl", "logs" | "run" | "exec" | "compose" | "pull" | "push" | "buildx") => Unknown,
            ("docker", "container" | "service") if operand == "logs" => Unknown,
            ("kubectl", "apply" | "rollout" | "wait") if !self.has(&["-o", "--output"]) => Unknown,
            ("terraform" | "tofu", "show" | "output" | "state") | ("coverage", "report") => Content,
            ("go", "tool") if operand == "cover" => Content,
            ("pip" | "cargo" | "go" | "poetry", "list" | "show" | "freeze" | "tree" | "metadata" | "env" | "doc") => {
                Content
            }
            (
                "cat" | "bat" | "head" | "tail" | "sed" | "awk" | "nl" | "tac" | "less" | "more" | "cut" | "tr"
                | "sort" | "uniq" | "column" | "jq" | "yq" | "json.tool" | "xxd" | "od" | "hexdump" | "strings"
                | "base64" | "zcat" | "diff" | "comm" | "ls" | "dir" | "tree" | "du" | "df" | "wc" | "stat" | "file"
                | "ps" | "pgrep" | "lsof" | "env" | "printenv" | "man" | "curl" | "gh" | "glab" | "docker" | "kubectl"
                | "aws" | "gcloud" | "az" | "sqlite3" | "psql" | "mysql" | "jiyi-index" | "type" | "Get-Content" | "gc"
                | "Get-ChildItem",
                _,
            ) => Content,
            (
                "" | "cd" | "pushd" | "popd" | "pwd" | "echo" | "printf" | "export" | "set" | "unset" | "source" | "."
                | "true" | "false" | ":" | "test" | "[" | "sleep" | "mkdir" | "touch" | "chmod" | "rm" | "exit"
                | "which" | "read" | "wait" | "date" | "cp" | "mv" | "ln" | "rmdir" | "chown" | "kill" | "clear"
                | "whoami" | "uname" | "hostname" | "nproc" | "trap" | "ulimit",
                _,
            ) => Little,
            _ => Unknown,
        }
    }

    /// Whether it passes some of the lines of its stdin on unchanged, so that they are still the earlier tool's.
    pub fn passes_lines_on(&self) -> bool {
        matches!(
            self.program.as_str(),
            "head"
                | "tail"
                | "cat"
                | "tee"
                | "grep"
                | "egrep"
                | "rg"
                | "sort"
                | "uniq"
                | "less"
                | "more"
                | "Select-Object"
        )
    }

    /// Whether it prints whole files, or their ends.
    pub fn prints_files(&self) -> bool {
        matches!(self.program.as_str(), "cat" | "head" | "tail" | "zcat" | "less" | "more" | "Get-Content" | "gc")
    }

    /// Whether it prints a few lines to get one's bearings, as `ls` does in `ls && pytest`.
    pub fn is_brief(&self) -> bool {
        match (self.program.as_str(), self.subcommands().0) {
            ("ls", _) => !self.has_short("R"),
            ("head" | "tail", _) => {
                let mut counts =
                    self.args.iter().filter_map(|arg| arg.trim_start_matches(['-', 'n']).parse::<u32>().ok());
                counts.all(|count| count <= BRIEF_LINES) && !self.args.iter().any(|arg| arg.starts_with('+'))
            }
            ("wc" | "stat" | "file" | "df" | "du" | "pgrep", _) | ("git", "branch" | "rev-parse" | "status") => true,
            ("git", "log" | "diff" | "show") => self.has(&["--oneline", "--stat", "--name-only"]) && !self.has(&["-p"]),
            _ => self.has(&["--version"]),
        }
    }

    fn edits_in_place(&self) -> bool {
        let is_flag = |arg: &String| arg.starts_with("-i") || arg.starts_with("-pi") || arg.starts_with("--in-place");
        match self.program.as_str() {
            "sed" | "gsed" => self.args.iter().any(is_flag) || self.has_short("i"),
            "perl" => self.args.iter().any(is_flag),
            _ => false,
        }
    }

    /// Whether it lists what it would or can do. That looks like its log, but each line was asked for.
    fn only_describes(&self) -> bool {
        let describes = match self.program.as_str() {
            "make" | "gmake" => self.has(&["-n", "--dry-run", "--just-print", "help"]),
            "pytest" | "py.test" => self.has(&["--collect-only", "--co", "--fixtures", "--markers"]),
            "cargo" => self.has(&["--list"]) || self.subcommands() == ("nextest", "list"),
            "go" => self.has(&["-list"]),
            "jest" | "playwright" => self.has(&["--listTests", "--list"]),
            _ => false,
        };
        describes || self.has(&["--help"])
    }

    fn git_prints(&self, subcommand: &str, operand: &str) -> Prints {
        match subcommand {
            "status" => Prints::GitStatus,
            "log" => Prints::GitLog,
            "diff" | "show" => Prints::GitDiff,
            "grep" | "ls-files" => Prints::Matches,
            "add" | "restore" | "init" => Prints::Little,
            "stash" if !matches!(operand, "show" | "list") => Prints::Unknown,
            // These run hooks, or report progress.
            "commit" | "push" | "pull" | "fetch" | "clone" | "merge" | "rebase" | "cherry-pick" | "revert"
            | "checkout" | "switch" | "submodule" | "am" | "gc" | "bisect" => Prints::Unknown,
            _ => Prints::Content,
        }
    }

    fn package_manager_prints(&self, subcommand: &str, operand: &str) -> Prints {
        let script = if matches!(subcommand, "run" | "run-script") { operand } else { subcommand };
        match script {
            "t" | "jest" | "vitest" | "mocha" => Prints::Log(Family::JsTests),
            "install" | "i" | "add" | "eslint" => Prints::Log(Family::Build),
            "ls" | "list" | "view" | "info" | "outdated" | "why" | "audit" => Prints::Content,
            _ if !is_finite_script(script) => Prints::Unknown,
            _ if script.starts_with("test") => Prints::Log(Family::JsTests),
            _ => Prints::Log(Family::Build),
        }
    }
}

fn is_finite_script(name: &str) -> bool {
    FINITE_SCRIPTS.iter().any(|stem| {
        name.strip_prefix(stem).is_some_and(|rest| matches!(rest, "" | "s") || rest.starts_with([':', '-', '_', '.']))
    })
}

/// `run_tests.sh`, `scripts/test.sh` or `runtests.py`. Without the extension, `test` is the shell's own.
fn is_test_script(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = name.strip_suffix(".sh").or_else(|| name.strip_suffix(".py"));
    matches!(stem.unwrap_or(name), "run_tests" | "run-tests" | "runtests")
        || matches!(name, "test.sh" | "tests.sh" | "run_test.sh")
}

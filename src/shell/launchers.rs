//! Finds the tool behind launchers such as `npx`, `uv run` and `timeout`.

pub const WRAPPER: &str = "rtk-compress";

/// A tool and its arguments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invocation {
    /// Without folder, version or `.exe`.
    pub program: String,
    pub args: Vec<String>,
    /// It runs under `rtk-compress --` already.
    pub is_wrapped: bool,
    /// It runs under a launcher that a prefix must not go before: `sudo` may prompt, `exec` is the shell's own.
    pub has_fixed_launcher: bool,
    /// It runs as `python -m NAME`.
    pub is_python_module: bool,
    /// The `ssh`, `docker exec` or `bash -c` that it runs in.
    pub outer: Option<Box<Invocation>>,
}

/// The words of a launcher, and its options that take a value.
const LAUNCHERS: &[(&str, &[&str])] = &[
    ("npx", &["-p", "--package", "-w", "--workspace"]),
    ("bunx", &["-p", "--package"]),
    ("pnpx", &[]),
    ("npm exec", &["--package", "-w", "--workspace"]),
    ("pnpm exec", &[]),
    ("pnpm dlx", &["--package"]),
    ("yarn exec", &[]),
    ("yarn dlx", &["-p"]),
    ("bun x", &[]),
    ("uv run", UV_OPTIONS),
    ("uv tool run", UV_OPTIONS),
    ("uvx", UV_OPTIONS),
    ("poetry run", &[]),
    ("pipenv run", &[]),
    ("pdm run", &[]),
    ("hatch run", &[]),
    ("pipx run", &["--spec"]),
    ("conda run", &["-n", "--name", "-p", "--prefix"]),
    ("coverage run", &["--source", "--rcfile", "--omit", "--include"]),
    ("bundle exec", &[]),
    ("composer exec", &[]),
    ("pixi run", &["-e", "--environment"]),
    ("micromamba run", &["-n", "--name", "-p", "--prefix"]),
    ("env", &["-u", "--unset", "-C", "--chdir"]),
    ("timeout", &["-s", "--signal", "-k", "--kill-after"]),
    ("time", &["-f", "-o"]),
    ("nice", &["-n"]),
    ("stdbuf", &["-i", "-o", "-e"]),
    ("xvfb-run", &["-s", "-n"]),
    ("sudo", &["-u", "-g"]),
    ("exec", &["-a"]),
    ("command", &[]),
    ("xargs", &["-n", "-I", "-P", "-d", "-L"]),
];
const UV_OPTIONS: &[&str] = &[
    "--with",
    "--from",
    "-p",
    "--python",
    "--project",
    "--directory",
    "--extra",
    "--group",
    "--package",
    "--env-file",
    "--with-requirements",
];
const SSH_OPTIONS: &[&str] = &["-p", "-i", "-l", "-o", "-F", "-J", "-L", "-R", "-D", "-b", "-c", "-E", "-S"];
const CONTAINER_OPTIONS: &[&str] = &[
    "-e",
    "--env",
    "--env-file",
    "-u",
    "--user",
    "-w",
    "--workdir",
    "-v",
    "--volume",
    "--mount",
    "-p",
    "--name",
    "--network",
    "--platform",
];
const FIXED_LAUNCHERS: &[&str] = &["sudo", "exec", "command", "xargs"];

impl Invocation {
    pub fn of(mut words: &[String]) -> Self {
        let mut found = Self::default();
        while let Some((first, args)) = words.split_first() {
            let program = program_name(first);
            match launched_by(program, args).filter(|launched| !launched.is_empty()) {
                Some(launched) => words = launched,
                None => return Self { program: program.into(), args: args.to_vec(), ..found },
            }
            found.is_wrapped |= program == WRAPPER;
            found.has_fixed_launcher |= FIXED_LAUNCHERS.contains(&program);
            found.is_python_module = matches!(program, "python" | "py");
        }
        found
    }

    /// Whether this starts with `pattern`, as a user writes it in the settings: a program and first arguments.
    pub fn matches(&self, pattern: &str) -> bool {
        if self.outer.as_ref().is_some_and(|outer| outer.matches(pattern)) {
            return true;
        }
        let pattern = Self::of(&pattern.split_whitespace().map(String::from).collect::<Vec<_>>());
        self.program == pattern.program
            && (self.args.starts_with(&pattern.args) || self.rest().starts_with(&pattern.args))
    }

    /// The arguments from the subcommand on, past the tool's global options.
    pub fn rest(&self) -> &[String] {
        let valued: &[&str] = match self.program.as_str() {
            "git" => &["-C", "-c", "--git-dir", "--work-tree", "--namespace"],
            "cargo" => &["-Z", "-C", "--config", "--color"],
            "go" => &["-C"],
            "npm" => &["--prefix", "-w", "--workspace", "--loglevel"],
            "pnpm" | "yarn" | "bun" => &["-C", "--dir", "--cwd", "-F", "--filter"],
            "docker" | "kubectl" => &["--context", "-n", "--namespace", "-H"],
            _ => &[],
        };
        skip_options(&self.args, valued)
    }

    /// The subcommand, and the first argument after it that is no option.
    pub fn subcommands(&self) -> (&str, &str) {
        match self.rest().split_first() {
            Some((first, rest)) => (first, skip_options(rest, &[]).first().map_or("", String::as_str)),
            None => ("", ""),
        }
    }

    /// The arguments that are neither options nor the values of the `valued` ones.
    pub fn operands(&self, valued: &[&str]) -> Vec<&str> {
        let mut operands = Vec::new();
        let mut args = &self.args[..];
        while let Some((operand, rest)) = skip_options(args, valued).split_first() {
            operands.push(operand.as_str());
            args = rest;
        }
        operands
    }

    /// The shell line that this hands to another shell, container or machine, as `bash -c` and `ssh` do.
    pub(super) fn inner_script(&self) -> Option<String> {
        let quoted = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).ok();
        let script = match (self.program.as_str(), self.subcommands()) {
            ("bash" | "sh" | "zsh" | "dash" | "ash", _) => {
                let is_flag = |arg: &String| arg.starts_with('-') && !arg.starts_with("--") && arg.contains('c');
                skip_options(&self.args[self.args.iter().position(is_flag)?..], &["-o"]).first().cloned()
            }
            ("ssh", _) => Some(skip_options(skip_options(&self.args, SSH_OPTIONS).get(1..)?, SSH_OPTIONS).join(" ")),
            ("kubectl" | "oc", ("exec", _)) => quoted(&self.args[self.args.iter().position(|arg| arg == "--")? + 1..]),
            ("docker" | "podman", ("exec" | "run" | "compose" | "container", _)) | ("docker-compose", _) => {
                let verb = self.args.iter().position(|arg| arg == "exec" || arg == "run")?;
                quoted(skip_options(&self.args[verb + 1..], CONTAINER_OPTIONS).get(1..)?)
            }
            _ => None,
        };
        script.filter(|script| !script.is_empty())
    }

    /// Whether one of `flags` is given, alone or as `flag=value`.
    pub fn has(&self, flags: &[&str]) -> bool {
        self.args.iter().any(|arg| flags.contains(&arg.split('=').next().unwrap_or(arg)))
    }

    /// Whether one of `letters` is among the short options, which may be bundled as in `-rnZ`.
    pub fn has_short(&self, letters: &str) -> bool {
        let mut bundles = self.args.iter().take_while(|arg| *arg != "--").filter_map(|arg| arg.strip_prefix('-'));
        bundles.any(|bundle| bundle.chars().all(char::is_alphabetic) && bundle.contains(|c| letters.contains(c)))
    }
}

fn launched_by<'a>(program: &str, args: &'a [String]) -> Option<&'a [String]> {
    let after = |flag: &str| args.iter().position(|arg| arg == flag).map(|at| &args[at + 1..]);
    match program {
        WRAPPER => return after("--"),
        "ctxkit" => return args.first().is_some_and(|arg| arg == WRAPPER || arg == "vctx-page").then_some(args),
        "python" | "py" => {
            // After a script's name, `-m` is the script's.
            let options = args.len() - skip_options(args, &["-W", "-X"]).len();
            return after("-m").filter(|module| args.len() - module.len() <= options);
        }
        _ => {}
    }
    LAUNCHERS.iter().find_map(|(name, valued)| {
        let mut name = name.split(' ');
        let mut rest = (name.next() == Some(program)).then_some(args)?;
        for word in name {
            rest = skip_options(rest, &["-F", "--filter", "-C", "--dir"])
                .split_first()
                .filter(|(first, _)| *first == word)?
                .1;
        }
        rest = skip_options(rest, valued);
        match program {
            "timeout" => rest.get(1..),
            "env" | "sudo" => Some(&rest[rest.iter().take_while(|word| word.contains('=')).count()..]),
            _ => Some(rest),
        }
    })
}

fn skip_options<'a>(mut args: &'a [String], valued: &[&str]) -> &'a [String] {
    // `+nightly` picks a toolchain.
    while let Some(option) = args.first().filter(|arg| arg.starts_with(['-', '+'])) {
        args = args.get(if valued.contains(&option.as_str()) { 2 } else { 1 }..).unwrap_or_default();
    }
    args
}

fn program_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let name = [".exe", ".cmd", ".bat"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    let name = name.split_once('@').map_or(name, |(package, _)| package);
    match name.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '-')) {
        stem @ ("python" | "pip" | "pytest" | "gcc" | "g++" | "clang" | "clang++") => stem,
        _ => name,
    }
}

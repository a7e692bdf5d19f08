//! A bash script as a flat list of its simple commands, each with where its stdout ends up.

use std::collections::HashSet;

use super::scanner::{MAX_NESTING, Word};
use super::syntax::{self, Command, Step};

pub const MAX_COMMAND_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unparsed {
    #[error("longer than {MAX_COMMAND_BYTES} bytes")]
    TooLong,
    #[error("nested deeper than {MAX_NESTING}")]
    TooDeep,
    #[error("not valid bash")]
    Syntax,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// Whoever ran the script.
    Caller,
    Pipe,
    File,
    Background,
}

/// Commands inside substitutions, here-documents and function bodies are not listed.
#[derive(Clone, Debug)]
pub struct SimpleCommand {
    /// Without quotes, leading assignments or redirections. Never empty.
    pub words: Vec<String>,
    /// The byte offset of the first word.
    pub offset: usize,
    /// The leading `NAME=value` words.
    pub assignments: Vec<String>,
    pub stdout: Destination,
    /// The target of the nearest `>`, its own or that of a group around it.
    pub stdout_file: Option<String>,
    /// Its stderr goes to a file that someone may read.
    pub keeps_stderr: bool,
    pub reads_pipe: bool,
    /// The script has defined a function or an alias of this name, which only the shell can run.
    pub is_function: bool,
    /// The script has given it a `PATH` that may lack some of the caller's folders.
    pub has_other_path: bool,
}

pub fn parse(script: &str) -> Result<Vec<SimpleCommand>, Unparsed> {
    if script.len() > MAX_COMMAND_BYTES {
        return Err(Unparsed::TooLong);
    }
    let mut walk = Walk::default();
    walk.steps(&syntax::script(script)?, Destination::Caller);
    Ok(walk.commands)
}

#[derive(Default)]
struct Walk {
    commands: Vec<SimpleCommand>,
    functions: HashSet<String>,
    lasting: Lasting,
}

/// What a command changes for those after it, until the end of its subshell.
#[derive(Clone, Copy, Default)]
struct Lasting {
    redirected_by_exec: bool,
    keeps_stderr: bool,
    has_other_path: bool,
}

impl Walk {
    fn steps(&mut self, steps: &[Step], stdout: Destination) {
        for step in steps {
            self.step(step, stdout);
        }
    }

    fn step(&mut self, step: &Step, outer_stdout: Destination) {
        let stdout = match step {
            _ if step.redirections.stdout.is_some() => Destination::File,
            Step { writes_pipe: true, .. } => Destination::Pipe,
            Step { is_background: true, .. } => Destination::Background,
            _ => outer_stdout,
        };
        let first = self.commands.len();
        match &step.command {
            Command::Simple { assignments, words } => self.simple(step, assignments, words, stdout),
            Command::Group(steps) => self.steps(steps, stdout),
            Command::Subshell(steps) => {
                let outside = self.lasting;
                self.steps(steps, stdout);
                self.lasting = outside;
            }
            Command::Function { name, body } => {
                // Its commands are not listed, but what they do to `PATH` holds once it is called.
                let outside = self.lasting;
                self.step(body, stdout);
                self.commands.truncate(first);
                self.lasting = Lasting { has_other_path: self.lasting.has_other_path, ..outside };
                self.functions.insert(name.clone());
            }
        }
        for command in &mut self.commands[first..] {
            command.keeps_stderr |= step.redirections.keeps_stderr;
            if command.stdout_file.is_none() {
                command.stdout_file.clone_from(&step.redirections.stdout);
            }
        }
    }

    fn simple(&mut self, step: &Step, assignments: &[Word], words: &[Word], stdout: Destination) {
        let has_other_path = self.lasting.has_other_path || assignments.iter().any(replaces_path);
        let Some((name, arguments)) = words.split_first() else {
            self.lasting.has_other_path = has_other_path;
            return;
        };
        let listed = [name].into_iter().chain(arguments.iter().filter(|word| !word.is_process_substitution()));
        let words: Vec<String> = listed.map(|word| word.text.clone()).collect();
        if words == ["exec"] {
            self.lasting.redirected_by_exec |= step.redirections.stdout.is_some();
            self.lasting.keeps_stderr |= step.redirections.keeps_stderr;
        }
        let to_file = self.lasting.redirected_by_exec && stdout == Destination::Caller;
        self.lasting.has_other_path |= match words[0].as_str() {
            "export" | "declare" | "typeset" | "readonly" | "local" => arguments.iter().any(replaces_path),
            "unset" => words.iter().any(|word| word == "PATH"),
            "eval" => words.iter().flat_map(|word| word.split([' ', ';'])).any(is_replacement_of_path),
            // Unlike a project's scripts, which add to `PATH`, these set it.
            "source" | "." => words.get(1).is_some_and(|file| ["/etc/profile", "/etc/environment"].contains(&&**file)),
            _ => false,
        };
        if words[0] == "alias" {
            self.functions.extend(words.iter().filter_map(|word| Some(word.split_once('=')?.0.to_owned())));
        }
        self.commands.push(SimpleCommand {
            has_other_path,
            offset: name.offset,
            assignments: assignments.iter().map(|word| word.text.clone()).collect(),
            stdout: if to_file { Destination::File } else { stdout },
            stdout_file: None,
            keeps_stderr: self.lasting.keeps_stderr,
            reads_pipe: step.reads_pipe,
            is_function: self.functions.contains(&words[0]),
            words,
        });
    }
}

fn replaces_path(word: &Word) -> bool {
    // Between single quotes, `$PATH` is only text.
    word.raw.starts_with("PATH='") && word.raw.ends_with('\'') || is_replacement_of_path(&word.text)
}

fn is_replacement_of_path(word: &str) -> bool {
    let is_old_path = |part: &str| matches!(part.trim_matches('"'), "$PATH" | "${PATH}");
    word.strip_prefix("PATH=").is_some_and(|value| !value.split(':').any(is_old_path))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `@` stands before each listed command.
    const SCRIPTS: &[&str] = &[
        "@git commit -m \"$(cat <<'E'\nit's ) \"done\nE\n)\" && @make",
        "@cat <<-A <<B | @wc\n\tmake\n\tA\nmake \\\nB\nB\n@make",
        "x=$(case $1 in a) make;; esac) y=(a # b )\n c) 2>&1 @make # make",
        "case $x in (a|b) @make;& *) ;; esac; for ((i = 0; i < (2); i++)) do @make; done",
        "[[ $a =~ ^(b|c)$ && $d < e ]] || ((f << 2)) || ((@make) | @wc)",
        "if ! time -p @make; then @a; elif @b; then @c; else { @d; } fi >log",
        "function f { make; }; g() (make); @diff <(make) ${a:-'}'} $'\\'' `make` a#b; @echo done",
        "while @read -r x\ndo\n  @make \\\n all\ndone <list; {fd}>x @中文 &",
    ];

    #[test]
    fn lists_the_commands_that_the_script_itself_runs() {
        for marked in SCRIPTS {
            let mut script = marked.replace('@', "");
            for command in parse(&script).unwrap().iter().rev() {
                script.insert(command.offset, '@');
            }
            assert_eq!(script, *marked);
        }
    }

    #[test]
    fn words_lose_only_their_own_quotes() {
        let words = &parse(r#"a"b"'c' "it's" 'C:\x' "\$\y" \; "$(d "e")" >f"#).unwrap()[0].words;
        assert_eq!(words, &["abc", "it's", r"C:\x", r"$\y", ";", r#"$(d "e")"#]);
    }

    #[test]
    fn refuses_what_is_unfinished_or_out_of_place() {
        let scripts =
            ["a |", "a &&", "; a", "a ;; b", "(a", "a)", "{ a }", "if a; then fi", "a >", "a <<E\nb", "a $(b", "fi"];
        for script in scripts {
            assert_eq!(parse(script).unwrap_err(), Unparsed::Syntax, "{script}");
        }
        for opening in ["( ", "$(", "${a:-", "a=(b", "f() ", "coproc ", "<("] {
            assert!(parse(&opening.repeat(5000)).is_err(), "{opening}");
        }
    }
}

//! How a hook's handler names `ctxkit hook HOST`, in each form that a host runs.

use anyhow::Result;
use serde_json::Value;

use crate::hosts::installation::is_ctxkit;

/// PowerShell takes each of these for a single quote.
const POWERSHELL_QUOTES: [char; 5] = ['\'', '\u{2018}', '\u{2019}', '\u{201a}', '\u{201b}'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CommandForm {
    PosixShell,
    PowerShell,
    /// The program alone, with a list `args` beside it. No shell reads it.
    Arguments,
}

impl CommandForm {
    /// The handler's `command`.
    pub fn command(self, executable: &str, host: &str) -> Result<String> {
        Ok(match self {
            Self::PosixShell => format!("{} hook {host}", shlex::try_quote(executable)?),
            Self::PowerShell => {
                let mut quoted = executable.to_owned();
                for quote in POWERSHELL_QUOTES {
                    quoted = quoted.replace(quote, &format!("{quote}{quote}"));
                }
                // Without the `&`, a quoted path is only a string.
                format!("& '{quoted}' hook {host}")
            }
            Self::Arguments => executable.into(),
        })
    }
}

/// The executable that a handler runs, if the handler is ctxkit's hook for `host`.
pub fn own_executable(handler: &Value, host: &str) -> Option<String> {
    let command = handler["command"].as_str()?;
    let words = if let Some(args) = handler["args"].as_array() {
        [command].into_iter().chain(args.iter().filter_map(Value::as_str)).map(String::from).collect()
    } else if let Some(call) = command.strip_prefix("& '") {
        powershell_words(call)?
    } else {
        shlex::split(command)?
    };
    let (executable, arguments) = words.split_first()?;
    (is_ctxkit(executable) && arguments == ["hook", host]).then(|| executable.clone())
}

/// The words of a call, from after its opening quote.
fn powershell_words(call: &str) -> Option<Vec<String>> {
    let (quoted, arguments) = call.rsplit_once('\'')?;
    let mut executable = quoted.to_owned();
    for quote in POWERSHELL_QUOTES {
        executable = executable.replace(&format!("{quote}{quote}"), &quote.to_string());
    }
    Some([executable].into_iter().chain(arguments.split_whitespace().map(String::from)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const ON_WINDOWS: &str = r"C:\Users\Jo O'Neil’s $PC\ctxkit.exe";

    #[test]
    fn powershell_gets_the_call_operator_and_a_literal_path() {
        let command = CommandForm::PowerShell.command(ON_WINDOWS, "codex").unwrap();
        assert_eq!(command, r"& 'C:\Users\Jo O''Neil’’s $PC\ctxkit.exe' hook codex");
    }

    #[test]
    fn each_form_is_known_again() {
        for form in [CommandForm::PosixShell, CommandForm::PowerShell, CommandForm::Arguments] {
            let mut handler = json!({ "command": form.command(ON_WINDOWS, "codex").unwrap() });
            if form == CommandForm::Arguments {
                handler["args"] = json!(["hook", "codex"]);
            }
            assert_eq!(own_executable(&handler, "codex").as_deref(), Some(ON_WINDOWS));
            assert_eq!(own_executable(&handler, "claude"), None);
        }
    }
}

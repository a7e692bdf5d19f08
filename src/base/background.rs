//! Work that an agent should not wait for.

use std::io;
use std::process::{Command, Stdio};

/// This executable with `arguments`, set up to outlive the hook that starts it and to hold none of its pipes.
pub fn command(arguments: &[&str]) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

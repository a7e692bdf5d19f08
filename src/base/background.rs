//! Work that an agent should not wait for.

use std::io;
use std::process::{Command, Stdio};

/// `ctxkit` with `arguments`, set up to outlive the hook that starts it and to hold none of its pipes.
pub fn command(arguments: &[&str]) -> io::Result<Command> {
    // The caller may be `vctx-page`, which is installed beside it.
    let own = std::env::current_exe()?;
    let is_filter = own.file_stem().and_then(|name| name.to_str()).is_some_and(|name| name.starts_with("vctx-page"));
    let program = if is_filter { own.with_file_name(format!("ctxkit{}", std::env::consts::EXE_SUFFIX)) } else { own };
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

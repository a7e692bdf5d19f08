//! What must be done for the wrapper once it is gone.

use std::io::{self, PipeReader};
use std::process::{Command, Stdio};

/// A tiny process that kills the child if the wrapper dies, so that SIGKILL ends the command as it would have without
/// the wrapper. Dropping it calls that off.
#[cfg(unix)]
pub struct Watchdog(std::process::Child);

#[cfg(unix)]
impl Watchdog {
    /// Starts the child by `spawn`, and watches over it where that is possible.
    pub fn over(spawn: impl FnOnce() -> io::Result<std::process::Child>) -> io::Result<Watched> {
        let child = spawn()?;
        // Nothing is ever written, so `read` returns when the wrapper's end of the pipe closes.
        let mut shell = detached_shell(&format!("read line; kill -KILL {}", child.id()));
        Ok((child, shell.stdin(Stdio::piped()).spawn().ok().map(Self)))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A job object, whose processes Windows kills when the wrapper dies. Dropping it calls that off.
#[cfg(windows)]
pub struct Watchdog(std::mem::ManuallyDrop<win32job::Job>);

#[cfg(windows)]
impl Watchdog {
    /// Starts the child by `spawn`, and watches over it where that is possible.
    pub fn over(spawn: impl FnOnce() -> io::Result<std::process::Child>) -> io::Result<Watched> {
        // The wrapper joins the job first, so that the child and all that it starts are born in it.
        let join = || {
            let mut limits = win32job::ExtendedLimitInfo::new();
            let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
            job.assign_current_process().ok()?;
            Some(Self(std::mem::ManuallyDrop::new(job)))
        };
        let watchdog = join();
        Ok((spawn()?, watchdog))
    }
}

#[cfg(windows)]
impl Drop for Watchdog {
    /// The handle stays open: if the limit could not be lifted, closing it would kill the wrapper too.
    fn drop(&mut self) {
        let _ = self.0.set_extended_limit_info(&win32job::ExtendedLimitInfo::new());
    }
}

type Watched = (std::process::Child, Option<Watchdog>);

/// Reads `pipe` to its end. Without a reader, a service that the command left running would die at its next write.
pub fn drain(pipe: PipeReader) -> io::Result<()> {
    detached_shell("PATH=/usr/bin:/bin:$PATH; exec cat").stdin(pipe).spawn().map(drop)
}

/// It holds none of the caller's streams or folders, and a signal to the caller's process group passes it by.
fn detached_shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).current_dir("/").stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell
}

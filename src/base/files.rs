//! Files that only their owner can open, written so that a kill or a full disk spoils nothing.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Creates `dir` and its missing parents, open to their owner only.
pub fn create_private_dir(dir: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)
}

/// Opens `path` for appending, creating it and its folder if need be.
pub fn open_private_append(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true);
    in_private_dir(parent(path), || options.open(path))
}

/// Appends `line` in one write, so that the lines of parallel processes do not mix.
pub fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let mut file = open_private_append(path)?;
    let mut last = [0];
    // A full disk can leave half a line, which must not spoil this one.
    let is_torn = file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)).is_ok() && last != *b"\n";
    file.write_all(format!("{}{line}\n", if is_torn { "\n" } else { "" }).as_bytes())
}

/// Runs `create`, making `dir` first only if it turns out to be missing: most calls find it there.
pub fn in_private_dir<T>(dir: &Path, create: impl Fn() -> io::Result<T>) -> io::Result<T> {
    survive_file_size_limit();
    match create() {
        Err(err) if err.kind() == io::ErrorKind::NotFound => create_private_dir(dir).and_then(|()| create()),
        result => result,
    }
}

/// Replaces `path` in one step, synced to disk: a reader or a crash sees the old bytes or the new.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, bytes, File::sync_all)?;
    #[cfg(unix)]
    File::open(parent(path))?.sync_all()?;
    Ok(())
}

/// Replaces `path` in one step without waiting for the disk. That survives a killed process, but not a power cut.
pub fn replace_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, bytes, |_| Ok(()))
}

/// The one atomic write. `finish` gets the new file before it takes the name.
pub fn replace_with(path: &Path, bytes: &[u8], finish: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let dir = parent(path);
    let mut file = in_private_dir(dir, || tempfile::NamedTempFile::new_in(dir))?;
    file.write_all(bytes)?;
    finish(file.as_file())?;
    file.persist(path)?;
    Ok(())
}

/// Restarts a file's time to expiry, where the store can be written.
pub fn mark_used(path: &Path) {
    let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

/// `None` if the file is missing, or dated in the future.
pub fn age(path: &Path) -> Option<Duration> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()?.elapsed().ok()
}

/// A file that was dated by a clock that ran ahead is dated now, so that it can grow old.
pub fn settled_age(path: &Path) -> Option<Duration> {
    age(path).or_else(|| {
        mark_used(path);
        path.exists().then_some(Duration::ZERO)
    })
}

/// A file that is gone already is no error.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// The entries of a folder that may not exist yet.
pub fn entries(dir: &Path) -> io::Result<impl Iterator<Item = fs::DirEntry> + use<>> {
    let entries = match fs::read_dir(dir) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => None,
        entries => Some(entries?),
    };
    Ok(entries.into_iter().flatten().flatten())
}

/// Makes a write past `ulimit -f` an error like any other. By default its signal ends the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::{Arc, Once};
        static CAUGHT: Once = Once::new();
        CAUGHT.call_once(|| drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())));
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

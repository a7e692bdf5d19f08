//! Files that are still being written. Each is locked by its writer, so one that can be locked was left by a kill.
//!
//! A save that was cut short is removed. The copy of a running command's output becomes a saved output.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::UTF_8;
use tempfile::NamedTempFile;

use super::{FRAME_BYTES, Origin, Settings, Store, entries, files};
use crate::secrets;

pub(super) const PARTIAL_PREFIX: &str = ".partial-";
/// A running command's copy starts afresh at this share of the size limit: its end is what tells why it hung.
const RUNNING_SHARE: u64 = 16;
/// An empty file may be one that its writer is about to lock.
const TIME_TO_LOCK: Duration = Duration::from_secs(3600);
/// As shells report SIGKILL.
const KILLED_STATUS: i32 = 137;

/// What a running command has printed so far, after a line with its origin. Dropping it removes it.
pub struct RunningCopy {
    file: NamedTempFile,
    header_bytes: u64,
    bytes: u64,
    max_bytes: u64,
}

impl RunningCopy {
    pub fn append(&mut self, chunk: &[u8]) -> io::Result<()> {
        let mut file = self.file.as_file();
        if self.bytes + chunk.len() as u64 > self.max_bytes {
            file.set_len(self.header_bytes)?;
            file.seek(io::SeekFrom::End(0))?;
            self.bytes = 0;
        }
        self.bytes += chunk.len() as u64;
        file.write_all(chunk)
    }
}

impl Store {
    pub fn running_copy(&self, origin: &Origin, settings: &Settings) -> io::Result<RunningCopy> {
        let file = create_locked(&self.running_dir(), "")?;
        let origin = Origin {
            command: secrets::mask(&origin.command).into_owned(),
            at: Some(jiff::Timestamp::now().as_second()),
            exit_code: Some(KILLED_STATUS),
            ..origin.clone()
        };
        let header = serde_json::to_string(&origin)? + "\n";
        file.as_file().write_all(header.as_bytes())?;
        let max_bytes = settings.max_bytes() / RUNNING_SHARE;
        Ok(RunningCopy { file, header_bytes: header.len() as u64, bytes: 0, max_bytes })
    }

    /// Saves what killed commands had printed. Where the store cannot be written, it waits for a later call.
    pub fn recover_killed_runs(&self) {
        for path in entries(&self.running_dir()).into_iter().flatten().map(|entry| entry.path()) {
            if let Some(file) = open_abandoned(&path) {
                let _ = self.recover(&file).and_then(|()| files::remove(&path));
            }
        }
    }

    fn recover(&self, file: &File) -> io::Result<()> {
        let mut copy = BufReader::new(file);
        let mut bytes = Vec::new();
        copy.read_until(b'\n', &mut bytes)?;
        let Ok(origin) = serde_json::from_slice(&bytes) else { return Ok(()) };
        if copy.fill_buf()?.is_empty() {
            return Ok(());
        }
        let mut writer = self.writer(UTF_8)?;
        loop {
            bytes.clear();
            if copy.by_ref().take(FRAME_BYTES as u64).read_to_end(&mut bytes)? == 0 {
                return self.commit(&mut writer, &origin).map(drop);
            }
            writer.append(&bytes)?;
        }
    }

    /// Removes the saves that were cut short, and with `and_runs` what killed commands had printed.
    pub(super) fn remove_abandoned(&self, and_runs: bool) -> io::Result<()> {
        let running = self.running_dir();
        let paths = self.unfinished()?.filter(|path| and_runs || !path.starts_with(&running));
        paths.filter(|path| open_abandoned(path).is_some()).try_for_each(|path| files::remove(&path))
    }

    pub(super) fn unfinished_bytes(&self) -> io::Result<u64> {
        Ok(self.unfinished()?.filter_map(|path| fs::metadata(path).ok()).map(|metadata| metadata.len()).sum())
    }

    fn unfinished(&self) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
        let saves = entries(&self.dir)?.filter(|entry| entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX));
        Ok(saves.chain(entries(&self.running_dir())?).map(|entry| entry.path()))
    }

    fn running_dir(&self) -> PathBuf {
        self.dir.join("running")
    }
}

pub(super) fn create_locked(dir: &Path, prefix: &str) -> io::Result<NamedTempFile> {
    let file = files::in_private_dir(dir, || NamedTempFile::with_prefix_in(prefix, dir))?;
    // On a file system without locks, nobody can take the file for abandoned either.
    let _ = file.as_file().try_lock();
    Ok(file)
}

fn open_abandoned(path: &Path) -> Option<File> {
    let file = File::open(path).ok()?;
    let had_time = file.metadata().ok()?.len() > 0 || files::settled_age(path)? > TIME_TO_LOCK;
    // A writer that ends in good order takes the name away before it lets go of the lock.
    (had_time && file.try_lock().is_ok() && path.exists()).then_some(file)
}

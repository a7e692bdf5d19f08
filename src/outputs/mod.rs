//! Saved originals: immutable files named by their content, written and then renamed.
//!
//! Saving takes no lock and reading needs no write access, so both work beside other agents and
//! inside a sandbox. A file's modification time is its last save or read.

mod expiry;
mod format;
mod id;
mod journal;
mod origin;
pub mod read;
mod reader;
mod removed;
mod sessions;
mod settings;
mod unfinished;
mod writer;

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use encoding_rs::Encoding;

pub use self::id::OutputId;
pub use self::journal::Journal;
pub use self::origin::Origin;
pub use self::reader::Output;
pub use self::removed::Removed;
pub use self::settings::Settings;
pub use self::unfinished::RunningCopy;
pub use self::writer::{FRAME_BYTES, Writer};
use crate::base::files::{self, entries};
use crate::base::home::Home;
use crate::base::{Error, ErrorKind};

/// What most file systems allot at a time.
const BLOCK_BYTES: u64 = 4096;

/// A saved output as the folder lists it, without opening it.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: OutputId,
    pub packed_bytes: u64,
    pub last_used: SystemTime,
}

impl Listing {
    fn new(id: OutputId, metadata: &fs::Metadata) -> Option<Self> {
        Some(Self { id, packed_bytes: metadata.len(), last_used: metadata.modified().ok()? })
    }

    /// In whole blocks, with one more for its origins.
    fn disk_bytes(&self) -> u64 {
        self.packed_bytes.next_multiple_of(BLOCK_BYTES) + BLOCK_BYTES
    }
}

#[derive(Clone, Debug)]
pub struct Store {
    home: Home,
    dir: PathBuf,
}

impl Store {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone(), dir: home.join("outputs") }
    }

    pub fn writer(&self, encoding: &'static Encoding) -> io::Result<Writer> {
        self.with_room(|| Writer::create(&self.dir, encoding))
    }

    /// Gives what `writer` holds its name, pins it to the origin's session, and keeps the store within its limits.
    /// After an error the writer can still hand its content back.
    pub fn commit(&self, writer: &mut Writer, origin: &Origin) -> io::Result<OutputId> {
        let id = writer.id();
        if let Ok(earlier) = File::open(self.path(id)).and_then(Output::new) {
            writer.inherit(earlier.index)?;
        }
        self.with_room(|| writer.write_index())?;
        // These first: whoever sees the output also sees where it belongs.
        self.with_room(|| self.add_origin(id, origin))?;
        if let Some(session) = &origin.session {
            self.with_room(|| self.pin(session, id))?;
        }
        writer.rename(&self.path(id))?;
        self.log_change(id)?;
        // Not worth a result: the output is there, and the next save tries again.
        if let Some(saved) = self.listing(id) {
            let _ = self.sweep_if_due(&saved);
        }
        Ok(id)
    }

    pub fn save(&self, bytes: &[u8], encoding: &'static Encoding, origin: &Origin) -> io::Result<OutputId> {
        self.commit(&mut self.write(bytes, encoding)?, origin)
    }

    /// A writer that holds all of `bytes`, ready for [`Store::commit`].
    pub fn write(&self, bytes: &[u8], encoding: &'static Encoding) -> io::Result<Writer> {
        let mut writer = self.writer(encoding)?;
        for chunk in bytes.chunks(FRAME_BYTES) {
            self.with_room(|| writer.append(chunk))?;
        }
        Ok(writer)
    }

    pub fn open(&self, id: OutputId) -> Result<Output, Error> {
        let path = self.path(id);
        File::open(&path).and_then(Output::new).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound if self.removed(id).is_some() => {
                Error::not_found(format!("{id} has expired or was purged")).with_hint("run its command again")
            }
            io::ErrorKind::NotFound => Error::not_found(format!("no saved output {id} in {}", self.dir.display()))
                .with_hint("vctx-page outputs list"),
            io::ErrorKind::Unsupported => {
                Error::new(ErrorKind::Storage, format!("{id} was saved by a newer ctxkit")).with_hint("upgrade ctxkit")
            }
            _ => Error::new(ErrorKind::Storage, format!("cannot read {}: {cause}", path.display()))
                .with_hint("if it is damaged, `zstd -dc` on it prints what is left"),
        })
    }

    /// Restarts the time to expiry. Indexing and listing do not count as use.
    pub fn mark_used(&self, id: OutputId) {
        files::mark_used(&self.path(id));
    }

    /// Every saved output, in no order.
    pub fn list(&self) -> io::Result<Vec<Listing>> {
        let listing = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".zst")?.parse().ok()?;
            Listing::new(id, &entry.metadata().ok()?)
        };
        Ok(entries(&self.dir)?.filter_map(listing).collect())
    }

    /// `None` if there is no such output.
    pub fn listing(&self, id: OutputId) -> Option<Listing> {
        Listing::new(id, &fs::metadata(self.path(id)).ok()?)
    }

    /// When an output was last saved or removed, if one ever was.
    pub fn last_changed(&self) -> Option<SystemTime> {
        fs::metadata(&self.dir).and_then(|metadata| metadata.modified()).ok()
    }

    fn path(&self, id: OutputId) -> PathBuf {
        self.dir.join(format!("{id}.zst"))
    }
}

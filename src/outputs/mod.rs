//! Saved originals: immutable files named by their content, written and then renamed.
//!
//! Saving takes no lock and reading needs no write access, so both work beside other agents and
//! inside a sandbox. A file's modification time is its last save or read.

mod expiry;
mod format;
mod id;
mod reader;
mod writer;

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

pub use self::expiry::Settings;
pub use self::id::OutputId;
pub use self::reader::Output;
pub use self::writer::{FRAME_BYTES, Writer};
use crate::home::{self, Home};

const PARTIAL_PREFIX: &str = ".partial-";
const COMMAND_CHARS: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("no saved output {id} in {}\nhint: vctx-page outputs list", dir.display())]
    Unknown { id: OutputId, dir: PathBuf },
    #[error("{0} has expired or was purged\nhint: run its command again")]
    Expired(OutputId),
    #[error("{0} was saved by a newer ctxkit\nhint: upgrade ctxkit")]
    Newer(OutputId),
    #[error("cannot read {}: {cause}\nhint: if it is damaged, `zstd -dc` on it prints what is left", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
}

impl OutputError {
    /// Whether there is simply no such output, as against one that cannot be read.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Unknown { .. } | Self::Expired(_))
    }
}

/// Where an output came from. The same bytes can have several origins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// The name that statistics count it under.
    pub tool: String,
    pub command: String,
    /// Resolved to a workspace only when searching, so that saving never runs git.
    pub cwd: String,
    /// With these two, folding the original again gives what the model saw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<usize>,
}

/// A saved output as the folder lists it, without opening it.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: OutputId,
    pub packed_bytes: u64,
    pub last_used: SystemTime,
}

#[derive(Clone, Debug)]
pub struct Store {
    dir: PathBuf,
}

impl Store {
    pub fn new(home: &Home) -> Self {
        Self { dir: home.join("outputs") }
    }

    pub fn writer(&self, encoding: &'static Encoding) -> io::Result<Writer> {
        Writer::create(&self.dir, encoding)
    }

    /// Gives what `writer` holds its name. After an error the writer can still hand its content back.
    pub fn commit(&self, writer: &mut Writer, origin: &Origin) -> io::Result<OutputId> {
        let (id, index) = writer.seal()?;
        if self.open(id).is_ok_and(|saved| saved.index.sha256 != index.sha256) {
            return Err(io::Error::other(format!("another output already has the id {id}")));
        }
        // The origin first: whoever sees the output also sees where it belongs.
        self.add_origin(id, origin)?;
        writer.rename(&self.path(id))?;
        Ok(id)
    }

    pub fn save(&self, bytes: &[u8], encoding: &'static Encoding, origin: &Origin) -> io::Result<OutputId> {
        let mut writer = self.writer(encoding)?;
        bytes.chunks(FRAME_BYTES).try_for_each(|chunk| writer.append(chunk))?;
        self.commit(&mut writer, origin)
    }

    pub fn open(&self, id: OutputId) -> Result<Output, OutputError> {
        let path = self.path(id);
        File::open(&path).and_then(Output::new).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound if self.was_removed(id) => OutputError::Expired(id),
            io::ErrorKind::NotFound => OutputError::Unknown { id, dir: self.dir.clone() },
            io::ErrorKind::Unsupported => OutputError::Newer(id),
            _ => OutputError::Unreadable { path, cause },
        })
    }

    /// Restarts the time to expiry. Indexing and listing do not count as use.
    pub fn mark_used(&self, id: OutputId) {
        reader::mark_used(&self.path(id));
    }

    /// Every saved output, in no order.
    pub fn list(&self) -> io::Result<Vec<Listing>> {
        let listing = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".zst")?.parse().ok()?;
            let metadata = entry.metadata().ok()?;
            Some(Listing { id, packed_bytes: metadata.len(), last_used: metadata.modified().ok()? })
        };
        Ok(entries(&self.dir)?.filter_map(listing).collect())
    }

    /// When an output was last saved or removed, if one ever was.
    pub fn last_changed(&self) -> Option<SystemTime> {
        fs::metadata(&self.dir).and_then(|metadata| metadata.modified()).ok()
    }

    /// Oldest first.
    pub fn origins(&self, id: OutputId) -> Vec<Origin> {
        let lines = fs::read(self.origins_path(id)).unwrap_or_default();
        lines.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
    }

    fn add_origin(&self, id: OutputId, origin: &Origin) -> io::Result<()> {
        let origin = Origin { command: origin.command.chars().take(COMMAND_CHARS).collect(), ..origin.clone() };
        if self.origins(id).contains(&origin) {
            return Ok(());
        }
        home::append_line(&self.origins_path(id), &serde_json::to_string(&origin)?)
    }

    fn path(&self, id: OutputId) -> PathBuf {
        self.dir.join(format!("{id}.zst"))
    }

    fn origins_path(&self, id: OutputId) -> PathBuf {
        self.dir.join(format!("{id}.origins"))
    }
}

/// The entries of a folder that may not exist yet.
fn entries(dir: &std::path::Path) -> io::Result<impl Iterator<Item = fs::DirEntry> + use<>> {
    let entries = match fs::read_dir(dir) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => None,
        entries => Some(entries?),
    };
    Ok(entries.into_iter().flatten().flatten())
}

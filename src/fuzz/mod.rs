//! What the targets in `fuzz/` call. Each entry point takes any bytes, and panics if a promise is broken.

mod compress;
mod host;
mod memory;
mod outputs;
mod shell;
mod text;

use std::path::PathBuf;

pub use self::compress::compress;
pub use self::host::host;
pub use self::memory::memory;
pub use self::outputs::outputs;
pub use self::shell::shell;
pub use self::text::text;

/// The parts of an input that holds several texts, with NUL between them.
fn parts<const N: usize>(text: &str) -> [&str; N] {
    let mut parts = text.splitn(N, '\0');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// For the readers that take a path. The folder goes with the returned guard.
fn file_holding(name: &str, bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join(name);
    crate::home::create_private_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    (dir, path)
}

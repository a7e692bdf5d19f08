//! Opening, updating and discarding an index's files.

use std::fs::{self, File};
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Instant, SystemTime};

use tantivy::indexer::{IndexWriterOptions, LogMergePolicy, NoMergePolicy};
use tantivy::{IndexMeta, IndexSettings, IndexWriter, SegmentReader, TantivyError};

use super::batch::{Batch, Outcome};
use super::pace::Pace;
use super::segment::Segment;
use super::{Source, schema};

const WRITER_MEMORY_BYTES: usize = 64 << 20;
/// Larger segments are not merged again. That bounds the time of a merge, and what a deletion must rewrite.
const MAX_MERGED_DOCUMENTS: usize = 6000;
const META_FILE: &str = "meta.json";

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Source(anyhow::Error),
    #[error("cannot build the search index: {0}")]
    Index(#[from] TantivyError),
}

impl From<io::Error> for Failure {
    fn from(err: io::Error) -> Self {
        Self::Index(err.into())
    }
}

fn damaged(reason: &str) -> Failure {
    Failure::Index(TantivyError::InternalError(reason.into()))
}

/// The segments of one commit, and the state of the source that they mirror.
#[derive(Default)]
pub struct Snapshot {
    pub state: Option<String>,
    pub segments: Vec<Segment>,
    /// Whether it has not caught up with its source.
    pub is_partial: bool,
}

impl Snapshot {
    /// Takes no lock and writes nothing, unlike tantivy's own reader.
    pub fn open(dir: &Path) -> Result<Self, Failure> {
        let index = tantivy::Index::open_in_dir(dir)?;
        let meta = index.load_metas()?;
        verify_if_touched(dir, &index, &meta)?;
        Self::of(&index, meta)
    }

    /// Adds what changed in `source`, in memory.
    pub fn overlaid(mut self, source: &dyn Source, mut pace: Pace) -> Result<Self, Failure> {
        loop {
            let start = Instant::now();
            let index = tantivy::Index::create_in_ram(schema::schema());
            let outcome = self.commit_changes(source, writer(&index)?, pace.room)?;
            if outcome.cleared {
                self.segments.clear();
            }
            for segment in &mut self.segments {
                segment.hide(&outcome.replaced_keys)?;
            }
            let changes = Self::of(&index, index.load_metas()?)?;
            self.segments.extend(changes.segments);
            self.state = changes.state;
            self.is_partial = outcome.left > 0;
            if !self.is_partial || pace.is_over() {
                return Ok(self);
            }
            pace.learn(outcome.bytes, start);
        }
    }

    pub fn mirrors(&self, source: &dyn Source) -> anyhow::Result<bool> {
        match &self.state {
            Some(state) => source.is_at(state),
            None => Ok(false),
        }
    }

    fn of(index: &tantivy::Index, meta: IndexMeta) -> Result<Self, Failure> {
        let state = meta.payload.as_ref().and_then(|payload| payload.strip_prefix(&payload_prefix()));
        let state = state.ok_or_else(|| damaged("unfinished, or of another version"))?.to_owned();
        let open = |segment| SegmentReader::open(&index.segment(segment)).map(Segment::new);
        let segments = meta.segments.into_iter().map(open).collect::<Result<_, _>>()?;
        Ok(Self { state: Some(state), segments, is_partial: false })
    }

    fn commit_changes(&self, source: &dyn Source, mut writer: IndexWriter, room: usize) -> Result<Outcome, Failure> {
        // The state first: what changes meanwhile is then indexed twice, rather than never.
        let state = source.state().map_err(Failure::Source)?;
        let mut batch = Batch::new(&writer, &self.segments, room);
        source.changes(self.state.as_deref(), &mut batch).map_err(Failure::Source)?;
        let outcome = batch.finish()?;
        let mut commit = writer.prepare_commit()?;
        commit.set_payload(&(payload_prefix() + outcome.state.as_ref().unwrap_or(&state)));
        commit.commit()?;
        writer.wait_merging_threads()?;
        Ok(outcome)
    }
}

/// Removes an index's files. The caller holds the lock.
pub fn discard(dir: &Path) -> io::Result<()> {
    match fs::remove_dir_all(dir) {
        Err(err) if err.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Commits one batch of up to `room` bytes, if the source has changed. The caller holds the lock.
pub fn commit_batch(dir: &Path, source: &dyn Source, room: usize) -> Result<(Snapshot, Outcome), Failure> {
    let snapshot = if dir.exists() { Snapshot::open(dir)? } else { create(dir)? };
    // Whoever held the lock before may have done the work.
    if snapshot.mirrors(source).map_err(Failure::Source)? {
        return Ok((snapshot, Outcome::default()));
    }
    let index = tantivy::Index::open_in_dir(dir)?;
    let updater = writer(&index)?;
    // A killed process leaves files whose names this commit would use again.
    updater.garbage_collect_files().wait()?;
    let outcome = snapshot.commit_changes(source, updater, room)?;
    drop(snapshot);
    if outcome.wants_purge {
        rewrite_segments_with_deletes(&index)?;
    }
    make_private(dir)?;
    let snapshot = Snapshot { is_partial: outcome.left > 0, ..Snapshot::of(&index, index.load_metas()?)? };
    Ok((snapshot, outcome))
}

/// Rewrites the files that hold removed documents, and no others. The caller holds the lock.
pub fn purge(dir: &Path) -> Result<(), Failure> {
    rewrite_segments_with_deletes(&tantivy::Index::open_in_dir(dir)?)?;
    Ok(make_private(dir)?)
}

fn create(dir: &Path) -> Result<Snapshot, Failure> {
    // Not with its parents: if they are gone, the user has deleted the home meanwhile.
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(false).create(dir)?;
    // Small blocks, since a hit unpacks a whole one.
    let settings = IndexSettings { docstore_blocksize: 4096, ..IndexSettings::default() };
    tantivy::Index::builder().schema(schema::schema()).settings(settings).create_in_dir(dir)?;
    Ok(Snapshot::default())
}

fn rewrite_segments_with_deletes(index: &tantivy::Index) -> tantivy::Result<()> {
    let mut merger = writer(index)?;
    merger.set_merge_policy(Box::new(NoMergePolicy));
    let segments = index.searchable_segment_metas()?.into_iter();
    let stale: Vec<_> = segments.filter(|segment| segment.has_deletes()).map(|segment| segment.id()).collect();
    for segment in stale {
        merger.merge(&[segment]).wait()?;
    }
    merger.wait_merging_threads()?;
    // Only now has the last handle on the old segments gone.
    writer(index)?.garbage_collect_files().wait().map(drop)
}

fn writer(index: &tantivy::Index) -> tantivy::Result<IndexWriter> {
    schema::register_tokenizer(index);
    // One thread keeps a group's documents adjacent.
    let options = IndexWriterOptions::builder().num_worker_threads(1).num_merge_threads(1);
    let writer = index.writer_with_options(options.memory_budget_per_thread(WRITER_MEMORY_BYTES).build())?;
    // Every search opens every segment, so keep them few. But a merge doubles the time of the search that sets it off.
    let mut policy = LogMergePolicy::default();
    policy.set_min_num_segments(5);
    policy.set_min_layer_size(500);
    policy.set_level_log_size(2.0);
    policy.set_max_docs_before_merge(MAX_MERGED_DOCUMENTS);
    policy.set_del_docs_ratio_before_merge(0.3);
    writer.set_merge_policy(Box::new(policy));
    Ok(writer)
}

fn payload_prefix() -> String {
    format!("{}:", schema::VERSION)
}

/// Checksums cost too much for every search, but a segment file newer than its commit has been tampered with or copied.
fn verify_if_touched(dir: &Path, index: &tantivy::Index, meta: &IndexMeta) -> Result<(), Failure> {
    let modified = |name: &Path| fs::metadata(dir.join(name)).and_then(|metadata| metadata.modified()).ok();
    let committed = modified(Path::new(META_FILE));
    if meta.list_segment_files().iter().all(|name| modified(name) <= committed) {
        return Ok(());
    }
    if !index.validate_checksum()?.is_empty() {
        return Err(damaged("a checksum differs"));
    }
    let _ = File::options().write(true).open(dir.join(META_FILE)).and_then(|file| file.set_modified(SystemTime::now()));
    Ok(())
}

/// tantivy creates its files open to all, as far as the umask allows.
#[cfg(unix)]
fn make_private(dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        fs::set_permissions(entry?.path(), std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Runs `work`, turning a panic into a failure without a word: tantivy panics on some damaged files.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    // Not thread-local, since tantivy's own threads panic too.
    static GUARDS: AtomicUsize = AtomicUsize::new(0);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if GUARDS.load(Ordering::SeqCst) == 0 {
                report(info);
            }
        }));
    });
    GUARDS.fetch_add(1, Ordering::SeqCst);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDS.fetch_sub(1, Ordering::SeqCst);
    result.unwrap_or_else(|_| Err(damaged("a panic while reading it")))
}

//! The database file and its transactions.
//!
//! It keeps a rollback journal: a sandboxed reader cannot open an idle database that is in WAL mode.

use std::cell::{Cell, OnceCell};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, TransactionBehavior, ffi};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::base::deadline;
use crate::base::home::Home;
use crate::base::{Error, Result, files};

const VERSION: i32 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"vctx");
const SCHEMA: &str = include_str!("schema.sql");
/// How long a transaction waits for a lock, in a process that has no deadline.
const LOCK_WAIT: Duration = Duration::from_secs(60);
pub(super) const NOT_WRITABLE: &str = "make its folder writable, or set CTXKIT_HOME to one that is";
pub(super) const DAMAGED: &str = "it was left as it is: restore a backup, or move it away to start afresh";

/// The database of all sessions. Nothing is opened until it is needed, and nothing is created until something is written.
pub struct Store {
    path: PathBuf,
    lock_wait: Cell<Duration>,
    opened: OnceCell<(Connection, Option<PrivateCopy>)>,
}

/// Looks for damage and changes nothing. Returns the number of notes, if there is a database.
pub fn check(home: &Home) -> anyhow::Result<Option<u64>> {
    let store = Store::new(home);
    if !store.exists() {
        return Ok(None);
    }
    Ok(Some(store.count_if_sound()?.into()))
}

impl Store {
    pub fn new(home: &Home) -> Self {
        Self { path: home.join("pages.db"), lock_wait: LOCK_WAIT.into(), opened: OnceCell::new() }
    }

    /// Shortens the wait for a lock from now on, for work that is not worth a long one.
    pub(super) fn wait_at_most(&self, lock_wait: Duration) {
        self.lock_wait.set(lock_wait);
    }

    pub fn exists(&self) -> bool {
        self.opened.get().is_some() || !matches!(self.path.try_exists(), Ok(false))
    }

    pub(super) fn is_writable(&self) -> bool {
        self.opened.get().is_some_and(|(db, copy)| copy.is_none() && db.is_readonly("main") == Ok(false))
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.explained(|| {
            if self.exists() {
                let transaction =
                    rusqlite::Transaction::new_unchecked(self.connection()?, TransactionBehavior::Deferred)?;
                if self.has_schema(&transaction)? {
                    return work(&transaction);
                }
            }
            let empty = Connection::open_in_memory()?;
            empty.execute_batch(SCHEMA)?;
            work(&empty)
        })
    }

    /// Commits what `work` did, synced to disk, or nothing.
    pub(super) fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if !self.exists() {
            // SQLite would create it open to all, as far as the umask allows.
            files::open_private_append(&self.path).map_err(|cause| self.failure(cause, NOT_WRITABLE))?;
        }
        self.explained(|| {
            let transaction = rusqlite::Transaction::new_unchecked(self.connection()?, TransactionBehavior::Immediate)?;
            if !self.has_schema(&transaction)? {
                transaction.execute_batch(SCHEMA)?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
    }

    /// Runs `work` as [`Self::write`] does, but on a copy that is thrown away.
    pub(super) fn rehearse<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if self.read(|db| Ok(db.path().is_none_or(str::is_empty)))? {
            return self.read(work);
        }
        let copy = PrivateCopy::of(&self.path).map_err(|cause| self.failure(cause, "try again"))?;
        Self { path: copy.path(), lock_wait: LOCK_WAIT.into(), opened: OnceCell::new() }.write(work)
    }

    fn count_if_sound(&self) -> Result<u32> {
        self.read(|db| match db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
            verdict if verdict == "ok" => Ok(db.query_row("SELECT count(*) FROM pages", [], |row| row.get(0))?),
            damage => Err(self.failure(damage.replace('\n', " "), DAMAGED)),
        })
    }

    /// Rewrites the file without the stale copies of rows that `secure_delete` misses.
    pub fn scrub(&self) -> Result<()> {
        self.explained(|| Ok(self.connection()?.execute_batch("VACUUM")?))
    }

    fn connection(&self) -> Result<&Connection> {
        // Once the deadline has passed nothing waits, however many transactions are still to come.
        let lock_wait = || deadline::time_left().unwrap_or(Duration::MAX).min(self.lock_wait.get());
        if let Some((connection, _)) = self.opened.get() {
            connection.busy_timeout(lock_wait())?;
            return Ok(connection);
        }
        let opened = match connect_within(&self.path, lock_wait()) {
            // A killed writer left a journal that this process may not roll back. In a copy it may.
            Err(err)
                if err.sqlite_error().is_some_and(|err| err.extended_code.get() == ffi::SQLITE_READONLY_ROLLBACK) =>
            {
                let copy = PrivateCopy::of(&self.path).map_err(|cause| self.failure(cause, NOT_WRITABLE))?;
                let connection = connect(&copy.path())?;
                connection.pragma_update(None, "query_only", true)?;
                (connection, Some(copy))
            }
            connection => (connection?, None),
        };
        opened.0.busy_timeout(lock_wait())?;
        Ok(&self.opened.get_or_init(|| opened).0)
    }

    fn has_schema(&self, db: &Connection) -> Result<bool> {
        let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (pragma("application_id")?, pragma("user_version")?) {
            (APPLICATION_ID, VERSION) => Ok(true),
            (APPLICATION_ID, version) if version > VERSION => {
                let cause = format!("a newer ctxkit wrote it, in format {version}; this one reads format {VERSION}");
                Err(self.failure(cause, "upgrade ctxkit"))
            }
            (0, 0) if pragma("schema_version")? == 0 => Ok(false),
            _ => Err(self.failure("it is another program's database", "move it away")),
        }
    }

    fn explained<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|err| err.in_file(&self.path))
    }

    fn failure(&self, cause: impl ToString, hint: &'static str) -> Error {
        Error::storage(&self.path, cause.to_string()).with_hint(hint)
    }
}

/// Opens `path` for writing if it may, else for reading.
pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    connect_within(path, LOCK_WAIT)
}

fn connect_within(path: &Path, lock_wait: Duration) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(lock_wait)?;
    db.execute_batch("PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA")?;
    Ok(db)
}

/// A private copy of a database and its journal, which can be opened without a trace on the source.
pub struct PrivateCopy(TempDir);

impl PrivateCopy {
    const SUFFIXES: [&str; 3] = ["", "-journal", "-wal"];
    const ATTEMPTS: usize = 20;

    pub fn of(database: &Path) -> io::Result<Self> {
        let stamps = || {
            let stamp = |file: fs::Metadata| (file.len(), file.modified().ok());
            Self::SUFFIXES.map(|suffix| fs::metadata(suffixed(database, suffix)).ok().map(stamp))
        };
        for _ in 0..Self::ATTEMPTS {
            let before = stamps();
            let copy = Self(tempfile::tempdir()?);
            for suffix in Self::SUFFIXES {
                let mut source = match fs::File::open(suffixed(database, suffix)) {
                    Err(err) if err.kind() == io::ErrorKind::NotFound && !suffix.is_empty() => continue,
                    source => source?,
                };
                io::copy(&mut source, &mut files::open_private_append(&suffixed(&copy.path(), suffix))?)?;
            }
            if stamps() == before {
                return Ok(copy);
            }
        }
        Err(io::Error::other("another process keeps writing to it"))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("copy.db")
    }
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A column that holds JSON text.
pub(super) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0).map_err(|err| rusqlite::Error::ToSqlConversionFailure(err.into()))?;
        text.to_sql(assign)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_slice(value.as_bytes()?).map(Self).map_err(FromSqlError::other)
    }
}

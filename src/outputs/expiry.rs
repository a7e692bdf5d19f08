//! Which saved outputs go, and the record that tells a removed id from an unknown one.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Listing, OutputId, PARTIAL_PREFIX, Store, entries, reader};
use crate::config::Section;
use crate::home;

const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(86_400);
/// An output that takes more than this share of the size limit goes before smaller, older ones.
const OVERSIZED_SHARE: u64 = 16;
/// A save of more than this share of the size limit does not wait for the hourly sweep.
const SWEEP_AT_ONCE_SHARE: u64 = 1024;
const REMOVED_IDS_KEPT: usize = 200_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub keep_days: u32,
    pub max_mib: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { keep_days: 30, max_mib: 2048 }
    }
}

impl Section for Settings {
    const NAME: &'static str = "outputs";

    fn validate(&self) -> Result<(), String> {
        if self.keep_days == 0 || self.max_mib == 0 {
            return Err("keep_days and max_mib must be 1 or more".into());
        }
        Ok(())
    }
}

impl Settings {
    fn max_bytes(&self) -> u64 {
        u64::from(self.max_mib) << 20
    }

    fn lifetime(&self) -> Duration {
        DAY * self.keep_days
    }
}

impl Store {
    /// Keeps `id` for as long as `session` stays active.
    pub fn pin(&self, session: &str, id: OutputId) -> io::Result<()> {
        home::append_line(&self.session_path(session), &id.to_string())
    }

    pub fn mark_session_active(&self, session: &str) {
        reader::mark_used(&self.session_path(session));
    }

    /// Sweeps if it is due, sparing the output just saved: a marker is about to name it.
    pub fn sweep_after_save(&self, saved: OutputId, settings: &Settings) -> io::Result<()> {
        let stamp = self.dir.join("swept");
        let is_large = fs::metadata(self.path(saved))?.len() > settings.max_bytes() / SWEEP_AT_ONCE_SHARE;
        if !is_large && file_age(&stamp).is_some_and(|age| age < HOUR) {
            return Ok(());
        }
        home::open_private_append(&stamp)?;
        reader::mark_used(&stamp);
        self.sweep(settings, Some(saved)).map(drop)
    }

    /// Removes what has expired, and returns it.
    pub fn sweep(&self, settings: &Settings, spared: Option<OutputId>) -> io::Result<Vec<Listing>> {
        // Another process is at it; a save never waits.
        let lock = home::open_private_append(&self.dir.join("sweep.lock"))?;
        if lock.try_lock().is_err() {
            return Ok(Vec::new());
        }
        let mut pinned = self.pinned(settings)?;
        pinned.extend(spared);
        let expired = choose_expired(self.list()?, &pinned, settings);
        expired.iter().try_for_each(|listing| self.remove(listing.id))?;
        self.remove_abandoned_saves()?;
        self.trim_removed_ids()?;
        Ok(expired)
    }

    pub fn remove(&self, id: OutputId) -> io::Result<()> {
        for path in [self.path(id), self.origins_path(id)] {
            match fs::remove_file(path) {
                Err(err) if err.kind() != io::ErrorKind::NotFound => return Err(err),
                _ => {}
            }
        }
        home::append_line(&self.removed_path(), &id.to_string())
    }

    pub(super) fn was_removed(&self, id: OutputId) -> bool {
        read_ids(&self.removed_path()).contains(&id)
    }

    /// What active sessions point to. The files of idle sessions go.
    fn pinned(&self, settings: &Settings) -> io::Result<HashSet<OutputId>> {
        let mut pinned = HashSet::new();
        for path in entries(&self.dir.join("sessions"))?.map(|entry| entry.path()) {
            if file_age(&path).is_some_and(|age| age > settings.lifetime()) {
                fs::remove_file(&path)?;
            } else {
                pinned.extend(read_ids(&path));
            }
        }
        Ok(pinned)
    }

    fn remove_abandoned_saves(&self) -> io::Result<()> {
        entries(&self.dir)?
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX))
            .filter(|entry| file_age(&entry.path()).is_some_and(|age| age > 7 * DAY))
            .try_for_each(|entry| fs::remove_file(entry.path()))
    }

    fn trim_removed_ids(&self) -> io::Result<()> {
        let ids = read_ids(&self.removed_path());
        if ids.len() <= REMOVED_IDS_KEPT {
            return Ok(());
        }
        let newest: String = ids[ids.len() - REMOVED_IDS_KEPT / 2..].iter().map(|id| format!("{id}\n")).collect();
        home::replace_file(&self.removed_path(), newest.as_bytes())
    }

    fn removed_path(&self) -> PathBuf {
        self.dir.join("removed")
    }

    fn session_path(&self, session: &str) -> PathBuf {
        self.dir.join("sessions").join(hex::encode(&Sha256::digest(session)[..16]))
    }
}

fn choose_expired(mut listings: Vec<Listing>, pinned: &HashSet<OutputId>, settings: &Settings) -> Vec<Listing> {
    let mut total: u64 = listings.iter().map(|listing| listing.packed_bytes).sum();
    let is_stale = |listing: &Listing| age(listing.last_used) > settings.lifetime();
    let is_oversized = |listing: &Listing| listing.packed_bytes > settings.max_bytes() / OVERSIZED_SHARE;
    listings.sort_by_cached_key(|listing| (!is_stale(listing), !is_oversized(listing), listing.last_used));
    listings.retain(|listing| {
        let goes = !pinned.contains(&listing.id) && (is_stale(listing) || total > settings.max_bytes());
        total -= if goes { listing.packed_bytes } else { 0 };
        goes
    });
    listings
}

fn read_ids(path: &Path) -> Vec<OutputId> {
    fs::read_to_string(path).unwrap_or_default().lines().filter_map(|line| line.parse().ok()).collect()
}

fn file_age(path: &Path) -> Option<Duration> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok().map(age)
}

fn age(time: SystemTime) -> Duration {
    time.elapsed().unwrap_or_default()
}

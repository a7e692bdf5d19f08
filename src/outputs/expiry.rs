//! Which saved outputs go, and when.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use super::{BLOCK_BYTES, files};
use super::{Listing, OutputId, Settings, Store};
use crate::base::config;
use crate::base::{Lock, sweep};
use crate::session;

/// An output that takes more than this share of the size limit goes before smaller, older ones.
const OVERSIZED_SHARE: u64 = 16;
/// A sweep leaves this share of the size limit free, and the next is due when saves have filled it.
const HEADROOM_SHARE: u64 = 32;
/// One output may always take this share of the size limit, whatever sessions point to.
const ASSURED_SHARE: u64 = 4;

impl Store {
    /// What counts towards `outputs.max_mib`.
    pub fn disk_bytes(&self) -> io::Result<u64> {
        Ok(self.list()?.iter().map(Listing::disk_bytes).sum::<u64>() + self.unfinished_bytes()?)
    }

    /// Whether an output that has reached this size on disk may grow. It must not push out what sessions point to.
    /// `room` holds the answer to the costly part of the question for the next call.
    pub fn has_room_for(&self, packed_bytes: u64, settings: &Settings, room: &mut Option<u64>) -> bool {
        let measure = || {
            let pinned = self.pinned(settings.lifetime()).unwrap_or_default();
            let listings = self.list().unwrap_or_default();
            let taken = listings.iter().filter(|listing| pinned.contains(&listing.id)).map(Listing::disk_bytes).sum();
            size_after_sweep(settings).saturating_sub(taken)
        };
        packed_bytes <= settings.max_bytes() / ASSURED_SHARE || packed_bytes <= *room.get_or_insert_with(measure)
    }

    /// Removes what has expired, and returns it. `spared` is an output that a marker is about to name.
    pub fn sweep(&self, settings: &Settings, spared: Option<OutputId>) -> io::Result<Vec<Listing>> {
        // Another process is at it; a save never waits.
        let Some(_lock) = Lock::if_free(&self.dir.join("sweep.lock"))? else { return Ok(Vec::new()) };
        files::remove(&self.tally_path())?;
        self.remove_abandoned(false)?;
        self.recover_killed_runs();
        let pinned = self.pinned(settings.lifetime())?;
        let conversations = self.old_conversation_parts()?;
        let mut listings = self.list()?;
        listings.retain(|listing| !conversations.contains(&listing.id));
        // Dated by a clock that ran ahead, these would not grow old.
        for listing in listings.iter().filter(|listing| listing.last_used.elapsed().is_err()) {
            self.mark_used(listing.id);
        }
        let room = size_after_sweep(settings).saturating_sub(self.unfinished_bytes()?);
        let mut expired = choose_expired(listings, &pinned, spared, room, settings);
        // One that was saved again or read meanwhile is in use.
        expired.retain(|listing| self.listing(listing.id).is_some_and(|now| now.last_used <= listing.last_used));
        for listing in &expired {
            self.remove(listing.id)?;
        }
        self.trim_removed()?;
        self.journal().trim()?;
        session::sweep(&self.home, settings.lifetime())?;
        Ok(expired)
    }

    /// Sweeps once an hour, and whenever saves have used up the headroom.
    pub(super) fn sweep_if_due(&self, saved: &Listing) -> io::Result<()> {
        let settings = self.settings()?;
        // A byte for each block: appending needs no lock, and the file's length is the sum.
        let mut tally = files::open_private_append(&self.tally_path())?;
        tally.write_all(&vec![b'.'; (saved.disk_bytes() / BLOCK_BYTES) as usize])?;
        let has_headroom = tally.metadata()?.len() * BLOCK_BYTES <= settings.max_bytes() / HEADROOM_SHARE;
        drop(tally);
        if !sweep::claim(&self.dir)? && has_headroom {
            return Ok(());
        }
        self.sweep(&settings, Some(saved.id)).map(drop)
    }

    /// Runs `write`, and once more if the disk was full and something could be freed.
    pub fn with_room<T>(&self, mut write: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        match write() {
            Err(err) if matches!(err.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
                let _ = self.settings().and_then(|settings| self.sweep(&settings, None));
                write()
            }
            result => result,
        }
    }

    /// Removes every output, and all that killed processes left. Returns the number of outputs.
    pub fn remove_all(&self) -> io::Result<usize> {
        self.remove_abandoned(true)?;
        let listings = self.list()?;
        for listing in &listings {
            self.remove(listing.id)?;
        }
        // A save that was killed between its two files leaves an origin alone.
        for path in files::entries(&self.dir)?.map(|entry| entry.path()) {
            if path.extension().is_some_and(|it| it == "origins") && !path.with_extension("zst").exists() {
                files::remove(&path)?;
            }
        }
        Ok(listings.len())
    }

    /// Broken settings may hide a longer life, so with those nothing expires.
    fn settings(&self) -> io::Result<Settings> {
        config::load(&self.home).map_err(io::Error::other)
    }

    fn tally_path(&self) -> PathBuf {
        self.dir.join("unswept")
    }
}

fn size_after_sweep(settings: &Settings) -> u64 {
    settings.max_bytes() - settings.max_bytes() / HEADROOM_SHARE
}

/// What is past its age goes, unless a session points to it. Then others go until the rest fits in `room`.
fn choose_expired(
    mut listings: Vec<Listing>,
    pinned: &HashSet<OutputId>,
    spared: Option<OutputId>,
    room: u64,
    settings: &Settings,
) -> Vec<Listing> {
    let mut total: u64 = listings.iter().map(Listing::disk_bytes).sum();
    let is_pinned = |listing: &Listing| pinned.contains(&listing.id);
    let is_stale = |listing: &Listing| {
        !is_pinned(listing) && listing.last_used.elapsed().is_ok_and(|age| age > settings.lifetime())
    };
    let is_oversized = |listing: &Listing| listing.packed_bytes > settings.max_bytes() / OVERSIZED_SHARE;
    listings.sort_by_cached_key(|it| (!is_stale(it), is_pinned(it), !is_oversized(it), it.last_used));
    listings.retain(|listing| {
        let goes = Some(listing.id) != spared && (is_stale(listing) || total > room);
        total -= if goes { listing.disk_bytes() } else { 0 };
        goes
    });
    listings
}

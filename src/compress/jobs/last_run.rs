//! Where a session's last run of a command is remembered, so that the next run can fold what it showed.

use super::{Call, Saving};
use crate::compress::{Format, LastRun};

/// The record of the last run, as it was found.
pub(super) struct Record {
    key: u64,
    pub(super) run: LastRun,
}

impl Call<'_> {
    /// `None` without a session, or where a marker could not lead back to the details.
    pub(super) fn last_run(&self) -> Option<Record> {
        let can_read_back = self.saving != Saving::NoSave && self.request.format == Format::Text;
        let session = self.request.session.as_ref().filter(|_| can_read_back)?;
        // A hook names the folder and a wrapper does not. Their records stay apart, since both may see one run.
        let key = self.subject.run_key(&self.cwd().to_string_lossy())? ^ u64::from(self.request.cwd.is_some());
        let bytes = self.store().ok()?.last_run(session, key).unwrap_or_default();
        Some(Record { key, run: LastRun::from_bytes(&bytes) })
    }

    /// A failure to write costs nothing but the next run's fold.
    pub(super) fn remember_run(&self, last: &Record, run: &LastRun) {
        if let (Some(session), Ok(store)) = (&self.request.session, self.store())
            && self.saves()
            && *run != last.run
        {
            let _ = store.remember_run(session, last.key, &run.to_bytes());
        }
    }
}

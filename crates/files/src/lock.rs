//! Makes runs that read a file and write it back take turns.

use crate::{Error, atomic::destination};
use same_file::Handle;
use std::fs::File;
use std::path::Path;

/// Held from reading a file until its new version is in place.
#[derive(Debug)]
pub struct Lock(#[allow(dead_code, reason = "dropping it unlocks")] Option<Handle>);

impl Lock {
    /// The lock that a run needs if it saves over the file that it `read`.
    ///
    /// # Errors
    /// As [`Self::acquire`].
    pub fn for_update(read: Option<&Path>, saved: Option<&Path>) -> Result<Option<Self>, Error> {
        read.filter(|read| saved.is_some_and(|saved| crate::is_same_file(read, saved)))
            .map(Self::acquire)
            .transpose()
    }

    /// Waits until no other run holds `path`, which need not be there yet.
    ///
    /// # Errors
    /// If its links form a loop.
    pub fn acquire(path: &Path) -> Result<Self, Error> {
        let path = destination(path).map_err(Error::at(path))?;
        let guarded = || if path.is_file() { &path } else { path.parent().unwrap_or(&path) };
        // On Windows a lock would also keep out our own reading. Some network drives have none.
        while cfg!(unix)
            && let Ok(file) = File::open(guarded())
            && file.lock().is_ok()
        {
            // The run before may have replaced the file that was waited for.
            let held = Handle::from_file(file).ok();
            if held == Handle::from_path(guarded()).ok() {
                return Ok(Self(held));
            }
        }
        Ok(Self(None))
    }
}

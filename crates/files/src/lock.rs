//! Makes runs that read a file and write it back take turns.
//!
//! The lock is the system's, on an empty file beside the real one. Locking the real one would keep
//! out its own readers on Windows, and would be lost when it is replaced. A run that dies leaves
//! at most that empty file, which holds nobody up.

use crate::Error;
use crate::atomic::{Unfinished, destination, unfinished};
use same_file::Handle;
use std::cell::RefCell;
use std::fs::{self, File};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Windows refuses to open a file for the moment in which it is being removed.
const ATTEMPTS_TO_OPEN: usize = 5;
const PAUSE: Duration = Duration::from_millis(10);

thread_local! {
    static HELD: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Held from reading a file until its new version is in place. A thread may take its own again.
#[derive(Debug)]
pub struct Lock {
    held: Option<(PathBuf, Handle)>,
    /// It is released by the thread that took it.
    not_send: PhantomData<*const ()>,
}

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

    /// Waits until no other run holds `path`, which need not be there yet. Where nothing can be
    /// written or locked, it does not wait.
    ///
    /// # Errors
    /// If its links form a loop.
    pub fn acquire(path: &Path) -> Result<Self, Error> {
        let real = destination(path).map_err(Error::at(path))?;
        let folder = real.parent().and_then(|folder| folder.canonicalize().ok());
        let name = real.file_name().map(|name| format!(".{}.lock", name.to_string_lossy()));
        let beside = folder.zip(name).map(|(folder, name)| folder.join(name));
        let is_free = |beside: &PathBuf| !HELD.with_borrow(|held| held.contains(beside));
        let held =
            beside.filter(is_free).and_then(|beside| wait_for(&beside).map(|file| (beside, file)));
        if let Some((beside, _)) = &held {
            HELD.with_borrow_mut(|held| held.push(beside.clone()));
            unfinished().push(Unfinished { path: beside.clone(), destination: None });
        }
        Ok(Self { held, not_send: PhantomData })
    }
}

fn wait_for(path: &Path) -> Option<Handle> {
    let mut failures = 0;
    while failures < ATTEMPTS_TO_OPEN {
        // Network drives lock only what is open for writing, which a colleague's file may not allow.
        let writable =
            File::options().read(true).write(true).create(true).truncate(false).open(path);
        let Ok(file) = writable.or_else(|_| File::open(path)) else {
            failures += 1;
            std::thread::sleep(PAUSE);
            continue;
        };
        let is_locked = file.lock().is_ok();
        let held = Handle::from_file(file).ok()?;
        // The run before may have removed the file that was waited for.
        if !is_locked || Handle::from_path(path).is_ok_and(|there| there == held) {
            return Some(held);
        }
    }
    None
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.held {
            HELD.with_borrow_mut(|held| held.retain(|other| other != path));
            let mut registry = unfinished();
            registry.retain(|file| file.path != *path);
            // One that stays does no harm.
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_take_turns_and_leave_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        fs::write(&path, "0").unwrap();
        let add_one = || {
            let (_lock, _again) = (Lock::acquire(&path).unwrap(), Lock::acquire(&path).unwrap());
            let count: usize = fs::read_to_string(&path).unwrap().parse().unwrap();
            crate::AtomicFile::create(&path)
                .unwrap()
                .commit_bytes((count + 1).to_string().as_bytes())
                .unwrap();
        };
        std::thread::scope(|scope| {
            (0..4).for_each(|_| _ = scope.spawn(|| (0..10).for_each(|_| add_one())))
        });
        assert_eq!(fs::read_to_string(&path).unwrap(), "40");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

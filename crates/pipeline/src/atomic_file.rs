//! Files that appear whole or not at all.

use crate::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file of every open [`AtomicFile`], for a process that is about to exit.
pub fn discard_unfinished_files() {
    for path in unfinished().drain(..) {
        // There is nothing more to do about one that will not go.
        let _ = fs::remove_file(path);
    }
}

/// Writes beside its destination, which it replaces on [`Self::commit`].
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    file: File,
    /// The temporary file and where it goes. A device or a pipe is written directly.
    staged: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file at `path`. What is there stays until the commit.
    ///
    /// # Errors
    /// If its folder cannot be written to.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(Error::file(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { path: path.to_owned(), file: File::create(path)?, staged: None });
        }
        // A link keeps pointing at the result.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut registry = unfinished();
        let folder = target.parent().unwrap_or(&target);
        let made = tempfile::Builder::new()
            .prefix(".shiwake-")
            .make_in(folder, |path| File::create_new(path));
        let (file, temporary) = made?.into_parts();
        registry.push(temporary.to_path_buf());
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { path: path.to_owned(), file, staged: Some((temporary, target)) })
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If it cannot be flushed to disk or renamed.
    pub fn commit(self) -> Result<(), Error> {
        let Some((temporary, target)) = self.staged else { return Ok(()) };
        self.file.sync_all().map_err(Error::file(&self.path))?;
        drop(self.file);
        unfinished().retain(|path| *path != *temporary);
        temporary.persist(target).map_err(|failure| Error::file(&self.path)(failure.error))
    }

    /// Writes `bytes` as the whole file, and puts it in place.
    ///
    /// # Errors
    /// If the disk is full, or as [`Self::commit`].
    pub fn commit_bytes(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(Error::file(&self.path))?;
        self.commit()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let name = |cause: io::Error| io::Error::new(cause.kind(), Error::file(&self.path)(cause));
        self.file.write(bytes).map_err(name)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

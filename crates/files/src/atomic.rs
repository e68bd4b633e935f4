//! A file that is written beside its destination, and then takes its place.

use crate::Error;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

/// A file that must not outlast the process: a temporary one, or a lock.
pub(crate) struct Unfinished {
    pub path: PathBuf,
    /// The file that it is to become.
    pub destination: Option<PathBuf>,
}

static UNFINISHED: Mutex<Vec<Unfinished>> = Mutex::new(Vec::new());

pub(crate) fn unfinished() -> MutexGuard<'static, Vec<Unfinished>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file of every open [`AtomicFile`], and every lock that is held, for a
/// process that is about to exit.
pub fn discard_unfinished_files() {
    let mut registry = unfinished();
    for file in registry.drain(..) {
        // There is nothing more to do about one that will not go.
        let _ = fs::remove_file(file.path);
    }
    // It stays locked, so that no other thread starts a file in the moment that is left.
    std::mem::forget(registry);
}

/// The files that open [`AtomicFile`]s are about to replace.
pub fn files_being_written() -> Vec<PathBuf> {
    let mut all = unfinished();
    all.retain(|file| file.path.exists());
    all.iter().filter_map(|file| file.destination.clone()).collect()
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
    /// If it is read-only, or its folder cannot be written to.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(Error::at(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (existing, target) = (fs::metadata(path).ok(), destination(path)?);
        if is_descriptor(&target) || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path)?;
            return Ok(Self { path: path.to_owned(), file, staged: None });
        }
        if let Some(metadata) = &existing {
            if metadata.permissions().readonly() {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            File::options().write(true).open(path)?;
        }
        let mut registry = unfinished();
        let made = tempfile::Builder::new()
            .prefix(".shiwake-")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path));
        let (file, temporary) = made.map_err(|error| io::Error::from(error.kind()))?.into_parts();
        registry
            .push(Unfinished { path: temporary.to_path_buf(), destination: Some(target.clone()) });
        existing.inspect(|old| take_over(&file, old));
        Ok(Self { path: path.to_owned(), file, staged: Some((temporary, target)) })
    }

    /// Puts the file in place. Another hard link to the old one keeps the old content.
    ///
    /// # Errors
    /// If it cannot be flushed to disk or renamed.
    pub fn commit(self) -> Result<(), Error> {
        let Some((temporary, target)) = self.staged else { return Ok(()) };
        match self.file.sync_all() {
            Err(cause) if !is_not_offered(&cause) => {
                return Err(Error::at(&self.path)(cause));
            }
            _ => drop(self.file),
        }
        // While this is held, an interrupt waits.
        let mut registry = unfinished();
        registry.retain(|file| file.path != *temporary);
        temporary.persist(target).map_err(|failure| Error::at(&self.path)(failure.error))
    }

    /// Writes `bytes` as the whole file, and puts it in place.
    ///
    /// # Errors
    /// If the disk is full, or as [`Self::commit`].
    pub fn commit_bytes(mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(Error::at(&self.path))?;
        self.commit()
    }
}

/// Some network drives cannot be asked to flush a file to disk, which is no reason to fail.
fn is_not_offered(cause: &io::Error) -> bool {
    /// `ENOTTY` and `ENOTSUP`, which macOS gives on SMB.
    const OF_MACOS: [i32; 2] = [25, 45];
    matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || cfg!(target_os = "macos")
            && cause.raw_os_error().is_some_and(|code| OF_MACOS.contains(&code))
}

/// Where the links at `path` lead, even if nothing is there yet.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => {
                path = path.parent().unwrap_or(&path).join(target)
            }
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

/// Whether the path stands for something that the shell opened, perhaps to append to.
pub(crate) fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc"].iter().any(|start| path.starts_with(start))
}

/// Gives the new file the old one's owner and permissions, as far as this user and this drive allow.
fn take_over(new: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    let _ = new.set_permissions(old.permissions());
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let name = |cause: io::Error| io::Error::new(cause.kind(), Error::at(&self.path)(cause));
        self.file.write(bytes).map_err(name)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

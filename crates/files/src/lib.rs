//! Files that appear whole or not at all, and never in place of something that is needed.

mod atomic;
mod container;
mod guard;
mod lock;
mod package;
mod stored;

pub use atomic::{AtomicFile, discard_unfinished_files, files_being_written};
pub use container::{Arrays, ArraysWriter, Element};
pub use guard::{check_outputs, is_same_file};
pub use lock::Lock;
pub use package::rewrite_parts;
pub use stored::{DESK_CONFIG, DESK_STORE, Stored};

use std::path::{Path, PathBuf};

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: std::io::Error,
}

impl Error {
    /// Makes the system's error into one that names `path`.
    pub fn at(path: &Path) -> impl Fn(std::io::Error) -> Self {
        |cause| Self { path: path.to_owned(), cause }
    }

    /// An error in words of our own.
    pub fn new(path: &Path, cause: impl Into<String>) -> Self {
        Self::at(path)(std::io::Error::other(cause.into()))
    }
}

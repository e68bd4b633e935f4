//! The kinds of file that users keep, and how each is known by its first bytes.

use crate::Error;
use std::io::Read;
use std::{fmt, fs::File, path::Path};

/// The two files in a desk's folder.
pub const DESK_STORE: &str = "desk.sqlite";
/// See [`DESK_STORE`].
pub const DESK_CONFIG: &str = "desk.toml";

const SQLITE: &[u8] = b"SQLite format 3\0";
/// Where a database says which program it belongs to.
const APPLICATION_ID: std::ops::Range<usize> = 68..72;
const OPENING_BYTES: usize = APPLICATION_ID.end;

/// A kind of file that users keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    /// A model of topics.
    Model,
    /// Stories that are carried on.
    Stories,
    /// Scores to gate on.
    Baseline,
    /// A desk's articles and decisions.
    Desk,
}

fn opening(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut opening = Vec::new();
    File::open(path)?.take(OPENING_BYTES as u64).read_to_end(&mut opening)?;
    Ok(opening)
}

impl Stored {
    pub(crate) fn magic(self) -> &'static [u8] {
        match self {
            Self::Model => b"SHIWAKE\0",
            Self::Stories => b"SHISTORY",
            Self::Baseline => b"\"shiwake-baseline\"",
            Self::Desk => SQLITE,
        }
    }

    /// What a database of this kind has in its header.
    pub fn application_id(self) -> u32 {
        u32::from_be_bytes(if self == Self::Desk { *b"SHID" } else { *b"SHIS" })
    }

    /// The kind of a database that has this in its header.
    pub fn of_application(id: u32) -> Option<Self> {
        [Self::Stories, Self::Desk].into_iter().find(|kind| kind.application_id() == id)
    }

    /// Whether these are the first bytes of an SQLite database.
    pub fn opens_database(bytes: &[u8]) -> bool {
        bytes.starts_with(SQLITE)
    }

    /// Whether the file at `path` is one.
    pub fn is_database(path: &Path) -> bool {
        opening(path).is_ok_and(|bytes| Self::opens_database(&bytes))
    }

    /// The kind of a file that opens with these bytes.
    pub fn of_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes = &bytes[..bytes.len().min(OPENING_BYTES)];
        if Self::opens_database(bytes) {
            return Self::of_application(u32::from_be_bytes(
                bytes.get(APPLICATION_ID)?.try_into().ok()?,
            ));
        }
        let baseline = Self::Baseline.magic();
        let is_baseline = || bytes.windows(baseline.len()).any(|window| window == baseline);
        let binary =
            [Self::Model, Self::Stories].into_iter().find(|kind| bytes.starts_with(kind.magic()));
        binary.or_else(|| is_baseline().then_some(Self::Baseline))
    }

    /// The kind of what is at `path`, if it can be read and is of one. A desk is its folder, and
    /// each of its two files, even if the store is damaged.
    pub fn of_file(path: &Path) -> Option<Self> {
        let is_part =
            path.file_name().is_some_and(|name| name == DESK_STORE || name == DESK_CONFIG);
        let store = if is_part { path.with_file_name(DESK_STORE) } else { path.join(DESK_STORE) };
        if store.is_file() {
            return Some(Self::Desk);
        }
        Self::of_bytes(&opening(path).ok()?)
    }

    /// The bytes of a file of this kind. Anything else is refused before it is read.
    ///
    /// # Errors
    /// If it is unreadable, or of another kind.
    pub fn read(self, path: &Path) -> Result<Vec<u8>, Error> {
        if path.join(DESK_STORE).is_file() {
            return Err(Error::new(path, self.not_a(Self::Desk)));
        }
        // It is opened once, since it may be a pipe.
        let (mut file, mut bytes) = (File::open(path).map_err(Error::at(path))?, Vec::new());
        (&mut file).take(OPENING_BYTES as u64).read_to_end(&mut bytes).map_err(Error::at(path))?;
        self.check_kind(&bytes).map_err(|cause| Error::new(path, cause))?;
        file.read_to_end(&mut bytes).map_err(Error::at(path))?;
        Ok(bytes)
    }

    /// Checks that a file which opens with these bytes is of this kind.
    ///
    /// # Errors
    /// Saying what it is instead.
    pub fn check_kind(self, bytes: &[u8]) -> Result<(), String> {
        match Self::of_bytes(bytes) {
            Some(found) if found == self => Ok(()),
            Some(found) => Err(self.not_a(found)),
            None if self == Self::Desk => Err(
                "the desk is damaged: it does not open as its store does; restore it from a backup"
                    .to_owned(),
            ),
            None => Err(format!("not a shiwake {self}; `save` writes one")),
        }
    }

    /// Why a file of the kind `found` is refused for one of this kind.
    pub fn not_a(self, found: Self) -> String {
        format!("this is a {found}, not a {self}")
    }

    /// Why a file of this kind and `version` is refused.
    pub fn too_new(self, version: u32, newest: u32) -> String {
        format!(
            "the {self} has format version {version}, and this shiwake reads up to {newest}; upgrade shiwake"
        )
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["model", "stories file", "baseline", "desk"][*self as usize])
    }
}

//! The model file. Each version has its own module, and nothing else knows about versions.

mod v1;
mod v2;

use crate::{Error, Model};
use shiwake_files::{AtomicFile, Lock, Stored, check_outputs};
use std::path::Path;

const NEWEST: u32 = 2;

impl Model {
    /// Writes the model to one file, which appears whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or something other than a model is there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        check_outputs(&[(path.as_ref(), Some(Stored::Model))], &[])?;
        Ok(AtomicFile::create(path.as_ref())?.commit_bytes(&self.to_bytes())?)
    }

    /// Reads a model that [`Self::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the file is unreadable, something else, cut short, damaged, or from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&Stored::Model.read(path)?)
            .map_err(|cause| Error::Model { path: path.to_owned(), cause })
    }

    /// Changes the model in a file. Other runs that would change it wait.
    ///
    /// # Errors
    /// As `change`, [`Self::load`] or [`Self::save`]. The file is then as it was.
    pub fn edit<T>(
        path: impl AsRef<Path>,
        change: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _lock = Lock::acquire(path.as_ref())?;
        let mut model = Self::load(&path)?;
        let outcome = change(&mut model)?;
        model.save(path).map(|()| outcome)
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        Stored::Model.wrap(NEWEST, &v2::write(&self.learned))
    }

    /// Reads the bytes of a model's file.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(bytes).map_err(|cause| Error::Model { path: "bytes".into(), cause })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (version, payload) = Stored::Model.unwrap(bytes, NEWEST)?;
        let learned = if version == 1 { v1::read(payload) } else { v2::read(payload) };
        learned.map(Self::from).map_err(|cause| format!("the model is damaged: {cause}"))
    }
}

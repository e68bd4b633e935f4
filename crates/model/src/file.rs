//! The model file. Nothing outside this module knows about its versions.

mod current;
mod v1;

use crate::{Catalogue, Error, Model};
use shiwake_files::{AtomicFile, Lock, Stored, check_outputs};
use std::path::Path;

const NEWEST: u32 = 3;

impl Model {
    /// Writes the model to one file, which appears whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or something other than a model is there, or a model with
    /// names, examples or edits that this one lacks.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let _lock = Lock::acquire(path)?;
        check_outputs(&[(path, Some(Stored::Model))], &[])?;
        self.check_history(path)?;
        Ok(AtomicFile::create(path)?.commit_bytes(&self.to_bytes())?)
    }

    fn check_history(&self, path: &Path) -> Result<(), Error> {
        if !path.is_file() || Stored::of_file(path) != Some(Stored::Model) {
            return Ok(());
        }
        let refusal = |cause| Error::Model { path: path.to_owned(), cause };
        let stored = Self::catalogue_of(&Stored::Model.read(path)?)
            .map_err(|cause| refusal(format!("{cause}; to replace it, remove it first")))?;
        match self.learned.catalogue.loss_of(&stored) {
            None => Ok(()),
            Some(loss) => Err(refusal(format!(
                "the model there has {loss} of yours that this one lacks; carry it on with `previous`, \
                 or save under another name, or remove it to start again"
            ))),
        }
    }

    /// Reads no more of a model's file than its decisions take.
    fn catalogue_of(bytes: &[u8]) -> Result<Catalogue, String> {
        match Stored::Model.unwrap(bytes, NEWEST)? {
            (1, _) => Ok(Self::parse(bytes)?.learned.catalogue),
            (_, payload) => current::read_catalogue(payload),
        }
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
        Stored::Model.wrap(NEWEST, &current::write(&self.learned))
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
        let learned = if version == 1 { v1::read(payload) } else { current::read(payload) };
        learned.map(Self::from).map_err(|cause| format!("the model is damaged: {cause}"))
    }
}

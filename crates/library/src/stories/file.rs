//! Stories that are kept from day to day.

use crate::{AtomicFile, Config, Error, Lock, Note, Session, Stored, check_outputs, path_text};
use shiwake_stories::Archive;
use std::path::Path;

/// The open stories, and the settings that they are continued under. The default has none yet.
#[derive(Clone, Debug, Default)]
pub struct StoryFile {
    pub(super) archive: Archive,
    pub(super) config: Config,
}

impl StoryFile {
    /// Reads a file that [`Self::save`] wrote.
    ///
    /// # Errors
    /// If it is unreadable, something else, cut short, damaged, or from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&Stored::Stories.read(path)?)
            .map_err(|cause| Error::Model { path: path.to_owned(), cause })
    }

    /// As [`Self::load`], but on the first day, when there is no file yet, it starts one and says so.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn load_or_start(path: &Path, session: &Session) -> Result<Self, Error> {
        if path.try_exists().is_ok_and(|exists| !exists) {
            session.note(Note::StartedStories(path_text(path)));
            return Ok(Self::default());
        }
        Self::load(path)
    }

    /// Writes one file, which appears whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or something other than stories is there, or as [`Self::check_replaces`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let _lock = Lock::acquire(path)?;
        check_outputs(&[(path, Some(Stored::Stories))], &[])?;
        self.check_replaces(path)?;
        Ok(AtomicFile::create(path)?.commit_bytes(&self.to_bytes())?)
    }

    /// Checks that these stories may take the place of the file at `path`.
    ///
    /// # Errors
    /// If it holds articles or titles that these do not, or cannot be read.
    pub fn check_replaces(&self, path: &Path) -> Result<(), Error> {
        if !path.is_file()
            || Stored::of_file(path) != Some(Stored::Stories)
            || self.archive.covers(&Self::load(path)?.archive)
        {
            return Ok(());
        }
        let cause = "it holds earlier stories or titles, which would be lost; continue it, or remove it to start afresh";
        Err(Error::Model { path: path.to_owned(), cause: cause.to_owned() })
    }

    /// Changes the stories in a file. Other runs that would change it wait.
    ///
    /// # Errors
    /// As `change`, [`Self::load`] or [`Self::save`]. The file is then as it was.
    pub fn edit<T>(
        path: impl AsRef<Path>,
        change: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _lock = Lock::acquire(path.as_ref())?;
        let mut file = Self::load(&path)?;
        let outcome = change(&mut file)?;
        file.save(path).map(|()| outcome)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.archive.to_bytes(self.config.without_folders().to_toml())
    }

    /// Reads the bytes of its file.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(bytes).map_err(|cause| Error::Model { path: "bytes".into(), cause })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (archive, settings) = Archive::from_bytes(bytes)?;
        Ok(Self {
            archive,
            config: Config::from_toml(&settings).map_err(|cause| cause.to_string())?,
        })
    }

    /// The settings that it is continued under.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The number, size and title of each open story.
    pub fn stories(&self) -> impl Iterator<Item = (u64, u32, &str)> {
        self.archive.stories().iter().map(|story| (story.number, story.size, story.title.as_str()))
    }

    /// Gives stories titles that last, all or none.
    ///
    /// # Errors
    /// If a number is not there, or a title is empty.
    pub fn rename(&mut self, titles: &[(u64, &str)]) -> Result<(), Error> {
        self.archive.rename(titles).map_err(Error::Rename)
    }

    /// Joins stories under the oldest of their numbers, which it gives.
    ///
    /// # Errors
    /// If a number is not there, or there are not two different ones.
    pub fn merge(&mut self, numbers: &[u64]) -> Result<u64, Error> {
        self.archive.merge(numbers).map_err(Error::Edit)
    }
}

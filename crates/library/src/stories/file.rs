//! Stories that are kept from day to day, for a pipeline that keeps its articles elsewhere.

use super::{Fed, titles};
use crate::{Config, Error, Lock, Note, Session, Stored, check_outputs, path_text};
use shiwake_store::{Access, Store};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Stories, and the settings that they are continued under. The default has none yet.
#[derive(Clone, Debug, Default)]
pub struct StoryFile {
    state: Arc<State>,
    config: Config,
}

#[derive(Debug, Default)]
struct State {
    /// The bytes of a store; none for an empty one.
    bytes: Option<Arc<[u8]>>,
    /// A run that is yet to be recorded in it. Most results are never saved.
    run: Option<Fed>,
    /// The desk or file that has these stories instead.
    kept_in: Option<PathBuf>,
    titles: OnceLock<Vec<(u64, u32, String)>>,
}

impl StoryFile {
    /// Reads a file that [`Self::save`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If it is unreadable, something else, cut short, damaged, or from a later release.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::of(Store::open(path.as_ref(), Stored::Stories)?)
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

    /// Reads the bytes of its file.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::of(Store::from_bytes(bytes, Path::new("bytes"))?)
    }

    fn of(store: Store) -> Result<Self, Error> {
        let config = Config::from_toml(&store.settings()?)?;
        Ok(Self {
            state: State { bytes: Some(store.to_bytes()?.into()), ..State::default() }.into(),
            config,
        })
    }

    /// Stands for the stories of a desk, or of a file that was changed in place. It has none itself.
    pub(super) fn kept_in(path: &Path, config: Config) -> Self {
        Self { state: State { kept_in: Some(path.to_owned()), ..State::default() }.into(), config }
    }

    /// These stories after one more run.
    pub(super) fn after(&self, run: Fed, config: Config) -> Result<Self, Error> {
        let bytes = match self.state.run {
            Some(_) => Some(self.open()?.to_bytes()?.into()),
            None => self.state.bytes.clone(),
        };
        Ok(Self { state: State { bytes, run: Some(run), ..State::default() }.into(), config })
    }

    /// A store in memory that has these stories.
    pub(crate) fn open(&self) -> Result<Store, Error> {
        self.require_own()?;
        let store = match &self.state.bytes {
            Some(bytes) => Store::from_bytes(bytes, Path::new("the stories"))?,
            None => Store::new(Stored::Stories)?,
        };
        if let Some(fed) = self.state.run.as_ref().filter(|fed| fed.has_news) {
            store.transaction(Access::Write(&|| Ok(())), || store.record(&fed.run))?;
        }
        Ok(store)
    }

    /// Checks that it has its stories itself, and so can be saved and carried on.
    ///
    /// # Errors
    /// If it comes from a desk.
    pub fn require_own(&self) -> Result<(), Error> {
        self.state.kept_in.as_ref().map_or(Ok(()), |path| {
            Err(Error::Request(format!(
                "{}: these stories are kept there, and go on there",
                path.display()
            )))
        })
    }

    /// Writes one file, which appears whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or something other than stories is there, or as [`Self::check_replaces`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let _lock = Lock::acquire(path)?;
        self.check_replaces(path)?;
        self.write(path)
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), Error> {
        check_outputs(&[(path, Some(Stored::Stories))], &[])?;
        Store::write_file(path, &self.open()?.to_bytes()?)
    }

    /// Checks that these stories may take the place of the file at `path`.
    ///
    /// # Errors
    /// If it holds articles or decisions that these do not, or cannot be read.
    pub fn check_replaces(&self, path: &Path) -> Result<(), Error> {
        if !path.is_file() || Stored::of_file(path) != Some(Stored::Stories) {
            return Ok(());
        }
        let also_known = self.state.run.as_ref().map_or(&[][..], |fed| &fed.version_1_keys);
        if self.open()?.covers(&Store::open(path, Stored::Stories)?, also_known)? {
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

    /// The bytes of its file; none if [`Self::require_own`] fails.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.open().and_then(Store::to_bytes).unwrap_or_default()
    }

    /// The settings that it is continued under.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The number, size and title of each story.
    pub fn stories(&self) -> impl Iterator<Item = (u64, u32, &str)> {
        let all = self
            .state
            .titles
            .get_or_init(|| self.open().and_then(|store| titles(&store)).unwrap_or_default());
        all.iter().map(|(number, size, title)| (*number, *size, title.as_str()))
    }

    /// Gives stories titles that last, all or none.
    ///
    /// # Errors
    /// If a number is not there, or a title is empty.
    pub fn rename(&mut self, titles: &[(u64, &str)]) -> Result<(), Error> {
        self.decide(|store| store.rename(titles).map(drop))
    }

    /// Joins stories under the oldest of their numbers, which it gives.
    ///
    /// # Errors
    /// If a number is not there, or there are not two different ones.
    pub fn merge(&mut self, numbers: &[u64]) -> Result<u64, Error> {
        self.decide(|store| Ok(store.merge(numbers)?.0))
    }

    fn decide<T>(&mut self, decide: impl FnOnce(&Store) -> Result<T, Error>) -> Result<T, Error> {
        let store = self.open()?;
        let decided = store.transaction(Access::Write(&|| Ok(())), || decide(&store))?;
        self.state = Self::of(store)?.state;
        Ok(decided)
    }
}

//! A desk: a folder that keeps every article, its story, and what the user has decided.

mod brief;
mod clips;
mod corrections;
mod editing;
mod list;
mod marks;
mod search;
mod settings;
mod shelf;
mod sources;
mod update;
mod watches;

pub use brief::{Brief, BriefOptions, BriefSection, BriefStory};
pub use clips::Clip;
pub use corrections::{Correction, Mark, MarkCounts};
pub use editing::WatchEdit;
pub use list::{DeskList, DeskRow};
pub use marks::{BRIEF_COLUMNS, destination, whole_number};
pub use search::{DeskOverview, Hits, SourceStatus, StoryHeading};
pub(crate) use shelf::Shelf;
pub use sources::FailedSource;
pub use update::{GrownStory, Update, WatchNews};
pub use watches::{
    Effect, Watch, WatchEvaluation, WatchMistake, WatchReport, WatchScore, WatchStatus, Week,
    has_watches,
};

use crate::{AtomicFile, Config, Error, Lock, Progress, Session, Sources, Stored, StoryFile};
use settings::{DeskSettings, TEMPLATE};
use shiwake_files::{DESK_CONFIG, DESK_STORE};
use shiwake_store::{Access, Store};
use std::path::{Path, PathBuf};
use watches::Watching;

/// A desk. Each call on it is one transaction, and waits for any other that is writing.
#[derive(Clone, Debug)]
pub struct Desk {
    session: Session,
    folder: PathBuf,
}

/// The folder of the desk that `path` names, by that folder or by its store.
pub(crate) fn folder_of(path: &Path) -> Option<&Path> {
    if path.join(DESK_STORE).is_file() {
        return Some(path);
    }
    let is_store = path.file_name().is_some_and(|name| name == DESK_STORE) && path.is_file();
    path.parent().filter(|_| is_store)
}

fn open_store(folder: &Path) -> Result<Store, Error> {
    Store::open(&folder.join(DESK_STORE), Stored::Desk)
}

impl Session {
    /// The desk at `path`.
    ///
    /// # Errors
    /// If there is none.
    pub fn desk(&self, path: impl AsRef<Path>) -> Result<Desk, Error> {
        let path = path.as_ref();
        if let Some(folder) = folder_of(path) {
            return Ok(Desk { session: self.clone(), folder: folder.to_owned() });
        }
        let cause = match Stored::of_file(path) {
            Some(Stored::Stories) => {
                "this is a stories file, not a desk; `desk init` can start a desk from it"
                    .to_owned()
            }
            Some(Stored::Desk) => format!(
                "a desk's store must be named {DESK_STORE}; copy it into a folder under that name"
            ),
            Some(other) => format!("this is a {other}, not a desk"),
            None if path.join(DESK_CONFIG).is_file() => {
                format!(
                    "its {DESK_STORE} is missing; restore it from a backup, or start afresh with `desk init`"
                )
            }
            None => "there is no desk here; `desk init` starts one".to_owned(),
        };
        Err(Error::File {
            path: path.to_owned(),
            cause: std::io::Error::new(std::io::ErrorKind::NotFound, cause),
        })
    }

    /// Starts a desk in the folder `path`. It carries on the numbers, names and settings of the
    /// stories file `from`, which stays as it is.
    ///
    /// # Errors
    /// If a desk is there already, it cannot be written, or as [`StoryFile::load`].
    pub fn init_desk(&self, path: impl AsRef<Path>, from: Option<&Path>) -> Result<Desk, Error> {
        let folder = path.as_ref();
        let earlier = from.map(StoryFile::load).transpose()?.unwrap_or_default();
        let bytes = earlier.open()?.mark_as(Stored::Desk)?.to_bytes()?;
        if folder.exists() && !folder.is_dir() {
            return Err(shiwake_files::Error::new(
                folder,
                "a file has this name; a desk is a folder",
            )
            .into());
        }
        std::fs::create_dir_all(folder).map_err(shiwake_files::Error::at(folder))?;
        let (store, config) = (folder.join(DESK_STORE), folder.join(DESK_CONFIG));
        let _lock = Lock::acquire(&store)?;
        if store.exists() {
            let cause =
                std::io::Error::new(std::io::ErrorKind::AlreadyExists, "a desk is here already");
            return Err(Error::File { path: folder.to_owned(), cause });
        }
        if !config.exists() {
            let text = [TEMPLATE, &earlier.config().to_short_toml(folder)].join("\n");
            AtomicFile::create(&config)?.commit_bytes(text.as_bytes())?;
        }
        Store::write_file(&store, &bytes)?;
        self.desk(folder)
    }
}

impl Desk {
    /// The same desk, whose calls report to `observer`.
    pub fn observed_by(self, observer: std::sync::Arc<dyn crate::Observer>) -> Self {
        Self { session: self.session.with_observer(observer), ..self }
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// The keys of a config that its `desk.toml` gives, over the defaults.
    ///
    /// # Errors
    /// If that file is wrong.
    pub fn config(&self) -> Result<Config, Error> {
        Shelf::config(&self.folder)
    }

    /// The number, size and title of each story.
    ///
    /// # Errors
    /// If the desk cannot be read.
    pub fn stories(&self) -> Result<Vec<(u64, u32, String)>, Error> {
        let store = open_store(&self.folder)?;
        store.transaction(Access::Read, || crate::stories::titles(&store))
    }

    /// The files that no result of it may replace.
    fn own_files(&self) -> Sources {
        Sources::default().and_files([DESK_STORE, DESK_CONFIG].map(|name| self.folder.join(name)))
    }

    /// Runs `work` on one state of the desk. If `desk.toml` has a new or changed watch, that is
    /// applied first.
    fn read<T: Send>(
        &self,
        work: impl Fn(&Store, &DeskSettings, &Watching) -> Result<T, Error> + Send + Sync,
    ) -> Result<T, Error> {
        self.session.run(|| {
            let store = open_store(&self.folder)?;
            let done = store.transaction(Access::Read, || {
                let settings = DeskSettings::read(&self.folder)?;
                let watching = Watching::new(&self.session, &store, &settings.watches)?;
                watching.is_current().then(|| work(&store, &settings, &watching)).transpose()
            })?;
            done.map_or_else(
                || self.change(|store, settings, watching| work(store, settings, watching)),
                Ok,
            )
        })
    }

    /// Runs `work` as one transaction.
    fn change<T: Send>(
        &self,
        work: impl FnOnce(&Store, &DeskSettings, &mut Watching) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.session.run(|| {
            let store = open_store(&self.folder)?;
            self.write(&store, || {
                // Read only now, since the writer that was waited for may have changed it.
                let settings = DeskSettings::read(&self.folder)?;
                let mut watching = Watching::new(&self.session, &store, &settings.watches)?;
                watching.catch_up()?;
                work(&store, &settings, &mut watching)
            })
        })
    }

    fn write<T>(&self, store: &Store, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let go_on = || self.session.progress(Progress::Advance(0));
        // A call that was cancelled while it worked changes nothing.
        store.transaction(Access::Write(&go_on), || work().and_then(|done| go_on().map(|()| done)))
    }
}

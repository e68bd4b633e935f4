//! Where a call runs, and who hears of it.

use crate::{Error, Note};
use shiwake_fitting::Watch;
use std::sync::Arc;

/// How far a call has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A stage begins.
    Stage(&'static str),
    /// The count starts again, towards this many articles if that is known.
    Expect(Option<usize>),
    /// This many more articles are done.
    Advance(usize),
}

/// Hears from a call, on any thread.
pub trait Observer: Send + Sync {
    /// How far it has come.
    fn progress(&self, _: Progress) {}

    /// Something that the user should know.
    fn note(&self, _: &Note) {}

    /// Whether it should stop, with [`Error::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// The entry to the library. The default uses every core, and tells nobody anything.
#[derive(Clone, Default)]
pub struct Session {
    threads: usize,
    observer: Option<Arc<dyn Observer>>,
    held_back: Option<fn(&Note) -> bool>,
    pub(crate) command: Option<String>,
}

impl Session {
    /// Uses this many threads; 0 is every core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `observer`.
    pub fn with_observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Records the command that repeats a result in its [`Run`](crate::Run).
    pub fn with_command(self, command: String) -> Self {
        Self { command: Some(command), ..self }
    }

    /// Runs `work` on a pool of its own, which unlike the global one survives a `fork`. Inside a
    /// rayon pool, it uses that.
    ///
    /// # Errors
    /// As `work`, or if no thread can be started.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        if rayon::current_thread_index().is_some() {
            return work();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(std::io::Error::other)?.install(work)
    }

    /// Tells the observer.
    pub fn note(&self, note: Note) {
        if self.held_back.is_none_or(|held_back| !held_back(&note)) {
            self.observer.iter().for_each(|observer| observer.note(&note));
        }
    }

    /// The same, but that its observer does not hear the notes that are `held_back`.
    pub(crate) fn without_notes(&self, held_back: fn(&Note) -> bool) -> Self {
        Self { held_back: Some(held_back), ..self.clone() }
    }

    pub(crate) fn progress(&self, progress: Progress) -> Result<(), Error> {
        let Some(observer) = &self.observer else { return Ok(()) };
        observer.progress(progress);
        if observer.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Begins a stage that counts `articles`.
    pub(crate) fn begin(&self, stage: &'static str, articles: Option<usize>) -> Result<(), Error> {
        self.progress(Progress::Stage(stage))?;
        self.progress(Progress::Expect(articles))
    }
}

impl Watch for Session {
    fn stage(&self, name: &'static str) -> Result<(), Error> {
        self.progress(Progress::Stage(name))
    }

    fn text(&self) -> bool {
        self.progress(Progress::Advance(1)).is_ok()
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Session").field("threads", &self.threads).finish_non_exhaustive()
    }
}

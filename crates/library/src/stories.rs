//! Grouping articles into stories.

mod address;
mod edits;
mod file;
mod identity;
mod intake;
mod keywords;
mod listing;
mod of_desk;
mod reprints;
mod result;
mod sketching;
mod told;

pub use file::StoryFile;
pub(crate) use intake::{Fate, Fed, Intake};
pub(crate) use keywords::respell;
pub use listing::StoryPlace;
pub(crate) use of_desk::title_among;
pub use result::{Stories, StoriesSummary, StoryRow, StorySummary};
pub(crate) use sketching::Sketcher;
pub(crate) use told::{Told, rank, title_of, titles};

use crate::articles::Articles;
use crate::{Config, Error, Input, Lock, Model, Note, Progress, Session, Settings, Stored};
use result::Found;
use shiwake_store::{Access, Store};
use std::path::Path;
use std::sync::Arc;

/// What [`Session::stories`] is asked for.
#[derive(Clone, Debug, Default)]
pub struct StoryOptions {
    /// The config. Stories use its sections `tokenizer`, `reprints` and `stories`.
    pub settings: Settings,
    /// The stories to carry on. With these, an input with no article is no error.
    pub previous: Option<StoryFile>,
    /// A model that gives each story its category.
    pub model: Option<Model>,
}

impl Session {
    /// Groups articles into stories: one happening with its follow-ups. The same articles give the
    /// same stories, in any order. A desk has its own stories, with their numbers and names.
    ///
    /// # Errors
    /// If the input cannot be read, the settings are wrong, or the model needs embeddings.
    pub fn stories(&self, input: Input, options: StoryOptions) -> Result<Stories, Error> {
        self.run(|| {
            let StoryOptions { settings, previous, model } = options;
            if previous.is_some() {
                refuse_desk(&input)?;
            }
            let (is_continued, previous) = (previous.is_some(), previous.unwrap_or_default());
            let config = input.settings(&settings)?.resolve_over(previous.config().clone())?;
            let articles = self.read_for_stories(input, &config, model.as_ref(), is_continued)?;
            if articles.corpus.only_desk().is_some() {
                let found = of_desk::found(self, &articles, &settings, &config)?;
                let file = StoryFile::kept_in(&articles.corpus.paths[0], config);
                return Stories::new(self, articles, found, file, model);
            }
            let (found, fed) = self.feed(&articles, &previous.open()?, &config)?;
            Stories::new(self, articles, found, previous.after(fed, config)?, model)
        })
    }

    /// Groups articles into stories, hands them to `deliver`, and then saves them at `save`. So a
    /// result that could not be delivered uses up no news. If `previous` names the same file, that
    /// is started if it is not there, and other runs that would change it wait.
    ///
    /// # Errors
    /// As [`Self::stories`], [`StoryFile::load`], [`StoryFile::save`] or `deliver`. The file is then
    /// as it was.
    pub fn stories_saved<T>(
        &self,
        input: Input,
        options: StoryOptions,
        (previous, save): (Option<&Path>, &Path),
        deliver: impl FnOnce(&Stories) -> Result<T, Error>,
    ) -> Result<T, Error> {
        refuse_desk(&input)?;
        let _lock = Lock::acquire(save)?;
        let is_update = previous.is_some_and(|previous| crate::is_same_file(previous, save));
        if is_update && save.is_file() && Stored::is_database(save) {
            return self.update_in_place(input, options, save, deliver);
        }
        let load = |path| {
            if is_update { StoryFile::load_or_start(path, self) } else { StoryFile::load(path) }
        };
        let previous = previous.map(load).transpose()?.or(options.previous);
        let stories = self.stories(input, StoryOptions { previous, ..options })?;
        if !is_update {
            stories.file().check_replaces(save)?;
        }
        let delivered = deliver(&stories)?;
        if stories.has_news() || !is_update {
            stories.file().write(save)?;
        }
        Ok(delivered)
    }

    /// Reads and writes only what the day's articles touch, however large the file has grown.
    fn update_in_place<T>(
        &self,
        input: Input,
        StoryOptions { settings, model, .. }: StoryOptions,
        path: &Path,
        deliver: impl FnOnce(&Stories) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut store = Store::open(path, Stored::Stories)?;
        let before = store.transaction(Access::Read, || store.counters())?;
        let held = &mut store;
        let (stories, fed) = self.run(move || {
            let config = settings.resolve_over(Config::from_toml(&held.settings()?)?)?;
            let articles = self.read_for_stories(input, &config, model.as_ref(), true)?;
            let (found, fed) =
                held.transaction(Access::Read, || self.feed(&articles, held, &config))?;
            Ok((Stories::new(self, articles, found, StoryFile::kept_in(path, config), model)?, fed))
        })?;
        let go_on = || self.progress(Progress::Advance(0));
        store.transaction(Access::Write(&go_on), || {
            // Only a drive without locks lets another run in between.
            if store.counters()? != before {
                return Err(shiwake_files::Error::new(
                    path,
                    "another run changed it meanwhile; run this one again",
                )
                .into());
            }
            let delivered = deliver(&stories)?;
            if fed.has_news {
                store.record(&fed.run)?;
            }
            Ok(delivered)
        })
    }

    fn read_for_stories(
        &self,
        mut input: Input,
        config: &Config,
        model: Option<&Model>,
        is_continued: bool,
    ) -> Result<Articles, Error> {
        model.iter().try_for_each(|model| model.as_ref().check_given(None, 0))?;
        input.options.may_be_empty = is_continued;
        let input = input.under(config);
        let corpus = if is_continued { input.stream()?.spooled()? } else { input.open()? };
        Articles::read(self, Arc::new(corpus), config.sampling)
    }

    /// What `articles` would make of the stories in `store`, which it does not change.
    fn feed(
        &self,
        articles: &Articles,
        store: &Store,
        config: &Config,
    ) -> Result<(Found, Fed), Error> {
        let sources = std::slice::from_ref(articles);
        let mut intake = Intake::read(self, store, sources, config, true)?;
        let duplicates =
            reprints::find(self, articles, &std::mem::take(&mut intake.marks), config)?;
        let undated = articles.dates.iter().filter(|date| date.is_none()).count();
        if (1..articles.total()).contains(&undated) {
            self.note(Note::Undated(undated));
        }
        let fed = intake.place(self, store, sources, config)?;
        let found = Found::of_run(&fed, store, duplicates)?;
        let repeated =
            fed.fates.iter().filter_map(Fate::article).filter(|&n| n < fed.first_new_article);
        if let count @ 1.. = repeated.count() {
            self.note(Note::FedBefore(count));
        }
        if !found.merged.is_empty() {
            self.note(Note::StoriesMerged(found.merged.clone()));
        }
        Ok((found, fed))
    }
}

fn refuse_desk(input: &Input) -> Result<(), Error> {
    input.desks().next().map_or(Ok(()), |desk| {
        Err(Error::Request(format!(
            "{}: a desk keeps its own stories, so leave out `previous` and `save`",
            desk.display()
        )))
    })
}

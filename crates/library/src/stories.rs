//! Grouping articles into stories.

mod file;
mod identity;
mod keywords;
mod reading;
mod result;

pub use file::StoryFile;
pub(crate) use reading::Sketches;
pub use result::{Stories, StoriesSummary, StoryRow, StorySummary};

use crate::articles::Articles;
use crate::{Error, Input, Model, Note, Progress, Session, Settings};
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
    /// same stories, in any order.
    ///
    /// # Errors
    /// If the input cannot be read, the settings are wrong, or the model needs embeddings.
    pub fn stories(&self, mut input: Input, options: StoryOptions) -> Result<Stories, Error> {
        self.run(|| {
            let StoryOptions { settings, previous, model } = options;
            model.iter().try_for_each(|model| model.as_ref().check_given(None, 0))?;
            input.options.may_be_empty = previous.is_some();
            let is_continued = previous.is_some();
            let StoryFile { mut archive, config } = previous.unwrap_or_default();
            let config = settings.resolve_over(config)?;
            let input = input.under(&config);
            let corpus = if is_continued { input.stream()?.spooled()? } else { input.open()? };
            let articles = Articles::read(self, Arc::new(corpus), config.sampling)?;
            let Sketches { sketches, words, duplicates, categories } =
                Sketches::read(self, &articles, &config, model.as_ref(), &archive)?;
            let undated = articles.dates.iter().filter(|date| date.is_none()).count();
            if (1..articles.total()).contains(&undated) {
                self.note(Note::Undated(undated));
            }

            self.begin("join", Some(sketches.len()))?;
            let go_on = |count| self.progress(Progress::Advance(count)).is_ok();
            let feed = archive
                .feed(sketches, &words, &config.stories.weights(), &go_on)
                .ok_or(Error::Cancelled)?;
            keywords::respell(&mut archive, &feed, &articles, &config)?;
            if feed.repeated > 0 {
                self.note(Note::FedBefore(feed.repeated));
            }
            if !feed.merges.is_empty() {
                self.note(Note::StoriesMerged(feed.merges.clone()));
            }
            Ok(Stories::new(
                self,
                articles,
                StoryFile { archive, config },
                feed,
                duplicates,
                model.zip(categories),
            ))
        })
    }
}

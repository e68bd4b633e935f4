//! Looking things up in a desk, a page at a time.

use super::clips::distinct_outlets;
use super::settings::DeskSettings;
use super::shelf::selected;
use super::sources::without_password;
use super::watches::{Rules, Watching};
use super::{Clip, Desk, Watch};
use crate::stories::title_of;
use crate::{Date, Error, Selection, TextQuery};
use serde::Serialize;
use shiwake_store::{Found, Scope, Store};
use shiwake_stories::History;

/// A rule is tried on so many of the latest days.
const PREVIEW_DAYS: usize = 7;

/// The result of [`Desk::search`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hits {
    /// The number of articles that match.
    pub total: usize,
    /// Each day that has some, with their number, oldest first.
    pub days: Vec<(Date, usize)>,
    /// The page that was asked for, latest first.
    pub articles: Vec<Clip>,
    /// The number of matches after that page.
    pub left: usize,
}

/// One story, without its articles.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoryHeading {
    /// The number that it has now.
    pub story: u64,
    /// Its title.
    pub title: String,
    /// The number of its articles.
    pub size: u32,
    /// Whether it is an instalment of a series.
    pub routine: bool,
    /// The outlets of its articles, the commonest first.
    pub outlets: Vec<String>,
    /// Its weightiest nouns.
    pub keywords: Vec<String>,
    /// The names of the watches that follow it.
    pub followed_by: Vec<String>,
}

/// What a desk has and is set to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeskOverview {
    /// The number of its articles.
    pub articles: u64,
    /// Its watches, in the user's order.
    pub watches: Vec<Watch>,
    /// Its sources.
    pub sources: Vec<SourceStatus>,
    /// The outlets of its articles, each in one spelling.
    pub outlets: Vec<String>,
}

/// One of the sources in `desk.toml`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SourceStatus {
    /// Its path or address, without a password.
    pub source: String,
    /// When it was last read, as an instant in UTC.
    pub last_worked: Option<String>,
    /// What went wrong when it was last tried.
    pub failure: Option<String>,
}

pub(super) fn sources(store: &Store, settings: &DeskSettings) -> Result<Vec<SourceStatus>, Error> {
    let status = |(written, _): &(String, _)| {
        let source = without_password(written);
        let (last_worked, failure) = store.health(&source)?;
        Ok(SourceStatus { source, last_worked, failure })
    };
    settings.sources.iter().map(status).collect()
}

impl Desk {
    /// Its size, watches, sources and outlets.
    ///
    /// # Errors
    /// If the desk or its settings cannot be used.
    pub fn overview(&self) -> Result<DeskOverview, Error> {
        self.read(|store, settings, _| {
            Ok(DeskOverview {
                articles: store.count()?,
                watches: settings.watches.iter().map(|rules| rules.watch.clone()).collect(),
                sources: sources(store, settings)?,
                outlets: distinct_outlets(store.outlets()?),
            })
        })
    }

    /// Counts all that `selection` matches, and gives `count` of it: the latest, or those that come
    /// `after` this article. So no page skips any, though the matches change between pages.
    ///
    /// # Errors
    /// As [`Self::list`].
    pub fn search(
        &self,
        selection: &Selection,
        after: Option<u64>,
        count: usize,
    ) -> Result<Hits, Error> {
        let words = selection.query.as_ref().map(TextQuery::wanted_words).unwrap_or_default();
        self.read(|store, _, watching| {
            let after = after.map(|article| store.found(article)).transpose()?;
            let found = selected(store, selection, false, watching)?;
            Hits::new(store, watching, found, &words, after, count)
        })
    }

    /// What a plain search by the rules and words of `watch` finds in the desk's latest seven days.
    ///
    /// # Errors
    /// If a rule is no query, or the desk cannot be read.
    pub fn preview(&self, watch: &Watch, count: usize) -> Result<Hits, Error> {
        let rules = Rules::new(watch.clone()).map_err(Error::Request)?;
        self.read(|store, _, watching| {
            let scope =
                Scope { since: store.start_of_latest_days(PREVIEW_DAYS)?, ..Scope::default() };
            let found = store.select(&scope, Some(&|text| rules.is_hit(text)))?;
            Hits::new(store, watching, found, &rules.wanted_words(), None, count)
        })
    }

    /// The story that has this number, or that the one which had it has joined.
    ///
    /// # Errors
    /// If there is none.
    pub fn story(&self, number: u64) -> Result<StoryHeading, Error> {
        self.read(|store, _, watching| {
            let story = store.story(store.heir(number)?)?;
            let (size, routine) = store.size_of(story.number)?;
            let followers =
                watching.watches.iter().filter(|watch| watch.follows_story(story.number));
            Ok(StoryHeading {
                story: story.number,
                title: title_of(&story, None),
                size,
                routine,
                followed_by: followers.map(|watch| watch.name().to_owned()).collect(),
                outlets: distinct_outlets(store.outlets_of(story.number)?),
                keywords: story.label.keywords,
            })
        })
    }

    /// An article, and its body as it is stored.
    ///
    /// # Errors
    /// If there is none of this number.
    pub fn article(&self, number: u64) -> Result<(Clip, String), Error> {
        self.read(|store, _, watching| {
            store.story_of(number)?;
            let clip = Clip::read(store, &watching.names(), number, None, &[])?;
            let body = store.kept(number)?.map(|kept| kept.article.body().to_owned());
            clip.zip(body)
                .ok_or_else(|| Error::Edit(format!("the desk has no text of article {number}")))
        })
    }
}

impl Hits {
    fn new(
        store: &Store,
        watching: &Watching,
        found: Vec<Found>,
        words: &[String],
        after: Option<Found>,
        count: usize,
    ) -> Result<Self, Error> {
        let days = found
            .chunk_by(|a, b| a.day() == b.day())
            .filter_map(|day| Some((day[0].day()?, day.len())));
        let (dated, undated) = found.split_at(found.partition_point(|one| one.day().is_some()));
        let place = |one: &Found| (one.day().is_some(), *one);
        let in_order = dated.iter().rev().chain(undated.iter().rev());
        let mut rest =
            in_order.skip_while(|one| after.is_some_and(|after| place(one) >= place(&after)));
        let names = watching.names();
        let page = rest.by_ref().take(count);
        let articles =
            page.filter_map(|one| Clip::read(store, &names, one.number, None, words).transpose());
        Ok(Self {
            total: found.len(),
            days: days.collect(),
            articles: articles.collect::<Result<_, _>>()?,
            left: rest.count(),
        })
    }
}

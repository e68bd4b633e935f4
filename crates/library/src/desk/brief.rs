//! The brief: what has arrived since the last one, by watch and by story.

mod sections;

use super::shelf::{WATCH_COLUMNS, selected};
use super::watches::{Listed, Watching};
use super::{Clip, Desk};
use crate::{Date, Error, Selection, Sourced, Sources, fold};
use sections::Compiler;
use serde::Serialize;
use shiwake_store::Store;
use std::collections::HashSet;

/// What [`Desk::brief`] is asked for. The default is everything that no brief has sent.
#[derive(Clone, Debug, Default)]
pub struct BriefOptions {
    /// The articles to tell of, sent or not. Its column `watch` chooses the watches, and with
    /// nothing else it leaves what has not been sent for them.
    pub selection: Selection,
    /// Leaves out what came after the article of this number, as [`Brief::through`] gives it.
    pub through: Option<u64>,
    /// The most articles to pick from: those that came last. The others count as known.
    pub max_articles: Option<usize>,
    /// The most stories to give for one watch.
    pub max_stories: Option<usize>,
}

/// The result of [`Desk::brief`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Brief {
    /// The first day of the articles that it shows.
    pub first_day: Option<Date>,
    /// Their last day.
    pub last_day: Option<Date>,
    /// The number of articles that it was picked from.
    pub arrived: usize,
    /// One for each watch, in the user's order; with no watches, one for the top stories.
    pub sections: Vec<BriefSection>,
    /// The names of all of the desk's watches.
    pub watches: Vec<String>,
    /// The number of sources that failed when they were last read, so that news may be missing.
    pub failed_sources: usize,
    /// The number of the last article that it takes into account.
    pub through: u64,
    /// The number of articles that [`BriefOptions::max_articles`] left out.
    pub earlier: usize,
    #[serde(skip)]
    period: Period,
    #[serde(skip)]
    sources: Sources,
}

/// One watch's part of a brief. An article that is in several stands under the first that is sure of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BriefSection {
    /// The watch's name; `None` for the top stories.
    pub watch: Option<String>,
    /// The number of articles that stand under it.
    pub articles: usize,
    /// The number of its articles that stand under other watches.
    pub elsewhere: usize,
    /// Its stories, the most important first.
    pub stories: Vec<BriefStory>,
    /// The number of stories that [`BriefOptions::max_stories`] left out.
    pub more_stories: usize,
    /// The articles that it asks about, the likeliest first.
    pub maybes: Vec<Clip>,
}

/// A story, as far as one watch has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BriefStory {
    /// Its number.
    pub story: u64,
    /// The name that the user gave it.
    pub name: Option<String>,
    /// `new` or `continuing`.
    pub status: &'static str,
    /// The number of its articles, in any watch and on all days.
    pub size: u32,
    /// The outlets of the watch's articles.
    pub outlets: Vec<String>,
    /// If it continues, the number of the article that adds most to what was known.
    pub development: Option<u64>,
    /// The watch's articles. The first is its title.
    pub articles: Vec<Clip>,
    /// How many of those a short form lists: a few, and every one that a rule or a mark asks for.
    pub listed: usize,
}

/// What a brief covers.
#[derive(Clone, Debug, Default)]
struct Period {
    /// Sorted.
    articles: Vec<u64>,
    /// For a selection, its first day, before which a story's articles are known to the reader.
    /// Otherwise those are known that have been sent.
    selected_since: Option<Option<Date>>,
    /// The watches that it was narrowed to.
    only: Option<Vec<u64>>,
}

/// The numbers of the watches that a selection names, and the rest of it.
fn watches_of(
    watching: &Watching,
    selection: &Selection,
) -> Result<(Option<Vec<u64>>, Selection), Error> {
    let mut rest = selection.clone();
    let named =
        rest.columns.extract_if(.., |wanted| fold(&wanted.column) == WATCH_COLUMNS[0]).next();
    let number = |name: &String| Ok(watching.named(name)?.number);
    let only = named.map(|wanted| wanted.values.iter().map(number).collect::<Result<_, Error>>());
    Ok((only.transpose()?, rest))
}

impl Period {
    fn new(store: &Store, watching: &Watching, selection: &Selection) -> Result<Self, Error> {
        let (only, rest) = watches_of(watching, selection)?;
        if rest.is_all() {
            return Ok(Self { articles: store.unsent()?, selected_since: None, only });
        }
        let mut articles: Vec<u64> =
            selected(store, &rest, false, watching)?.iter().map(|found| found.number).collect();
        articles.sort_unstable();
        Ok(Self { articles, selected_since: Some(rest.since), only })
    }

    fn has(&self, article: u64) -> bool {
        self.articles.binary_search(&article).is_ok()
    }

    fn shows(&self, watch: &Listed) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&watch.number))
    }
}

impl Desk {
    /// What has arrived since the last brief that was [sent](Self::record_sent), or a selection.
    ///
    /// # Errors
    /// If the desk or its settings cannot be used, or the selection names what it has not.
    pub fn brief(&self, options: &BriefOptions) -> Result<Brief, Error> {
        self.read(|store, settings, watching| {
            let mut period = Period::new(store, watching, &options.selection)?;
            let latest = store.counters()?.next_article - 1;
            let through = options.through.map_or(latest, |through| through.min(latest));
            period.articles.retain(|&article| article <= through);
            let earlier =
                period.articles.len().saturating_sub(options.max_articles.unwrap_or(usize::MAX));
            period.articles.drain(..earlier);

            let compiler = Compiler {
                store,
                config: &settings.config,
                names: watching.names(),
                period: &period,
                through,
                max_stories: options.max_stories,
            };
            let sections = compiler.sections(watching)?;
            let clips = sections.iter().flat_map(|section| {
                section.stories.iter().flat_map(|story| &story.articles).chain(&section.maybes)
            });
            let days: Vec<Date> = clips.filter_map(|clip| clip.date).collect();
            Ok(Brief {
                first_day: days.iter().min().copied(),
                last_day: days.iter().max().copied(),
                arrived: period.articles.len(),
                sections,
                watches: watching.watches.iter().map(|watch| watch.name().to_owned()).collect(),
                failed_sources: super::search::sources(store, settings)?
                    .iter()
                    .filter(|source| source.failure.is_some())
                    .count(),
                through,
                earlier,
                period,
                sources: self.own_files(),
            })
        })
    }

    /// Records that `brief` has been sent, so that the next one leaves its articles out. One that
    /// was narrowed to some watches counts for those alone.
    ///
    /// # Errors
    /// If the desk cannot be written.
    pub fn record_sent(&self, brief: &Brief) -> Result<(), Error> {
        let Period { articles, only, .. } = &brief.period;
        // A brief with nothing new does not become the last one, which may have to be sent again.
        self.change(|store, _, _| {
            let mut unsent = store.unsent()?;
            unsent.retain(|article| articles.binary_search(article).is_ok());
            let Some(only) = only else {
                return if unsent.is_empty() { Ok(()) } else { store.record_sending(&unsent) };
            };
            let (picks, sent) =
                (store.memberships_among(&unsent)?, HashSet::<_>::from_iter(store.sent_alone()?));
            for &watch in only {
                let own = picks
                    .iter()
                    .filter(|pick| pick.watch == watch && !sent.contains(&(pick.article, watch)));
                let own: Vec<u64> = own.map(|pick| pick.article).collect();
                if !own.is_empty() {
                    store.record_sending_alone(watch, &own)?;
                }
            }
            Ok(())
        })
    }

    /// Takes back the last [`Self::record_sent`] for the watches that the selection names, or else
    /// the last for all. Gives the number of articles that are unsent again.
    ///
    /// # Errors
    /// If there is none to take back, it went beyond [`BriefOptions::through`], or the desk cannot be written.
    pub fn unsend(&self, options: &BriefOptions) -> Result<usize, Error> {
        self.change(|store, _, watching| {
            if options.through.is_some() && store.last_sent()? > options.through {
                return Err(Error::Edit("another brief has been sent since".to_owned()));
            }
            let (only, _) = watches_of(watching, &options.selection)?;
            let each = only.as_ref().map_or(vec![None], |only| only.iter().copied().map(Some).collect());
            match each.into_iter().map(|watch| store.unsend(watch)).sum::<Result<usize, _>>()? {
                0 if only.is_some() => Err(Error::Request("no brief of this watch alone is left to take back; leave out `watch`, or select by `since`".to_owned())),
                0 => Err(Error::Request("no brief is left to take back; select by `since`".to_owned())),
                count => Ok(count),
            }
        })
    }
}

impl Brief {
    /// Whether no watch has picked anything.
    pub fn is_quiet(&self) -> bool {
        self.sections.iter().all(|section| section.articles == 0)
    }
}

impl Sourced for Brief {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}

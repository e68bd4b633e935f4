//! Taking articles into a desk.

use super::settings::DeskSettings;
use super::shelf::ARTICLE;
use super::sources::{FailedSource, Gathered, Gatherer};
use super::watches::Watching;
use super::{Correction, Desk, Watch, WatchEdit, open_store};
use crate::articles::Articles;
use crate::selection::searchable;
use crate::stories::{Fate, Fed, Intake, Told, rank};
use crate::{Article, Config, Error, Fields, Input, Note, Progress, Reason, Session};
use rayon::prelude::*;
use serde::Serialize;
use shiwake_store::Store;
use shiwake_stories::{Member, Tally};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// How many of the stories that grew an update tells of.
pub(super) const TOP_STORIES: usize = 10;

/// A reader marks only a few of many wrong picks. Were all the rest taken as right, a watch that
/// has grown too broad would confirm itself.
const MAX_PASSED: usize = 8;

/// What [`Desk::update`] did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Update {
    /// The number of articles that are new to the desk.
    pub added: usize,
    /// The number that replaced their earlier text.
    pub edited: usize,
    /// The number that it had already.
    pub known: usize,
    /// The number that the user had removed, and that stay out.
    pub removed: usize,
    /// The number of feeds that had not changed since they were last fetched.
    pub unchanged_feeds: usize,
    /// The sources that could not be read. The others were kept.
    pub failed: Vec<FailedSource>,
    /// The stories that most outlets took up, of those that grew.
    pub stories: Vec<GrownStory>,
    /// Each story that proved to be part of another, with the number that it goes on under.
    pub merged: Vec<(u64, u64)>,
    /// What each watch made of the new articles.
    pub watches: Vec<WatchNews>,
}

/// One watch's part of an update.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WatchNews {
    /// Its name.
    pub watch: String,
    /// The number of new articles that it picked.
    pub picks: usize,
    /// The number that it asks about.
    pub maybes: usize,
}

/// A story that an update added to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GrownStory {
    /// Its number.
    pub story: u64,
    /// Its title.
    pub title: String,
    /// `new` or `continuing`.
    pub status: &'static str,
    /// The number of its articles, on all days.
    pub size: u32,
    /// The number that the update added.
    pub growth: u32,
    /// The number of outlets that those name.
    pub growth_outlets: u32,
    /// If it continues, the headline that adds most to what was known.
    pub development: Option<String>,
}

impl Desk {
    /// Keeps each article of `input` once, and places it in a story. Paths may be the addresses
    /// of feeds, and with none it reads the sources in `desk.toml`.
    ///
    /// # Errors
    /// If the desk or its settings cannot be used, or articles in memory cannot be read. A path or
    /// a feed that fails is no error: it is in [`Update::failed`].
    pub fn update(&self, input: Input) -> Result<Update, Error> {
        self.session.run(|| {
            let Gathered { read, failed, health, unchanged_feeds } = self.gather(input)?;
            let store = open_store(&self.folder)?;
            let update = self.write(&store, || {
                let settings = DeskSettings::read(&self.folder)?;
                let mut watching = Watching::new(&self.session, &store, &settings.watches)?;
                health.record(&store)?;
                let (update, fates) =
                    take_in(&self.session, &store, &read, &settings.config, &mut watching)?;
                let known = fates.iter().filter(|fate| !matches!(fate, Fate::Added(_)));
                store.release(&Vec::from_iter(known.filter_map(Fate::article))).map(|()| update)
            })?;
            Ok(Update { failed, unchanged_feeds, ..update })
        })
    }

    /// As [`Self::set_watch`], and keeps past `clippings` with a yes on each. No brief tells of one
    /// that is new to the desk, unless an update brings it too.
    ///
    /// # Errors
    /// As [`Self::set_watch`], or if the clippings cannot be read or have no article.
    pub fn set_watch_with_clippings(
        &self,
        name: &str,
        edit: &WatchEdit,
        clippings: Input,
    ) -> Result<(Watch, Correction), Error> {
        self.session.run(|| {
            let Gathered { read, failed, .. } = self.gather(clippings)?;
            if let Some(failure) = failed.into_iter().next() {
                return Err(Error::Request(failure.message));
            }
            if read.iter().all(|source| source.total() == 0) {
                return Err(Error::Request("the clippings have no article".to_owned()));
            }
            let set = self.set_watch(name, edit)?;
            self.change(|store, settings, watching| {
                let watch = watching.named(&set.name)?.number;
                let (_, fates) = take_in(&self.session, store, &read, &settings.config, watching)?;
                store.hold_back(&added(&fates))?;
                let articles = fates.iter().filter_map(Fate::article);
                let marks: BTreeMap<_, _> =
                    articles.map(|article| ((article, watch), Some(true))).collect();
                Ok((set, self.settled(store, store.correct(&[], &marks)?, settings, watching)?))
            })
        })
    }

    fn gather(&self, input: Input) -> Result<Gathered, Error> {
        let (session, settings) = (&self.session, DeskSettings::read(&self.folder)?);
        let (is_selected, may_skip) = (!input.selection.is_all(), input.options.skip_bad);
        let gathered =
            Gatherer::new(session, &settings).gather(input, &open_store(&self.folder)?)?;
        let skipped = gathered.read.iter().flat_map(|source| source.corpus.skipped());
        skipped
            .filter(|file| file.bad && may_skip)
            .for_each(|file| session.note(Note::LeftOut(file.reason)));
        if is_selected && gathered.read.iter().all(|source| source.total() == 0) {
            session.note(Note::NothingSelected);
        }
        Ok(gathered)
    }
}

fn added(fates: &[Fate]) -> Vec<u64> {
    fates.iter().filter(|fate| matches!(fate, Fate::Added(_))).filter_map(Fate::article).collect()
}

/// Keeps the articles that were `read`, places them in stories and watches, and gives each row's fate.
pub(super) fn take_in(
    session: &Session,
    store: &Store,
    read: &[Articles],
    config: &Config,
    watching: &mut Watching,
) -> Result<(Update, Vec<Fate>), Error> {
    let fed =
        Intake::read(session, store, read, config, false)?.place(session, store, read, config)?;
    if fed.has_news {
        store.pass_read_picks(MAX_PASSED)?;
    }
    watching.catch_up()?;
    session.begin("store", Some(fed.fates.len()))?;
    if fed.has_news {
        store.record(&fed.run)?;
    }
    keep_texts(session, store, read, &fed.fates)?;
    let added = added(&fed.fates);
    store.enqueue(&added)?;
    if fed.has_news {
        let changed =
            fed.fates.iter().filter(|fate| matches!(fate, Fate::Edited(_) | Fate::FilledIn(_)));
        watching.take_in(&added, &changed.filter_map(Fate::article).collect::<Vec<_>>())?;
    }

    let count =
        |is_counted: fn(&Fate) -> bool| fed.fates.iter().filter(|fate| is_counted(fate)).count();
    let described = |told: Told| {
        let development =
            told.development.map(|article| store.kept(article)).transpose()?.flatten();
        Ok(GrownStory {
            story: told.story.number,
            title: told.story.title().unwrap_or_default().to_owned(),
            status: told.status(),
            size: told.all.articles,
            growth: told.fresh.articles,
            growth_outlets: told.fresh.outlets,
            development: development
                .map(|kept| crate::plain_title(&kept.article.headline()).to_owned()),
        })
    };
    let update = Update {
        added: added.len(),
        edited: count(|fate| matches!(fate, Fate::Edited(_))),
        known: count(|fate| matches!(fate, Fate::Known(_) | Fate::FilledIn(_))),
        removed: count(|fate| matches!(fate, Fate::Removed)),
        stories: top_stories(&fed, store)?
            .into_iter()
            .map(described)
            .collect::<Result<_, Error>>()?,
        merged: fed.run.placed.heirs.into_iter().collect(),
        watches: watch_news(store, watching, &added)?,
        ..Update::default()
    };
    Ok((update, fed.fates))
}

fn watch_news(store: &Store, watching: &Watching, added: &[u64]) -> Result<Vec<WatchNews>, Error> {
    let picks = store.memberships_among(added)?;
    let count = |watch: u64, maybes: bool| {
        picks
            .iter()
            .filter(|pick| pick.watch == watch && (pick.reason == Reason::Maybe) == maybes)
            .count()
    };
    let each = watching.watches.iter().map(|watch| WatchNews {
        watch: watch.name().to_owned(),
        picks: count(watch.number, false),
        maybes: count(watch.number, true),
    });
    Ok(each.collect())
}

/// An article that comes again keeps its text, and takes on any columns that it now has.
fn keep_texts(
    session: &Session,
    store: &Store,
    read: &[Articles],
    fates: &[Fate],
) -> Result<(), Error> {
    let (mut before, mut columns) = (0, BTreeMap::<u64, Fields>::new());
    for source in read {
        source.for_each_batch(|start, batch| {
            let fates = &fates[before + start..];
            let folded = |(article, fate): (&Article, &Fate)| {
                fate.brings_text().then(|| searchable(&article.text))
            };
            let texts: Vec<Option<String>> = batch.par_iter().zip(fates).map(folded).collect();
            for ((article, fate), text) in batch.iter().zip(fates).zip(texts) {
                let Some(number) = fate.article() else { continue };
                if matches!(fate, Fate::Edited(_)) && !columns.contains_key(&number) {
                    columns.insert(number, store.columns(number)?);
                }
                if let Some(text) = text {
                    store.keep(number, &without_query(article, source), &text)?;
                }
                if !matches!(fate, Fate::Added(_)) && !article.fields.0.is_empty() {
                    let earlier =
                        columns.remove(&number).map_or_else(|| store.columns(number), Ok)?;
                    columns
                        .insert(number, overlaid(earlier, &article.fields, article.is_from_desk));
                }
            }
            session.progress(Progress::Advance(batch.len()))
        })?;
        before += source.total();
    }
    for (number, columns) in columns {
        let now = store.columns(number)?;
        let wanted = overlaid(now.clone(), &columns, false);
        if wanted != now {
            store.set_columns(number, &wanted)?;
        }
    }
    Ok(())
}

/// `columns` with the values of `later`, but for blank ones and another desk's numbers.
fn overlaid(mut columns: Fields, later: &Fields, is_from_desk: bool) -> Fields {
    for (name, cell) in later.0.iter().filter(|(name, _)| !(is_from_desk && &**name == ARTICLE)) {
        match columns.0.iter_mut().find(|(own, _)| own == name) {
            Some(_) if cell.is_blank() => {}
            Some((_, own)) => *own = cell.clone(),
            None => columns.0.push((name.clone(), cell.clone())),
        }
    }
    columns
}

/// Of the stories that grew, once the run is recorded.
fn top_stories(fed: &Fed, store: &Store) -> Result<Vec<Told>, Error> {
    let is_news = |member: &Member| Some(member.run) == fed.news_run;
    let mut added: Vec<&Member> = fed.run.placed.members.iter().filter(|m| is_news(m)).collect();
    added.sort_by_key(|member| member.story);
    let of_news = |own: &[&Member]| (own[0].story.unwrap_or_default(), Tally::of(own));
    // The day's news alone ranks them nearly, so that only a few stories' pasts are read.
    let mut grown: Vec<_> = added.chunk_by(|a, b| a.story == b.story).map(of_news).collect();
    grown.sort_by_key(|&(story, fresh)| rank(story, fresh, fresh));
    let with_past = |&(story, fresh): &(u64, Tally)| {
        let members = store.latest_members(story, fresh.articles as usize + Told::LATEST_KNOWN)?;
        Told::of_store(store, story, &members, is_news, |member| !is_news(member))
    };
    let mut told =
        grown.iter().take(2 * TOP_STORIES).map(with_past).collect::<Result<Vec<_>, Error>>()?;
    told.sort_by_key(Told::rank);
    told.truncate(TOP_STORIES);
    Ok(told)
}

/// A feed's address may end in a key, which must not go out with every list.
fn without_query<'a>(article: &'a Article, source: &Articles) -> Cow<'a, Article> {
    match article.source.split_once('?').filter(|_| source.corpus.arrived.is_some()) {
        Some((address, _)) => Cow::Owned(Article { source: address.into(), ..article.clone() }),
        None => Cow::Borrowed(article),
    }
}

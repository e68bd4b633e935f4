//! Takes a run's articles in: which a store knows, which are edits, and where the new ones belong.

use super::edits::{Arrival, Resolver};
use super::identity::Identity;
use super::reprints::Mark;
use super::sketching::{Sketched, Sketcher};
use super::{Told, keywords};
use crate::articles::Articles;
use crate::{Article, Config, Error, Progress, Session};
use foldhash::HashMap;
use rayon::prelude::*;
use shiwake_store::{Counters, Holder, Run, Store, day_number, headline_of, minute_of};
use shiwake_stories::{Member, Words, place};

/// What became of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It is the new article of this number.
    Added(u64),
    /// It is a later version of this article.
    Edited(u64),
    /// It is this article, which the desk had only counted.
    FilledIn(u64),
    /// It is this article, or an earlier version of it.
    Known(u64),
    Removed,
}

impl Fate {
    pub fn article(&self) -> Option<u64> {
        match *self {
            Self::Added(n) | Self::Edited(n) | Self::FilledIn(n) | Self::Known(n) => Some(n),
            Self::Removed => None,
        }
    }

    pub fn brings_text(&self) -> bool {
        matches!(self, Self::Added(_) | Self::Edited(_) | Self::FilledIn(_))
    }
}

/// A run's articles, before they are placed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intake {
    /// For each row of each source.
    pub fates: Vec<Fate>,
    pub marks: Vec<Mark>,
    /// The new and the changed articles.
    pub members: Vec<Member>,
    pub words: Words,
    pub(super) run: Run,
    pub(super) version_1_keys: Vec<u64>,
}

/// The same, placed.
#[derive(Clone, Debug)]
pub(crate) struct Fed {
    pub fates: Vec<Fate>,
    pub run: Run,
    /// Whether the store would change.
    pub has_news: bool,
    /// The run whose articles are the news: this one, or the latest if this repeats it.
    pub news_run: Option<u32>,
    pub first_new_article: u64,
    /// What version 1 would have known the new articles by.
    pub version_1_keys: Vec<u64>,
}

/// Sorts rows into those that the store has as they are, and arrivals.
struct Sorter<'s> {
    store: &'s Store,
    is_empty: bool,
    old_outlets: Option<Box<[u32]>>,
    was_fetched: bool,
    wants_marks: bool,
    resolver: Resolver<'s>,
    /// The arrival of each key so far.
    arrived: HashMap<u64, usize>,
    /// For each article of the batch that is being sketched, its place there and its arrival.
    waiting: Vec<(usize, Option<usize>)>,
    marks: Vec<Mark>,
}

impl Sorter<'_> {
    fn choose(&mut self, batch: &[Article]) -> Result<Vec<usize>, Error> {
        let (was_fetched, old_outlets) =
            (self.was_fetched, self.old_outlets.as_deref().unwrap_or_default());
        let identities: Vec<Identity> = batch
            .par_iter()
            .with_min_len(256)
            .map(|article| Identity::of(article, was_fetched, old_outlets))
            .collect();
        self.waiting.clear();
        for (at, (article, identity)) in batch.iter().zip(identities).enumerate() {
            let arrival = self.sort(article, identity)?;
            if arrival.is_some() || self.wants_marks {
                self.waiting.push((at, arrival));
            }
        }
        Ok(self.waiting.iter().map(|&(at, _)| at).collect())
    }

    /// The place among the arrivals that this row takes, if it is one.
    fn sort(&mut self, article: &Article, identity: Identity) -> Result<Option<usize>, Error> {
        let (day, minute) = (article.date.map(day_number), article.time.map(minute_of));
        if let Some(&first) = self.arrived.get(&identity.key) {
            self.resolver.repeat_of(first, day, minute);
            return Ok(None);
        }
        let (mut fills_in, mut was_displaced) = (None, false);
        match self.holder(&identity)? {
            Some((key, Holder::Article(number))) => {
                let standing = self.store.standing(number)?;
                if !standing.as_ref().is_some_and(|standing| standing.lacks_text) {
                    let is_earlier = day.is_some()
                        && standing.is_some_and(|s| s.day.is_none_or(|own| day < Some(own)));
                    // Version 1 did not say which of its articles had which day.
                    let redated =
                        (is_earlier && key != identity.version_1_key).then_some((day, minute));
                    self.resolver.known(number, key, redated)?;
                    return Ok(None);
                }
                fills_in = Some(number);
            }
            Some((_, Holder::Removed)) => {
                self.resolver.removed();
                return Ok(None);
            }
            Some((_, Holder::Shared)) => was_displaced = true,
            None => {}
        }
        let outlets = identity.outlet.into_iter().collect();
        let member = Member { key: identity.key, day, minute, outlets, ..Member::default() };
        let at = self.resolver.arrive(Arrival::new(identity, member, fills_in, was_displaced));
        self.arrived.insert(identity.key, at);
        Ok(Some(at))
    }

    /// Who has this version of the article, and by which key.
    fn holder(&self, identity: &Identity) -> Result<Option<(u64, Holder)>, Error> {
        let as_written = Some(identity.key_as_written).filter(|&key| key != identity.key);
        let of_version_1 = self.old_outlets.as_ref().map(|_| identity.version_1_key);
        for key in [identity.key]
            .into_iter()
            .chain(as_written)
            .chain(of_version_1)
            .filter(|_| !self.is_empty)
        {
            if let Some(holder) = self.store.holder(key)? {
                return Ok(Some((key, holder)));
            }
        }
        Ok(None)
    }

    fn take(&mut self, batch: &[Article], Sketched { sketches, marks }: Sketched) {
        for (&(at, arrival), sketch) in self.waiting.iter().zip(sketches) {
            if let Some(member) = arrival.map(|arrival| self.resolver.member_mut(arrival)) {
                (member.sketch, member.headline) = (sketch, Some(headline_of(&batch[at])));
            }
        }
        self.marks.extend(marks.into_iter().filter(|_| self.wants_marks));
    }
}

impl Intake {
    /// With `wants_marks`, it has one for every row, to find reprints by.
    pub fn read(
        session: &Session,
        store: &Store,
        sources: &[Articles],
        config: &Config,
        wants_marks: bool,
    ) -> Result<Self, Error> {
        session.begin("tokenize", Some(sources.iter().map(Articles::total).sum()))?;
        let counters = store.counters()?;
        let mut sorter = Sorter {
            store,
            is_empty: counters.runs == 0,
            old_outlets: store.outlets_of_version_1()?,
            was_fetched: false,
            wants_marks: wants_marks && config.reprints.duplicates,
            resolver: Resolver::new(store, counters),
            arrived: HashMap::default(),
            waiting: Vec::new(),
            marks: Vec::new(),
        };
        let mut sketcher = Sketcher::new(session, config)?;
        for source in sources {
            sorter.was_fetched = source.corpus.arrived.is_some();
            sketcher.sketch_source(source, &mut sorter, Sorter::choose, Sorter::take)?;
        }
        drop(sorter.arrived);
        Ok(Self { marks: sorter.marks, words: sketcher.words, ..sorter.resolver.resolve()? })
    }

    /// Places the articles among the stories of `store`, which it does not change.
    pub fn place(
        self,
        session: &Session,
        store: &Store,
        sources: &[Articles],
        config: &Config,
    ) -> Result<Fed, Error> {
        let Self { fates, members, words, run, version_1_keys, .. } = self;
        let (before, has_news) = (store.counters()?, !members.is_empty() || !run.keys.is_empty());
        session.begin("join", Some(members.len()))?;
        let advance = |count| session.progress(Progress::Advance(count));
        let mut placed = place(store, members, &words, &config.stories.weights(), &advance)?;
        session.begin("name", None)?;
        keywords::respell_all(&mut placed, &fates, sources, config)?;

        let is_repeat = run.counters.latest_job == before.latest_job;
        let news_run =
            if has_news { Some(run.counters.runs) } else { is_repeat.then_some(before.runs) };
        let counters = Counters { next_story: placed.next_story, ..run.counters };
        let run = Run { counters, settings: config.without_folders().to_toml(), placed, ..run };
        Ok(Fed {
            fates,
            run,
            has_news,
            news_run,
            first_new_article: before.next_article,
            version_1_keys,
        })
    }
}

impl Fed {
    /// What each of these stories is after the run.
    pub fn tell(&self, stories: &[u64], store: &Store) -> Result<Vec<Told>, Error> {
        let (placed, mut told) = (&self.run.placed, Vec::with_capacity(stories.len()));
        placed.for_each_story(stories, store, |number, members| {
            let is_news = |member: &Member| Some(member.run) == self.news_run;
            told.push(Told::new(placed.story(number, store)?, members, is_news, |member| {
                !is_news(member)
            }));
            Ok(())
        })?;
        Ok(told)
    }
}

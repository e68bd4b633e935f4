//! Keeps the picks in step with `desk.toml`, the articles and the marks.

use super::identity::{matched, rules_of};
use super::learning::Lessons;
use super::picker::Picker;
use super::{Rules, WatchNames};
use crate::{Decision, Error, Note, Progress, Session, first_few, fold};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::Serialize;
use shiwake_store::{KnownWatch, Pick, Reason, Scope, Seen, Store};
use shiwake_watching::Point;
use std::collections::BTreeSet;

/// The unsent articles of so many days are picked afresh whenever a watch learns.
const OPEN_DAYS: usize = 30;
/// But no more than these, so that a mark is learned within a moment.
const MAX_OPEN: usize = 30_000;
/// About so many articles are held at a time.
const BATCH: usize = 8192;

/// A watch of `desk.toml`, as the store knows it.
pub(in crate::desk) struct Listed {
    pub number: u64,
    pub rules: Rules,
    former_names: Vec<String>,
    /// The stories that it follows, by the numbers that they have now.
    pub(super) stories: Vec<u64>,
    /// Whether its picks were made under other rules.
    is_stale: bool,
}

impl Listed {
    pub fn name(&self) -> &str {
        &self.rules.watch.name
    }

    pub fn follows_story(&self, story: u64) -> bool {
        self.stories.contains(&story)
    }

    pub(super) fn follows(&self, seen: &Seen) -> bool {
        self.follows_story(seen.story)
    }
}

/// What a watch gained and lost by learning, beyond the articles that were marked.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The watch's name.
    pub watch: String,
    /// The articles that it now picks.
    pub gained: Vec<u64>,
    /// Those that it no longer picks.
    pub lost: Vec<u64>,
}

/// A desk's watches during one transaction.
pub(in crate::desk) struct Watching<'a> {
    session: &'a Session,
    store: &'a Store,
    /// In the user's order.
    pub watches: Vec<Listed>,
    /// What the store must be told of them.
    changes: Vec<KnownWatch>,
}

impl<'a> Watching<'a> {
    /// It changes nothing yet.
    pub fn new(session: &'a Session, store: &'a Store, listed: &[Rules]) -> Result<Self, Error> {
        let known = store.watches()?;
        let places = matched(&listed.iter().map(|rules| &rules.watch).collect::<Vec<_>>(), &known);
        let is_gone = |&(place, watch): &(usize, &KnownWatch)| {
            watch.is_listed && !places.contains(&Some(place))
        };
        let gone = known.iter().enumerate().filter(is_gone);
        let mut changes: Vec<_> =
            gone.map(|(_, watch)| KnownWatch { is_listed: false, ..watch.clone() }).collect();

        let (mut highest, mut watches) = (known.last().map_or(0, |watch| watch.number), Vec::new());
        for (rules, before) in
            listed.iter().zip(places.iter().map(|place| place.map(|place| &known[place])))
        {
            highest += u64::from(before.is_none());
            let mut former_names =
                before.map(|before| before.former_names.clone()).unwrap_or_default();
            former_names.extend(before.map(|before| before.name.clone()));
            former_names.retain(|name| *name != rules.watch.name);
            let now = KnownWatch {
                number: before.map_or(highest, |before| before.number),
                name: rules.watch.name.clone(),
                former_names: former_names.clone(),
                rules: rules_of(&rules.watch),
                is_listed: true,
            };
            let is_stale =
                before.is_none_or(|before| !before.is_listed || before.rules != now.rules);
            watches.push(Listed {
                number: now.number,
                rules: rules.clone(),
                former_names,
                stories: Vec::new(),
                is_stale,
            });
            changes.extend(Some(now).filter(|now| Some(now) != before));
        }
        let mut watching = Self { session, store, watches, changes };
        watching.find_followed_stories()?;
        Ok(watching)
    }

    /// A story that is not there is no error, or removing its articles would stop every update.
    fn find_followed_stories(&mut self) -> Result<(), Error> {
        for watch in &mut self.watches {
            watch.stories.clear();
            for &story in &watch.rules.watch.stories {
                match self.store.heir(story) {
                    Err(Error::Edit(_)) => self
                        .session
                        .note(Note::NoStoryToFollow { watch: watch.name().to_owned(), story }),
                    heir => watch.stories.push(heir?),
                }
            }
        }
        Ok(())
    }

    /// Whether the picks are those of `desk.toml` as it is now.
    pub fn is_current(&self) -> bool {
        self.changes.is_empty()
    }

    /// The watch that has this name, or else had it, as in a workbook of last week.
    pub fn named(&self, name: &str) -> Result<&Listed, Error> {
        let is_it = |own: &str| fold(own) == fold(name);
        let formerly =
            || self.watches.iter().find(|watch| watch.former_names.iter().any(|own| is_it(own)));
        self.watches.iter().find(|watch| is_it(watch.name())).or_else(formerly).ok_or_else(|| {
            let names: Vec<&str> = self.watches.iter().map(Listed::name).collect();
            let others = if names.is_empty() { "none".to_owned() } else { first_few(&names) };
            Error::Edit(format!("there is no watch {name}; desk.toml has {others}"))
        })
    }

    pub fn names(&self) -> WatchNames {
        WatchNames(
            self.watches.iter().map(|watch| (watch.number, watch.name().to_owned())).collect(),
        )
    }

    /// Records what has changed in `desk.toml`, and applies each new or changed watch to every article.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        let store = self.store;
        for change in std::mem::take(&mut self.changes) {
            store.put_watch(&change)?;
            if !change.is_listed {
                store.forget_derived(change.number)?;
                let marks = store.marks(change.number)?.len();
                if marks > 0 {
                    self.session.note(Note::WatchGone { watch: change.name, marks });
                }
            }
        }
        let stale: Vec<&Listed> = self.watches.iter().filter(|watch| watch.is_stale).collect();
        if !stale.is_empty() {
            stale.iter().try_for_each(|watch| store.forget_derived(watch.number))?;
            let all: Vec<u64> =
                store.select(&Scope::default(), None)?.iter().map(|found| found.number).collect();
            self.note_hits(&stale, &all)?;
            self.pick(&stale, &all)?;
        }
        self.watches.iter_mut().for_each(|watch| watch.is_stale = false);
        Ok(())
    }

    /// Picks among the articles that an update has `added` or `changed`. One that was sent before,
    /// and that a rule catches only in its new wording, is sent again.
    pub fn take_in(&mut self, added: &[u64], changed: &[u64]) -> Result<(), Error> {
        self.find_followed_stories()?;
        let (all, news) = (Vec::from_iter(&self.watches), [added, changed].concat());
        let by_rule = || -> Result<BTreeSet<(u64, u64)>, Error> {
            let picks = self.store.memberships_among(changed)?.into_iter();
            Ok(picks
                .filter(|pick| pick.reason == Reason::Always)
                .map(|pick| (pick.article, pick.watch))
                .collect())
        };
        let before = by_rule()?;
        self.note_hits(&all, &news)?;
        self.pick(&all, &self.open_with(&all, &news)?)?;
        self.store.enqueue(
            &by_rule()?.difference(&before).map(|&(article, _)| article).collect::<Vec<_>>(),
        )
    }

    /// Learns again after a decision was made or undone. One that regroups stories concerns every watch.
    pub fn relearn(&mut self, decision: &Decision) -> Result<Vec<Effect>, Error> {
        self.find_followed_stories()?;
        let marked: HashSet<(u64, u64)> =
            decision.marks.iter().map(|mark| (mark.article, mark.watch)).collect();
        let is_concerned = |watch: &&Listed| {
            !decision.moves.is_empty() || marked.iter().any(|&(_, own)| own == watch.number)
        };
        let watches: Vec<&Listed> = self.watches.iter().filter(is_concerned).collect();
        let articles = self.open_with(&watches, &[])?;
        let members = || -> Result<BTreeSet<(u64, u64)>, Error> {
            let picks = self.store.memberships_among(&articles)?.into_iter();
            Ok(picks
                .filter(|pick| pick.reason != Reason::Maybe)
                .map(|pick| (pick.article, pick.watch))
                .collect())
        };
        let before = members()?;
        self.pick(&watches, &articles)?;
        let after = members()?;
        let effect = |watch: &&Listed| {
            let only_in = |one: &BTreeSet<(u64, u64)>, other| {
                let own = one
                    .difference(other)
                    .filter(|pair| pair.1 == watch.number && !marked.contains(pair));
                own.map(|&(article, _)| article).collect()
            };
            Effect {
                watch: watch.name().to_owned(),
                gained: only_in(&after, &before),
                lost: only_in(&before, &after),
            }
        };
        Ok(watches
            .iter()
            .map(effect)
            .filter(|effect| effect.gained.len() + effect.lost.len() > 0)
            .collect())
    }

    /// The articles whose picks may still change, and `others`, oldest first.
    fn open_with(&self, watches: &[&Listed], others: &[u64]) -> Result<Vec<u64>, Error> {
        if watches.is_empty() {
            return Ok(Vec::new());
        }
        let mut articles =
            self.store.unsent_lately(self.store.start_of_latest_days(OPEN_DAYS)?, MAX_OPEN)?;
        articles.extend(others);
        for watch in watches.iter().filter(|watch| !watch.rules.watch.stories.is_empty()) {
            articles.extend(self.store.unsettled_followers(watch.number, &watch.stories)?);
        }
        articles.sort_unstable();
        articles.dedup();
        let scope = Scope { articles: Some(articles), with_counted: true, ..Scope::default() };
        Ok(self.store.select(&scope, None)?.iter().map(|found| found.number).collect())
    }

    fn note_hits(&self, watches: &[&Listed], articles: &[u64]) -> Result<(), Error> {
        if watches.is_empty() {
            return Ok(());
        }
        let is_any_hit = |text: &[u8]| watches.iter().any(|watch| watch.rules.is_hit(text));
        for batch in self.store.matching(articles.to_vec(), &is_any_hit)?.chunks(BATCH) {
            for seen in self.store.seen(batch)? {
                let mut hit =
                    watches.iter().filter(|watch| watch.rules.is_hit(seen.text.as_bytes()));
                hit.try_for_each(|watch| self.store.add_hit(watch.number, seen.number))?;
            }
        }
        Ok(())
    }

    /// Learns each of `watches`, and has it pick among `articles`, which are in the order of their days.
    fn pick(&self, watches: &[&Listed], articles: &[u64]) -> Result<(), Error> {
        if watches.is_empty() || articles.is_empty() {
            return Ok(());
        }
        self.session.begin("watch", Some(articles.len()))?;
        let lessons = Lessons::gather(self.store, watches)?;
        let pickers: Vec<Picker> = watches
            .par_iter()
            .enumerate()
            .map(|(place, watch)| Picker::new(&lessons, watch, lessons.examples(place, watch)))
            .collect();
        let numbers: Vec<u64> = watches.iter().map(|watch| watch.number).collect();

        let (mut batches, mut waiting) = (articles.chunks(BATCH).peekable(), Vec::new());
        while let Some(batch) = batches.next() {
            waiting.extend(self.store.seen(batch)?);
            waiting.sort_by_key(|seen| (seen.day.is_none(), seen.day));
            // A day is judged as a whole, so the last waits for its rest unless it is huge.
            let last = waiting.last().map(|seen| seen.day);
            let whole = waiting.partition_point(|seen| Some(seen.day) != last);
            let may_wait = batches.peek().is_some() && waiting.len() - whole < MAX_OPEN;
            let seen: Vec<Seen> =
                waiting.drain(..if may_wait { whole } else { waiting.len() }).collect();

            let points: Vec<Point> =
                seen.par_iter().map(|seen| lessons.space.point(&seen.text, &seen.sketch)).collect();
            let picks: Vec<Pick> =
                pickers.par_iter().flat_map(|picker| picker.picks(&seen, &points)).collect();
            self.store.replace_picks(
                &numbers,
                &seen.iter().map(|seen| seen.number).collect::<Vec<_>>(),
                &picks,
            )?;
            self.session.progress(Progress::Advance(batch.len()))?;
        }
        Ok(())
    }
}

//! Decides which arrivals are later versions of an article, and numbers the others.
//!
//! One URL or guid means one article, but some feeds link every item to one page. In doubt the two
//! stay apart: an article that counts twice can be removed, and one that was overwritten is lost.

use super::address::{Address, Reach};
use super::identity::Identity;
use super::{Fate, Intake};
use crate::Error;
use foldhash::{HashMap, HashSet};
use shiwake_store::{Counters, Holder, Run, Store, moment};
use shiwake_stories::Member;
use std::collections::BTreeMap;

/// The share of its words that a rewrite keeps, and that a light edit does.
const REWRITE: f32 = 0.3;
const LIGHT_EDIT: f32 = 0.6;
/// An address with a plain name may be used for another article after so many days.
const PAGE_DAYS: u32 = 2;

/// A row whose text the store does not have.
pub(super) struct Arrival {
    identity: Identity,
    member: Member,
    /// The article of a desk that it is known to be.
    fills_in: Option<u64>,
    /// Whether it was once replaced by a text that had nothing in common with it.
    was_displaced: bool,
    /// Its place among the rows.
    row: usize,
}

impl Arrival {
    pub fn new(
        identity: Identity,
        member: Member,
        fills_in: Option<u64>,
        was_displaced: bool,
    ) -> Self {
        Self { identity, member, fills_in, was_displaced, row: 0 }
    }
}

/// An article that this run adds or changes.
struct Entry {
    member: Member,
    /// The [`moment`] of its text, if it has had several.
    edited: Option<String>,
    /// The row that its text comes from.
    row: Option<usize>,
}

pub(super) struct Resolver<'s> {
    store: &'s Store,
    counters: Counters,
    fates: Vec<Fate>,
    arrivals: Vec<Arrival>,
    /// Each row that repeats an arrival of this run, with that one's row.
    repeats: Vec<(usize, usize)>,
    /// The stored articles that this run has as they are, and the keys that they were found by.
    carried: HashSet<u64>,
    job: HashSet<u64>,
    /// The stored articles that change, by number.
    changed: BTreeMap<u64, Entry>,
    added: Vec<Entry>,
    keys: HashMap<u64, Holder>,
}

impl<'s> Resolver<'s> {
    pub fn new(store: &'s Store, counters: Counters) -> Self {
        let (fates, arrivals, repeats, carried, job, changed, added, keys) = Default::default();
        Self { store, counters, fates, arrivals, repeats, carried, job, changed, added, keys }
    }

    pub fn arrive(&mut self, arrival: Arrival) -> usize {
        self.arrivals.push(Arrival { row: self.fates.len(), ..arrival });
        self.fates.push(Fate::Removed);
        self.arrivals.len() - 1
    }

    pub fn member_mut(&mut self, arrival: usize) -> &mut Member {
        &mut self.arrivals[arrival].member
    }

    pub fn repeat_of(&mut self, arrival: usize, day: Option<i32>, minute: Option<u16>) {
        take_earlier(self.member_mut(arrival), day, minute);
        self.repeats.push((self.fates.len(), self.arrivals[arrival].row));
        self.fates.push(Fate::Removed);
    }

    pub fn removed(&mut self) {
        self.fates.push(Fate::Removed);
    }

    /// A row that the store has. It may be `redated` to an earlier day than it was first given.
    pub fn known(
        &mut self,
        article: u64,
        key: u64,
        redated: Option<(Option<i32>, Option<u16>)>,
    ) -> Result<(), Error> {
        self.fates.push(Fate::Known(article));
        self.carried.insert(article);
        self.job.insert(key);
        if let Some((day, minute)) = redated {
            take_earlier(&mut self.entry(article)?.member, day, minute);
        }
        Ok(())
    }

    /// Gives every arrival its article.
    pub fn resolve(mut self) -> Result<Intake, Error> {
        let mut arrivals = std::mem::take(&mut self.arrivals);
        let known = self.job.iter().copied();
        let latest_job =
            known.chain(arrivals.iter().map(|a| a.identity.key)).fold(0, u64::wrapping_add);
        let mut version_1_keys: Vec<u64> =
            arrivals.iter().map(|a| a.identity.version_1_key).collect();
        version_1_keys.sort_unstable();
        let filled_in = arrivals.iter().filter_map(|a| Some((a.fills_in?, a.member.day))).collect();

        // Articles are numbered oldest first, and a later version comes after an earlier one.
        arrivals
            .sort_unstable_by_key(|a| (a.member.day.unwrap_or(i32::MAX), a.member.minute, a.row));
        self.added.reserve_exact(arrivals.len());
        for arrival in arrivals {
            self.settle(arrival)?;
        }
        for (row, first) in std::mem::take(&mut self.repeats) {
            self.fates[row] = self.fates[first].article().map_or(Fate::Removed, Fate::Known);
        }

        let next_article = self.counters.next_article + self.added.len() as u64;
        let counters =
            Counters { next_article, runs: self.counters.runs + 1, latest_job, ..self.counters };
        let mut keys: Vec<(u64, Holder)> = self.keys.into_iter().collect();
        keys.sort_unstable_by_key(|&(key, _)| key.cast_signed());
        let mut run = Run { counters, keys, filled_in, ..Run::default() };
        let mut members = Vec::with_capacity(self.changed.len() + self.added.len());
        for Entry { member, edited, .. } in self.changed.into_values().chain(self.added) {
            run.edited.extend(edited.map(|moment| (member.number, moment)));
            members.push(member);
        }
        Ok(Intake { fates: self.fates, members, run, version_1_keys, ..Intake::default() })
    }

    fn settle(&mut self, arrival: Arrival) -> Result<(), Error> {
        let Arrival { identity, row, .. } = arrival;
        let holder = match arrival.fills_in {
            Some(article) => Some(Holder::Article(article)),
            None => self.earlier_version(&arrival)?,
        };
        let holder = match holder {
            Some(Holder::Article(article)) => {
                self.revise(article, arrival)?;
                Holder::Article(article)
            }
            Some(_) => Holder::Removed,
            None => {
                let number = self.counters.next_article + self.added.len() as u64;
                let member = Member { number, run: self.counters.runs + 1, ..arrival.member };
                self.added.push(Entry { member, edited: None, row: Some(row) });
                self.fates[row] = Fate::Added(number);
                Holder::Article(number)
            }
        };
        self.keys.extend([identity.key, identity.key_as_written].map(|key| (key, holder)));
        self.keys.extend(identity.url.map(|_| (identity.twin_keys()[1], holder)));
        for address in identity.addresses() {
            match self.holder(address.key)? {
                None => _ = self.keys.insert(address.key, holder),
                Some(other) if other == holder || other == Holder::Shared => {}
                Some(_) => _ = self.keys.insert(address.key, Holder::Shared),
            }
        }
        Ok(())
    }

    fn holder(&self, key: u64) -> Result<Option<Holder>, Error> {
        match self.keys.get(&key) {
            None if self.counters.runs > 0 => self.store.holder(key),
            found => Ok(found.copied()),
        }
    }

    /// The article that has the same text, day and outlet, where only one of the two has a URL.
    fn twin(&self, identity: &Identity) -> Result<Option<Holder>, Error> {
        let [without_url, with_url] = identity.twin_keys();
        Ok(match (identity.url, self.holder(with_url)?) {
            (None, linked) => linked,
            (Some(_), None) => self.holder(without_url)?.filter(|&holder| holder != Holder::Shared),
            (Some(_), Some(_)) => None,
        })
    }

    /// The article that `arrival` is another version of.
    fn earlier_version(&self, arrival: &Arrival) -> Result<Option<Holder>, Error> {
        let of_url = arrival.identity.url.map(|url| self.holder(url.key)).transpose()?;
        for address in arrival.identity.addresses() {
            let holder = self.holder(address.key)?;
            // A guid that comes with another URL may only be an item's place in its feed.
            let is_sure =
                address.reach == Reach::Item && of_url.is_none_or(|of_url| of_url == holder);
            let is_version = match holder {
                Some(Holder::Article(article)) => {
                    self.is_version(article, arrival, address, is_sure)?
                }
                Some(Holder::Removed) => is_sure,
                _ => false,
            };
            if is_version {
                return Ok(holder);
            }
        }
        self.twin(&arrival.identity)
    }

    fn is_version(
        &self,
        article: u64,
        arrival: &Arrival,
        address: Address,
        is_sure: bool,
    ) -> Result<bool, Error> {
        let added =
            article.checked_sub(self.counters.next_article).map(|at| &self.added[at as usize]);
        let (entry, stored);
        entry = added.or_else(|| self.changed.get(&article));
        let earlier = match entry {
            Some(entry) => &entry.member,
            None => {
                stored = self.store.member(article)?;
                &stored
            }
        };
        let later = &arrival.member;
        let likeness = earlier.sketch.likeness(&later.sketch);
        let days_apart = earlier.day.zip(later.day).map_or(0, |(a, b)| a.abs_diff(b));
        // A feed never lists two versions of an item, but a folder of daily copies does.
        let is_listed_too =
            self.carried.contains(&article) || entry.is_some_and(|entry| entry.row.is_some());
        if days_apart > 0 && earlier.sketch.is_for_another_date(&later.sketch) {
            return Ok(false);
        }
        // A feed that gives this text a guid of its own takes it for another article.
        let has_other_guid = arrival.identity.guid.is_some_and(|guid| guid != address);
        let may_be_unlike =
            days_apart == 0 && !is_listed_too && !has_other_guid && !arrival.was_displaced;
        Ok(match address.reach {
            Reach::Item if is_sure => likeness >= REWRITE || may_be_unlike,
            Reach::Item => likeness >= LIGHT_EDIT,
            Reach::Page => likeness >= LIGHT_EDIT && days_apart <= PAGE_DAYS,
            Reach::Index => likeness >= LIGHT_EDIT && days_apart == 0 && !is_listed_too,
        })
    }

    fn entry(&mut self, article: u64) -> Result<&mut Entry, Error> {
        if let Some(at) = article.checked_sub(self.counters.next_article) {
            return Ok(&mut self.added[at as usize]);
        }
        Ok(match self.changed.entry(article) {
            std::collections::btree_map::Entry::Occupied(found) => found.into_mut(),
            std::collections::btree_map::Entry::Vacant(place) => {
                let (member, edited) = (self.store.member(article)?, self.store.edited(article)?);
                place.insert(Entry { member, edited, row: None })
            }
        })
    }

    /// The article keeps its number, its story and its first day, and takes the later text.
    fn revise(
        &mut self,
        article: u64,
        Arrival { member: later, identity, fills_in, row, .. }: Arrival,
    ) -> Result<(), Error> {
        let is_new = article >= self.counters.next_article;
        let entry = self.entry(article)?;
        let at = moment(later.day, later.minute);
        // A bare day is not before a time on that day.
        let gains_url = entry.member.key == identity.twin_keys()[0];
        let is_older = !gains_url
            && at
                .as_ref()
                .zip(entry.edited.as_ref())
                .is_some_and(|(at, held)| at < held && !held.starts_with(at));
        let held = &entry.member.sketch;
        // A feed of headlines must not erase what a fuller source has brought.
        let says_less = later.sketch.abridges(held) || identity.addresses().next().is_none();
        let is_outdated =
            fills_in.is_none() && (says_less || is_older && !held.abridges(&later.sketch));
        let is_doubtful =
            fills_in.is_none() && identity.guid.is_none() && held.likeness(&later.sketch) < REWRITE;
        if fills_in.is_some() {
            (entry.member.day, entry.member.minute, entry.edited) = (later.day, later.minute, None);
        }
        take_earlier(&mut entry.member, later.day, later.minute);
        if is_outdated {
            self.fates[row] = Fate::Known(article);
            return Ok(());
        }
        let Member { sketch, headline, outlets, key, .. } = later;
        let earlier_key = std::mem::replace(&mut entry.member.key, key);
        (entry.member.sketch, entry.member.headline) = (sketch, headline);
        if !outlets.is_empty() {
            entry.member.outlets = outlets;
        }
        entry.edited = at.filter(|_| fills_in.is_none()).or(entry.edited.take());
        if let Some(replaced) = entry.row.replace(row) {
            self.fates[replaced] = Fate::Known(article);
        }
        if is_doubtful {
            // If that text comes again, it was another article after all.
            self.keys.insert(earlier_key, Holder::Shared);
        }
        self.fates[row] = match fills_in {
            Some(_) => Fate::FilledIn(article),
            None if is_new => Fate::Added(article),
            None => Fate::Edited(article),
        };
        Ok(())
    }
}

/// An article's day is the earliest that it has come with, in whatever order they came.
fn take_earlier(member: &mut Member, day: Option<i32>, minute: Option<u16>) {
    if day.is_some() && (member.day.is_none() || day < member.day) {
        (member.day, member.minute) = (day, minute);
    }
}

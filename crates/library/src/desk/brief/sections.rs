//! Sorts a brief's articles under watches and stories, and ranks them.

use super::{BriefSection, BriefStory, Period};
use crate::desk::clips::{Clip, distinct_outlets};
use crate::desk::update::TOP_STORIES;
use crate::desk::watches::{Listed, WatchNames, Watching};
use crate::stories::{Told, rank, title_among};
use crate::{Config, Error, Reason};
use foldhash::{HashMap, HashSet};
use shiwake_store::{Pick, Placing, Store, day_number};
use shiwake_stories::{Member, Tally};
use std::cmp::Reverse;

const MAX_MAYBES: usize = 5;
/// A story lists so many articles beyond those that must be there.
const LISTED: usize = 4;
/// The top stories are those of so many of the latest articles, so that a first brief is quick.
const TOP_AMONG: usize = 30_000;
/// A story's title is chosen among so many of its latest articles.
const TITLE_AMONG: usize = 200;

pub(super) struct Compiler<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub names: WatchNames,
    pub period: &'a Period,
    pub through: u64,
    pub max_stories: Option<usize>,
}

/// An article that is to be shown, with its pick unless the desk has no watches.
type Entry<'a> = (&'a Placing, Option<&'a Pick>);

fn is_promised(reason: Option<Reason>) -> bool {
    matches!(reason, Some(Reason::Always | Reason::Mark))
}

impl Compiler<'_> {
    pub fn sections(&self, watching: &Watching) -> Result<Vec<BriefSection>, Error> {
        let articles = &self.period.articles;
        if watching.watches.is_empty() {
            let placings =
                self.store.placings(&articles[articles.len().saturating_sub(TOP_AMONG)..])?;
            let entries = placings.iter().map(|placing| (placing, None)).collect();
            let (stories, _) = self.stories(entries, TOP_STORIES, &|_| false)?;
            let articles = stories.iter().map(|story| story.articles.len()).sum();
            return Ok(vec![BriefSection {
                watch: None,
                articles,
                elsewhere: 0,
                stories,
                more_stories: 0,
                maybes: Vec::new(),
            }]);
        }

        let watches: Vec<&Listed> =
            watching.watches.iter().filter(|watch| self.period.shows(watch)).collect();
        let is_selection = self.period.selected_since.is_some();
        let sent: HashSet<(u64, u64)> =
            self.store.sent_alone()?.into_iter().filter(|_| !is_selection).collect();
        let place = |pick: &Pick| watches.iter().position(|watch| watch.number == pick.watch);
        let mut picks = self.store.memberships_among(articles)?;
        picks.retain(|pick| place(pick).is_some() && !sent.contains(&(pick.article, pick.watch)));
        let (mut maybes, picks): (Vec<_>, Vec<_>) =
            picks.iter().partition(|pick| pick.reason == Reason::Maybe);
        maybes.sort_by(|a, b| b.score.total_cmp(&a.score));

        let home = |own: &[&'_ Pick]| {
            (0..own.len()).min_by_key(|&at| (own[at].reason == Reason::Words, place(own[at])))
        };
        let homes: HashMap<u64, &Pick> = (picks.chunk_by(|a, b| a.article == b.article))
            .filter_map(|own| Some((own[0].article, own[home(own)?])))
            .collect();
        let mut shown: HashSet<u64> = homes.keys().copied().collect();
        let placings = self.store.placings(&Vec::from_iter(shown.iter().copied()))?;
        let entries: Vec<Entry> =
            placings.iter().map(|placing| (placing, Some(homes[&placing.article]))).collect();

        let mut sections = Vec::new();
        for watch in &watches {
            let is_own = |pick: &Pick| pick.watch == watch.number;
            let own: Vec<Entry> =
                entries.iter().filter(|(_, pick)| pick.is_some_and(is_own)).copied().collect();
            let (articles, was_sent) =
                (own.len(), |article| sent.contains(&(article, watch.number)));
            let (stories, more_stories) =
                self.stories(own, self.max_stories.unwrap_or(usize::MAX), &was_sent)?;
            let asked = maybes
                .iter()
                .filter(|pick| is_own(pick) && shown.insert(pick.article))
                .take(MAX_MAYBES);
            sections.push(BriefSection {
                watch: Some(watch.name().to_owned()),
                articles,
                elsewhere: picks.iter().filter(|pick| is_own(pick)).count() - articles,
                stories,
                more_stories,
                maybes: self.clips(asked.map(|&pick| (pick.article, Some(pick))))?,
            });
        }
        Ok(sections)
    }

    /// The first `limit` stories of these articles, and the number of the rest. Those that a rule
    /// has caught come first.
    fn stories(
        &self,
        mut entries: Vec<Entry>,
        limit: usize,
        was_sent: &dyn Fn(u64) -> bool,
    ) -> Result<(Vec<BriefStory>, usize), Error> {
        entries.sort_by_key(|(placing, _)| placing.story);
        let mut stories: Vec<&[Entry]> = entries.chunk_by(|a, b| a.0.story == b.0.story).collect();
        stories.sort_by_cached_key(|own| {
            let tally = Tally::of_outlets(
                own.iter().map(|(placing, _)| (&*placing.outlets, placing.is_routine)),
            );
            let is_by_rule =
                own.iter().any(|(_, pick)| pick.is_some_and(|pick| pick.reason == Reason::Always));
            let latest = own.iter().map(|(placing, _)| placing.article).max();
            (!is_by_rule, rank(0, tally, tally), Reverse(latest))
        });
        let told = stories.iter().take(limit).map(|own| self.story(own, was_sent));
        Ok((told.collect::<Result<_, _>>()?, stories.len().saturating_sub(limit)))
    }

    fn story(&self, own: &[Entry], was_sent: &dyn Fn(u64) -> bool) -> Result<BriefStory, Error> {
        let (store, number) = (self.store, own[0].0.story);
        let mut clips = self.clips(own.iter().map(|&(placing, pick)| (placing.article, pick)))?;
        clips.sort_by_key(|clip| Reverse((clip.date, clip.time.clone(), clip.article)));

        let members = store.latest_members(number, own.len() + Told::LATEST_KNOWN)?;
        let numbers: HashSet<u64> = clips.iter().map(|clip| clip.article).collect();
        let was_known = |member: &Member| match self.period.selected_since {
            Some(since) => member.day.is_some() && member.day < since.map(day_number),
            None => {
                member.number <= self.through && !self.period.has(member.number)
                    || was_sent(member.number)
            }
        };
        let told = Told::of_store(
            store,
            number,
            &members,
            |member| numbers.contains(&member.number),
            was_known,
        )?;

        let surest = clips
            .iter()
            .map(|clip| clip.reason)
            .min()
            .flatten()
            .filter(|&reason| reason == Reason::Always);
        let rivals =
            clips.iter().filter(|clip| surest.is_none() || clip.reason == surest).take(TITLE_AMONG);
        let rivals: Vec<u64> = rivals.map(|clip| clip.article).collect();
        let title = match rivals[..] {
            [only] => Some(only),
            _ => {
                title_among(
                    &Vec::from_iter(&members),
                    |member| rivals.contains(&member.number),
                    store,
                    self.config,
                )?
                .article
            }
        };

        let outlets =
            distinct_outlets(clips.iter().filter_map(|clip| clip.outlet.clone()).collect());
        let lead = title.or(rivals.first().copied());
        let is_needed = |clip: &Clip| {
            [lead, told.development].contains(&Some(clip.article)) || is_promised(clip.reason)
        };
        clips.sort_by_key(|clip| {
            (Some(clip.article) != lead, Some(clip.article) != told.development, !is_needed(clip))
        });
        Ok(BriefStory {
            story: number,
            status: told.status(),
            size: told.all.articles,
            outlets,
            development: told.development,
            listed: clips
                .iter()
                .filter(|clip| is_needed(clip))
                .count()
                .max(LISTED)
                .min(clips.len()),
            articles: clips,
            name: told.story.name,
        })
    }

    fn clips<'p>(
        &self,
        wanted: impl Iterator<Item = (u64, Option<&'p Pick>)>,
    ) -> Result<Vec<Clip>, Error> {
        wanted
            .filter_map(|(article, pick)| {
                Clip::read(self.store, &self.names, article, pick, &[]).transpose()
            })
            .collect()
    }
}

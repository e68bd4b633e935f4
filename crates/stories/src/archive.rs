//! The stories so far, and how a day's articles join them.

use crate::profile::{Profile, WINDOW_DAYS};
use crate::rarity::{Background, Rarity};
use crate::sketch::usual_days;
use crate::{Sketch, Story, Weights, Words, joining};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use std::cmp::Reverse;

/// Articles that are joined in one go, unless more stories than that are open.
const CHUNK: usize = 40_000;
/// An article that is still alone after this many days stays so.
const LONE_DAYS: i32 = 14;
/// Where there are no dates, a story retires after this many runs with no new article.
const DORMANT_RUNS: u32 = 30;
/// Until a story has its number, it goes by one from here on.
const UNNUMBERED: u64 = 1 << 62;

/// Stories that are carried on from run to run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Archive {
    /// Sorted by number.
    pub(crate) stories: Vec<Story>,
    /// Each article's key with its story's number.
    pub(crate) seen: HashMap<u64, u64>,
    pub(crate) background: Background,
    pub(crate) next_number: u64,
    /// The number of runs that brought a new article.
    pub(crate) runs: u32,
    /// A hash of the latest such run's articles, and the stories that it made one.
    pub(crate) latest_job: u64,
    pub(crate) latest_merges: Vec<(u64, u64)>,
    /// The day that the latest run reached.
    pub(crate) today: Option<i32>,
}

/// What became of one run's articles.
#[derive(Clone, Debug)]
pub struct Feed {
    /// The number of each article's story.
    pub numbers: Vec<u64>,
    /// How many of them had been fed before.
    pub repeated: usize,
    /// Each story that proved to be part of an older one, with the number that it goes on under.
    pub merges: Vec<(u64, u64)>,
    /// Whether the archive changed.
    pub is_changed: bool,
    /// The run whose news these are; `None` if they bring none.
    run: Option<u32>,
}

impl Feed {
    /// Whether this run found the story.
    pub fn is_new(&self, story: &Story) -> bool {
        Some(story.first_run) == self.run
    }

    /// The number of articles that this run added to it.
    pub fn growth(&self, story: &Story) -> u32 {
        if Some(story.last_run) == self.run { story.growth } else { 0 }
    }
}

impl Archive {
    /// The stories that have not retired, by number.
    pub fn stories(&self) -> &[Story] {
        &self.stories
    }

    fn position(&self, number: u64) -> Option<usize> {
        self.stories.binary_search_by_key(&number, |story| story.number).ok()
    }

    /// The story of this number.
    pub fn story(&self, number: u64) -> Option<&Story> {
        self.position(number).map(|at| &self.stories[at])
    }

    /// Whether an article has been fed under this key.
    pub fn knows(&self, key: u64) -> bool {
        self.seen.contains_key(&key)
    }

    /// The keywords of a story, for the caller to spell as its articles do.
    pub fn keywords_mut(&mut self, number: u64) -> Option<&mut Vec<String>> {
        self.position(number).map(|at| &mut self.stories[at].keywords)
    }

    /// Whether it has every article and every given title that `other` has, or has since retired them.
    pub fn covers(&self, other: &Self) -> bool {
        let is_named =
            |archive: &Self, number| archive.story(number).is_some_and(|story| story.named_by_user);
        other.seen.iter().all(|(key, &number)| match self.seen.get(key) {
            Some(&own) => is_named(self, own) || !is_named(other, number),
            None => {
                self.runs > other.runs && number < self.next_number && self.story(number).is_none()
            }
        })
    }

    /// Adds articles, in any order. One that was fed before keeps its story, and counts once.
    /// `go_on` is told how many have been joined, and may stop the run, which spoils the archive.
    pub fn feed(
        &mut self,
        mut sketches: Vec<Sketch>,
        words: &Words,
        weights: &Weights,
        go_on: &dyn Fn(usize) -> bool,
    ) -> Option<Feed> {
        let keys: Vec<u64> = sketches.iter().map(|sketch| sketch.key).collect();
        sketches.par_sort_unstable_by_key(|sketch| (sketch.day.unwrap_or(i32::MAX), sketch.key));
        sketches.dedup_by(|copy, kept| {
            copy.key == kept.key && {
                kept.outlets.append(&mut copy.outlets);
                true
            }
        });
        let job = sketches.iter().fold(0u64, |job, sketch| job.wrapping_add(sketch.key));
        let repeated = keys.iter().filter(|key| self.seen.contains_key(key)).count();
        sketches.retain(|sketch| !self.seen.contains_key(&sketch.key));
        let is_changed = !sketches.is_empty();
        if is_changed {
            // Time has passed only once two runs agree, so a misdated feed retires nothing.
            let reached = usual_days(&sketches).map(|(_, last)| last);
            let agreed = self.today.zip(reached).map(|(before, now)| before.min(now));
            let today = if self.runs == 0 { reached } else { agreed };
            self.retire(&keys, today);
            self.today = reached.or(self.today);
            (self.runs, self.latest_job) = (self.runs + 1, job);
            self.add(sketches, today, words, weights, go_on)?;
        }
        let run = (job == self.latest_job).then_some(self.runs);
        let merges = run.map(|_| self.latest_merges.clone()).unwrap_or_default();
        Some(Feed {
            numbers: keys.iter().map(|key| self.seen[key]).collect(),
            repeated,
            merges,
            is_changed,
            run,
        })
    }

    /// Forgets dormant stories, unless this feed still carries one of their articles.
    fn retire(&mut self, fed: &[u64], today: Option<i32>) {
        let carried: HashSet<u64> =
            fed.iter().filter_map(|key| self.seen.get(key).copied()).collect();
        let is_dormant = |story: &Story| match story.days.last().zip(today) {
            Some((&(last, _), today)) if last <= today => {
                last < today - WINDOW_DAYS && story.last_run < self.runs
            }
            _ => story.last_run + DORMANT_RUNS < self.runs,
        };
        let stories = std::mem::take(&mut self.stories).into_iter();
        self.stories =
            stories.filter(|story| !is_dormant(story) || carried.contains(&story.number)).collect();
        let open: HashSet<u64> = self.stories.iter().map(|story| story.number).collect();
        self.seen.retain(|_, number| open.contains(number));
    }

    fn add(
        &mut self,
        sketches: Vec<Sketch>,
        today: Option<i32>,
        words: &Words,
        weights: &Weights,
        go_on: &dyn Fn(usize) -> bool,
    ) -> Option<()> {
        let (mut open, mut closed): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.stories).into_iter().partition(|s| s.profile.is_some());
        let (mut waiting, mut unused, mut heirs) =
            (sketches.into_iter(), UNNUMBERED.., HashMap::default());
        while waiting.len() > 0 {
            let chunk: Vec<Sketch> = waiting.by_ref().take(CHUNK.max(open.len())).collect();
            let (count, first_new, rarity) =
                (chunk.len(), open.len(), Rarity::new(&chunk, &self.background, weights));
            let mut profiles: Vec<Profile> =
                open.iter_mut().filter_map(|story| Some(*story.profile.take()?)).collect();
            profiles
                .par_iter_mut()
                .for_each(|profile| profile.rescale(|feature| rarity.of(feature)));
            profiles.par_extend(chunk.par_iter().map(|sketch| Profile::of(sketch, &rarity)));
            for (sketch, number) in chunk.into_iter().zip(&mut unused) {
                self.seen.insert(sketch.key, number);
                open.push(Story { number, ..Story::of(sketch, self.runs) });
            }
            let groups = joining::join(&profiles, first_new, weights);
            let mut gather = |(joined, members): (Option<Profile>, Vec<usize>)| {
                let story = gather(&mut open, &members, joined.as_ref(), &profiles, &mut heirs);
                let features = || std::mem::take(&mut profiles[members[0]].features);
                let profile = joined
                    .ok_or_else(features)
                    .unwrap_or_else(|features| Profile { features, ..profiles[members[0]] });
                (story, profile, members.last() >= Some(&first_new))
            };
            let gathered: Vec<_> = groups.into_iter().map(&mut gather).collect();
            let now =
                waiting.as_slice().first().and_then(|next| next.day.min(self.today)).or(today);
            let finish = |(mut story, mut profile, has_grown): (Story, Profile, bool)| {
                if has_grown {
                    story.choose_keywords(&profile, words);
                }
                let patience = if story.size > 1 { WINDOW_DAYS } else { LONE_DAYS };
                if profile.span.zip(now).is_none_or(|(span, now)| span.last >= now - patience) {
                    profile.rescale(|feature| rarity.of(feature).recip());
                    story.profile = Some(Box::new(profile));
                }
                story
            };
            open = gathered.into_par_iter().map(finish).collect();
            closed.extend(open.extract_if(.., |story| story.profile.is_none()));
            self.background = rarity.into_background();
            go_on(count).then_some(())?;
        }
        closed.append(&mut open);
        self.stories = closed;
        self.number_new_stories(heirs);
        Some(())
    }

    /// Numbers the new stories, largest first, and points every article at the story that it is in.
    fn number_new_stories(&mut self, mut heirs: HashMap<u64, u64>) {
        self.stories.par_sort_unstable_by_key(|s| {
            if s.number < UNNUMBERED { (None, s.number) } else { (Some(Reverse(s.size)), s.number) }
        });
        for story in self.stories.iter_mut().filter(|story| story.number >= UNNUMBERED) {
            heirs.insert(std::mem::replace(&mut story.number, self.next_number), self.next_number);
            self.next_number += 1;
        }
        let heir = |number: u64| {
            std::iter::successors(Some(number), |number| heirs.get(number).copied())
                .last()
                .unwrap_or(number)
        };
        self.seen.values_mut().for_each(|number| *number = heir(*number));
        self.latest_merges = heirs
            .keys()
            .filter(|&&number| number < UNNUMBERED)
            .map(|&number| (number, heir(number)))
            .collect();
        self.latest_merges.sort_unstable();
    }

    fn require(&self, number: u64) -> Result<usize, String> {
        self.position(number).ok_or_else(|| {
            format!("there is no story {number}; it may have retired, or joined an older one")
        })
    }

    /// Gives stories titles that last, all or none.
    ///
    /// # Errors
    /// If a number is not there, or a title is empty.
    pub fn rename(&mut self, titles: &[(u64, &str)]) -> Result<(), String> {
        let places = titles.iter().map(|&(number, title)| match title.trim() {
            "" => Err(format!("story {number} needs a name that is not empty")),
            title => Ok((self.require(number)?, title)),
        });
        for (at, title) in places.collect::<Result<Vec<_>, _>>()? {
            (self.stories[at].title, self.stories[at].named_by_user) = (title.to_owned(), true);
        }
        Ok(())
    }

    /// Joins stories under the oldest of their numbers, which it gives.
    ///
    /// # Errors
    /// If a number is not there, or there are not two different ones.
    pub fn merge(&mut self, numbers: &[u64]) -> Result<u64, String> {
        numbers.iter().try_for_each(|&number| self.require(number).map(drop))?;
        if numbers.iter().all(|number| Some(number) == numbers.first()) {
            return Err("merging takes two or more different numbers".to_owned());
        }
        let mut parts: Vec<Story> =
            self.stories.extract_if(.., |story| numbers.contains(&story.number)).collect();
        let profile = parts
            .iter_mut()
            .filter_map(|story| story.profile.take())
            .reduce(|a, b| Box::new(a.joined(&b)));
        let mut oldest = Story { profile, ..parts.remove(0) };
        oldest.absorb(parts.into_iter());
        let kept = oldest.number;
        self.seen
            .values_mut()
            .filter(|number| numbers.contains(number))
            .for_each(|number| *number = kept);
        self.stories.insert(self.stories.partition_point(|story| story.number < kept), oldest);
        Ok(kept)
    }
}

/// The one story that `members` make. It goes on under the oldest number, and keeps its title
/// until it has doubled.
fn gather(
    stories: &mut [Story],
    members: &[usize],
    joined: Option<&Profile>,
    profiles: &[Profile],
    heirs: &mut HashMap<u64, u64>,
) -> Story {
    let oldest = members.iter().copied().min_by_key(|&at| stories[at].number).unwrap_or(0);
    let Some(joined) = joined else { return std::mem::take(&mut stories[oldest]) };
    let fit =
        |&at: &usize| (profiles[at].overlap(joined).mean_cosine / profiles[at].norm).to_bits();
    let title = members.iter().copied().rev().max_by_key(fit).map(|at| stories[at].title.clone());
    let mut story = std::mem::take(&mut stories[oldest]);
    let others =
        members.iter().filter(|&&at| at != oldest).map(|&at| std::mem::take(&mut stories[at]));
    let number = story.number;
    story.absorb(others.inspect(|other| _ = heirs.insert(other.number, number)));
    if !story.named_by_user && story.size >= 2 * story.titled_at {
        (story.title, story.titled_at) = (title.unwrap_or_default(), story.size);
    }
    story
}

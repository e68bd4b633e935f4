//! What placing has changed in a history.

use super::History;
use super::stretch::Outcome;
use crate::{Member, Story};
use foldhash::{HashMap, HashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Until a story has its number, it goes by one from here on.
pub(super) const UNNUMBERED: u64 = 1 << 62;

/// The changes that a run makes to a history.
#[derive(Clone, Debug, Default)]
pub struct Placed {
    /// The new and the edited articles, each with its story, in the order of days.
    pub members: Vec<Member>,
    /// Earlier articles that proved to be routine, by number. Some have left their story.
    pub changed: BTreeMap<u64, Member>,
    /// Each earlier story that proved to be part of another, with the number that it goes on under.
    pub heirs: BTreeMap<u64, u64>,
    /// The stories that are new or have changed.
    pub stories: HashMap<u64, Story>,
    /// The lowest number that no story has had.
    pub next_story: u64,
    /// That number before the run.
    pub first_new_story: u64,
    pub(super) next_unnumbered: u64,
    edited: HashSet<u64>,
}

impl Placed {
    pub(super) fn new(members: Vec<Member>, next_story: u64) -> Self {
        let edited =
            members.iter().filter(|member| member.story.is_some()).map(|m| m.number).collect();
        Self {
            members,
            next_story,
            first_new_story: next_story,
            next_unnumbered: UNNUMBERED,
            edited,
            ..Self::default()
        }
    }

    fn heir(&self, story: u64) -> u64 {
        let line = std::iter::successors(Some(story), |story| self.heirs.get(story).copied());
        line.last().unwrap_or(story)
    }

    /// The story that an earlier article is in now, if it was in `before`.
    pub fn story_of(&self, article: u64, before: u64) -> u64 {
        self.heir(self.changed.get(&article).and_then(|member| member.story).unwrap_or(before))
    }

    /// The story of this number, as it is now.
    ///
    /// # Errors
    /// As `history`.
    pub fn story<H: History>(&self, number: u64, history: &H) -> Result<Story, H::Error> {
        self.stories.get(&number).cloned().map_or_else(|| history.story(number), Ok)
    }

    /// Stored articles with their changes, less the edited, which are among [`Self::members`].
    pub fn as_they_are_now(&self, mut stored: Vec<Member>) -> Vec<Member> {
        stored.retain(|member| !self.edited.contains(&member.number));
        for member in &mut stored {
            member.story = member.story.map(|story| self.story_of(member.number, story));
            member.is_routine |= self.changed.contains_key(&member.number);
        }
        stored
    }

    /// Shows `visit` all the articles that each of `stories` has now.
    ///
    /// # Errors
    /// As `history` or `visit`.
    pub fn for_each_story<H: History>(
        &self,
        stories: &[u64],
        history: &H,
        mut visit: impl FnMut(u64, &[&Member]) -> Result<(), H::Error>,
    ) -> Result<(), H::Error> {
        let mut at_hand: Vec<&Member> = self.members.iter().chain(self.changed.values()).collect();
        at_hand.sort_by_key(|member| member.story);
        let mut absorbed = HashMap::<u64, Vec<u64>>::default();
        self.heirs.iter().for_each(|(&from, &into)| absorbed.entry(into).or_default().push(from));
        for &story in stories {
            let mut stored = Vec::new();
            for &part in absorbed.get(&story).into_iter().flatten().chain([&story]) {
                if part < self.first_new_story {
                    stored.extend(history.members(part)?);
                }
            }
            stored.retain(|m| {
                !self.edited.contains(&m.number) && !self.changed.contains_key(&m.number)
            });
            let own = &at_hand[at_hand.partition_point(|member| member.story < Some(story))..];
            let own = own.iter().copied().take_while(|member| member.story == Some(story));
            visit(story, &stored.iter().chain(own).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Takes in what became of one stretch: of `stored`, and of its own members before `end`.
    pub(super) fn take_in(&mut self, outcome: Outcome, stored: Vec<Member>, end: usize) {
        let Outcome { places, merges, stories, next_unnumbered } = outcome;
        self.next_unnumbered = next_unnumbered;
        for (from, into) in merges {
            self.stories.remove(&from);
            self.heirs.insert(from, into);
        }
        self.stories.extend(stories.into_iter().map(|story| (story.number, story)));
        for mut member in stored {
            if let Some(place) = places.get(&member.number) {
                place.apply_to(&mut member);
                self.changed.insert(member.number, member);
            }
        }
        let mut members = std::mem::take(&mut self.members);
        for member in members[..end].iter_mut().rev().take(2 * super::MAX_ARTICLES) {
            places.get(&member.number).inspect(|place| place.apply_to(member));
            member.story = member.story.map(|story| self.heir(story));
        }
        // An edit further on names the story that its article was in.
        for member in members[end..].iter_mut().filter(|_| !self.edited.is_empty()) {
            member.story = member.story.map(|story| self.heir(story));
        }
        self.members = members;
    }

    /// Numbers the new stories, largest first, and points every article at the story that it is in.
    pub(super) fn number_new_stories(&mut self) {
        let (mut members, mut changed) =
            (std::mem::take(&mut self.members), std::mem::take(&mut self.changed));
        let mut sizes = vec![0; (self.next_unnumbered - UNNUMBERED) as usize];
        for member in members.iter_mut().chain(changed.values_mut()) {
            member.story = member.story.map(|story| self.heir(story));
            if let Some(at) = member.story.and_then(|story| story.checked_sub(UNNUMBERED)) {
                sizes[at as usize] += 1;
            }
        }
        let mut largest_first: Vec<usize> = (0..sizes.len()).filter(|&at| sizes[at] > 0).collect();
        largest_first.sort_by_key(|&at| Reverse(sizes[at]));
        let mut numbers = vec![0; sizes.len()];
        for at in largest_first {
            numbers[at] = self.next_story;
            self.next_story += 1;
        }
        let number =
            |story: u64| story.checked_sub(UNNUMBERED).map_or(story, |at| numbers[at as usize]);
        for member in members.iter_mut().chain(changed.values_mut()) {
            member.story = member.story.map(number);
        }
        let renumbered = |(own, story)| (number(own), Story { number: number(own), ..story });
        self.stories = std::mem::take(&mut self.stories).into_iter().map(renumbered).collect();
        let earlier = self.heirs.range(..UNNUMBERED);
        self.heirs = earlier.map(|(&story, _)| (story, self.heir(story))).collect();
        (self.members, self.changed) = (members, changed);
    }
}

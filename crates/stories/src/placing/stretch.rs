//! Joins the new articles of one stretch of days with each other and with the stories around them.

use super::{History, Placed};
use crate::profile::Profile;
use crate::rarity::Rarity;
use crate::{Headline, Label, Member, Story, Weights, Words, joining, keywords, routine};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Where an article belongs now.
#[derive(Clone, Copy)]
pub(super) struct Place {
    story: u64,
    came_from: Option<u64>,
    is_routine: bool,
}

impl Place {
    pub fn apply_to(&self, member: &mut Member) {
        (member.story, member.came_from) = (Some(self.story), self.came_from);
        member.is_routine = self.is_routine;
    }
}

pub(super) struct Outcome {
    /// By article, for the new ones and for those that proved to be routine.
    pub places: HashMap<u64, Place>,
    pub merges: Vec<(u64, u64)>,
    pub stories: Vec<Story>,
    pub next_unnumbered: u64,
}

/// Articles that are together before anything is joined.
struct Group {
    story: Option<u64>,
    came_from: Option<u64>,
    members: Vec<usize>,
}

/// A story that has gained or lost articles, or one of whose articles was edited.
#[derive(Default)]
struct Touched {
    members: Vec<usize>,
    profiles: Vec<Profile>,
    /// What it and the stories that it took in were, itself first.
    before: Vec<Story>,
    has_lost: bool,
}

pub(super) struct Stretch<'a> {
    /// In the order of days.
    members: Vec<&'a Member>,
    fresh: HashSet<u64>,
    series: Vec<Option<u64>>,
    rarity: Rarity<'a>,
}

impl<'a> Stretch<'a> {
    /// `fresh` are among `members`.
    pub fn new(mut members: Vec<&'a Member>, fresh: &[Member], weights: &'a Weights) -> Self {
        members.par_sort_unstable_by_key(|member| (member.order(), member.number));
        let (series, rarity) =
            rayon::join(|| routine::series(&members), || Rarity::new(&members, weights));
        Self { members, fresh: fresh.iter().map(|member| member.number).collect(), series, rarity }
    }

    fn is_fresh(&self, at: usize) -> bool {
        self.fresh.contains(&self.members[at].number)
    }

    fn is_newly_routine(&self, at: usize) -> bool {
        self.series[at].is_some() && !self.members[at].is_routine
    }

    pub fn place<H: History>(
        &self,
        history: &H,
        placed: &Placed,
        settled: &[u64],
        words: &Words,
    ) -> Result<Outcome, H::Error> {
        let is_settled =
            |story: Option<u64>| story.is_some_and(|s| settled.binary_search(&s).is_ok());
        let groups = self.groups(is_settled);
        let first_loose = groups.partition_point(|group| group.story.is_some());
        let profile = |(at, group): (usize, &Group)| Profile {
            settled: is_settled(group.story).then_some(at),
            ..self.profile(group)
        };
        let profiles: Vec<Profile> = groups.par_iter().enumerate().map(profile).collect();

        let mut outcome = Outcome {
            places: HashMap::default(),
            merges: Vec::new(),
            stories: Vec::new(),
            next_unnumbered: placed.next_unnumbered,
        };
        let left: HashSet<u64> = (groups[first_loose..].iter())
            .filter_map(|loose| self.members[loose.members[0]].story)
            .collect();
        let mut stories = BTreeMap::<u64, Touched>::new();
        let mut touched = HashSet::default();
        for (profile, parts) in joining::join(profiles, first_loose, &self.rarity) {
            let mut parts: Vec<&Group> = parts.into_iter().map(|at| &groups[at]).collect();
            // The number that the user has decided on goes on, or else the oldest.
            parts.sort_by_key(|part| (!is_settled(part.story), part.story.is_none(), part.story));
            let number = parts[0].story.unwrap_or_else(|| {
                outcome.next_unnumbered += 1;
                outcome.next_unnumbered - 1
            });
            let story = stories.entry(number).or_default();
            story.profiles.push(profile);
            for part in &parts {
                let has_lost = part.story.is_some_and(|own| left.contains(&own));
                story.has_lost |= has_lost;
                story.members.extend(&part.members);
                outcome
                    .merges
                    .extend(part.story.filter(|&own| own != number).map(|own| (own, number)));
                for &at in &part.members {
                    if has_lost || part.story.is_none() || self.is_fresh(at) {
                        touched.insert(number);
                    }
                    if part.story.is_none() || self.is_newly_routine(at) {
                        let is_routine = self.members[at].is_routine || self.series[at].is_some();
                        let place =
                            Place { story: number, came_from: parts[0].came_from, is_routine };
                        outcome.places.insert(self.members[at].number, place);
                    }
                }
            }
        }
        stories.retain(|number, _| touched.contains(number));
        let own = stories.keys().filter(|&&number| number < placed.next_unnumbered);
        let taken_in: Vec<_> = own.map(|&n| (n, n)).chain(outcome.merges.iter().copied()).collect();
        for (from, into) in taken_in {
            stories.entry(into).or_default().before.push(placed.story(from, history)?);
        }

        let mut with_headlines = Vec::with_capacity(stories.len());
        for (number, story) in stories {
            with_headlines.push((number, self.headlines(&story, history)?, story));
        }
        let each = with_headlines.into_par_iter();
        outcome.stories = each
            .map(|(number, headlines, story)| self.labelled(number, story, headlines, words))
            .collect();
        Ok(outcome)
    }

    /// The stories so far, and then each article that is to be placed. What the user put into a
    /// story stays a group of its own, so that later articles can follow it there.
    fn groups(&self, is_settled: impl Fn(Option<u64>) -> bool) -> Vec<Group> {
        let (mut groups, mut loose) = (Vec::<Group>::new(), Vec::new());
        let mut by_story = HashMap::<(u64, Option<u64>), usize>::default();
        for (at, member) in self.members.iter().enumerate() {
            let came_from = member.came_from.filter(|_| is_settled(member.story));
            let alone = |story| Group { story, came_from, members: vec![at] };
            let Some(story) = member.story else {
                loose.push(alone(None));
                continue;
            };
            match by_story.get(&(story, came_from)) {
                None => {
                    by_story.insert((story, came_from), groups.len());
                    groups.push(alone(member.story));
                }
                // Instalments were joined before their series showed. The first keeps the number.
                Some(_) if self.is_newly_routine(at) && !is_settled(member.story) => {
                    loose.push(alone(None));
                }
                Some(&group) => groups[group].members.push(at),
            }
        }
        groups.extend(loose);
        groups
    }

    fn profile(&self, group: &Group) -> Profile {
        let of_member = |&at: &usize| {
            let profile = Profile::of(self.members[at], &self.rarity);
            match self.series[at] {
                Some(series) => Profile { routine: 1.0, series: vec![series], ..profile },
                None => profile,
            }
        };
        Profile::of_all(group.members.iter().map(of_member).collect())
    }

    /// The headlines that could be its title: those of this run, and its titles so far.
    fn headlines<H: History>(
        &self,
        story: &Touched,
        history: &H,
    ) -> Result<Vec<(&'a Member, Headline)>, H::Error> {
        let mut headlines = Vec::new();
        for member in story.members.iter().map(|&at| self.members[at]) {
            let label = story.before.iter().map(|story| &story.label);
            let title =
                label.filter(|label| label.article == Some(member.number)).find_map(|label| {
                    let text = label.title.as_deref()?.into();
                    Some(Headline { text, is_body: label.is_body })
                });
            let headline = match member.headline.clone().or(title) {
                None if story.has_lost || story.before.is_empty() => {
                    history.headline(member.number)?
                }
                headline => headline,
            };
            headlines.extend(headline.map(|headline| (member, headline)));
        }
        Ok(headlines)
    }

    fn labelled(
        &self,
        number: u64,
        story: Touched,
        headlines: Vec<(&Member, Headline)>,
        words: &Words,
    ) -> Story {
        let fresh = story.members.iter().filter(|&&at| self.is_fresh(at)).count();
        let profile = Profile::of_all(story.profiles);
        let before = story.before.into_iter().next().unwrap_or_default();
        let is_edit = |&at: &usize| {
            self.members[at].headline.is_some()
                && self.members[at].story.is_some()
                && self.is_fresh(at)
        };
        let is_all_edited = story.members.iter().all(is_edit);
        let earlier = if is_all_edited { &[] } else { &before.label.keywords[..] };
        let keywords = keywords::choose(&profile, words, earlier, 2 * fresh >= story.members.len());
        // Filling in a story's past leaves it the title that its later days gave it.
        let is_near = |article| story.members.iter().any(|&at| self.members[at].number == article);
        let goes_on_later = before.label.article.is_some_and(|article| !is_near(article))
            && before.label.day > profile.span.map(|span| span.last);
        let label = if goes_on_later && !story.has_lost {
            before.label
        } else {
            let members: Vec<&Member> = story.members.iter().map(|&at| self.members[at]).collect();
            Label::titled(headlines, &members, &profile, &self.rarity)
        };
        Story { number, name: before.name, label: Label { keywords, ..label } }
    }
}

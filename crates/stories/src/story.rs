//! One story: what it is called, and how much it has had.

use crate::profile::Profile;
use crate::rarity::Rarity;
use crate::title::{self, Candidate};
use crate::{Headline, Member, Weights, Words, keywords, plain_title};

/// One happening with its follow-ups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// Its number, which no other story has had.
    pub number: u64,
    /// The title that the user gave it.
    pub name: Option<String>,
    /// What its articles call it.
    pub label: Label,
}

/// A title and keywords that are taken from a story's articles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// One article's headline; `None` where none is at hand.
    pub title: Option<String>,
    /// Whether that is the opening of a body.
    pub is_body: bool,
    /// That article's number.
    pub article: Option<u64>,
    /// That article's day.
    pub day: Option<i32>,
    /// Its weightiest nouns.
    pub keywords: Vec<String>,
}

impl Story {
    /// The user's name for it, or else its headline.
    pub fn title(&self) -> Option<&str> {
        self.name.as_deref().or(self.label.title.as_deref())
    }
}

impl Label {
    /// The label of a story that has just these members.
    pub fn of(members: &[Member], words: &Words, weights: &Weights) -> Self {
        let mut members: Vec<&Member> = members.iter().collect();
        members.sort_unstable_by_key(|member| member.order());
        let rarity = Rarity::new(&members, weights);
        let headlines = members.iter().filter_map(|&m| Some((m, m.headline.clone()?))).collect();
        let profile = Profile::of_all(members.iter().map(|m| Profile::of(m, &rarity)).collect());
        let keywords = keywords::choose(&profile, words, &[], true);
        Self { keywords, ..Self::titled(headlines, &members, &profile, &rarity) }
    }

    /// With the best of `headlines` as its title, and no keywords.
    pub(crate) fn titled(
        headlines: Vec<(&Member, Headline)>,
        members: &[&Member],
        story: &Profile,
        rarity: &Rarity,
    ) -> Self {
        let has_rivals = headlines.len() > 1;
        let candidate = |(member, headline)| {
            let profile = if has_rivals { Profile::of(member, rarity) } else { Profile::default() };
            Candidate { member, headline, profile }
        };
        let candidates: Vec<Candidate> = headlines.into_iter().map(candidate).collect();
        let best = title::choose(&candidates, story, members);
        best.map_or_else(Self::default, |best| Self::after(best.member, &best.headline))
    }

    /// With this article's headline as its title, and no keywords.
    pub fn after(member: &Member, headline: &Headline) -> Self {
        Self {
            title: Some(plain_title(&headline.text).to_owned()),
            is_body: headline.is_body,
            article: Some(member.number),
            day: member.day,
            keywords: Vec::new(),
        }
    }
}

/// The counts of some of a story's articles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// How many they are.
    pub articles: u32,
    /// The number of different outlets that they name.
    pub outlets: u32,
    /// That, and one for each article that names none. Stories are ranked by it.
    pub reach: u32,
    /// Whether at least half of them are routine.
    pub is_routine: bool,
    /// Their first day, the first of their fullest, and their last.
    pub days: Option<[i32; 3]>,
}

impl Tally {
    /// Of these.
    pub fn of(members: &[&Member]) -> Self {
        let mut days: Vec<i32> = members.iter().filter_map(|member| member.day).collect();
        days.sort_unstable();
        let peak = days.chunk_by(i32::eq).rev().max_by_key(|same| same.len());
        Self {
            days: peak.map(|peak| [days[0], peak[0], days[days.len() - 1]]),
            ..Self::of_outlets(members.iter().map(|member| (&*member.outlets, member.is_routine)))
        }
    }

    /// Of articles of which only the outlets are at hand, and whether each is routine.
    pub fn of_outlets<'a>(articles: impl Iterator<Item = (&'a [u32], bool)>) -> Self {
        let (mut outlets, mut count, mut unnamed, mut routine) = (Vec::new(), 0, 0, 0);
        for (own, is_routine) in articles {
            outlets.extend_from_slice(own);
            count += 1;
            unnamed += usize::from(own.is_empty());
            routine += usize::from(is_routine);
        }
        outlets.sort_unstable();
        outlets.dedup();
        Self {
            articles: count as u32,
            outlets: outlets.len() as u32,
            reach: (outlets.len() + unnamed) as u32,
            is_routine: Self::is_mostly(routine, count),
            days: None,
        }
    }

    /// Whether a story of so many `articles` is routine if `routine` of them are.
    pub fn is_mostly(routine: usize, articles: usize) -> bool {
        routine > 0 && 2 * routine >= articles
    }
}

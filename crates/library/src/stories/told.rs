//! A story as a result tells it: all of it, and the part that is this period's news.

use crate::{Article, Error};
use shiwake_store::{Store, headline_of};
use shiwake_stories::{History, Member, Story, Tally, developments, plain_title};
use std::cmp::Reverse;

#[derive(Clone, Debug)]
pub(crate) struct Told {
    pub story: Story,
    pub all: Tally,
    pub fresh: Tally,
    pub is_new: bool,
    /// For each day of its news that had something before it, the article that adds most, and how much.
    pub developments: Vec<(u64, f32)>,
    /// If it continues, the latest of those that adds at least half as much as any.
    pub development: Option<u64>,
}

impl Told {
    /// What is new in a story is held against so many of its articles, however many years it has run.
    pub const LATEST_KNOWN: usize = 1000;

    /// Of its `members`, some are the period's news, and some were known before.
    pub fn new(
        story: Story,
        members: &[&Member],
        is_news: impl Fn(&Member) -> bool,
        was_known: impl Fn(&Member) -> bool,
    ) -> Self {
        let those = |is_one: &dyn Fn(&Member) -> bool| -> Vec<&Member> {
            members.iter().copied().filter(|member| is_one(member)).collect()
        };
        let (fresh, known) = (those(&is_news), those(&was_known));
        let developments = developments(&known, &fresh);
        let most = developments.iter().map(|&(_, adds)| adds).fold(0.0, f32::max);
        let best = developments.iter().rfind(|&&(_, adds)| !known.is_empty() && adds >= most / 2.0);
        Self {
            story,
            all: Tally::of(members),
            fresh: Tally::of(&fresh),
            is_new: known.is_empty(),
            development: best.map(|&(article, _)| article),
            developments,
        }
    }

    pub fn status(&self) -> &'static str {
        if self.is_new { "new" } else { "continuing" }
    }

    /// As [`Self::new`], where `members` may be only the latest of a story of the `store`.
    pub fn of_store(
        store: &Store,
        story: u64,
        members: &[Member],
        is_news: impl Fn(&Member) -> bool,
        was_known: impl Fn(&Member) -> bool,
    ) -> Result<Self, Error> {
        let mut told = Self::new(store.story(story)?, &Vec::from_iter(members), is_news, was_known);
        (told.all.articles, told.all.is_routine) = store.size_of(story)?;
        Ok(told)
    }

    pub fn rank(&self) -> impl Ord + use<> {
        rank(self.story.number, self.fresh, self.all)
    }
}

/// The stories that most outlets took up in the period come first, and routine items last.
pub(crate) fn rank(story: u64, fresh: Tally, all: Tally) -> impl Ord {
    (all.is_routine, Reverse((fresh.reach, fresh.articles, all.reach, all.articles)), story)
}

/// A story's title. Where a stories file may not hold it, it is that of an `article` at hand, or
/// else the keywords.
pub(crate) fn title_of(story: &Story, article: Option<&Article>) -> String {
    match (story.title(), article) {
        (Some(title), _) => title.to_owned(),
        (None, Some(article)) => plain_title(&headline_of(article).text).to_owned(),
        (None, None) => story.label.keywords.join("・"),
    }
}

/// The number, size and title of each story in a store.
pub(crate) fn titles(store: &Store) -> Result<Vec<(u64, u32, String)>, Error> {
    let titled = |(number, size)| Ok((number, size, title_of(&store.story(number)?, None)));
    store.sizes()?.into_iter().map(titled).collect()
}

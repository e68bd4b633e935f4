//! What placing needs to know of earlier articles.

use crate::profile::WINDOW_DAYS;
use crate::{Headline, Member, Story};

/// The articles and stories so far.
#[allow(clippy::missing_errors_doc, reason = "each fails if the history cannot be read")]
pub trait History {
    /// Why it could not be read.
    type Error;

    /// The lowest number that no story has had.
    fn next_story(&self) -> Result<u64, Self::Error>;
    /// The stories that the user has decided on, ascending. No two of them are ever joined.
    fn settled(&self) -> Result<Vec<u64>, Self::Error>;
    /// The articles that new ones are held against, each once.
    fn around(&self, around: &Around) -> Result<Vec<Member>, Self::Error>;
    /// The story of this number.
    fn story(&self, number: u64) -> Result<Story, Self::Error>;
    /// All of a story's articles.
    fn members(&self, story: u64) -> Result<Vec<Member>, Self::Error>;
    /// An article's headline, if the history keeps texts.
    fn headline(&self, article: u64) -> Result<Option<Headline>, Self::Error>;
}

/// Which earlier articles could share a story with some new ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Around {
    /// The first day, the day that matters most, and the last day.
    pub days: Option<[i32; 3]>,
    /// Whether a new article has no date, so that those that came last are wanted, of any day.
    pub has_undated: bool,
    /// How many are enough of each kind.
    pub limit: usize,
}

impl Around {
    /// Around `members`, which are in the order of days.
    pub(super) fn these(members: &[Member], limit: usize) -> Self {
        let days: Vec<i32> = members.iter().filter_map(|member| member.day).collect();
        let ends = days.first().zip(days.last());
        Self {
            days: ends.map(|(first, last)| {
                [first - WINDOW_DAYS, days[days.len() / 2], last + WINDOW_DAYS]
            }),
            has_undated: days.len() < members.len(),
            limit,
        }
    }

    pub(super) fn reaches_back_to(&self, member: &Member) -> bool {
        self.has_undated || self.days.zip(member.day).is_none_or(|([first, ..], day)| day >= first)
    }
}

//! Places new articles in stories, a stretch of days at a time.

mod history;
mod placed;
mod stretch;

pub use history::{Around, History};
pub use placed::Placed;

use crate::profile::WINDOW_DAYS;
use crate::{Member, Weights, Words};
use rayon::prelude::*;
use stretch::Stretch;

/// The most articles that are placed in one go, and the most earlier ones that they are held against.
const MAX_ARTICLES: usize = 60_000;
/// A few stray dates among a day's articles are each held against at least this many.
const MIN_EARLIER: usize = 5_000;

/// Places `fresh` among the stories of `history`, which it does not change. One that has a story
/// is an edit of an article there, and stays in it. The order of `fresh` makes no difference.
///
/// # Errors
/// As `history`, or as `advance`, which is told how many more have been placed.
pub fn place<H: History>(
    history: &H,
    mut fresh: Vec<Member>,
    words: &Words,
    weights: &Weights,
    advance: &dyn Fn(usize) -> Result<(), H::Error>,
) -> Result<Placed, H::Error> {
    fresh.par_sort_unstable_by_key(Member::order);
    let (total, first_unused) = (fresh.len(), history.next_story()?);
    let (mut placed, settled) = (Placed::new(fresh, first_unused), history.settled()?);
    let mut start = 0;
    while start < total {
        let range = start..start + stretch_length(&placed.members[start..], first_unused > 0);
        let limit = MIN_EARLIER.max(MAX_ARTICLES * range.len() / total.min(MAX_ARTICLES));
        let around = Around::these(&placed.members[range.clone()], limit);
        let stored = placed.as_they_are_now(history.around(&around)?);
        let own = placed.members[..start].iter().rev().take(MAX_ARTICLES);
        let own = own.take_while(|member| around.reaches_back_to(member));
        let members = stored.iter().chain(own).chain(&placed.members[range.clone()]);
        let stretch = Stretch::new(members.collect(), &placed.members[range.clone()], weights);
        let outcome = stretch.place(history, &placed, &settled, words)?;
        placed.take_in(outcome, stored, range.end);
        advance(range.len())?;
        start = range.end;
    }
    placed.number_new_stories();
    Ok(placed)
}

/// How many of `waiting` are placed next. Beside a history they span a month at most, so that the
/// articles around them are few.
fn stretch_length(waiting: &[Member], has_history: bool) -> usize {
    let is_near = |member: &&Member| {
        let days = member.day.zip(waiting[0].day);
        !has_history || days.is_none_or(|(day, first)| day - first <= WINDOW_DAYS)
    };
    waiting.iter().take(MAX_ARTICLES).take_while(is_near).count()
}

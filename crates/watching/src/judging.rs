//! From scores to picks, and to the few articles a day that are worth asking about.

use foldhash::{HashMap, HashSet};

/// How far an article's score moves towards the mean of its story's.
const STORY_SHARE: f32 = 0.7;
/// A larger story has many sides, and says that much less about any one of its articles.
const SMALL_STORY: f32 = 5.0;
/// An article that scores lower is too unlikely to ask about.
const LEAST_MAYBE: f32 = -0.58;
const MAYBES_A_DAY: usize = 2;
/// A day has one more maybe for each so many of its articles, up to the most that a brief shows.
const ARTICLES_PER_MAYBE: usize = 200;
const MOST_MAYBES_A_DAY: usize = 5;

/// An article that a watch has scored.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// A hash that it is known by, which settles ties.
    pub key: u64,
    /// Its story.
    pub story: u64,
    /// Its day.
    pub day: Option<i32>,
    /// Its score.
    pub score: f32,
    /// Whether it is in, where that is not for its score to say.
    pub settled: Option<bool>,
    /// Whether the user has marked it, so that there is nothing to ask.
    pub is_marked: bool,
}

/// What becomes of a [`Candidate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is picked.
    In,
    /// It is not, and the user is asked.
    Maybe,
    /// It is neither.
    Out,
}

/// Gives each candidate its story's evidence, and its verdict. Unless the watch `may_guess`, it
/// asks about those that it would pick.
pub fn judge(candidates: &mut [Candidate], may_guess: bool) -> Vec<Verdict> {
    let (mut stories, mut days) =
        (HashMap::<u64, (f32, f32)>::default(), HashMap::<_, usize>::default());
    for candidate in candidates.iter() {
        let (sum, count) = stories.entry(candidate.story).or_default();
        (*sum, *count) = (*sum + candidate.score, *count + 1.0);
        *days.entry(candidate.day).or_default() += 1;
    }
    for candidate in candidates.iter_mut() {
        let (sum, count) = stories[&candidate.story];
        candidate.score +=
            STORY_SHARE * (SMALL_STORY / count).min(1.0) * (sum / count - candidate.score);
    }
    let is_in = |one: &Candidate| one.settled.unwrap_or(may_guess && one.score > 0.0);
    let mut verdicts: Vec<Verdict> =
        candidates.iter().map(|one| if is_in(one) { Verdict::In } else { Verdict::Out }).collect();

    let least = if may_guess { LEAST_MAYBE } else { 0.0 };
    let is_doubtful = |one: &Candidate| {
        one.settled.is_none() && !is_in(one) && !one.is_marked && one.score > least
    };
    let mut doubtful: Vec<_> =
        candidates.iter().enumerate().filter(|(_, one)| is_doubtful(one)).collect();
    doubtful.sort_by(|(_, a), (_, b)| b.score.total_cmp(&a.score).then(a.key.cmp(&b.key)));
    days.values_mut().for_each(|count| {
        *count = (MAYBES_A_DAY + *count / ARTICLES_PER_MAYBE).min(MOST_MAYBES_A_DAY)
    });
    let mut asked = HashSet::default();
    for (at, one) in doubtful {
        let room = days.entry(one.day).or_default();
        // A second report of one story would teach nothing more.
        if *room > 0 && asked.insert((one.story, one.day)) {
            *room -= 1;
            verdicts[at] = Verdict::Maybe;
        }
    }
    verdicts
}

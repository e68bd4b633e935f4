//! Gathers each watch's examples from the store, and learns from them.

use super::Ruling;
use super::review::Listed;
use crate::Error;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use shiwake_store::{Hint, Seen, Store};
use shiwake_watching::{Evidence, Example, Point, Space};

/// So many articles stand for everything that a watch is not about. With fewer, it picks more
/// look-alikes that it has no example against; with more, a mark takes longer to learn.
const BACKGROUND: usize = 8000;
/// They are drawn from so many of the latest.
const BACKGROUND_AMONG: usize = 30_000;
// The latest examples of each kind, so that learning takes no longer in the tenth year.
const MAX_MARKS: usize = 3000;
const MAX_PASSED: usize = 500;
const MAX_HITS: usize = 300;

/// The examples of some watches, in one space.
pub(super) struct Lessons {
    pub space: Space,
    articles: HashMap<u64, (Seen, Point)>,
    /// For each watch.
    evidence: Vec<Vec<(u64, Evidence)>>,
}

impl Lessons {
    pub fn gather(store: &Store, watches: &[&Listed]) -> Result<Self, Error> {
        let background = store.sample(BACKGROUND, BACKGROUND_AMONG)?;
        let evidence = watches.iter().map(|watch| evidence(store, watch, &background));
        let evidence = evidence.collect::<Result<Vec<_>, _>>()?;
        let numbers: HashSet<u64> =
            evidence.iter().flatten().map(|&(article, _)| article).collect();
        let seen = store.seen(&Vec::from_iter(numbers))?;

        let is_background: HashSet<u64> = background.into_iter().collect();
        let texts = seen
            .iter()
            .map(|seen| (&*seen.text, &seen.sketch, is_background.contains(&seen.number)));
        let space = Space::new(texts.collect(), watches.iter().map(|watch| &watch.rules.cues));
        let with_point = |seen: Seen| {
            let point = space.point(&seen.text, &seen.sketch);
            (seen.number, (seen, point))
        };
        let articles = seen.into_par_iter().map(with_point).collect();
        Ok(Self { space, articles, evidence })
    }

    /// The examples of the watch at this `place` of those that they were gathered for.
    pub fn examples(&self, place: usize, watch: &Listed) -> Vec<(&Seen, Example<'_>)> {
        let example = |&(number, evidence): &(u64, Evidence)| {
            let (seen, point) = self.articles.get(&number)?;
            let text = seen.text.as_bytes();
            let evidence = match evidence {
                Evidence::Yes | Evidence::No => evidence,
                // `never` is for look-alikes, which say nothing of the subject either way.
                _ if watch.rules.ruling(text, false) == Ruling::Out => return None,
                Evidence::Hit if !watch.rules.is_hit(text) => return None,
                Evidence::Background if watch.rules.is_hit(text) || watch.follows(seen) => {
                    return None;
                }
                _ => evidence,
            };
            let cues = watch.rules.cues.found_in(text).collect();
            Some((seen, Example { key: seen.key, point, cues, evidence }))
        };
        self.evidence[place].iter().filter_map(example).collect()
    }
}

/// An article counts once, as the surest kind of example that it is.
fn evidence(
    store: &Store,
    watch: &Listed,
    background: &[u64],
) -> Result<Vec<(u64, Evidence)>, Error> {
    let marks = store.marks(watch.number)?;
    let mut taken: HashSet<u64> = marks.iter().map(|&(article, _)| article).collect();
    let mut followed = Vec::new();
    for &story in &watch.stories {
        followed.extend(store.latest_members(story, MAX_HITS)?.iter().map(|member| member.number));
    }
    let unmarked = [
        (store.hints(watch.number, Hint::Passed, MAX_PASSED)?, Evidence::Passed),
        (followed, Evidence::Passed),
        (store.hints(watch.number, Hint::Hit, MAX_HITS)?, Evidence::Hit),
        (background.to_vec(), Evidence::Background),
    ];
    let of_mark = |&(article, is_yes): &(u64, bool)| {
        (article, if is_yes { Evidence::Yes } else { Evidence::No })
    };
    let mut evidence: Vec<_> = marks.iter().take(MAX_MARKS).map(of_mark).collect();
    for (articles, kind) in unmarked {
        evidence.extend(
            articles
                .into_iter()
                .filter(|&article| taken.insert(article))
                .map(|article| (article, kind)),
        );
    }
    Ok(evidence)
}

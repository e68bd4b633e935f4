//! Whether each watch is working: its counts by week, and how well it foresees the user's marks.

use super::Watch;
use super::learning::Lessons;
use super::picker::Picker;
use super::review::Listed;
use crate::{Date, Desk, Error, Sourced, Sources};
use jiff::ToSpan;
use rayon::prelude::*;
use serde::Serialize;
use shiwake_store::{DayCounts, Reason, Seen, Store};
use shiwake_watching::{Evidence, Example, Point};
use std::collections::BTreeMap;

const FOLDS: u64 = 5;
/// With fewer marks than this, precision and recall would be noise.
const LEAST_MARKS: usize = 5;
const MAX_JUDGED: usize = 1000;

/// The result of [`Desk::report_on_watches`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WatchReport {
    /// In the user's order.
    pub watches: Vec<WatchStatus>,
    #[serde(skip)]
    sources: Sources,
}

/// How one watch is doing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WatchStatus {
    /// Its name and its rules.
    #[serde(flatten)]
    pub watch: Watch,
    /// The weeks in which it has a pick or a mark, oldest first.
    pub weeks: Vec<Week>,
    /// The number of articles that its precision and recall rest on: those that the user marked,
    /// and the other picks of the days on which the user marked any.
    pub judged: usize,
    /// The share that belongs, of those that it picks when it has not been told of their story.
    pub precision: Option<f64>,
    /// The share that it then picks, of those that belong.
    pub recall: Option<f64>,
}

/// One watch's articles of one week.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Week {
    /// Its Monday; `None` for the articles with no date.
    pub week: Option<Date>,
    /// The number that are in the watch.
    pub picks: u32,
    /// The number that are marked yes.
    pub yes: u32,
    /// The number that are marked no.
    pub no: u32,
}

impl Desk {
    /// Each watch's picks and marks by week, and its cross-validated precision and recall.
    ///
    /// # Errors
    /// If the desk or its settings cannot be used.
    pub fn report_on_watches(&self) -> Result<WatchReport, Error> {
        self.read(|store, _, watching| {
            let watches = Vec::from_iter(&watching.watches);
            let lessons = Lessons::gather(store, &watches)?;
            let judged =
                watches.iter().map(|watch| judged(store, watch)).collect::<Result<Vec<_>, _>>()?;
            let validated = |(place, judged): (usize, &Vec<_>)| {
                cross_validate(
                    &lessons,
                    watches[place],
                    &lessons.examples(place, watches[place]),
                    judged,
                )
            };
            let outcomes: Vec<_> = judged.par_iter().enumerate().map(validated).collect();
            let statuses = watches
                .iter()
                .zip(outcomes)
                .map(|(watch, outcomes)| status(store, watch, &outcomes));
            Ok(WatchReport {
                watches: statuses.collect::<Result<_, _>>()?,
                sources: self.own_files(),
            })
        })
    }
}

fn status(store: &Store, watch: &Listed, outcomes: &[(bool, bool)]) -> Result<WatchStatus, Error> {
    let monday = |counts: &DayCounts| {
        counts.day.map(|day| day.saturating_sub(day.weekday().to_monday_zero_offset().days()))
    };
    let summed = |days: &[DayCounts]| {
        days.iter().fold(Week { week: monday(&days[0]), ..Week::default() }, |sum, day| Week {
            picks: sum.picks + day.picks,
            yes: sum.yes + day.yes,
            no: sum.no + day.no,
            ..sum
        })
    };
    let [precision, recall] = super::evaluation::precision_and_recall(outcomes.iter().copied());
    Ok(WatchStatus {
        watch: watch.rules.watch.clone(),
        weeks: store
            .day_counts(watch.number)?
            .chunk_by(|a, b| monday(a) == monday(b))
            .map(summed)
            .collect(),
        judged: outcomes.len(),
        precision,
        recall,
    })
}

/// The latest articles that the user has marked, or has let pass on a day with marks, each with
/// whether it belongs.
fn judged(store: &Store, watch: &Listed) -> Result<Vec<(Seen, bool)>, Error> {
    let marks: BTreeMap<u64, bool> = store.marks(watch.number)?.into_iter().collect();
    if marks.len() < LEAST_MARKS {
        return Ok(Vec::new());
    }
    let mut numbers = store.members_on_marked_days(watch.number)?;
    numbers.extend(marks.keys());
    numbers.sort_unstable();
    numbers.dedup();
    let latest = store.seen(&numbers[numbers.len().saturating_sub(MAX_JUDGED)..])?;
    let with_answer = |seen: Seen| {
        let belongs = marks.get(&seen.number) != Some(&false);
        (seen, belongs)
    };
    Ok(latest.into_iter().map(with_answer).collect())
}

/// For each judged article, whether it belongs, and whether it is picked without the marks on its
/// story. Other outlets' reports of that story would give the answer away.
fn cross_validate(
    lessons: &Lessons,
    watch: &Listed,
    examples: &[(&Seen, Example)],
    judged: &[(Seen, bool)],
) -> Vec<(bool, bool)> {
    let mut outcomes = Vec::new();
    for fold in (0..FOLDS).filter(|_| !judged.is_empty()) {
        let is_hidden = |seen: &Seen| seen.story % FOLDS == fold;
        let shown = examples.iter().filter_map(|(seen, example)| match example.evidence {
            Evidence::Yes | Evidence::No | Evidence::Passed if is_hidden(seen) => {
                let is_hit = watch.rules.is_hit(seen.text.as_bytes());
                is_hit.then(|| (*seen, Example { evidence: Evidence::Hit, ..example.clone() }))
            }
            _ => Some((*seen, example.clone())),
        });
        let (articles, answers): (Vec<Seen>, Vec<bool>) =
            judged.iter().filter(|(seen, _)| is_hidden(seen)).cloned().unzip();
        let points: Vec<Point> =
            articles.iter().map(|seen| lessons.space.point(&seen.text, &seen.sketch)).collect();
        let picks = Picker::new(lessons, watch, shown.collect()).picks(&articles, &points);
        let is_picked = |seen: &Seen| {
            picks.iter().any(|pick| pick.article == seen.number && pick.reason != Reason::Maybe)
        };
        outcomes.extend(answers.into_iter().zip(articles.iter().map(is_picked)));
    }
    outcomes
}

impl Sourced for WatchReport {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}

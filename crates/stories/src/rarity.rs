//! How much each feature tells, by how few articles have it and how closely they follow each other.

use crate::sketch::{Kind, Use, term};
use crate::{Member, Weights};
use foldhash::HashMap;
use rayon::prelude::*;

/// A small input is taken as part of a corpus this much larger, in which its words are rare.
const UNSEEN_ARTICLES: f32 = 300.0;
/// After this many terms, the lead's extra weight has halved.
const LEAD_TERMS: f32 = 16.0;
/// Days are taken to spread no more than those of a month, which is as long as a story waits.
const MAX_DEVIATION: f32 = 9.0;

#[derive(Clone, Copy, Default)]
struct Seen {
    articles: f32,
    headlines: f32,
    /// How many of them use it as a name, and what the others take it for.
    as_name: f32,
    other_kind: Option<Kind>,
    dated: f32,
    day_sum: f32,
    day_squares: f32,
}

impl Seen {
    fn add(&mut self, day: Option<f32>) {
        self.articles += 1.0;
        if let Some(day) = day {
            (self.dated, self.day_sum, self.day_squares) =
                (self.dated + 1.0, self.day_sum + day, self.day_squares + day * day);
        }
    }

    fn deviation(&self) -> f32 {
        ((self.day_squares - self.day_sum.powi(2) / self.dated.max(1.0)).max(0.0)
            / (self.dated - 1.0).max(1.0))
        .sqrt()
    }
}

/// What one use of a feature weighs in its article.
#[derive(Clone, Copy)]
pub(crate) struct Weighed {
    /// The feature, of the kind that its term usually is.
    pub feature: u32,
    pub weight: f32,
    /// Whether no other article has it. It may then only be an outlet's wording.
    pub is_lone: bool,
    /// How many headlines have it.
    headlines: f32,
}

pub(crate) struct Rarity<'w> {
    pub weights: &'w Weights,
    features: HashMap<u32, Weighed>,
    by_day: HashMap<Option<i32>, f32>,
    /// The factor for each number of uses.
    by_times: [f32; 64],
}

impl<'w> Rarity<'w> {
    /// Among `members`, which are in the order of days.
    pub fn new(members: &[&Member], weights: &'w Weights) -> Self {
        let (mut all, mut features) = (Seen::default(), HashMap::<u32, Seen>::default());
        // One stray date would make every feature of a single day look like a burst.
        let (first, last) = usual_days(members).unwrap_or_default();
        let near = 2 * first - last..=2 * last - first;
        for member in members {
            let day = member.day.filter(|day| near.contains(day));
            let day = day.map(|day| (day - first.midpoint(last)) as f32);
            all.add(day);
            for used in &member.sketch.uses {
                let seen = features.entry(term(used.feature)).or_default();
                seen.add(day);
                seen.headlines += f32::from(used.in_headline());
                match used.kind() {
                    Kind::Name => seen.as_name += 1.0,
                    kind => seen.other_kind = seen.other_kind.or(Some(kind)),
                }
            }
        }
        let weigh = |(term, seen): (u32, Seen)| {
            let kind = seen
                .other_kind
                .filter(|_| 2.0 * seen.as_name < seen.articles)
                .unwrap_or(Kind::Name);
            let (feature, weight) = (kind.feature(term.into()), weight(kind, &seen, &all, weights));
            (
                term,
                Weighed {
                    feature,
                    weight,
                    is_lone: seen.articles <= 1.0,
                    headlines: seen.headlines,
                },
            )
        };
        let seen: Vec<_> = features.into_iter().collect();
        let weighed: Vec<_> = seen.into_par_iter().with_min_len(4096).map(weigh).collect();
        let by_times = std::array::from_fn(|times| (times as f32).powf(weights.times));
        let by_day = members
            .chunk_by(|a, b| a.day == b.day)
            .map(|same| (same[0].day, (same.len() as f32).ln()))
            .collect();
        Self { weights, features: weighed.into_iter().collect(), by_day, by_times }
    }

    /// The logarithm of the number of articles of a day.
    pub fn crowd(&self, day: Option<i32>) -> f32 {
        self.by_day[&day]
    }

    /// The number of headlines that have a feature.
    pub fn headlines(&self, feature: u32) -> f32 {
        self.features[&term(feature)].headlines
    }

    /// The weight of one article's use of a feature.
    pub fn of(&self, used: Use) -> Weighed {
        let weighed = self.features[&term(used.feature)];
        let lead = self.weights.lead * LEAD_TERMS / (LEAD_TERMS + f32::from(used.position));
        let headline = if used.in_headline() { self.weights.headline } else { 0.0 };
        let prominence =
            (1.0 + lead + headline).max(0.1) * self.by_times[usize::from(used.times())];
        Weighed { weight: weighed.weight * prominence, ..weighed }
    }
}

fn weight(kind: Kind, seen: &Seen, all: &Seen, w: &Weights) -> f32 {
    let (of_kind, crowding) = match kind {
        Kind::Noun => (1.0, 1.0),
        Kind::Name => (w.name, w.crowding),
        // Its parts are terms too. A fit would leave it out, but it makes the best keywords.
        Kind::Compound => (0.45, w.crowding),
        Kind::Plain => (w.plain, 1.0),
        Kind::Figure => (w.figure, 1.0),

        // Enough to tell two instalments of a series apart, and too little to join anything.
        Kind::Date => (0.1, 1.0),
    };
    let holders = seen.articles.powf(crowding) + (2.0 * w.common - 1.1).exp();
    let idf = ((all.articles + UNSEEN_ARTICLES) / holders).ln().max(0.1);
    let usual = all.deviation().min(MAX_DEVIATION) + 1.0;
    let burst =
        (1.0 - (seen.deviation() + 1.0) / usual).max(0.0) * (1.0 - 2.0 / seen.dated.max(2.0));
    of_kind.max(0.01) * idf.powf(w.rarity) * (1.0 + 3.0 * w.burst.max(0.0) * burst)
}

/// The days between which most of `members` lie, whatever a few misdated ones say.
fn usual_days(members: &[&Member]) -> Option<(i32, i32)> {
    let last = members.partition_point(|member| member.day.is_some()).checked_sub(1)?;
    members[last.div_ceil(10).min(last * 9 / 10)].day.zip(members[last * 9 / 10].day)
}

//! How much each feature tells, by how few articles have it and how closely they follow each other.

use crate::Weights;
use crate::sketch::{Kind, Sketch, Use, usual_days};
use foldhash::HashMap;

/// Earlier days count as at most this many articles, so that they fade.
const BACKGROUND_ARTICLES: f32 = 20_000.0;
const BACKGROUND_FEATURES: usize = 100_000;
/// A small input is taken as part of a corpus this much larger, in which its words are rare.
const UNSEEN_ARTICLES: f32 = 300.0;
/// After this many terms, the lead's extra weight has halved.
const LEAD_TERMS: f32 = 16.0;

/// Document frequencies from earlier days.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Background {
    pub articles: f32,
    /// Sorted by feature.
    pub frequencies: Vec<(u32, f32)>,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    articles: f32,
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

pub(crate) struct Rarity<'w> {
    weights: &'w Weights,
    all: Seen,
    features: HashMap<u32, Seen>,
}

impl<'w> Rarity<'w> {
    pub fn new(sketches: &[Sketch], background: &Background, weights: &'w Weights) -> Self {
        let earlier =
            |&(feature, articles): &(u32, f32)| (feature, Seen { articles, ..Seen::default() });
        let mut features: HashMap<u32, Seen> = background.frequencies.iter().map(earlier).collect();
        let mut all = Seen { articles: background.articles, ..Seen::default() };
        // One stray date would make every feature of a single day look like a burst.
        let (first, last) = usual_days(sketches).unwrap_or_default();
        let near = 2 * first - last..=2 * last - first;
        for sketch in sketches {
            let day = sketch.day.filter(|day| near.contains(day));
            let day = day.map(|day| (day - first.midpoint(last)) as f32);
            all.add(day);
            sketch.uses.iter().for_each(|used| features.entry(used.feature).or_default().add(day));
        }
        Self { weights, all, features }
    }

    /// The weight of a feature, wherever it stands.
    pub fn of(&self, feature: u32) -> f32 {
        let (w, seen) = (self.weights, self.features.get(&feature).copied().unwrap_or_default());
        let (kind, crowding) = match Kind::of(feature) {
            Kind::Noun => (1.0, 1.0),
            Kind::Name => (w.name, w.crowding),
            Kind::Compound => (w.compound, w.crowding),
            Kind::Plain => (w.plain, 1.0),
            Kind::Figure => (w.figure, 1.0),
        };
        let holders = seen.articles.powf(crowding) + (2.0 * w.common - 1.1).exp();
        let idf = ((self.all.articles + UNSEEN_ARTICLES) / holders).ln().max(0.1);
        // Within about a month, since that is as long as a story waits for its next article.
        let usual = self.all.deviation().min(9.0) + 1.0;
        let burst =
            (1.0 - (seen.deviation() + 1.0) / usual).max(0.0) * (1.0 - 2.0 / seen.dated.max(2.0));
        kind.abs() * idf.powf(w.rarity) * (1.0 + 3.0 * w.burst * burst)
    }

    /// What is left of a feature's weight in the length of an article. One that no other article
    /// has may only be an outlet's wording.
    pub fn share_in_length(&self, feature: u32) -> f32 {
        if self.features.get(&feature).is_none_or(|seen| seen.articles <= 1.0) {
            self.weights.lone
        } else {
            1.0
        }
    }

    /// The weight of one article's use of a feature, before its rarity.
    pub fn prominence(&self, used: Use) -> f32 {
        let lead = self.weights.lead * LEAD_TERMS / (LEAD_TERMS + f32::from(used.position));
        (1.0 + lead) * f32::from(used.times).powf(self.weights.times)
    }

    pub fn into_background(self) -> Background {
        let fading = (BACKGROUND_ARTICLES / self.all.articles).min(1.0);
        let mut frequencies: Vec<_> =
            self.features.into_iter().map(|(f, seen)| (f, seen.articles * fading)).collect();
        if frequencies.len() > BACKGROUND_FEATURES {
            frequencies.select_nth_unstable_by(BACKGROUND_FEATURES, |a, b| {
                b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
            });
            frequencies.truncate(BACKGROUND_FEATURES);
        }
        frequencies.sort_unstable_by_key(|&(feature, _)| feature);
        Background { articles: self.all.articles * fading, frequencies }
    }
}

//! What a group of articles is about, and when.

use crate::Weights;
use crate::rarity::Rarity;
use crate::sketch::{Kind, Sketch};

/// The features kept of one article, and of a group. The rest add little to any cosine.
const ARTICLE_FEATURES: usize = 96;
const GROUP_FEATURES: usize = 240;
/// Stories further apart than this are never one.
pub(crate) const WINDOW_DAYS: i32 = 30;

/// The first, the last and the mean day of a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub first: i32,
    pub last: i32,
    pub mean: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    /// The mean of its articles' vectors, sorted by feature.
    pub features: Vec<(u32, f32)>,
    pub size: f32,
    /// The length of `features`, where one article has length 1.
    pub norm: f32,
    /// The mean logarithm of its articles' number of features.
    pub length: f32,
    pub span: Option<Span>,
}

/// What two profiles have in common.
#[derive(Default)]
pub(crate) struct Overlap {
    /// The mean cosine between their articles.
    pub mean_cosine: f32,
    squares: f32,
    /// For each side, the weight of its names that the other has too.
    shared_names: [f32; 2],
}

impl Profile {
    pub fn of(sketch: &Sketch, rarity: &Rarity) -> Self {
        let weigh = |&used: &crate::sketch::Use| {
            (used.feature, rarity.prominence(used) * rarity.of(used.feature))
        };
        let mut features: Vec<(u32, f32)> = sketch.uses.iter().map(weigh).collect();
        let squared: f32 =
            features.iter().map(|&(f, weight)| (weight * rarity.share_in_length(f)).powi(2)).sum();
        features.iter_mut().for_each(|(_, weight)| *weight /= squared.sqrt());
        keep_heaviest(&mut features, ARTICLE_FEATURES);
        let span = sketch.day.map(|day| Span { first: day, last: day, mean: day as f32 });
        Self { features, size: 1.0, norm: 1.0, length: (sketch.uses.len() as f32).ln_1p(), span }
    }

    pub fn joined(&self, other: &Self) -> Self {
        let size = self.size + other.size;
        let (own, others) = (self.size / size, other.size / size);
        let scaled = |profile: &Self, share: f32| {
            profile.features.iter().map(|&(f, w)| (f, w * share)).collect::<Vec<_>>()
        };
        let mut both = [scaled(self, own), scaled(other, others)].concat();
        both.sort_by_key(|&(feature, _)| feature);
        let sum = |run: &[(u32, f32)]| (run[0].0, run.iter().map(|(_, weight)| weight).sum());
        let mut features: Vec<_> = both.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
        keep_heaviest(&mut features, GROUP_FEATURES);
        let across = 2.0 * own * others * self.overlap(other).mean_cosine;
        let span = match (self.span, other.span) {
            (Some(a), Some(b)) => Some(Span {
                first: a.first.min(b.first),
                last: a.last.max(b.last),
                mean: own * a.mean + others * b.mean,
            }),
            (a, b) => a.or(b),
        };
        Self {
            features,
            size,
            norm: ((own * self.norm).powi(2) + (others * other.norm).powi(2) + across).sqrt(),
            length: own * self.length + others * other.length,
            span,
        }
    }

    pub fn overlap(&self, other: &Self) -> Overlap {
        let (mut overlap, mut i, mut j) = (Overlap::default(), 0, 0);
        while let (Some(&(a, x)), Some(&(b, y))) = (self.features.get(i), other.features.get(j)) {
            if a == b {
                overlap.mean_cosine += x * y;
                overlap.squares += (x * y).powi(2);
                if Kind::of(a) == Kind::Name {
                    overlap.shared_names =
                        [overlap.shared_names[0] + x * x, overlap.shared_names[1] + y * y];
                }
            }
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        overlap
    }

    /// The days from one's end to the other's start, and between their middles.
    pub fn gaps(&self, other: &Self) -> Option<(i32, f32)> {
        let (a, b) = self.span.zip(other.span)?;
        Some(((a.first - b.last).max(b.first - a.last).max(0), (a.mean - b.mean).abs()))
    }

    /// Above zero, the two are one story.
    pub fn score(&self, other: &Self, w: &Weights) -> f32 {
        let (overlap, gaps) = (self.overlap(other), self.gaps(other));
        if overlap.mean_cosine <= 0.0 || gaps.is_some_and(|(gap, _)| gap > WINDOW_DAYS) {
            return f32::NEG_INFINITY;
        }
        let mean = overlap.mean_cosine.ln();
        let names = |p: &Self| {
            p.features
                .iter()
                .filter(|(f, _)| Kind::of(*f) == Kind::Name)
                .map(|(_, x)| x * x)
                .sum::<f32>()
        };
        let unshared =
            |p: &Self, shared: f32| (names(p) - shared) / (names(p) + 0.1 * p.norm * p.norm);
        let length = self.length.midpoint(other.length) - 4.0;
        mean + w.bias - w.centres * (self.norm * other.norm).ln()
            + gaps.map_or(w.undated, |(gap, apart)| {
                (w.days + 0.3 * w.long_days * length + 0.5 * w.alike_days * (mean + 1.6))
                    * (gap as f32).midpoint(apart).ln_1p()
            })
            + 0.3 * w.larger * self.size.max(other.size).ln()
            + 0.3 * w.size * self.size.min(other.size).ln()
            + w.length * length
            + w.other_names
                * (unshared(self, overlap.shared_names[0])
                    .min(unshared(other, overlap.shared_names[1]))
                    - 0.3)
            + w.breadth * ((overlap.mean_cosine.powi(2) / overlap.squares).ln() - 1.5)
    }

    /// Multiplies each feature by a factor. Between days, profiles are kept without their rarity.
    pub fn rescale(&mut self, factor: impl Fn(u32) -> f32) {
        self.features.iter_mut().for_each(|(feature, weight)| *weight *= factor(*feature));
    }
}

/// Cuts features down to the `limit` heaviest, in their order.
pub(crate) fn keep_heaviest(features: &mut Vec<(u32, f32)>, limit: usize) {
    if features.len() > limit {
        features.select_nth_unstable_by(limit, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        features.truncate(limit);
        features.sort_unstable_by_key(|&(feature, _)| feature);
        features.shrink_to_fit();
    }
}

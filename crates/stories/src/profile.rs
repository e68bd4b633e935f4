//! What a group of articles is about, and when.

use crate::Member;
use crate::rarity::Rarity;
use crate::sketch::{Kind, Use, term};

/// The features kept of one article, and of a group. A large story must keep its names, or they seem strange to it.
const ARTICLE_FEATURES: usize = 96;
const GROUP_FEATURES: usize = 600;
/// The names kept of a group's headlines.
const HEADLINE_NAMES: usize = 24;
const OPENING_TERMS: u8 = 2;
/// With so many articles, a story is half taken for a running event.
const RUNNING_ARTICLES: f32 = 60.0;
/// Stories further apart than this are never one.
pub(crate) const WINDOW_DAYS: i32 = 30;

/// Features with their weights, sorted by feature.
pub(crate) type Features = Vec<(u32, f32)>;

/// The first, the last and the mean day of a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub first: i32,
    pub last: i32,
    pub mean: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Profile {
    /// The mean of its articles' vectors.
    pub features: Features,
    /// The part of that which is places in their headlines, and other names there.
    pub places: Features,
    pub names: Features,
    /// The part that is their first words, which mostly say whom an article is about.
    pub openers: Features,
    /// The share of its headlines that have each name or compound.
    pub anchors: Features,
    /// The sum of the squares of its names in `features`.
    pub name_squares: f32,
    pub size: f32,
    /// The length of `features`, where one article has length 1.
    pub norm: f32,
    /// The mean logarithm of its articles' number of features.
    pub length: f32,
    /// The mean logarithm of the number of articles on its articles' days.
    pub crowd: f32,
    pub span: Option<Span>,
    /// The share of its articles that are routine.
    pub routine: f32,
    /// The series that those are instalments of.
    pub series: Vec<u64>,
    /// The group that the user has decided on, if it is one or follows one. Two are never joined.
    pub settled: Option<usize>,
}

impl Profile {
    pub fn of(member: &Member, rarity: &Rarity) -> Self {
        let uses = &member.sketch.uses;
        let (mut features, mut squared) = (Vec::with_capacity(uses.len()), 0.0);
        for &used in uses {
            let weighed = rarity.of(used);
            let share = if weighed.is_lone { rarity.weights.lone } else { 1.0 };
            squared += (weighed.weight * share).powi(2);
            features.push((weighed.feature, weighed.weight));
        }
        let length = squared.sqrt().max(f32::MIN_POSITIVE);
        features.iter_mut().for_each(|(_, weight)| *weight /= length);
        let in_headline = |is_wanted: fn(Use, Kind) -> bool| -> Features {
            let each = uses.iter().zip(&features);
            let wanted = each.filter(|(used, (feature, _))| {
                used.in_headline() && is_wanted(**used, Kind::of(*feature))
            });
            wanted.map(|(_, &feature)| feature).collect()
        };
        let places = in_headline(|used, kind| kind == Kind::Name && used.is_place());
        let names = in_headline(|used, kind| kind == Kind::Name && !used.is_place());
        let openers = in_headline(|used, kind| used.position < OPENING_TERMS && kind.is_word());
        let mut anchors = in_headline(|_, kind| matches!(kind, Kind::Name | Kind::Compound));
        anchors.iter_mut().for_each(|(_, share)| *share = 1.0);
        keep_heaviest(&mut features, ARTICLE_FEATURES);
        Self {
            name_squares: name_squares(&features),
            features,
            places,
            names,
            openers,
            anchors,
            size: 1.0,
            norm: 1.0,
            length: (uses.len() as f32).ln_1p(),
            crowd: rarity.crowd(member.day),
            span: member.day.map(|day| Span { first: day, last: day, mean: day as f32 }),
            routine: f32::from(member.is_routine),
            ..Self::default()
        }
    }

    /// Of several groups as one. Halves are joined in turn, so that time stays near linear.
    pub fn of_all(mut parts: Vec<Self>) -> Self {
        if parts.len() <= 1 {
            return parts.pop().unwrap_or_default();
        }
        let later = parts.split_off(parts.len() / 2);
        Self::of_all(parts).joined(&Self::of_all(later))
    }

    pub fn joined(&self, other: &Self) -> Self {
        let size = self.size + other.size;
        let (own, others) = (self.size / size, other.size / size);
        let mean = |a: &Features, b: &Features, limit| {
            let mut features = weighted_sum(a, own, b, others);
            keep_heaviest(&mut features, limit);
            features
        };
        let across = 2.0 * own * others * self.mean_cosine(other);
        let span = match (self.span, other.span) {
            (Some(a), Some(b)) => Some(Span {
                first: a.first.min(b.first),
                last: a.last.max(b.last),
                mean: own * a.mean + others * b.mean,
            }),
            (a, b) => a.or(b),
        };
        let mut series = [&self.series[..], &other.series].concat();
        series.sort_unstable();
        series.dedup();
        let features = mean(&self.features, &other.features, GROUP_FEATURES);
        Self {
            name_squares: name_squares(&features),
            features,
            places: mean(&self.places, &other.places, HEADLINE_NAMES),
            names: mean(&self.names, &other.names, HEADLINE_NAMES),
            openers: mean(&self.openers, &other.openers, HEADLINE_NAMES),
            anchors: mean(&self.anchors, &other.anchors, HEADLINE_NAMES),
            size,
            norm: ((own * self.norm).powi(2) + (others * other.norm).powi(2) + across).sqrt(),
            length: own * self.length + others * other.length,
            crowd: own * self.crowd + others * other.crowd,
            span,
            routine: own * self.routine + others * other.routine,
            series,
            settled: self.settled.or(other.settled),
        }
    }

    /// Shows `visit` each feature that both have, with both weights.
    pub fn for_each_shared(&self, other: &Self, mut visit: impl FnMut(u32, f32, f32)) {
        // Looking one article's features up in a large story's is faster than walking through both.
        const LOPSIDED: usize = 8;
        for (few, many, is_own) in [(self, other, true), (other, self, false)] {
            if LOPSIDED * few.features.len() < many.features.len() {
                for &(feature, x) in &few.features {
                    match many.weight_of(feature) {
                        0.0 => {}
                        y if is_own => visit(feature, x, y),
                        y => visit(feature, y, x),
                    }
                }
                return;
            }
        }
        let (mut i, mut j) = (0, 0);
        while let (Some(&(a, x)), Some(&(b, y))) = (self.features.get(i), other.features.get(j)) {
            if a == b {
                visit(a, x, y);
            }
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
    }

    /// The mean cosine between their articles.
    pub fn mean_cosine(&self, other: &Self) -> f32 {
        let mut sum = 0.0;
        self.for_each_shared(other, |_, x, y| sum += x * y);
        sum
    }

    /// The cosine of their centres.
    pub fn cosine(&self, other: &Self) -> f32 {
        self.mean_cosine(other) / (self.norm * other.norm)
    }

    pub fn weight_of(&self, feature: u32) -> f32 {
        let found = self.features.binary_search_by_key(&term(feature), |&(own, _)| term(own));
        found.map_or(0.0, |at| self.features[at].1)
    }

    /// The share of its headlines that have a name, if that is among its commonest.
    pub fn anchor_share(&self, name: u32) -> Option<f32> {
        self.anchors.iter().find(|&&(own, _)| own == name).map(|&(_, share)| share)
    }

    /// The days that it has run for, if it has too many articles to be a chance chain of like ones.
    pub fn running_days(&self) -> f32 {
        self.span.map_or(0.0, |span| (span.last - span.first) as f32) * self.running()
    }

    /// How surely it is a running event, from 0 to 1.
    pub fn running(&self) -> f32 {
        self.size / (self.size + RUNNING_ARTICLES)
    }

    pub fn is_parted_from(&self, other: &Self) -> bool {
        self.settled.zip(other.settled).is_some_and(|(own, theirs)| own != theirs)
    }

    /// The days from one's end to the other's start, and between their middles.
    pub fn gaps(&self, other: &Self) -> Option<(i32, f32)> {
        let (a, b) = self.span.zip(other.span)?;
        Some(((a.first - b.last).max(b.first - a.last).max(0), (a.mean - b.mean).abs()))
    }
}

fn name_squares(features: &Features) -> f32 {
    features
        .iter()
        .map(|&(feature, weight)| f32::from(Kind::of(feature) == Kind::Name) * weight * weight)
        .sum()
}

fn weighted_sum(one: &Features, own: f32, other: &Features, others: f32) -> Features {
    let (mut sum, mut i, mut j) = (Vec::with_capacity(one.len() + other.len()), 0, 0);
    while let (Some(&(a, x)), Some(&(b, y))) = (one.get(i), other.get(j)) {
        let weight = f32::from(a <= b) * own * x + f32::from(b <= a) * others * y;
        sum.push((a.min(b), weight));
        (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
    }
    sum.extend(one[i..].iter().map(|&(feature, x)| (feature, own * x)));
    sum.extend(other[j..].iter().map(|&(feature, y)| (feature, others * y)));
    sum
}

/// Cuts features down to the `limit` heaviest, in their order.
pub(crate) fn keep_heaviest(features: &mut Features, limit: usize) {
    if features.len() > limit {
        features.select_nth_unstable_by(limit, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        features.truncate(limit);
        features.sort_unstable_by_key(|&(feature, _)| feature);
        features.shrink_to_fit();
    }
}

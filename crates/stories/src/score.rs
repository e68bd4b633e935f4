//! Whether two groups are one story.

use crate::Weights;
use crate::profile::{Features, Profile, WINDOW_DAYS};
use crate::rarity::Rarity;
use crate::sketch::Kind;

/// Two instalments of one series on one day are this much alike only if one repeats the other.
const REPEAT_COSINE: f32 = 0.99;
/// A diary shares its subject with much of the day's news, and belongs to none of it.
const ROUTINE_WITH_NEWS: f32 = 0.8;
// The labelled sets have too few large stories to fit the next three by.
/// The power on the share of all headlines with a name that two groups hold.
const HELD_NAME: f32 = 0.4;
/// What it costs if the smaller group's headlines all have a name that the larger's lack.
const OWN_SUBJECT: f32 = 0.5;
/// Two running events share many words by their size alone. Each going by its own name costs this.
const TWO_EVENTS: f32 = 3.0;
/// Usual values, which are taken off their terms so that each weight can be fitted by itself.
const USUAL_LOG_COSINE: f32 = -1.6;
const USUAL_LENGTH: f32 = 4.0;
const USUAL_OTHER_NAMES: f32 = 0.3;
const USUAL_CROWD: f32 = 4.0;
const USUAL_BREADTH: f32 = 1.5;

/// What two profiles have in common.
#[derive(Default)]
struct Overlap {
    mean_cosine: f32,
    squares: f32,
    /// Whether they share more than dates.
    has_words: bool,
    /// For each side, the weight of its names that the other has too.
    shared_names: [f32; 2],
}

impl Overlap {
    fn of(one: &Profile, other: &Profile) -> Self {
        let mut overlap = Self::default();
        one.for_each_shared(other, |feature, x, y| {
            overlap.mean_cosine += x * y;
            overlap.has_words |= Kind::of(feature) != Kind::Date;
            overlap.squares += (x * y).powi(2);
            if Kind::of(feature) == Kind::Name {
                overlap.shared_names[0] += x * x;
                overlap.shared_names[1] += y * y;
            }
        });
        overlap
    }
}

/// How well two groups go together.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    /// Above zero, the two are one story.
    pub score: f32,
    /// The cosine of their centres.
    pub cosine: f32,
}

/// `None` unless the score is above `least`.
pub(crate) fn score(one: &Profile, other: &Profile, rarity: &Rarity, least: f32) -> Option<Match> {
    let w = rarity.weights;
    let overlap = may_join(one, other)
        .then(|| Overlap::of(one, other))
        .filter(|overlap| overlap.has_words)?;
    let at_most = likeness(one, other, &overlap, w) + of_sizes(one, other, rarity);
    // Names can only lower it, and take longest to look up.
    let score = (at_most > least)
        .then(|| at_most + of_strange_names(one, other, w) + of_own_subject(one, other))?;
    (score > least)
        .then_some(Match { score, cosine: overlap.mean_cosine / (one.norm * other.norm) })
}

/// What their words and their days say.
fn likeness(one: &Profile, other: &Profile, overlap: &Overlap, w: &Weights) -> f32 {
    let log_cosine = overlap.mean_cosine.ln();
    let length = one.length.midpoint(other.length) - USUAL_LENGTH;
    let days = one.gaps(other).map_or(w.undated, |(gap, apart)| {
        let per_day = w.days
            + 0.3 * w.long_days * length
            + 0.5 * w.alike_days * (log_cosine - USUAL_LOG_COSINE);
        // A story that has run for long is not far from today, although its middle is.
        let beyond_spread =
            (apart - w.spread * (one.running_days() + other.running_days()) / 2.0).max(gap as f32);
        let of_middles = 0.5 * (1.0 - one.running().max(other.running()).powi(2));
        // Time never brings two stories closer.
        per_day.min(0.0) * (gap as f32 + of_middles * (beyond_spread - gap as f32)).ln_1p()
    });
    let other_names = unshared_names(one, overlap.shared_names[0])
        .min(unshared_names(other, overlap.shared_names[1]));
    let breadth = (overlap.mean_cosine.powi(2) / overlap.squares).ln();

    log_cosine + w.bias - w.centres * (one.norm * other.norm).ln() + days
        - ROUTINE_WITH_NEWS * (one.routine - other.routine).abs()
        + w.length * length
        + 0.3 * w.crowd * (one.crowd.midpoint(other.crowd) - USUAL_CROWD)
        + w.other_names * (other_names - USUAL_OTHER_NAMES)
        + w.breadth * (breadth - USUAL_BREADTH)
}

/// Large groups draw others, the more so where one name runs through both.
fn of_sizes(one: &Profile, other: &Profile, rarity: &Rarity) -> f32 {
    let w = rarity.weights;
    let (smaller, larger) = (one.size.min(other.size).ln(), one.size.max(other.size).ln());
    0.3 * (w.larger * larger + w.size * smaller)
        + anchor(one, other, rarity)
            * (w.anchor + 0.5 * (w.large_anchor * larger + w.small_anchor * smaller))
}

/// What is in one's headlines that the other has never had. It is never above zero.
fn of_strange_names(one: &Profile, other: &Profile, w: &Weights) -> f32 {
    let strange = |names: fn(&Profile) -> &Features| {
        [strange_share(names(one), one, other), strange_share(names(other), other, one)]
    };
    let (places, names) = (strange(|profile| &profile.places), strange(|profile| &profile.names));
    let openers = strange(|profile| &profile.openers);
    // A large story has had most names that belong to it, so only the newcomer's can be strange.
    let newcomer = other.size / (one.size + other.size);
    let of_newcomer = newcomer * (names[0] + places[0]) + (1.0 - newcomer) * (names[1] + places[1]);
    w.other_places.min(0.0) * places[0].min(places[1])
        + w.other_openers.min(0.0) * openers[0].min(openers[1])
        + w.strange_names.min(0.0) * of_newcomer
}

/// The rules that no likeness overrules.
fn may_join(one: &Profile, other: &Profile) -> bool {
    if one.is_parted_from(other) {
        return false;
    }
    let Some((a, b)) = one.span.zip(other.span) else { return true };
    if one.routine.max(other.routine) < 0.5 {
        return one.gaps(other).is_none_or(|(gap, _)| gap <= WINDOW_DAYS);
    }
    let is_one_day = a.first.min(b.first) == a.last.max(b.last);
    let is_same_series = one.series.iter().any(|series| other.series.contains(series));
    is_one_day && (!is_same_series || one.cosine(other) >= REPEAT_COSINE)
}

fn unshared_names(profile: &Profile, shared: f32) -> f32 {
    (profile.name_squares - shared) / (profile.name_squares + 0.1 * profile.norm * profile.norm)
}

/// The share of the names in `owner`'s headlines that `other` has never had, anywhere.
fn strange_share(names: &Features, owner: &Profile, other: &Profile) -> f32 {
    let (mut strange, mut all) = (0.0, 0.02 * owner.norm * owner.norm);
    for &(name, weight) in names {
        all += weight * weight;
        strange += if other.weight_of(name) > 0.0 { 0.0 } else { weight * weight };
    }
    strange / all
}

/// How far one name runs through the headlines of both and through few others. That of a disaster
/// does, and that of a president does not.
fn anchor(one: &Profile, other: &Profile, rarity: &Rarity) -> f32 {
    let in_both = |&(name, share): &(u32, f32)| {
        let theirs = other.anchor_share(name)?;
        let held = (share * one.size + theirs * other.size) / rarity.headlines(name);
        Some(share * theirs * held.powf(HELD_NAME))
    };
    one.anchors.iter().filter_map(in_both).fold(0.0, f32::max)
}

/// Several headlines that share a name which the larger group's lack are news of their own. It is
/// never above zero.
fn of_own_subject(one: &Profile, other: &Profile) -> f32 {
    let (smaller, larger) = if one.size < other.size { (one, other) } else { (other, one) };
    if smaller.size < 2.0 {
        return 0.0;
    }
    let own = own_name(smaller, larger);
    -OWN_SUBJECT * own * own * smaller.size.ln().min(2.0) / 2.0
        - TWO_EVENTS * own.min(own_name(larger, smaller)) * smaller.running().powi(2)
}

/// By how much the share of `owner`'s headlines that have some name is above that of `other`'s.
fn own_name(owner: &Profile, other: &Profile) -> f32 {
    let lead = |&(name, share): &(u32, f32)| share - other.anchor_share(name).unwrap_or(0.0);
    owner.anchors.iter().map(lead).fold(0.0, f32::max)
}

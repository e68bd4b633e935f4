//! Clusters that are tied to topics which the user names.

use crate::k_means::ROUNDS;
use crate::lloyd::lloyd;
use crate::{Centres, Points};
use ndarray::{Array2, Axis};
use shiwake_matrix::{add_scaled, dot, normalize, row, top_indices, unit_rows};
use std::ops::RangeInclusive;

/// From this cosine on, a free cluster is the named topic itself.
const SAME_TOPIC: f32 = 0.7;
/// The weight of the user's words against the mean of the members.
const PULL: f32 = 0.5;

/// One cluster for each of `anchors`, in order, and then the `free` clusters that those do not
/// replace, for an `allowed` number in all. An anchor that draws no point gives an empty cluster.
///
/// `on_topic` says, for each anchor, which points are plausibly about it; at least one must be.
/// Only those move its centre, or a rare topic would drift until it named some other cluster.
pub fn anchor(
    points: Points,
    anchors: Points,
    on_topic: &[Vec<bool>],
    free: &Centres,
    allowed: RangeInclusive<usize>,
) -> Centres {
    let named = on_topic.len();
    let anchors = unit_rows(&anchors.rows(&(0..named).collect::<Vec<_>>()));
    let first_groups = nearest_groups(points, &anchors, on_topic, free.k());
    let centres_of = |groups: &mut [Vec<usize>]| {
        for ((group, on_topic), first) in groups.iter_mut().zip(on_topic).zip(&first_groups) {
            group.retain(|&point| on_topic[point]);
            if group.is_empty() {
                group.clone_from(first);
            }
        }
        let mut centres = points.means(groups);
        for (topic, mut centre) in centres.rows_mut().into_iter().take(named).enumerate() {
            pull(centre.as_slice_mut().expect("centres are row-major"), row(&anchors, topic));
        }
        centres
    };

    let (topics, others) = (unit_rows(&points.means(&first_groups)), unit_rows(free.rows()));
    let likeness = |other: usize| {
        (0..named).map(|t| dot(row(&topics, t), row(&others, other))).fold(-1.0, f32::max)
    };
    // The free clusters come largest first, so where more must go, the smallest do.
    let (mut replaced, mut kept): (Vec<_>, Vec<_>) =
        (0..free.k()).partition(|&other| likeness(other) >= SAME_TOPIC);
    replaced.sort_by(|&a, &b| likeness(a).total_cmp(&likeness(b)));
    let k = (named + kept.len()).clamp(*allowed.start(), *allowed.end());
    kept.extend(replaced);
    kept.truncate(k - named);

    let mut start = centres_of(&mut first_groups.clone());
    start.append(Axis(0), free.rows().select(Axis(0), &kept).view()).expect("equal widths");
    Centres::new(lloyd(points, start, ROUNDS, centres_of))
}

/// Turns `centre` towards `anchor`, at the length that it had.
fn pull(centre: &mut [f32], anchor: &[f32]) {
    let length = normalize(centre);
    add_scaled(centre, PULL, anchor);
    normalize(centre);
    centre.iter_mut().for_each(|value| *value *= length);
}

/// For each anchor, the points most in its direction: a part of an average cluster's worth.
fn nearest_groups(
    points: Points,
    anchors: &Array2<f32>,
    on_topic: &[Vec<bool>],
    clusters: usize,
) -> Vec<Vec<usize>> {
    let size = (points.count() / (4 * clusters.max(anchors.nrows()))).clamp(1, 50);
    let distances = points.distances(anchors);
    let group = |(topic, on_topic): (usize, &Vec<bool>)| {
        let candidates: Vec<usize> = (0..points.count()).filter(|&point| on_topic[point]).collect();
        let cosine = |&index: &usize| {
            let own = points.squared_length(index);
            (own + 1.0 - distances[[index, topic]]) / (2.0 * own.sqrt()).max(1e-6)
        };
        let cosines: Vec<f32> = candidates.iter().map(cosine).collect();
        top_indices(&cosines, size).into_iter().map(|index| candidates[index as usize]).collect()
    };
    on_topic.iter().enumerate().map(group).collect()
}

//! Clusters that are tied to topics which the user names.

use crate::k_means::ROUNDS;
use crate::lloyd::lloyd;
use crate::{Centres, Points};
use ndarray::{Array2, Axis};
use shiwake_matrix::{add_scaled, dot, normalize, row, top_indices, unit_rows};
use std::ops::RangeInclusive;

/// From this cosine on, a free cluster is the named topic itself.
const SAME_TOPIC: f32 = 0.7;
/// The weight of the user's words against the mean of the members. It stops a topic drifting.
const PULL: f32 = 0.5;

/// One cluster for each of `anchors`, in order, and then the `free` clusters that those do not
/// replace, for an `allowed` number in all. An anchor that draws no point gives an empty cluster.
pub fn anchor(
    points: Points,
    anchors: Points,
    free: &Centres,
    allowed: RangeInclusive<usize>,
) -> Centres {
    let anchors = unit_rows(&anchors.rows(&(0..anchors.count()).collect::<Vec<_>>()));
    let tie = |centres: &mut Array2<f32>| {
        for (topic, mut centre) in centres.rows_mut().into_iter().take(anchors.nrows()).enumerate()
        {
            let centre = centre.as_slice_mut().expect("centres are row-major");
            let length = normalize(centre);
            add_scaled(centre, PULL, row(&anchors, topic));
            normalize(centre);
            centre.iter_mut().for_each(|value| *value *= length);
        }
    };
    let mut start = points.means(&nearest_groups(points, &anchors, free.k()));

    let (named, others) = (unit_rows(&start), unit_rows(free.rows()));
    let likeness = |other| {
        (0..named.nrows()).map(|t| dot(row(&named, t), row(&others, other))).fold(-1.0, f32::max)
    };
    let mut kept: Vec<usize> = (0..free.k()).collect();
    kept.sort_by(|&a, &b| likeness(a).total_cmp(&likeness(b)));
    let apart = kept.partition_point(|&other| likeness(other) < SAME_TOPIC);
    kept.truncate(
        (anchors.nrows() + apart).clamp(*allowed.start(), *allowed.end()) - anchors.nrows(),
    );

    tie(&mut start);
    start.append(Axis(0), free.rows().select(Axis(0), &kept).view()).expect("equal widths");
    Centres::new(lloyd(points, start, ROUNDS, tie))
}

/// For each anchor, the points most in its direction: a part of an average cluster's worth.
fn nearest_groups(points: Points, anchors: &Array2<f32>, clusters: usize) -> Vec<Vec<usize>> {
    let size = (points.count() / (4 * clusters.max(anchors.nrows()))).clamp(1, 50);
    let distances = points.distances(anchors);
    let group = |topic: usize| {
        let cosine = |index: usize| {
            let own = points.squared_length(index);
            (own + 1.0 - distances[[index, topic]]) / (2.0 * own.sqrt()).max(1e-6)
        };
        let cosines: Vec<f32> = (0..points.count()).map(cosine).collect();
        top_indices(&cosines, size).into_iter().map(|index| index as usize).collect()
    };
    (0..anchors.nrows()).map(group).collect()
}

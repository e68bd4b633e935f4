//! Moves each point towards its neighbours, which quiets the noise of short texts.

use crate::points::leading;
use ndarray::Array2;
use shiwake_matrix::{from_rows, map_similarities, normalize, row, top_indices, weighted_sum};

/// Neighbours are sought among this many points, which keeps the cost linear.
pub const LANDMARKS: usize = 2000;
/// More neighbours blur small topics into large ones.
const MAX_NEIGHBOURS: usize = 10;

/// The weight of the neighbours' mean against the point. More helps blogs and costs news.
const PULL: f32 = 0.25;
/// A sentence encoder's topics are chains of neighbours more than round clouds, and these draw them in.
const DIFFUSING_PULL: f32 = 4.0;
const DIFFUSING_ROUNDS: usize = 2;

/// The landmarks that points are moved towards.
#[derive(Clone, Debug, PartialEq)]
pub struct Smoothing {
    /// Some of the fitted points.
    pub landmarks: Array2<f32>,
    /// How many of them a point is moved towards.
    pub neighbours: usize,
    /// The weight of their mean against the point.
    pub pull: f32,
}

impl Smoothing {
    /// Draws landmarks from `points`, which have length 1.
    pub fn fit(points: &Array2<f32>) -> Self {
        let landmarks = leading(points, LANDMARKS);
        let others = ((0.6 * (points.nrows() as f64).sqrt()).round() as usize).min(MAX_NEIGHBOURS);
        // A landmark's nearest landmark is itself.
        Self { landmarks, neighbours: 1 + others.min(points.nrows() / 4), pull: PULL }
    }

    /// As [`Self::fit`], but the landmarks first move towards each other, and then pull hard.
    pub fn diffusing(points: &Array2<f32>) -> Self {
        let mut smoothing = Self { pull: DIFFUSING_PULL, ..Self::fit(points) };
        for _ in 0..DIFFUSING_ROUNDS {
            smoothing.landmarks = smoothing.transform(&smoothing.landmarks);
        }
        smoothing
    }

    /// Each point moved towards the mean of its nearest landmarks, at length 1.
    pub fn transform(&self, points: &Array2<f32>) -> Array2<f32> {
        let nearest = map_similarities(points.view(), self.landmarks.view(), |_, similarities| {
            top_indices(similarities, self.neighbours)
        });
        from_rows(points.nrows(), points.ncols(), |index, point| {
            point.copy_from_slice(row(points, index));
            let weight = self.pull / self.neighbours as f32;
            weighted_sum(
                point,
                nearest[index].iter().map(|&i| (weight, row(&self.landmarks, i as usize))),
            );
            normalize(point);
        })
    }
}

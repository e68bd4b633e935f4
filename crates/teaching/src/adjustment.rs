//! Learns what to add to a model's scores, so that it agrees with the user.

use crate::{Classifier, Features, ridge};
use ndarray::Array2;
use shiwake_matrix::row;

/// The log-odds that an adjustment of 1 is worth. More learns faster, and is thrown by one odd case.
pub const NATS_PER_UNIT: f32 = 12.0;
/// A category that trails the best by more than this is no rival, and is left alone.
const REACH: f32 = 0.6;
/// A category that trails by more is made up for only so far, since the label may be a slip.
const MAX_DEFICIT: f32 = 2.0;
/// The weight of a point that is to stay as it is, against an example.
const ANCHOR_WEIGHT: f32 = 0.5;

/// What to add to `scores`, which has a row for each example, in units of [`NATS_PER_UNIT`], so
/// that the example's category leads. The rows of `features` after the examples are anchors:
/// typical points, whose scores are to change little.
pub fn adjust(features: Features, scores: &Array2<f32>, categories: &[usize]) -> Classifier {
    let mut targets = Array2::zeros((features.points.nrows(), scores.ncols()));
    for (at, &own) in categories.iter().enumerate() {
        let best = row(scores, at).iter().copied().fold(f32::MIN, f32::max);
        let mut wanted = targets.row_mut(at);
        for (category, score) in row(scores, at).iter().enumerate() {
            let standing = (REACH + score - best).max(-MAX_DEFICIT);
            wanted[category] = if category == own { 1.0 - standing } else { -standing.max(0.0) };
        }
        wanted -= wanted.mean().unwrap_or(0.0);
    }
    let weight = |at: usize| (at, if at < categories.len() { 1.0 } else { ANCHOR_WEIGHT });
    let rows: Vec<(usize, f32)> = (0..targets.nrows()).map(weight).collect();
    ridge::regress(features, &rows, scores.ncols(), |at, category| targets[[at, category]])
}

#[cfg(test)]
mod tests {
    use super::*;
    use ndarray::array;
    use shiwake_matrix::SparseMatrix;

    #[test]
    fn a_correction_wins_its_case_and_leaves_the_anchors_alone() {
        let points = array![[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let terms =
            SparseMatrix::from_fn(3, 1, |at, row| row.extend((at == 0).then_some((0, 1.0))));
        let features = Features { points: &points, terms: &terms };
        let added = adjust(features, &array![[0.0, -0.5]], &[1]).scores(features);
        assert!(added[[0, 1]] - 0.5 > added[[0, 0]]);
        assert!(added.iter().skip(2).all(|change| change.abs() < 1e-6));
    }
}

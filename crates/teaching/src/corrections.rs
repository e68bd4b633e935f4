//! Where a correction draws other articles.

use ndarray::Array2;
use shiwake_matrix::{add_scaled, dot, mean_row, normalize, row};

/// A few corrections describe a group, whose centre may be sought. One or two are single cases.
const MIN_GROUP: usize = 3;
const ROUNDS: usize = 3;
/// The weight of the followers' mean against that of the corrected articles. More would drift.
const FOLLOWERS: f32 = 1.0;

/// A centre for the `corrected` points, of this `length`, that takes the points like them from
/// their present centres and no others. `distances` are the squared ones to those centres.
pub fn centre_of_corrections(
    points: &Array2<f32>,
    distances: &[f32],
    corrected: &[usize],
    length: f32,
) -> Vec<f32> {
    let direction = |rows: &[usize]| {
        let mut mean = mean_row(points, rows.iter().copied());
        normalize(&mut mean);
        mean
    };
    let anchor = direction(corrected);
    let mut centre = anchor.clone();
    for _ in 0..if corrected.len() >= MIN_GROUP { ROUNDS } else { 0 } {
        let follows = |&at: &usize| {
            1.0 + length * length - 2.0 * length * dot(row(points, at), &centre) < distances[at]
        };
        let followers: Vec<usize> = (0..points.nrows()).filter(follows).collect();
        centre.clone_from(&anchor);
        add_scaled(&mut centre, FOLLOWERS, &direction(&followers));
        normalize(&mut centre);
    }
    centre.iter().map(|value| value * length).collect()
}

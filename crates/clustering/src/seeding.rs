//! Greedy k-means++. linfa's own start takes time in k², and does not take sparse rows.

use crate::Points;
use ndarray::{Array2, Axis};
use rand::distributions::{Distribution, WeightedIndex};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256Plus;
use shiwake_matrix::from_rows;

/// The squared distance from every point to a few of them. A sparse row is held only against those
/// that share a term with it.
fn distances_among(points: Points) -> impl Fn(&[usize]) -> Array2<f32> {
    let lengths = || (0..points.count()).map(|at| points.squared_length(at)).collect::<Vec<_>>();
    let sparse = match points {
        Points::Sparse(rows) => Some((rows, rows.transposed(), lengths())),
        Points::Dense(_) => None,
    };
    move |few| {
        let Some((rows, by_term, lengths)) = &sparse else {
            return points.distances(&points.rows(few));
        };
        let products = from_rows(few.len(), rows.rows(), |place, products| {
            by_term.add_product(products, rows.row(few[place]));
        });
        Array2::from_shape_fn((rows.rows(), few.len()), |(at, place)| {
            let distance = lengths[at] + lengths[few[place]] - 2.0 * products[(place, at)];
            if at == few[place] { 0.0 } else { distance.max(0.0) }
        })
    }
}

/// Up to `k` well-spread points; fewer if the rest coincide with them.
pub(crate) fn spread_centres(points: Points, k: usize, seed: u64) -> Array2<f32> {
    let mut rng = Xoshiro256Plus::seed_from_u64(seed);
    let trials = 2 + (k as f64).ln().min(2.0) as usize;
    let distances_to = distances_among(points);
    let mut chosen = vec![rng.gen_range(0..points.count())];
    let mut gaps = distances_to(&chosen).column(0).to_vec();
    while chosen.len() < k {
        let Ok(by_gap) = WeightedIndex::new(&gaps) else { break };
        let candidates: Vec<usize> = by_gap.sample_iter(&mut rng).take(trials).collect();
        let mut new_gaps = distances_to(&candidates);
        for (mut distances, &gap) in new_gaps.rows_mut().into_iter().zip(&gaps) {
            distances.mapv_inplace(|distance| distance.min(gap));
        }
        let totals: Vec<f32> = new_gaps.axis_iter(Axis(1)).map(|column| column.sum()).collect();
        let best = (0..trials).min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
        chosen.push(candidates[best]);
        gaps = new_gaps.column(best).to_vec();
    }
    points.rows(&chosen)
}

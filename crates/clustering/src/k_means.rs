//! Plain k-means: linfa on dense rows, and the same objective on sparse ones.

use crate::lloyd::lloyd;
use crate::seeding::spread_centres;
use crate::{Centres, Points, Settings, TooFewPoints};
use linfa::{DatasetBase, traits::Fit};
use linfa_clustering::{KMeans, KMeansAlgorithm, KMeansInit};
use linfa_nn::distance::Distance;
use ndarray::{Array2, ArrayView, Dimension};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256Plus;
use rayon::prelude::*;
use shiwake_matrix::squared_distance;

/// By then only a few points on the borders still move.
pub(crate) const ROUNDS: u64 = 50;
/// How far the centres may move in a round that counts as the last, for points of length 1.
const TOLERANCE: f32 = 1e-3;

/// Euclidean distance on vector instructions.
#[derive(Clone, Debug)]
struct Euclidean;

impl Distance<f32> for Euclidean {
    fn distance<D: Dimension>(&self, a: ArrayView<f32, D>, b: ArrayView<f32, D>) -> f32 {
        self.rdistance(a, b).sqrt()
    }

    #[inline]
    fn rdistance<D: Dimension>(&self, a: ArrayView<f32, D>, b: ArrayView<f32, D>) -> f32 {
        let (a, b) = a.to_slice().zip(b.to_slice()).expect("points and centres are row-major");
        squared_distance(a, b)
    }

    fn rdist_to_dist(&self, squared: f32) -> f32 {
        squared.sqrt()
    }

    fn dist_to_rdist(&self, distance: f32) -> f32 {
        distance * distance
    }
}

/// The median length of some of the points. linfa's tolerance is absolute, and one huge row in a
/// table makes all others tiny.
fn typical_length(points: Points) -> f32 {
    const MEASURED: usize = 64;
    let some = (0..points.count()).step_by(points.count().div_ceil(MEASURED).max(1));
    let mut lengths: Vec<f32> = some
        .map(|index| points.squared_length(index).sqrt())
        .filter(|&length| length > 0.0)
        .collect();
    lengths.sort_by(f32::total_cmp);
    lengths.get(lengths.len() / 2).map_or(1.0, |length| length.max(1e-30))
}

/// Runs k-means from `start` for at most `rounds`.
pub(crate) fn iterate(points: Points, start: Array2<f32>, rounds: u64) -> Array2<f32> {
    let Points::Dense(dense) = points else {
        return lloyd(points, start, rounds);
    };
    let unused_rng = Xoshiro256Plus::seed_from_u64(0);
    let fitted = KMeans::params_with(start.nrows(), unused_rng, Euclidean)
        .init_method(KMeansInit::Precomputed(start))
        .algorithm(KMeansAlgorithm::Hamerly)
        .n_runs(1)
        .max_n_iterations(rounds)
        .tolerance(TOLERANCE * typical_length(points))
        .fit(&DatasetBase::from(dense.view()));
    fitted.expect("the parameters are valid and the points finite").centroids().clone()
}

/// The `k` clusters that k-means reaches from `start`, largest first and none empty.
pub fn refine(points: Points, start: Array2<f32>, k: usize) -> Centres {
    /// Distances worked out at most. A start from a sample is nearly right where this binds.
    const BUDGET: usize = 50_000_000;
    let rounds = ((BUDGET / (points.count() * k)) as u64).clamp(1, ROUNDS);
    Centres(iterate(points, start, rounds)).fill(points, k).by_size(points).0
}

/// The best of several starts by the sum of squared distances, largest cluster first.
///
/// # Errors
/// If there are fewer than `k` different points.
pub fn fit_k_means(points: Points, k: usize, settings: &Settings) -> Result<Centres, TooFewPoints> {
    points.require(k)?;
    let best = best_restart(settings, k, |seed| {
        let centres = Centres(iterate(points, spread_centres(points, k, seed), ROUNDS));
        (-centres.place(points).iter().map(|p| f64::from(p.distance)).sum::<f64>(), centres)
    });
    Ok(best.fill(points, k).by_size(points).0)
}

/// Calls `run` with each restart's seed, and keeps the highest score; the first on a tie.
fn best_restart<T: Send>(settings: &Settings, k: usize, run: impl Fn(u64) -> (f64, T) + Sync) -> T {
    let runs = (0..settings.restarts_for(k)).into_par_iter().map(|i| run(settings.seed_for(i)));
    let best = runs.reduce_with(|best, next| if next.0 > best.0 { next } else { best });
    best.expect("there is at least one restart").1
}

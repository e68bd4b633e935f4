//! k-means for topics of unequal size.
//!
//! Plain k-means prefers clusters of one size, so it splits a big topic before it gives a small
//! one a centre. Here each start makes many small clusters and merges them by angle, and the
//! neighbour graph, not the sum of squares, picks among the starts.

use crate::centres::{members, nearest};
use crate::graph::Graph;
use crate::k_means::{best_restart, iterate, refine};
use crate::merging::{Hierarchy, Linkage};
use crate::{Centres, LANDMARKS, Points, Settings, TooFewPoints, sample};
use ndarray::{Array2, Axis};

/// Small clusters per wanted one, and the most that are added.
const PIECES_PER_CLUSTER: usize = 4;
const MAX_EXTRA_PIECES: usize = 100;
/// A smaller piece would be noise.
const MIN_PIECE_SIZE: usize = 6;
/// Starts are tried on a sample with at least this many points per cluster.
const SAMPLE_PER_CLUSTER: usize = 15;
/// The share of an average cluster that counts as a point's neighbourhood.
const NEIGHBOURHOOD: f64 = 0.3;
/// Enough to tell a good start from a bad one.
pub(crate) const TRIAL_ROUNDS: u64 = 10;

/// Clusters `points`, largest first. `judged` are the same points before smoothing.
///
/// # Errors
/// If there are fewer than `k` different points.
pub fn fit_topics(
    points: &Array2<f32>,
    judged: &Array2<f32>,
    k: usize,
    settings: &Settings,
) -> Result<Centres, TooFewPoints> {
    Points::Dense(points).require(k)?;
    let drawn = sample(points.nrows(), LANDMARKS.max(SAMPLE_PER_CLUSTER * k), settings.seed);
    let trial = points.select(Axis(0), &drawn);
    let trial = Points::Dense(&trial);
    let neighbours = ((NEIGHBOURHOOD * drawn.len() as f64 / k as f64) as usize).clamp(3, 100);
    let judge = (settings.restarts_for(k) > 1)
        .then(|| Graph::new(&judged.select(Axis(0), &drawn), neighbours));

    let pieces =
        (PIECES_PER_CLUSTER * k).min(k + MAX_EXTRA_PIECES).min(drawn.len() / MIN_PIECE_SIZE).max(k);
    let start = best_restart(settings, k, |seed| {
        let groups = Hierarchy::new(trial, pieces, k, Linkage::Angle, seed).cut(k);
        match &judge {
            Some(graph) => try_out(trial, &groups, graph),
            None => (0.0, trial.means(&groups)),
        }
    });
    Ok(refine(Points::Dense(points), start, k))
}

/// Refines `groups` briefly, and gives the graph's verdict with the centres.
pub(crate) fn try_out(points: Points, groups: &[Vec<usize>], graph: &Graph) -> (f64, Array2<f32>) {
    let centres = iterate(points, points.means(groups), TRIAL_ROUNDS);
    (graph.modularity(&members(nearest(points, &centres), groups.len())), centres)
}

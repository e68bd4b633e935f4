//! k-means for topics of unequal size.
//!
//! Plain k-means prefers clusters of one size, so it splits a big topic before it gives a small
//! one a centre. Here each start makes many small clusters and merges them by angle, and the
//! neighbour graph, not the sum of squares, picks the starts that vote.

use crate::centres::{members, nearest};
use crate::graph::Graph;
use crate::k_means::{iterate, refine};
use crate::merging::{Hierarchy, Linkage};
use crate::points::leading;
use crate::voting::{Trial, vote};
use crate::{Centres, LANDMARKS, Points, Settings, TooFewPoints};
use ndarray::Array2;
use rayon::prelude::*;

/// Small clusters per wanted one, and the most that are added.
const PIECES_PER_CLUSTER: usize = 6;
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
    let trial = leading(points, LANDMARKS.max(SAMPLE_PER_CLUSTER * k));
    let (count, trial) = (trial.nrows(), Points::Dense(&trial));
    let neighbours = ((NEIGHBOURHOOD * count as f64 / k as f64) as usize).clamp(3, 100);
    let pieces =
        (PIECES_PER_CLUSTER * k).min(k + MAX_EXTRA_PIECES).min(count / MIN_PIECE_SIZE).max(k);
    let start = |restart| {
        Hierarchy::new(trial, pieces, k, Linkage::Angle, settings.seed_for(restart)).cut(k)
    };
    let groups = match settings.restarts_for(k) {
        1 => start(0),
        restarts => {
            let judge = Graph::new(&leading(judged, count), neighbours);
            vote(
                (0..restarts)
                    .into_par_iter()
                    .map(|restart| try_out(trial, &start(restart), &judge))
                    .collect(),
                count,
            )
        }
    };
    Ok(refine(Points::Dense(points), trial.means(&groups), k))
}

/// Refines `groups` briefly, and gives the graph's verdict.
pub(crate) fn try_out(points: Points, groups: &[Vec<usize>], graph: &Graph) -> Trial {
    let centres = iterate(points, points.means(groups), TRIAL_ROUNDS);
    let mut groups = members(nearest(points, &centres), groups.len());
    groups.retain(|group| !group.is_empty());
    Trial { score: graph.modularity(&groups), groups }
}

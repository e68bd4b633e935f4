//! The textbook k-means loop, for what linfa cannot do: sparse rows, and the exact textbook path.

use crate::centres::{members, nearest};
use crate::{Centres, Points, TooFewPoints};
use ndarray::Array2;

/// Moves each centre to the mean of its points until none moves. An empty cluster keeps its
/// centre. `centres_of` gives the means, and may constrain them.
pub(crate) fn lloyd(
    points: Points,
    mut centres: Array2<f32>,
    rounds: u64,
    centres_of: impl Fn(&mut [Vec<usize>]) -> Array2<f32>,
) -> Array2<f32> {
    for _ in 0..rounds {
        let mut groups = members(nearest(points, &centres), centres.nrows());
        let mut means = centres_of(&mut groups);
        for (cluster, _) in groups.iter().enumerate().filter(|(_, group)| group.is_empty()) {
            means.row_mut(cluster).assign(&centres.row(cluster));
        }
        if means == centres {
            break;
        }
        centres = means;
    }
    centres
}

/// k-means from `k` consecutive slices of the rows. A cluster that ends up empty is left out.
///
/// # Errors
/// If there are fewer than `k` different points.
pub fn textbook_k_means(points: Points, k: usize) -> Result<Centres, TooFewPoints> {
    /// Only rounding could keep the loop going this long.
    const ROUNDS: u64 = 10_000;
    points.require(k)?;
    let bound = |slice: usize| slice * points.count() / k;
    let slices: Vec<Vec<usize>> = (0..k).map(|i| (bound(i)..bound(i + 1)).collect()).collect();
    Ok(Centres(lloyd(points, points.means(&slices), ROUNDS, |groups| points.means(groups))))
}

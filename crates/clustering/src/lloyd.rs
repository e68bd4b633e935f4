//! The textbook k-means loop, for what linfa cannot do: sparse rows, and the exact textbook path.

use crate::centres::{members, nearest};
use crate::{Centres, Points, TooFewPoints};
use ndarray::Array2;

/// Only rounding could keep the loop going this long.
const ROUNDS: u64 = 10_000;

/// Moves each centre to the mean of its points until none moves. An empty cluster keeps its
/// centre.
pub(crate) fn lloyd(points: Points, mut centres: Array2<f32>, rounds: u64) -> Array2<f32> {
    for _ in 0..rounds {
        let groups = members(nearest(points, &centres), centres.nrows());
        let mut means = points.means(&groups);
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

impl Centres {
    /// Goes on until every centre is the mean of the points that are nearest to it.
    pub fn settled(self, points: Points) -> Self {
        Self(lloyd(points, self.0, ROUNDS))
    }
}

/// k-means from `k` consecutive slices of the rows. A cluster that ends up empty is left out.
///
/// # Errors
/// If there are fewer than `k` different points.
pub fn textbook_k_means(points: Points, k: usize) -> Result<Centres, TooFewPoints> {
    points.require(k)?;
    let bound = |slice: usize| slice * points.count() / k;
    let slices: Vec<Vec<usize>> = (0..k).map(|i| (bound(i)..bound(i + 1)).collect()).collect();
    Ok(Centres(points.means(&slices)).settled(points))
}

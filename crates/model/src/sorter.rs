//! From a point to the number of a cluster.
//!
//! Points go to leaves, and each leaf belongs to a cluster. A merge only changes who owns some
//! leaves, and a split divides some, so neither moves an article between other clusters.

use crate::adjustment::{Additions, Adjustment};
use crate::{Batch, Coordinates, Space};
use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use shiwake_clustering::{Centres, Points};
use shiwake_matrix::row;
use shiwake_teaching::{Classifier, Features, NATS_PER_UNIT, Taught, shares};

/// Until the adjustment lifts it, a leaf that a correction added trails the best by this much, for
/// a point that has nothing in common with its centre.
const ADDED_HANDICAP: f32 = 0.55;

/// Where a leaf's score comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeafKind {
    /// From its distance, or from the classifier.
    Found,
    /// From the adjustment alone.
    Added,
    /// From a [`Division`].
    Divided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    /// The number of its cluster; `None` if that was dropped.
    pub owner: Option<usize>,
    pub kind: LeafKind,
}

/// Hands the points of some leaves on to the nearest of some others.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Division {
    pub of: Vec<usize>,
    pub into: Vec<usize>,
}

/// The leaves, and the rule that chooses among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Sorter {
    /// One per leaf.
    pub(crate) centres: Centres,
    pub(crate) leaves: Vec<Leaf>,
    /// Scores the first leaves, in place of their distances.
    pub(crate) classifier: Option<Classifier>,
    /// In the order that they apply.
    pub(crate) divisions: Vec<Division>,
    pub(crate) adjustment: Option<Adjustment>,
    /// The factor on scores that makes their softmax a probability.
    pub(crate) sharpness: f32,
}

/// Where one point goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// Its leaf; the first on a tie.
    pub leaf: usize,
    /// That leaf's cluster.
    pub cluster: usize,
    /// The next best cluster.
    pub second: Option<usize>,
    /// The cosine to the leaf's centre, or 0 where that is negative.
    pub fit: f32,
    /// How much the terms of the user's corrections speak for that cluster.
    pub support: f32,
    /// Whether only corrections bring points to its leaf.
    pub is_added: bool,
}

/// Where some points go.
#[derive(Debug)]
pub struct Decided {
    /// One per point.
    pub decisions: Vec<Decision>,
    /// Each point's score in each cluster, in the order of [`Sorter::clusters`].
    pub scores: Array2<f32>,
}

impl Sorter {
    /// Sorts by the nearest of `centres`, which were fitted on `points`, for these `owners`.
    pub fn nearest(centres: Centres, owners: &[usize], points: Points) -> Self {
        let distances: f32 = centres.place(points).iter().map(|placed| placed.distance).sum();
        Self::with_spread(centres, owners, distances / points.count() as f32)
    }

    /// `spread` is the mean squared distance of points from their centres.
    pub(crate) fn with_spread(centres: Centres, owners: &[usize], spread: f32) -> Self {
        /// A cluster varies in about twice this many directions that matter.
        const HALF_DIMENSIONS: f32 = 6.0;
        const MIN_SPREAD: f32 = 0.05;
        Self {
            centres,
            leaves: owners
                .iter()
                .map(|&id| Leaf { owner: Some(id), kind: LeafKind::Found })
                .collect(),
            classifier: None,
            divisions: Vec::new(),
            adjustment: None,
            sharpness: HALF_DIMENSIONS / spread.max(MIN_SPREAD),
        }
    }

    /// Sorts by a classifier, whose categories have these `centres` and `owners`.
    pub fn taught(
        Taught { classifier, sharpness }: Taught,
        centres: Centres,
        owners: &[usize],
    ) -> Self {
        Self { classifier: Some(classifier), sharpness, ..Self::with_spread(centres, owners, 1.0) }
    }

    /// Whether examples defined its clusters, which were not found freely.
    pub fn is_taught(&self) -> bool {
        self.classifier.is_some()
    }

    /// The numbers of the clusters, ascending.
    pub fn clusters(&self) -> Vec<usize> {
        let mut ids: Vec<usize> = self.leaves.iter().filter_map(|leaf| leaf.owner).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The centre of each leaf.
    pub fn centres(&self) -> &Centres {
        &self.centres
    }

    /// Each leaf that a point can end in, with its cluster.
    pub fn final_leaves(&self) -> Vec<(usize, usize)> {
        let is_divided =
            |at: &usize| self.divisions.iter().any(|division| division.of.contains(at));
        let whole = (0..self.leaves.len()).filter(|at| !is_divided(at));
        whole.filter_map(|at| Some((at, self.leaves[at].owner?))).collect()
    }

    /// Whether only corrections bring points to this leaf.
    pub fn is_added(&self, leaf: usize) -> bool {
        self.leaves[leaf].kind == LeafKind::Added
    }

    /// The score that is worth 1 in an adjustment.
    pub(crate) fn unit(&self) -> f32 {
        NATS_PER_UNIT / self.sharpness
    }

    /// Decides the articles of `batch`, which lie at `rows` in `space`.
    pub fn decide(&self, rows: &Coordinates, batch: Batch, space: &Space) -> Decided {
        let taught = self.classifier.as_ref().map(|classifier| {
            let terms = space.matrix(batch.counts, batch.columns);
            classifier.scores(Features { points: &rows.features(), terms: &terms })
        });
        let additions =
            self.adjustment.as_ref().map(|own| own.additions(&rows.features(), batch, space));
        self.choose(rows.points(), taught.as_ref(), additions.as_ref())
    }

    fn choose(
        &self,
        points: Points,
        taught: Option<&Array2<f32>>,
        additions: Option<&Additions>,
    ) -> Decided {
        let (distances, lengths) = (self.centres.distances(points), self.centres.squared_lengths());
        let ids = self.clusters();
        let column = |leaf: &Leaf| ids.binary_search(&leaf.owner?).ok();
        let columns: Vec<Option<usize>> = self.leaves.iter().map(column).collect();
        let decide = |(at, by_cluster): (usize, &mut [f32])| {
            let distances = row(&distances, at);
            let fit = |leaf: usize| {
                Centres::cosine(points.squared_length(at), lengths[leaf], distances[leaf])
            };
            let added = additions.map(|additions| row(&additions.total, at));
            let scores =
                self.leaf_scores(distances, fit, taught.map(|taught| row(taught, at)), added);
            for (column, score) in columns.iter().zip(&scores) {
                column.inspect(|&column| by_cluster[column] = by_cluster[column].max(*score));
            }
            let leaf = greatest(&scores, |leaf| columns[leaf].is_some()).unwrap_or(0);
            let first = columns[leaf].unwrap_or(0);
            let support = || Some(additions?.by_terms[[at, self.output(leaf)?]]);
            Decision {
                leaf,
                cluster: ids[first],
                second: greatest(by_cluster, |column| column != first).map(|column| ids[column]),
                fit: fit(leaf),
                support: support().unwrap_or(0.0),
                is_added: self.is_added(leaf),
            }
        };
        let mut scores = Array2::from_elem((points.count(), ids.len()), f32::NEG_INFINITY);
        let each =
            scores.as_slice_mut().expect("a new array is row-major").par_chunks_mut(ids.len());
        Decided { decisions: each.enumerate().with_min_len(256).map(decide).collect(), scores }
    }

    /// The adjustment's output for a leaf, or for the one that it was later divided from.
    fn output(&self, leaf: usize) -> Option<usize> {
        let inherited = || {
            let division = self.divisions.iter().find(|division| division.into.contains(&leaf))?;
            self.output(*division.of.iter().filter(|&&parent| parent < leaf).max()?)
        };
        self.adjustment.as_ref()?.outputs.get(leaf).copied().unwrap_or_else(inherited)
    }

    fn leaf_scores(
        &self,
        distances: &[f32],
        fit: impl Fn(usize) -> f32,
        taught: Option<&[f32]>,
        added: Option<&[f32]>,
    ) -> Vec<f32> {
        let found = |(at, leaf): (usize, &Leaf)| match (leaf.kind, taught) {
            (LeafKind::Found, None) => -distances[at],
            (LeafKind::Found, Some(taught)) if at < taught.len() => taught[at],
            _ => f32::NEG_INFINITY,
        };
        let mut scores: Vec<f32> = self.leaves.iter().enumerate().map(found).collect();
        let best =
            greatest(&scores, |at| self.leaves[at].owner.is_some()).map_or(0.0, |at| scores[at]);
        for at in (0..scores.len()).filter(|&at| self.is_added(at)) {
            scores[at] = best - ADDED_HANDICAP * (1.0 - fit(at)) * self.unit();
        }
        let (earlier, later) =
            self.divisions.split_at(self.adjustment.as_ref().map_or(0, |own| own.after_divisions));
        earlier.iter().for_each(|division| division.apply(&mut scores, distances));
        if let Some((adjustment, added)) = self.adjustment.as_ref().zip(added) {
            for (score, output) in scores.iter_mut().zip(&adjustment.outputs) {
                *score += output.map_or(0.0, |output| added[output] * self.unit());
            }
        }
        later.iter().for_each(|division| division.apply(&mut scores, distances));
        scores
    }

    /// The probability of each cluster, from one row of scores.
    pub fn shares(&self, scores: &[f32]) -> Vec<f32> {
        shares(scores, self.sharpness)
    }

    pub(crate) fn add(&mut self, centres: ArrayView2<f32>, owners: &[usize], kind: LeafKind) {
        self.centres.0.append(Axis(0), centres).expect("equal widths");
        self.leaves.extend(owners.iter().map(|&id| Leaf { owner: Some(id), kind }));
    }

    /// Divides a cluster's points between two `centres`: its own, and that of the `new` cluster.
    pub(crate) fn divide(&mut self, id: usize, new: usize, centres: &Centres) {
        let first = self.leaves.len();
        let of = (0..first).filter(|&at| self.leaves[at].owner == Some(id)).collect();
        self.add(centres.0.view(), &[id, new], LeafKind::Divided);
        self.divisions.push(Division { of, into: vec![first, first + 1] });
    }

    /// Gives each cluster's leaves to the one that `heir` names, or to none.
    pub(crate) fn hand_over(&mut self, heir: impl Fn(usize) -> Option<usize>) {
        self.leaves.iter_mut().for_each(|leaf| leaf.owner = leaf.owner.and_then(&heir));
    }
}

impl Division {
    fn apply(&self, scores: &mut [f32], distances: &[f32]) {
        let taken =
            self.of.iter().map(|&leaf| std::mem::replace(&mut scores[leaf], f32::NEG_INFINITY));
        let score = taken.fold(f32::NEG_INFINITY, f32::max);
        let nearest = self.into.iter().map(|&leaf| distances[leaf]).fold(f32::INFINITY, f32::min);
        self.into.iter().for_each(|&leaf| scores[leaf] = score - (distances[leaf] - nearest));
    }
}

/// The index of the greatest finite value that `is_eligible`; the first on a tie.
fn greatest(values: &[f32], is_eligible: impl Fn(usize) -> bool) -> Option<usize> {
    let eligible = (0..values.len()).filter(|&at| values[at].is_finite() && is_eligible(at));
    eligible.reduce(|best, next| if values[next] > values[best] { next } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use ndarray::array;

    fn on_a_line() -> Sorter {
        Sorter::with_spread(Centres(array![[0.0], [10.0], [20.0]]), &[7, 3, 5], 1.0)
    }

    fn sorted(sorter: &Sorter) -> Vec<usize> {
        let points = array![[1.0], [4.0], [6.0], [14.0], [16.0]];
        let decided = sorter.choose(Points::Dense(&points), None, None);
        decided.decisions.iter().map(|decision| decision.cluster).collect()
    }

    #[test]
    fn a_split_takes_nothing_from_the_neighbours() {
        let mut sorter = on_a_line();
        sorter.divide(3, 8, &Centres(array![[5.0], [15.0]]));
        assert_eq!(sorted(&sorter), [7, 7, 3, 8, 5]);
    }

    #[test]
    fn one_half_of_a_split_outlives_the_other() {
        let mut sorter = on_a_line();
        sorter.divide(3, 8, &Centres(array![[5.0], [15.0]]));
        sorter.hand_over(|id| Some(id).filter(|&id| id != 3));
        assert_eq!(sorted(&sorter), [7, 7, 7, 8, 5]);
    }

    #[test]
    fn a_merge_draws_in_nothing_that_lies_between() {
        let mut sorter = on_a_line();
        sorter.hand_over(|id| Some(if id == 7 { 5 } else { id }));
        assert_eq!(sorted(&sorter), [5, 5, 3, 3, 5]);
    }
}

//! From a point to a cluster.
//!
//! Points go to leaves, and each leaf belongs to a cluster. Merging clusters only changes who owns
//! their leaves, a correction adds a leaf, and a split divides some, so none of them moves an
//! article between other clusters.

use crate::{Coordinates, Position};
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_clustering::{Centres, Points};
use shiwake_matrix::{SparseMatrix, row};
use shiwake_teaching::{Classifier, Features, shares};

/// How a leaf came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeafKind {
    /// By k-means, or as a category of the classifier.
    Found,
    /// Around articles that the user moved.
    Corrected,
    /// By a [`Division`].
    Divided,
}

/// What goes with one centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// Its cluster.
    pub owner: Position,
    /// How it came to be.
    pub kind: LeafKind,
}

/// Hands the points of some leaves on to the nearest of some others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Division {
    /// The leaves that are divided.
    pub of: Vec<usize>,
    /// The leaves that take their points.
    pub into: Vec<usize>,
}

/// The leaves, and the rule that chooses among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Sorter {
    /// One per leaf.
    pub centres: Centres,
    /// In the order of the centres.
    pub leaves: Vec<Leaf>,
    /// Scores the first leaves, in place of their distances.
    pub classifier: Option<Classifier>,
    /// In the order that they apply.
    pub divisions: Vec<Division>,
    /// The factor on scores that makes their softmax a probability.
    pub sharpness: f32,
}

/// Where one point goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// Its leaf; the first on a tie.
    pub leaf: usize,
    /// That leaf's cluster.
    pub first: Position,
    /// The next best cluster.
    pub second: Option<Position>,
    /// The cosine to the leaf's centre, or 0 where that is negative.
    pub fit: f32,
    /// The squared distance to it.
    pub distance: f32,
}

impl Sorter {
    /// Sorts `points` by the nearest of `centres`, each of which is a cluster.
    pub fn nearest(centres: Centres, points: Points) -> Self {
        let leaves = (0..centres.k())
            .map(|at| Leaf { owner: Position(at), kind: LeafKind::Found })
            .collect();
        let spread =
            centres.place(points).iter().map(|p| p.distance).sum::<f32>() / points.count() as f32;
        Self {
            centres,
            leaves,
            classifier: None,
            divisions: Vec::new(),
            sharpness: Self::sharpness_at(spread),
        }
    }

    /// The sharpness for points at this mean squared distance from their centres.
    pub fn sharpness_at(spread: f32) -> f32 {
        /// A cluster varies in about this many directions that matter.
        const HALF_DIMENSIONS: f32 = 6.0;
        HALF_DIMENSIONS / spread.max(0.05)
    }

    /// The number of clusters.
    pub fn clusters(&self) -> usize {
        self.leaves.iter().map(|leaf| leaf.owner.0 + 1).max().unwrap_or(0)
    }

    /// Each row's decision, and its score in each cluster. `terms` gives the rows' weighted terms.
    pub fn decide(
        &self,
        rows: &Coordinates,
        terms: impl FnOnce() -> SparseMatrix,
    ) -> (Vec<Decision>, Array2<f32>) {
        let (points, clusters) = (rows.points(), self.clusters());
        let (distances, lengths) = (self.centres.distances(points), self.centres.squared_lengths());
        let taught = self.classifier.as_ref().map(|classifier| match rows {
            Coordinates::Dense(points) => classifier.scores(Features { points, terms: &terms() }),
            Coordinates::Sparse(terms) => {
                classifier.scores(Features { points: &Array2::zeros((terms.rows(), 1)), terms })
            }
        });
        let mut by_cluster = Array2::from_elem((points.count(), clusters), f32::NEG_INFINITY);
        let decide = |scores: &mut Vec<f32>, (index, by_cluster): (usize, &mut [f32])| {
            let distances = row(&distances, index);
            scores.clear();
            match &taught {
                Some(taught) => scores.extend(row(taught, index)),
                None => scores.extend(distances.iter().map(|distance| -distance)),
            }
            scores.resize(self.leaves.len(), f32::NEG_INFINITY);
            self.divide(scores, distances);
            for (leaf, &score) in self.leaves.iter().zip(&*scores) {
                by_cluster[leaf.owner.0] = by_cluster[leaf.owner.0].max(score);
            }
            let leaf = greatest(scores, None).unwrap_or(0);
            let first = self.leaves[leaf].owner;
            let fit = Centres::cosine(points.squared_length(index), lengths[leaf], distances[leaf]);
            Decision {
                leaf,
                first,
                second: greatest(by_cluster, Some(first.0)).map(Position),
                fit,
                distance: distances[leaf],
            }
        };
        let each =
            by_cluster.as_slice_mut().expect("a new array is row-major").par_chunks_mut(clusters);
        (each.enumerate().with_min_len(256).map_init(Vec::new, decide).collect(), by_cluster)
    }

    fn divide(&self, scores: &mut [f32], distances: &[f32]) {
        for Division { of, into } in &self.divisions {
            let score =
                of.iter().map(|&leaf| std::mem::replace(&mut scores[leaf], f32::NEG_INFINITY));
            let score = score.fold(f32::NEG_INFINITY, f32::max);
            let nearest = into.iter().map(|&leaf| distances[leaf]).fold(f32::INFINITY, f32::min);
            into.iter().for_each(|&leaf| scores[leaf] = score - (distances[leaf] - nearest));
        }
    }

    /// The probability of each cluster, from one row of scores.
    pub fn shares(&self, scores: &[f32]) -> Vec<f32> {
        shares(scores, self.sharpness)
    }

    /// Adds leaves at `centres`, one for each of `owners`, and gives their indices.
    pub fn add(
        &mut self,
        centres: &Array2<f32>,
        owners: &[Position],
        kind: LeafKind,
    ) -> Vec<usize> {
        self.centres.0.append(ndarray::Axis(0), centres.view()).expect("equal widths");
        self.leaves.extend(owners.iter().map(|&owner| Leaf { owner, kind }));
        (self.leaves.len() - owners.len()..self.leaves.len()).collect()
    }

    /// The same without what corrections added. Leaves keep their order.
    pub fn uncorrected(&self) -> Self {
        let kept: Vec<usize> = (0..self.leaves.len())
            .filter(|&at| self.leaves[at].kind != LeafKind::Corrected)
            .collect();
        let moved = |leaves: &[usize]| {
            leaves.iter().filter_map(|leaf| kept.binary_search(leaf).ok()).collect()
        };
        Self {
            centres: Centres(self.centres.0.select(ndarray::Axis(0), &kept)),
            leaves: kept.iter().map(|&at| self.leaves[at]).collect(),
            divisions: self
                .divisions
                .iter()
                .map(|d| Division { of: moved(&d.of), into: moved(&d.into) })
                .collect(),
            classifier: self.classifier.clone(),
            sharpness: self.sharpness,
        }
    }
}

/// The index of the greatest finite value other than `except`; the first on a tie.
fn greatest(values: &[f32], except: Option<usize>) -> Option<usize> {
    let others = values
        .iter()
        .enumerate()
        .filter(|&(index, value)| Some(index) != except && value.is_finite());
    others.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}

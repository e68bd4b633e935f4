//! Articles as dense points or as sparse rows.

use ndarray::{Array2, Axis};
use shiwake_clustering::Points;
use shiwake_matrix::SparseMatrix;
use std::borrow::Cow;

/// One row per article.
#[derive(Debug)]
pub enum Coordinates {
    /// The points of an embedding.
    Dense(Array2<f32>),
    /// The weighted terms themselves, as in the classic recipes.
    Sparse(SparseMatrix),
}

impl Coordinates {
    /// The rows, for clustering.
    pub fn points(&self) -> Points<'_> {
        match self {
            Self::Dense(points) => Points::Dense(points),
            Self::Sparse(rows) => Points::Sparse(rows),
        }
    }

    /// The points as a classifier takes them. Sparse rows are terms already, and have one zero each.
    pub fn features(&self) -> Cow<'_, Array2<f32>> {
        match self {
            Self::Dense(points) => Cow::Borrowed(points),
            Self::Sparse(rows) => Cow::Owned(Array2::zeros((rows.rows(), 1))),
        }
    }

    /// The rows at `indices`.
    pub fn select(&self, indices: &[usize]) -> Self {
        match self {
            Self::Dense(points) => Self::Dense(points.select(Axis(0), indices)),
            Self::Sparse(rows) => Self::Sparse(rows.select(indices)),
        }
    }

    /// The points, or an LSA sketch of sparse rows, for what needs neighbours.
    pub fn dense(&self, seed: u32) -> Cow<'_, Array2<f32>> {
        match self {
            Self::Dense(points) => Cow::Borrowed(points),
            Self::Sparse(rows) => Cow::Owned(shiwake_embedding::sketch(rows, seed.into())),
        }
    }
}

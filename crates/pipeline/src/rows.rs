//! Articles as dense points or as sparse rows, and the clustering that suits each.

use crate::Error;
use ndarray::{Array2, Axis};
use shiwake_clustering::{
    Centres, Choice, K, Linkage, Points, Settings, choose_k, fit_k_means, fit_topics,
};
use shiwake_matrix::SparseMatrix;
use std::borrow::Cow;

#[derive(Debug)]
pub(crate) enum Rows {
    Dense(Array2<f32>),
    Sparse(SparseMatrix),
}

impl Rows {
    pub(crate) fn points(&self) -> Points<'_> {
        match self {
            Self::Dense(points) => Points::Dense(points),
            Self::Sparse(rows) => Points::Sparse(rows),
        }
    }

    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        match self {
            Self::Dense(points) => Self::Dense(points.select(Axis(0), indices)),
            Self::Sparse(rows) => Self::Sparse(rows.select(indices)),
        }
    }

    /// The points, or an LSA sketch of sparse rows, for what needs neighbours.
    pub(crate) fn dense(&self, seed: u32) -> Cow<'_, Array2<f32>> {
        match self {
            Self::Dense(points) => Cow::Borrowed(points),
            Self::Sparse(rows) => Cow::Owned(shiwake_embedding::sketch(rows, seed.into())),
        }
    }

    /// Settles k. `unsmoothed` are the same points before smoothing, if there was any.
    pub(crate) fn choose_k(
        &self,
        unsmoothed: Option<&Array2<f32>>,
        settings: &Settings,
    ) -> Result<Choice, Error> {
        if let K::Fixed(k) = settings.k {
            return Ok(Choice::only(k, false));
        }
        let dense = self.dense(settings.seed);
        let mut choice = choose_k(&dense, unsmoothed.unwrap_or(&dense), Linkage::Angle, settings)
            .map_err(Error::too_few("articles"))?;
        choice.chosen = self.points().distinct(choice.chosen);
        Ok(choice)
    }

    pub(crate) fn cluster(
        &self,
        unsmoothed: Option<&Array2<f32>>,
        k: usize,
        settings: &Settings,
    ) -> Result<Centres, Error> {
        let centres = match self {
            Self::Dense(points) if settings.merging => {
                fit_topics(points, unsmoothed.unwrap_or(points), k, settings)
            }
            _ => fit_k_means(self.points(), k, settings),
        };
        centres.map_err(Error::too_few("articles"))
    }
}

//! The user's own sentence embeddings.

use crate::Error;
use ndarray::{Array2, Axis};
use ndarray_npy::{ReadNpyError, read_npy};
use shiwake_fitting::Given;
use std::path::Path;
use std::sync::Arc;

/// One row of finite numbers per article, in input order.
#[derive(Clone, Debug)]
pub struct Embeddings {
    rows: Arc<Array2<f32>>,
    blend: bool,
}

impl Embeddings {
    /// Embeddings that are used alone.
    ///
    /// # Errors
    /// If they have no column, or a value is not finite.
    pub fn new(rows: Array2<f32>) -> Result<Self, Error> {
        // Larger values would overflow when they are squared.
        let is_sound = |row: ndarray::ArrayView1<f32>| row.iter().all(|value| value.abs() < 1e15);
        match rows.rows().into_iter().position(|row| !is_sound(row)) {
            _ if rows.ncols() == 0 => {
                Err(Error::Embeddings("`embeddings` has no columns".to_owned()))
            }
            Some(row) => Err(Error::Embeddings(format!(
                "`embeddings` has NaN or an infinite value in row {row}, counting from 0"
            ))),
            None => Ok(Self { rows: Arc::new(rows), blend: false }),
        }
    }

    /// Reads a `.npy` file of 32- or 64-bit floats.
    ///
    /// # Errors
    /// If it is something else, or as [`Self::new`].
    pub fn read(path: &Path) -> Result<Self, Error> {
        let rows = read_npy(path).or_else(|error| match error {
            ReadNpyError::WrongDescriptor(_) => {
                read_npy(path).map(|rows: Array2<f64>| rows.mapv(|x| x as f32))
            }
            other => Err(other),
        });
        let unreadable = |cause| {
            Error::Embeddings(format!(
                "not a .npy file of floats with one row per article ({cause})"
            ))
        };
        rows.map_err(unreadable)
            .and_then(Self::new)
            .map_err(|cause| Error::Embeddings(format!("{}: {cause}", path.display())))
    }

    /// Sets them beside shiwake's own points, or not.
    pub fn blended(self, blend: bool) -> Self {
        Self { blend, ..self }
    }

    /// The rows.
    pub fn rows(&self) -> &Array2<f32> {
        &self.rows
    }

    pub(crate) fn check(&self, articles: usize) -> Result<(), Error> {
        let rows = self.rows.nrows();
        let wrong = || {
            Error::Embeddings(format!(
                "`embeddings` has {rows} rows, and there are {articles} articles"
            ))
        };
        (rows == articles).then_some(()).ok_or_else(wrong)
    }

    pub(crate) fn select(&self, positions: &[usize]) -> Given {
        Given { rows: self.rows.select(Axis(0), positions), blend: self.blend }
    }
}

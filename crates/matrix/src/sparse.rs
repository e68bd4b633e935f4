//! A matrix that stores only its non-zero entries.

use crate::{from_rows, weighted_sum};
use ndarray::Array2;
use rayon::prelude::*;
use std::io;

/// A row's entries as (column, value), in ascending column order.
pub type SparseRow = [(u32, f32)];

/// Compressed sparse rows.
#[derive(Clone, Debug, PartialEq)]
pub struct SparseMatrix {
    columns: usize,
    starts: Vec<usize>,
    entries: Vec<(u32, f32)>,
}

impl SparseMatrix {
    /// Builds the rows on every core. `fill` appends the entries of the row that it is given.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        fill: impl Fn(usize, &mut Vec<(u32, f32)>) + Sync,
    ) -> Self {
        const BLOCK_ROWS: usize = 64;
        let build_block = |start: usize| {
            let (mut entries, mut row) = (Vec::new(), Vec::new());
            let add_row = |index| {
                row.clear();
                fill(index, &mut row);
                entries.extend_from_slice(&row);
                row.len()
            };
            let lengths: Vec<usize> = (start..rows.min(start + BLOCK_ROWS)).map(add_row).collect();
            entries.shrink_to_fit();
            (lengths, entries)
        };
        let blocks: Vec<_> =
            (0..rows).into_par_iter().step_by(BLOCK_ROWS).map(build_block).collect();
        let starts = running_totals(blocks.iter().flat_map(|(lengths, _)| lengths).copied());
        let mut entries = Vec::with_capacity(starts[rows]);
        blocks.into_iter().for_each(|(_, block)| entries.extend(block));
        Self { columns, starts, entries }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The entries of all rows, in order.
    pub fn entries(&self) -> &SparseRow {
        &self.entries
    }

    /// One row.
    #[inline]
    pub fn row(&self, index: usize) -> &SparseRow {
        &self.entries[self.starts[index]..self.starts[index + 1]]
    }

    /// The rows at `indices`, in that order.
    pub fn select(&self, indices: &[usize]) -> Self {
        Self::from_fn(indices.len(), self.columns, |i, row| row.extend(self.row(indices[i])))
    }

    /// How many entries each column has.
    pub fn column_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.columns];
        self.entries.iter().for_each(|&(column, _)| sizes[column as usize] += 1);
        sizes
    }

    /// Columns as rows.
    pub fn transposed(&self) -> Self {
        let starts = running_totals(self.column_sizes().into_iter());
        let mut next = starts.clone();
        let mut entries = vec![(0, 0.0); self.entries.len()];
        for index in 0..self.rows() {
            for &(column, value) in self.row(index) {
                entries[next[column as usize]] = (index as u32, value);
                next[column as usize] += 1;
            }
        }
        Self { columns: self.rows(), starts, entries }
    }

    /// Writes the matrix in Matrix Market's coordinate format.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_matrix_market(&self, out: &mut impl io::Write) -> io::Result<()> {
        writeln!(out, "%%MatrixMarket matrix coordinate real general")?;
        writeln!(out, "{} {} {}", self.rows(), self.columns, self.entries.len())?;
        for index in 0..self.rows() {
            for (column, value) in self.row(index) {
                writeln!(out, "{} {} {value}", index + 1, column + 1)?;
            }
        }
        Ok(())
    }

    /// The product with a row-major dense matrix.
    pub fn times(&self, dense: &Array2<f32>) -> Array2<f32> {
        from_rows(self.rows(), dense.ncols(), |index, sum| add_product(sum, self.row(index), dense))
    }
}

/// Adds the product of a sparse row and a row-major dense matrix to `sum`.
pub fn add_product(sum: &mut [f32], row: &SparseRow, dense: &Array2<f32>) {
    let (width, values) = (dense.ncols(), dense.as_slice().expect("matrices are row-major"));
    weighted_sum(
        sum,
        row.iter().map(|&(i, weight)| (weight, &values[i as usize * width..][..width])),
    );
}

fn running_totals(sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    let totals = sizes.scan(0, |total, size| {
        *total += size;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}

/// The squared length of a row.
pub fn squared_length(row: &SparseRow) -> f32 {
    row.iter().map(|(_, value)| value * value).sum()
}

/// Scales a row to length 1.
pub fn normalize_sparse(row: &mut SparseRow) {
    let scale = squared_length(row).sqrt().recip();
    row.iter_mut().for_each(|(_, value)| *value *= scale);
}

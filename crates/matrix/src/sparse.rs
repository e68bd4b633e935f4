//! A matrix that stores only its non-zero entries.

use crate::weighted_sum;
use ndarray::Array2;
use rayon::prelude::*;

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
        let blocks: Vec<_> = (0..rows).into_par_iter().step_by(BLOCK_ROWS).map(build_block).collect();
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

    /// The product with a row-major dense matrix.
    pub fn times<T: Copy + Into<f32> + Sync>(&self, dense: &Array2<T>) -> Array2<f32> {
        let mut product = Array2::zeros((self.rows(), dense.ncols()));
        self.times_into(dense, &mut product);
        product
    }

    /// As [`Self::times`], overwriting `product`.
    pub fn times_into<T: Copy + Into<f32> + Sync>(&self, dense: &Array2<T>, product: &mut Array2<f32>) {
        let width = dense.ncols();
        let values = dense.as_slice().expect("matrices are row-major");
        let sums = product.as_slice_mut().expect("matrices are row-major");
        sums.par_chunks_mut(width.max(1)).enumerate().for_each(|(index, sum)| {
            sum.fill(0.0);
            let rows = self.row(index).iter();
            weighted_sum(sum, rows.map(|&(i, weight)| (weight, &values[i as usize * width..][..width])));
        });
    }

    /// The same matrix with its zeros written out.
    pub fn to_dense(&self) -> Array2<f32> {
        let mut dense = Array2::zeros((self.rows(), self.columns));
        for index in 0..self.rows() {
            for &(column, value) in self.row(index) {
                dense[[index, column as usize]] = value;
            }
        }
        dense
    }
}

fn running_totals(sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    let totals = sizes.scan(0, |total, size| {
        *total += size;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}

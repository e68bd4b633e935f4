//! A matrix that stores only its non-zero entries.

use crate::{from_rows, weighted_sum};
use ndarray::Array2;
use rayon::prelude::*;
use std::io;

/// A row's entries as (column, value), in ascending column order.
pub type SparseRow = [(u32, f32)];

/// Rows are stored in the blocks that threads built them in, which saves copying them together.
const BLOCK_ROWS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
struct Block {
    starts: Vec<usize>,
    entries: Vec<(u32, f32)>,
}

/// Compressed sparse rows.
#[derive(Clone, Debug, PartialEq)]
pub struct SparseMatrix {
    rows: usize,
    columns: usize,
    blocks: Vec<Block>,
}

impl SparseMatrix {
    /// Builds the rows on every core. `fill` appends the entries of the row that it is given.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        fill: impl Fn(usize, &mut Vec<(u32, f32)>) + Sync,
    ) -> Self {
        let build_block = |(entries, row): &mut (Vec<_>, Vec<_>), start: usize| {
            entries.clear();
            let add_row = |index| {
                row.clear();
                fill(index, row);
                entries.extend_from_slice(row);
                row.len()
            };
            let starts = running_totals((start..rows.min(start + BLOCK_ROWS)).map(add_row));
            Block { starts, entries: entries.clone() }
        };
        let starts = (0..rows).into_par_iter().step_by(BLOCK_ROWS);
        Self { rows, columns, blocks: starts.map_init(Default::default, build_block).collect() }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of entries.
    pub fn entries(&self) -> usize {
        self.blocks.iter().map(|block| block.entries.len()).sum()
    }

    /// One row.
    #[inline]
    pub fn row(&self, index: usize) -> &SparseRow {
        let (Block { starts, entries }, index) =
            (&self.blocks[index / BLOCK_ROWS], index % BLOCK_ROWS);
        &entries[starts[index]..starts[index + 1]]
    }

    /// The rows at `indices`, in that order.
    pub fn select(&self, indices: &[usize]) -> Self {
        Self::from_fn(indices.len(), self.columns, |i, row| row.extend(self.row(indices[i])))
    }

    /// The same rows over the ascending `columns` alone, which are numbered anew.
    pub fn narrowed(&self, columns: &[u32]) -> Self {
        self.narrowed_with(columns, |_| {})
    }

    /// As [`Self::narrowed`], with `finish` applied to each row.
    pub fn narrowed_with(&self, columns: &[u32], finish: impl Fn(&mut SparseRow) + Sync) -> Self {
        let mut places = vec![None; self.columns];
        columns.iter().zip(0..).for_each(|(&column, place)| places[column as usize] = Some(place));
        Self::from_fn(self.rows, columns.len(), |index, row| {
            let moved = |&(column, weight): &(u32, f32)| Some((places[column as usize]?, weight));
            row.extend(self.row(index).iter().filter_map(moved));
            finish(row);
        })
    }

    /// How many entries each column has.
    pub fn column_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.columns];
        let entries = self.blocks.iter().flat_map(|block| &block.entries);
        entries.for_each(|&(column, _)| sizes[column as usize] += 1);
        sizes
    }

    /// Columns as rows.
    pub fn transposed(&self) -> Self {
        let blank = |sizes: &[usize]| Block {
            starts: running_totals(sizes.iter().copied()),
            entries: vec![(0, 0.0); sizes.iter().sum()],
        };
        let mut blocks: Vec<Block> =
            self.column_sizes().par_chunks(BLOCK_ROWS).map(blank).collect();
        // Each thread fills a range of columns, which is one slice of every sorted row.
        let share = blocks.len().div_ceil(rayon::current_num_threads()).max(1);
        blocks.par_chunks_mut(share).enumerate().for_each(|(part, blocks)| {
            let first = part * share * BLOCK_ROWS;
            let mut next: Vec<usize> =
                blocks.iter().flat_map(|b| &b.starts[..b.starts.len() - 1]).copied().collect();
            for index in 0..self.rows {
                let row = self.row(index);
                let from = |column: usize| row.partition_point(|entry| (entry.0 as usize) < column);
                for &(column, value) in &row[from(first)..from(first + next.len())] {
                    let column = column as usize - first;
                    blocks[column / BLOCK_ROWS].entries[next[column]] = (index as u32, value);
                    next[column] += 1;
                }
            }
        });
        Self { rows: self.columns, columns: self.rows, blocks }
    }

    /// Writes the matrix in Matrix Market's coordinate format.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_matrix_market(&self, out: &mut impl io::Write) -> io::Result<()> {
        writeln!(out, "%%MatrixMarket matrix coordinate real general")?;
        writeln!(out, "{} {} {}", self.rows(), self.columns, self.entries())?;
        for index in 0..self.rows() {
            for (column, value) in self.row(index) {
                writeln!(out, "{} {} {value}", index + 1, column + 1)?;
            }
        }
        Ok(())
    }

    /// Adds `row` times this matrix to `sum`.
    pub fn add_product(&self, sum: &mut [f32], row: &SparseRow) {
        for &(index, x) in row {
            self.row(index as usize).iter().for_each(|&(at, y)| sum[at as usize] += x * y);
        }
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

/// Cuts ascending `columns` down to the `limit` with the largest `size`; the lowest on a tie.
pub fn keep_largest<C: Copy + Ord>(columns: &mut Vec<C>, limit: usize, size: impl Fn(C) -> usize) {
    if columns.len() > limit {
        columns
            .select_nth_unstable_by_key(limit, |&column| (std::cmp::Reverse(size(column)), column));
        columns.truncate(limit);
        columns.sort_unstable();
    }
}

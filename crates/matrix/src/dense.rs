//! Products of dense matrices, split over the cores in blocks of a fixed size.

use crate::{add_scaled, normalize};
use ndarray::{Array2, ArrayView2, Axis, linalg::general_mat_mul};
use rayon::prelude::*;

/// Rows per block: enough to pay for packing the other matrix, few enough to stay in cache.
const BLOCK_ROWS: usize = 128;

/// One row of a row-major matrix.
#[inline]
pub fn row<T>(matrix: &Array2<T>, index: usize) -> &[T] {
    let values = matrix.as_slice().expect("matrices are row-major");
    &values[index * matrix.ncols()..][..matrix.ncols()]
}

/// Builds a matrix on every core. `fill` is given each row's index, and the row as zeros.
pub fn from_rows(
    rows: usize,
    columns: usize,
    fill: impl Fn(usize, &mut [f32]) + Sync,
) -> Array2<f32> {
    let mut matrix = Array2::zeros((rows, columns));
    let values = matrix.as_slice_mut().expect("a new array is row-major");
    let rows = values.par_chunks_mut(columns.max(1)).enumerate().with_min_len(16);
    rows.for_each(|(index, row)| fill(index, row));
    matrix
}

/// The same rows at length 1.
pub fn unit_rows(matrix: &Array2<f32>) -> Array2<f32> {
    from_rows(matrix.nrows(), matrix.ncols(), |index, unit| {
        unit.copy_from_slice(row(matrix, index));
        normalize(unit);
    })
}

/// The mean of the rows at `indices`; zero if there are none.
pub fn mean_row(matrix: &Array2<f32>, indices: impl Iterator<Item = usize>) -> Vec<f32> {
    let mut sum = vec![0.0; matrix.ncols()];
    let count = indices.map(|index| add_scaled(&mut sum, 1.0, row(matrix, index))).count();
    sum.iter().map(|value| value / count.max(1) as f32).collect()
}

/// The inner product of each row of `a` with each row of `b`.
pub fn inner_products(a: ArrayView2<f32>, b: ArrayView2<f32>) -> Array2<f32> {
    let mut products = Array2::zeros((a.nrows(), b.nrows()));
    let blocks = products.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS).into_par_iter();
    blocks
        .zip(a.axis_chunks_iter(Axis(0), BLOCK_ROWS))
        .for_each(|(mut out, a)| general_mat_mul(1.0, &a, &b.t(), 0.0, &mut out));
    products
}

/// Calls `visit` with each row's index and its inner products with every row of `among`,
/// without ever holding all the products.
pub fn map_similarities<T: Send>(
    points: ArrayView2<f32>,
    among: ArrayView2<f32>,
    visit: impl Fn(usize, &[f32]) -> T + Sync,
) -> Vec<T> {
    let blocks = points.axis_chunks_iter(Axis(0), BLOCK_ROWS).into_par_iter().enumerate();
    let visit_block = |products: &mut Array2<f32>, (number, block): (usize, ArrayView2<f32>)| {
        let mut out = products.slice_axis_mut(Axis(0), (..block.nrows()).into());
        general_mat_mul(1.0, &block, &among.t(), 0.0, &mut out);
        let visit_row = |index| visit(number * BLOCK_ROWS + index, row(products, index));
        (0..block.nrows()).map(visit_row).collect::<Vec<_>>()
    };
    let buffer = || Array2::zeros((BLOCK_ROWS.min(points.nrows()), among.nrows()));
    blocks.map_init(buffer, visit_block).flatten_iter().collect()
}

/// `aᵀb` for tall matrices, summed in double precision.
pub fn transposed_product(a: ArrayView2<f32>, b: ArrayView2<f32>) -> Array2<f64> {
    const ROWS: usize = 4 * BLOCK_ROWS;
    let blocks = a.axis_chunks_iter(Axis(0), ROWS).into_par_iter();
    let blocks = blocks.zip(b.axis_chunks_iter(Axis(0), ROWS));
    let parts: Vec<_> = blocks.map(|(a, b)| a.t().dot(&b)).collect();
    let zero = Array2::zeros((a.ncols(), b.ncols()));
    parts.iter().fold(zero, |sum, part| sum + part.mapv(f64::from))
}

/// The indices of the `count` largest values, largest first, and the lowest index on a tie.
pub fn top_indices(values: &[f32], count: usize) -> Vec<u32> {
    let count = count.min(values.len());
    if count == 0 {
        return Vec::new();
    }
    // Each of `groups` strided groups has a maximum, so `count` values reach this floor.
    let groups = (4 * count).next_multiple_of(16).min(values.len());
    let mut maxima = values[..groups].to_vec();
    for chunk in values.chunks(groups).skip(1) {
        for (maximum, &value) in maxima.iter_mut().zip(chunk) {
            *maximum = if value > *maximum { value } else { *maximum };
        }
    }
    let floor = *maxima.select_nth_unstable_by(count - 1, |a, b| b.total_cmp(a)).1;

    let mut candidates = Vec::with_capacity(2 * count);
    for (start, chunk) in (0..).step_by(32).zip(values.chunks(32)) {
        let reach = chunk.iter().enumerate().map(|(i, &value)| u32::from(value >= floor) << i);
        let mut mask = reach.fold(0, |mask, bit| mask | bit);
        while mask != 0 {
            let offset = mask.trailing_zeros();
            candidates.push(descending_key(chunk[offset as usize], start + offset));
            mask &= mask - 1;
        }
    }
    candidates.sort_unstable();
    candidates.iter().take(count).map(|&key| key as u32).collect()
}

/// An integer that sorts as the value does in reverse, with the index in its low half.
fn descending_key(value: f32, index: u32) -> u64 {
    let bits = (value + 0.0).to_bits();
    let rank = if bits >> 31 == 1 { bits } else { !bits & 0x7FFF_FFFF };
    u64::from(rank) << 32 | u64::from(index)
}

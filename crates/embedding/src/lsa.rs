//! Truncated SVD by randomized subspace iteration.

use linfa_linalg::eigh::{EigSort, EighInto};
use ndarray::{Array2, Axis, s};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256Plus;
use shiwake_matrix::{SparseMatrix, from_rows, inner_products, transposed_product};

/// Extra directions carried along, which sharpen the last wanted ones.
const OVERSAMPLING: usize = 16;
/// More rounds give truer small axes and no better clusters.
const ROUNDS: usize = 2;
/// Directions with less than this share of the first one's variance are rounding noise.
const NOISE_FLOOR: f64 = 1e-6;

/// The leading right singular vectors of `matrix`, one per column, largest first. There are fewer
/// than `count` where the rank is lower. `transposed` is the transpose of `matrix`. Each row has
/// a seed of its own, so that a few rows more or fewer leave the others' start as it is.
pub fn principal_axes(
    matrix: &SparseMatrix,
    transposed: &SparseMatrix,
    count: usize,
    seeds: &[u64],
) -> Array2<f32> {
    let mut basis = from_rows(matrix.rows(), count + OVERSAMPLING, |row, values| {
        let mut rng = Xoshiro256Plus::seed_from_u64(seeds[row]);
        values.fill_with(|| rng.gen_range(-1.0..1.0));
    });
    // Only the side of the rows is made orthonormal, since articles are fewer than terms.
    for _ in 0..ROUNDS {
        let stretched = matrix.times(&transposed.times(&basis));
        basis = inner_products(stretched.view(), whitening(&stretched).view());
    }
    let axes = transposed.times(&basis);
    let rotation = whitening(&axes);
    inner_products(axes.view(), rotation.slice(s![..count.min(rotation.nrows()), ..]))
}

/// Rows `w`, such that `tall · wᵀ` has orthonormal columns in order of falling variance.
fn whitening(tall: &Array2<f32>) -> Array2<f32> {
    let gram = transposed_product(tall.view(), tall.view());
    let total = gram.diag().sum();
    if total <= 0.0 {
        return Array2::zeros((0, tall.ncols()));
    }
    let (variances, directions) =
        (gram / total).eigh_into().expect("the matrix is square").sort_eig_desc();
    let rank = variances.iter().take_while(|&&v| v > variances[0] * NOISE_FLOOR).count();
    let lengths = variances.slice(s![..rank]).mapv(|variance| (variance * total).sqrt());
    let scaled = &directions.t().slice(s![..rank, ..]) / &lengths.insert_axis(Axis(1));
    scaled.mapv(|value| value as f32)
}

//! Ridge regression for every category at once, by conjugate gradients on the examples' kernel.
//! The kernel is never built, so time and memory are linear in the examples.

use crate::{Classifier, Example, Features};
use ndarray::{Array1, Array2, Axis, s};
use shiwake_matrix::{SparseMatrix, inner_products, transposed_product};

/// Rounds stop once every residual has fallen to this share.
const TOLERANCE: f32 = 0.02;
const MAX_ROUNDS: usize = 24;
const PENALTY: f32 = 0.2;
/// The weight of the points in the kernel, against the terms.
const POINT_WEIGHT: f32 = 0.7;
/// At 1 every category counts the same, whatever its size, and at 0 every example does.
const BALANCE: f32 = 0.7;

pub(crate) fn fit(features: Features, examples: &[Example], categories: usize) -> Classifier {
    let mut sizes = vec![0.0; categories];
    examples.iter().for_each(|example| sizes[example.category] += example.weight);
    let mean_size = sizes.iter().sum::<f32>() / categories as f32;
    // A small category's examples count for more, or it would never win.
    let weight =
        |example: &Example| example.weight / (sizes[example.category] / mean_size).powf(BALANCE);
    let rows: Vec<(usize, f32)> =
        examples.iter().map(|example| (example.row, weight(example))).collect();
    let target = |at: usize, category: usize| {
        f32::from(examples[at].category == category) - 1.0 / categories as f32
    };
    regress(features, &rows, categories, target)
}

/// Scores that come near `target(i, category)` on the `i`th of the `weighted` rows.
pub(crate) fn regress(
    features: Features,
    weighted: &[(usize, f32)],
    categories: usize,
    target: impl Fn(usize, usize) -> f32,
) -> Classifier {
    let rows: Vec<usize> = weighted.iter().map(|&(row, _)| row).collect();
    let points = features.points.select(Axis(0), &rows);
    let (columns, terms) = used_columns(features.terms, &rows);
    let by_term = terms.transposed();
    let slack =
        Array1::from_iter(weighted.iter().map(|(_, weight)| PENALTY / weight)).insert_axis(Axis(1));
    // Padded, so that every sum runs on whole vector registers.
    let targets =
        Array2::from_shape_fn((rows.len(), categories.next_multiple_of(16)), |(at, category)| {
            if category < categories { target(at, category) } else { 0.0 }
        });
    let weights = |duals: &Array2<f32>| {
        let of_points =
            transposed_product(duals.view(), points.view()).mapv(|x| POINT_WEIGHT * x as f32);
        (of_points, by_term.times(duals))
    };
    let duals = conjugate_gradients(targets, |duals| {
        let (of_points, of_terms) = weights(duals);
        inner_products(points.view(), of_points.view()) + terms.times(&of_terms) + duals * &slack
    });
    let (of_points, of_terms) = weights(&duals);
    Classifier {
        points: of_points.slice(s![..categories, ..]).as_standard_layout().into_owned(),
        terms: of_terms.slice(s![.., ..categories]).as_standard_layout().into_owned(),
        columns,
    }
}

/// The columns that `rows` use, and those rows over these alone.
fn used_columns(matrix: &SparseMatrix, rows: &[usize]) -> (Vec<u32>, SparseMatrix) {
    let selected = matrix.select(rows);
    let columns: Vec<u32> = (0..)
        .zip(selected.column_sizes())
        .filter(|&(_, size)| size > 0)
        .map(|(at, _)| at)
        .collect();
    let narrowed = selected.narrowed(&columns);
    (columns, narrowed)
}

/// Solves `apply(x) = targets`, column by column.
fn conjugate_gradients(
    targets: Array2<f32>,
    apply: impl Fn(&Array2<f32>) -> Array2<f32>,
) -> Array2<f32> {
    let dots = |a: &Array2<f32>, b: &Array2<f32>| (a * b).sum_axis(Axis(0)).mapv(|x| x.max(1e-20));
    let (mut solution, mut direction, mut residual) =
        (Array2::zeros(targets.dim()), targets.clone(), targets);
    let mut squared = dots(&residual, &residual);
    let enough = &squared * TOLERANCE.powi(2) + 1e-12;
    for _ in 0..MAX_ROUNDS {
        let applied = apply(&direction);
        let step = &squared / &dots(&direction, &applied);
        solution += &(&direction * &step);
        residual -= &(applied * &step);
        let next = dots(&residual, &residual);
        if next.iter().zip(&enough).all(|(left, enough)| left <= enough) {
            break;
        }
        direction = direction * &(&next / &squared) + &residual;
        squared = next;
    }
    solution
}

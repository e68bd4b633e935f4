//! The kernels against plain loops. Small whole numbers make every sum exact.

use ndarray::{Array2, s};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use shiwake_matrix::{SparseMatrix, dot, map_similarities, row, squared_distance, top_indices};

fn matrix(rows: usize, columns: usize) -> impl Strategy<Value = Array2<f32>> {
    let values = vec(prop_oneof![Just(0i8), -5..5i8].prop_map(f32::from), rows * columns);
    values.prop_map(move |values| Array2::from_shape_vec((rows, columns), values).unwrap())
}

fn sparse(dense: &Array2<f32>) -> SparseMatrix {
    SparseMatrix::from_fn(dense.nrows(), dense.ncols(), |index, entries| {
        entries.extend(
            (0..).zip(row(dense, index).iter().copied()).filter(|&(_, value)| value != 0.0),
        );
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn products_and_distances_match_plain_sums(pair in (0..70usize).prop_flat_map(|n| matrix(2, n))) {
        let (a, b) = (pair.row(0), pair.row(1));
        prop_assert_eq!(dot(row(&pair, 0), row(&pair, 1)), (&a * &b).sum());
        prop_assert_eq!(squared_distance(row(&pair, 0), row(&pair, 1)), (&a - &b).pow2().sum());
    }

    #[test]
    fn sparse_products_and_transposes_match_dense_ones(
        left in matrix(70, 131),
        right in prop::sample::select(vec![1, 16, 21, 48, 64]).prop_flat_map(|width| matrix(131, width)),
    ) {
        prop_assert_eq!(sparse(&left).times(&right), left.dot(&right));
        prop_assert_eq!(sparse(&left).transposed(), sparse(&left.t().as_standard_layout().to_owned()));
    }

    #[test]
    fn top_indices_match_a_stable_sort(values in vec((-20..20i8).prop_map(f32::from), 0..300), count in 0..40usize) {
        let mut sorted: Vec<u32> = (0..values.len() as u32).collect();
        sorted.sort_by(|&a, &b| values[b as usize].total_cmp(&values[a as usize]));
        sorted.truncate(count);
        prop_assert_eq!(top_indices(&values, count), sorted);
    }

    #[test]
    fn a_rows_similarities_do_not_depend_on_its_batch(points in matrix(140, 37), index in 0..140usize) {
        let points = points / 7.0;
        let together = map_similarities(points.view(), points.view(), |_, row| row.to_vec());
        let alone = map_similarities(points.slice(s![index..=index, ..]), points.view(), |_, row| row.to_vec());
        prop_assert_eq!(&alone[0], &together[index]);
    }
}

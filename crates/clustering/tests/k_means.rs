//! k-means on planted clusters, by hand, and on any points.

use ndarray::{Array2, array};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use rand::{Rng, SeedableRng};
use shiwake_clustering::*;
use shiwake_matrix::{SparseMatrix, row, unit_rows};

fn clusters(centres: &Centres, points: Points) -> Vec<usize> {
    centres.place(points).iter().map(|placement| placement.nearest).collect()
}

/// Points of length 1 around one axis per cluster, with each one's cluster.
fn planted(sizes: &[usize]) -> (Array2<f32>, Vec<usize>) {
    let truth: Vec<usize> =
        sizes.iter().enumerate().flat_map(|(cluster, &size)| vec![cluster; size]).collect();
    let mut rng = rand_xoshiro::Xoshiro256Plus::seed_from_u64(7);
    let value = |(point, axis): (usize, usize)| {
        f32::from(axis == truth[point]) + rng.gen_range(-0.08..0.08)
    };
    (unit_rows(&Array2::from_shape_fn((truth.len(), 64), value)), truth)
}

#[test]
fn topics_of_very_unequal_size_are_all_found() {
    let (points, truth) = planted(&[400, 60, 20, 10]);
    let centres = fit_topics(&points, &points, 4, &Settings::default()).unwrap();
    assert_eq!(clusters(&centres, Points::Dense(&points)), truth);
}

#[test]
fn auto_finds_few_broad_clusters_and_many_small_ones() {
    for (k, size) in [(2, 10), (3, 100), (8, 60), (50, 20)] {
        let (points, _) = planted(&vec![size; k]);
        assert_eq!(
            choose_k(&points, &points, Linkage::Angle, &Settings::default()).unwrap().chosen,
            k
        );
    }
}

#[test]
fn a_range_holds_k_inside_it() {
    let (points, _) = planted(&[30; 4]);
    for (k, expected) in [("2..3", 3), ("2..9", 4), ("6..9", 6)] {
        let settings = Settings { k: k.parse().unwrap(), ..Settings::default() };
        assert_eq!(choose_k(&points, &points, Linkage::Angle, &settings).unwrap().chosen, expected);
    }
}

#[test]
fn the_textbook_path_starts_from_slices_and_gives_ties_to_the_first_centre() {
    // The slices have the means 1 and 3, so both 2s are tied.
    let points = array![[0.0], [2.0], [2.0], [4.0]];
    let centres = textbook_k_means(Points::Dense(&points), 2).unwrap();
    assert_eq!(clusters(&centres, Points::Dense(&points)), [0, 0, 0, 1]);
    assert_eq!(&centres.0, array![[4.0 / 3.0], [4.0]]);
}

#[test]
fn joins_take_the_nearest_pair_first() {
    let found = joins(&array![[0.0], [10.0], [1.0], [13.0]], &[1; 4], 1, Linkage::Ward);
    let pairs: Vec<_> =
        found.iter().map(|join| (join.kept, join.absorbed, join.distance)).collect();
    assert_eq!(pairs, [(0, 2, 1.0), (1, 3, 9.0), (0, 1, 121.0)]);
}

#[test]
fn scaling_keeps_small_differences_of_huge_values_and_survives_a_constant_column() {
    let values = array![[1e15, 5.0], [1e15 + 1.0, 5.0], [1e15 + 8.0, 5.0]];
    for scale in [Scale::Standard, Scale::None] {
        let points = scale.points(&values);
        assert_eq!(points.column(1), array![0.0, 0.0, 0.0]);
        assert!(
            ((points[[2, 0]] - points[[0, 0]]) / (points[[1, 0]] - points[[0, 0]]) - 8.0).abs()
                < 1e-4
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn every_method_gives_k_clusters_largest_first_or_says_why_not(values in vec([0..3u8, 0..3u8, 0..3u8], 1..40), k in 1..9usize) {
        let dense = Array2::from(values.clone()).mapv(f32::from);
        let sparse = SparseMatrix::from_fn(dense.nrows(), 3, |i, entries| {
            entries.extend((0..).zip(row(&dense, i).iter().copied()).filter(|&(_, value)| value != 0.0));
        });
        let distinct = values.iter().collect::<std::collections::HashSet<_>>().len();
        let settings = Settings::default();
        for (points, fitted) in [
            (Points::Dense(&dense), fit_k_means(Points::Dense(&dense), k, &settings)),
            (Points::Sparse(&sparse), fit_k_means(Points::Sparse(&sparse), k, &settings)),
            (Points::Dense(&dense), fit_topics(&dense, &dense, k, &settings)),
        ] {
            prop_assert_eq!(fitted.is_ok(), k <= distinct);
            if let Ok(centres) = fitted {
                let sizes: Vec<usize> = members(clusters(&centres, points), k).iter().map(Vec::len).collect();
                prop_assert!(sizes.is_sorted_by(|a, b| a >= b) && sizes[k - 1] > 0, "{:?}", sizes);
            }
        }
        prop_assert!((1..=distinct).contains(&choose_k(&dense, &dense, Linkage::Ward, &settings).unwrap().chosen));
    }
}

//! Scores against scikit-learn 1.9 and scipy, and the gate.

use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};
use shiwake_evaluation::{
    Contingency, Estimate, Metric, Minimum, agreement, coherence, story_scores,
};

/// Labels as letters, and clusters as digits with `-` for none.
fn contingency(labels: &str, clusters: &str) -> Contingency {
    Contingency::new(
        labels
            .bytes()
            .map(usize::from)
            .zip(clusters.chars().map(|c| c.to_digit(10).map(|d| d as usize))),
    )
}

#[test]
fn every_metric_equals_the_reference() {
    // From linear_sum_assignment, contingency_matrix, v_measure_score and adjusted_rand_score.
    let cases = [
        ("aaabbbccc", "000111222", [1.000000000, 1.000000000, 1.000000000, 1.000000000]),
        ("aaabbbccc", "000000000", [0.333333333, 0.333333333, 0.000000000, 0.000000000]),
        ("aaabbbccc", "012345678", [0.333333333, 1.000000000, 0.666666667, 0.000000000]),
        ("aaaa", "0000", [1.000000000, 1.000000000, 1.000000000, 1.000000000]),
        ("aaaa", "0123", [0.250000000, 1.000000000, 0.000000000, 0.000000000]),
        ("abcd", "0123", [1.000000000, 1.000000000, 1.000000000, 1.000000000]),
        ("aaaaabbbcc", "0011101222", [0.600000000, 0.700000000, 0.399150229, 0.136690647]),
        ("aabb", "0101", [0.500000000, 0.500000000, 0.000000000, -0.500000000]),
        ("aaaaaaabbbb", "00001110000", [0.636363636, 0.636363636, 0.243870694, -0.015831135]),
        ("aabbccdd", "00001111", [0.500000000, 0.500000000, 0.666666667, 0.363636364]),
        ("aaabbbcccd", "01-11--223", [0.600000000, 0.600000000, 0.562896342, 0.090909091]),
        ("aabb", "----", [0.000000000, 0.000000000, 0.000000000, 0.000000000]),
    ];
    for (labels, clusters, expected) in cases {
        let scores = contingency(labels, clusters).scores();
        for (metric, expected) in [Metric::Accuracy, Metric::Purity, Metric::VMeasure, Metric::Ari]
            .into_iter()
            .zip(expected)
        {
            let found = scores[&metric];
            assert!((found - expected).abs() < 1e-8, "{metric} of {labels}/{clusters}: {found}");
        }
    }
}

#[test]
fn a_minimum_is_met_by_an_equal_score_and_missed_by_a_lower_one() {
    let scores = contingency("aabb", "0010").scores();
    let check = |text: &str| text.parse::<Minimum>().unwrap().check(&scores);
    assert_eq!(check("accuracy=0.75"), None);
    assert!(check("Accuracy = 0.76").unwrap().to_string().contains("accuracy is 0.7500"));
    for wrong in ["accuracy", "accuracy=75", "accuracy=nan", "f2=0.5"] {
        assert!(wrong.parse::<Minimum>().is_err(), "{wrong}");
    }
}

#[test]
fn noise_is_judged_by_the_spread() {
    let best = Estimate::of([0.5, 0.6, 0.7]);
    assert!((best.spread.unwrap() - 0.1).abs() < 1e-12);
    assert_eq!(Estimate::of([0.45, 0.55, 0.65]).within_noise_of(&best), Some(true));
    assert_eq!(Estimate::of([0.2, 0.3, 0.4]).within_noise_of(&best), Some(false));
    assert_eq!(Estimate::of([0.2]).within_noise_of(&Estimate::of([0.9])), None);
}

#[test]
fn story_f1_counts_only_articles_that_share_a_story() {
    // Worked by hand: precision is (1 + 1 + 1/2 + 1/2) / 4, and recall (2/3 + 2/3 + 1/3 + 1) / 4.
    let scores = story_scores(&[Some(0), Some(0), Some(0), None, None], &[1, 1, 2, 2, 3]);
    assert!((scores[&Metric::StoryF1] - 12.0 / 17.0).abs() < 1e-12);
}

#[test]
fn coherence_runs_from_never_together_to_always() {
    assert_eq!(coherence(&[&[0, 1], &[2, 3]], 4), -1.0);
    assert!(coherence(&[&[0, 1], &[1, 2]], 4).abs() < 1e-12);
    assert!((coherence(&[&[0, 1], &[0, 1]], 4) - 1.0).abs() < 1e-12);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn accuracy_is_the_best_of_all_matchings(pairs in vec((0..3usize, option::of(0..4usize)), 1..30)) {
        let clusters: Vec<_> = pairs.iter().map(|&(_, cluster)| cluster).collect();
        let matchings = (0..64).map(|n| [n % 4, n / 4 % 4, n / 16]).filter(|[a, b, c]| a != b && b != c && a != c);
        let right = |matching: [usize; 3]| pairs.iter().filter(|&&(l, c)| c == Some(matching[l])).count();
        let best = matchings.map(right).max().unwrap() as f64 / pairs.len() as f64;
        prop_assert_eq!(Contingency::new(pairs).scores()[&Metric::Accuracy], best);
        let renumbered: Vec<_> = clusters.iter().map(|cluster| cluster.map(|c| 9 - c)).collect();
        prop_assert_eq!(agreement(&clusters, &renumbered), 1.0);
    }
}

//! A score for each category, linear in an article's point and its terms.

use crate::{calibration, ridge};
use ndarray::{Array2, Axis};
use rayon::prelude::*;
use shiwake_matrix::{SparseMatrix, inner_products, mean_row, normalize, row, top_indices};

/// One example in this many is held out at a time, to see how sure the scores may be.
const FOLDS: usize = 5;
/// So many held-out examples are enough for that.
const ENOUGH_HELD_OUT: usize = 400;

/// The weight of the centre of a category's predicted articles beside what its examples teach,
/// which halves at this many examples each. Predictions as further examples add nothing to that.
const CENTRE_WEIGHT: f32 = 0.35;
const CENTRE_HALVED_AT: f32 = 25.0;
const CENTRE_ROUNDS: usize = 2;

/// Articles, described in two ways.
#[derive(Clone, Copy, Debug)]
pub struct Features<'a> {
    /// Their points.
    pub points: &'a Array2<f32>,
    /// Their weighted terms.
    pub terms: &'a SparseMatrix,
}

/// A row whose category is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    /// Its row in the [`Features`].
    pub row: usize,
    /// Its category, from 0.
    pub category: usize,
    /// 1 for what the user said, and less for what was inferred.
    pub weight: f32,
}

/// What was learned.
#[derive(Clone, Debug, PartialEq)]
pub struct Classifier {
    /// For each category, the weight of each dimension of a point.
    pub points: Array2<f32>,
    /// The columns of the terms that have weights, ascending.
    pub columns: Vec<u32>,
    /// For each of those, its weight in each category.
    pub terms: Array2<f32>,
}

impl Classifier {
    /// Each article's score in each category.
    pub fn scores(&self, features: Features) -> Array2<f32> {
        inner_products(features.points.view(), self.points.view())
            + features.terms.narrowed(&self.columns).times(&self.terms)
    }

    /// Each article's best category, or its own if it is among the `examples`.
    pub fn categories(&self, features: Features, examples: &[Example]) -> Vec<usize> {
        best_categories(&self.scores(features), examples)
    }
}

fn best_categories(scores: &Array2<f32>, examples: &[Example]) -> Vec<usize> {
    let mut best: Vec<usize> =
        (0..scores.nrows()).map(|at| top_indices(row(scores, at), 1)[0] as usize).collect();
    examples.iter().for_each(|example| best[example.row] = example.category);
    best
}

/// A classifier, with how sure it may be.
#[derive(Debug)]
pub struct Taught {
    /// The classifier.
    pub classifier: Classifier,
    /// The factor on its scores that makes their softmax a probability.
    pub sharpness: f32,
}

/// Learns from `examples`, of which each of the `categories` has one or more, and from the other rows.
pub fn teach(features: Features, examples: &[Example], categories: usize) -> Taught {
    let mut counts = vec![0; categories];
    let number = |example: &Example| {
        counts[example.category] += 1;
        counts[example.category] + example.category
    };
    let numbers: Vec<usize> = examples.iter().map(number).collect();
    let folds = FOLDS.min((FOLDS * ENOUGH_HELD_OUT).div_ceil(examples.len()));
    let held_out_scores = |fold: usize| {
        let is_held = |&(example, number): &(&Example, &usize)| {
            number % FOLDS == fold && counts[example.category] > 1 && example.weight >= 1.0
        };
        let (held, kept): (Vec<_>, Vec<_>) = examples.iter().zip(&numbers).partition(is_held);
        if held.is_empty() {
            return Vec::new();
        }
        let kept: Vec<Example> = kept.into_iter().map(|(example, _)| *example).collect();
        let rows: Vec<usize> = held.iter().map(|(example, _)| example.row).collect();
        let (points, terms) =
            (features.points.select(Axis(0), &rows), features.terms.select(&rows));
        let scores =
            fit(features, &kept, categories).scores(Features { points: &points, terms: &terms });
        held.iter()
            .enumerate()
            .map(|(at, (example, _))| (row(&scores, at).to_vec(), example.category))
            .collect()
    };
    let (classifier, trials) = rayon::join(
        || fit(features, examples, categories),
        || (0..folds).into_par_iter().flat_map_iter(held_out_scores).collect::<Vec<_>>(),
    );
    Taught { classifier, sharpness: calibration::sharpness(&trials) }
}

fn fit(features: Features, examples: &[Example], categories: usize) -> Classifier {
    let mut classifier = ridge::fit(features, examples, categories);
    let by_terms = features.terms.narrowed(&classifier.columns).times(&classifier.terms);
    let own = classifier.points.clone();
    let blend =
        CENTRE_WEIGHT / (1.0 + examples.len() as f32 / categories as f32 / CENTRE_HALVED_AT);
    let predict = |classifier: &Classifier| {
        let scores = inner_products(features.points.view(), classifier.points.view()) + &by_terms;
        best_categories(&scores, examples)
    };
    for _ in 0..CENTRE_ROUNDS {
        let predicted = predict(&classifier);
        for (category, mut weights) in classifier.points.rows_mut().into_iter().enumerate() {
            let mut centre = mean_row(
                features.points,
                (0..predicted.len()).filter(|&at| predicted[at] == category),
            );
            normalize(&mut centre);
            weights
                .iter_mut()
                .zip(row(&own, category))
                .zip(centre)
                .for_each(|((w, own), c)| *w = own + blend * c);
        }
    }
    classifier
}

#[cfg(test)]
mod tests {
    use super::*;
    use ndarray::array;

    #[test]
    fn a_shared_term_decides_where_the_points_cannot() {
        let points = array![[1.0], [1.0], [1.0], [1.0]];
        let terms = SparseMatrix::from_fn(4, 2, |at, row| row.push((at as u32 % 2, 1.0)));
        let features = Features { points: &points, terms: &terms };
        let examples = [0, 1].map(|at| Example { row: at, category: 1 - at, weight: 1.0 });
        let scores = teach(features, &examples, 2).classifier.scores(features);
        assert!(scores[[2, 1]] > scores[[2, 0]] && scores[[3, 0]] > scores[[3, 1]]);
    }
}

//! One clustering from several, so that no single start's luck decides.

use crate::Points;
use crate::centres::{members, nearest};
use crate::k_means::iterate;
use shiwake_matrix::SparseMatrix;

/// A trial whose modularity is this much below the best counts for 1/e of it.
const TEMPERATURE: f32 = 0.005;
const VOTING_ROUNDS: u64 = 10;

/// A clustering of the sample, with the graph's verdict.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub score: f64,
    pub groups: Vec<Vec<usize>>,
}

/// The adjusted Rand index of two clusterings of `count` points.
fn agreement(one: &[Vec<usize>], other: &[Vec<usize>], count: usize) -> f64 {
    let pairs = |size: usize| (size * size.saturating_sub(1) / 2) as f64;
    let mut group_of = vec![0; count];
    other
        .iter()
        .enumerate()
        .for_each(|(at, group)| group.iter().for_each(|&point| group_of[point] = at));
    let shared = |group: &Vec<usize>| {
        let mut sizes = vec![0; other.len()];
        group.iter().for_each(|&point| sizes[group_of[point]] += 1);
        sizes.into_iter().map(pairs).sum::<f64>()
    };
    let [a, b] =
        [one, other].map(|groups| groups.iter().map(|group| pairs(group.len())).sum::<f64>());
    let chance = a * b / pairs(count).max(1.0);
    (one.iter().map(shared).sum::<f64>() - chance) / ((a + b) / 2.0 - chance).max(1.0)
}

fn weights(trials: &[Trial], temperature: f32) -> Vec<f64> {
    let best = trials.iter().map(|trial| trial.score).fold(f64::MIN, f64::max);
    trials.iter().map(|trial| ((trial.score - best) / f64::from(temperature)).exp()).collect()
}

/// The trial that is most like the good ones; the first on a tie.
pub(crate) fn most_central(trials: &[Trial], count: usize, temperature: f32) -> &Trial {
    let weights = weights(trials, temperature);
    let support = |trial: &Trial| {
        trials
            .iter()
            .zip(&weights)
            .map(|(other, weight)| weight * agreement(&trial.groups, &other.groups, count))
            .sum::<f64>()
    };
    let supported = trials.iter().map(|trial| (support(trial), trial));
    supported
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .expect("there is a trial")
        .1
}

/// The most central trial, with each point moved to where the good trials put it.
pub(crate) fn vote(trials: Vec<Trial>, count: usize) -> Vec<Vec<usize>> {
    let (mut rows, mut columns) = (vec![Vec::new(); count], 0);
    for (trial, weight) in trials.iter().zip(weights(&trials, TEMPERATURE)) {
        for group in &trial.groups {
            group.iter().for_each(|&point| rows[point].push((columns, weight.sqrt() as f32)));
            columns += 1;
        }
    }
    let memberships =
        SparseMatrix::from_fn(count, columns as usize, |point, row| row.extend(&rows[point]));
    let (memberships, start) =
        (Points::Sparse(&memberships), &most_central(&trials, count, TEMPERATURE).groups);
    let mut groups = members(
        nearest(memberships, &iterate(memberships, memberships.means(start), VOTING_ROUNDS)),
        start.len(),
    );
    groups.retain(|group| !group.is_empty());
    groups
}

//! Signs of quality that need no labels.

use crate::{Contingency, Estimate};

/// The adjusted Rand index between two clusterings of the same articles.
pub fn agreement(a: &[Option<usize>], b: &[Option<usize>]) -> f64 {
    let as_labels = a.iter().map(|cluster| cluster.map_or(0, |cluster| cluster + 1));
    Contingency::new(as_labels.zip(b.iter().copied())).ari()
}

/// The agreement between each pair of runs; `None` for a single run.
pub fn stability(runs: &[&[Option<usize>]]) -> Option<Estimate> {
    (runs.len() > 1).then(|| Estimate::of(pairs(runs).map(|(a, b)| agreement(a, b))))
}

/// How much one cluster's keywords occur together: their mean normalised pointwise mutual
/// information, from -1 (never) to 1 (always). Each keyword is the sorted articles that hold it.
pub fn coherence(keywords: &[&[u32]], articles: usize) -> f64 {
    let share = |count: usize| count as f64 / articles as f64;
    let npmi = |(a, b): (&&[u32], &&[u32])| {
        let together = a.iter().filter(|article| b.binary_search(article).is_ok()).count();
        match together {
            0 => -1.0,
            _ if together == articles => 1.0,
            _ => (share(together) / (share(a.len()) * share(b.len()))).ln() / -share(together).ln(),
        }
    };
    Estimate::of(pairs(keywords).map(npmi)).mean
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(i, a)| items[..i].iter().map(move |b| (a, b)))
}

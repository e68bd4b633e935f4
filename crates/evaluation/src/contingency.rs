//! How many articles of each label fell in each cluster, and the scores that follow from it.

use crate::Scores;
use pathfinding::prelude::{Matrix, kuhn_munkres};
use std::collections::{BTreeMap, BTreeSet};

/// Each article's label.
#[derive(Clone, Debug)]
pub struct Labels {
    /// The distinct labels, sorted.
    pub names: Vec<String>,
    /// For each article, its label's place in `names`.
    pub of_article: Vec<usize>,
}

impl Labels {
    /// Numbers the labels.
    pub fn new(labels: &[impl AsRef<str>]) -> Self {
        let names: BTreeSet<&str> = labels.iter().map(AsRef::as_ref).collect();
        let names: Vec<String> = names.into_iter().map(String::from).collect();
        let place = |label: &str| names.partition_point(|name| name.as_str() < label);
        Self { of_article: labels.iter().map(|label| place(label.as_ref())).collect(), names }
    }
}

/// The table of labels against clusters.
///
/// Unclustered articles are wrong for accuracy and purity, and one more cluster for the others.
#[derive(Clone, Debug)]
pub struct Contingency {
    cells: BTreeMap<(usize, Option<usize>), usize>,
    label_sizes: Vec<usize>,
    cluster_sizes: BTreeMap<Option<usize>, usize>,
}

impl Contingency {
    /// Counts the articles. `clusters` has one entry per article of `labels`.
    pub fn new(labels: &Labels, clusters: &[Option<usize>]) -> Self {
        Self::from_pairs(labels.of_article.iter().copied().zip(clusters.iter().copied()))
    }

    pub(crate) fn from_pairs(pairs: impl Iterator<Item = (usize, Option<usize>)>) -> Self {
        let (mut cells, mut cluster_sizes) = (BTreeMap::new(), BTreeMap::new());
        let mut label_sizes = Vec::new();
        for (label, cluster) in pairs {
            *cells.entry((label, cluster)).or_default() += 1;
            *cluster_sizes.entry(cluster).or_default() += 1;
            label_sizes.resize(label_sizes.len().max(label + 1), 0);
            label_sizes[label] += 1;
        }
        Self { cells, label_sizes, cluster_sizes }
    }

    /// The number of articles with this label in this cluster.
    pub fn count(&self, label: usize, cluster: Option<usize>) -> usize {
        self.cells.get(&(label, cluster)).copied().unwrap_or(0)
    }

    /// The one-to-one matching of clusters to labels that places most articles right.
    pub fn matching(&self) -> BTreeMap<usize, usize> {
        let clusters: Vec<usize> = self.cluster_sizes.keys().flatten().copied().collect();
        let labels = self.label_sizes.len();
        // The solver wants no more rows than columns.
        let pair = |(row, column): (usize, usize)| {
            if labels <= clusters.len() { (clusters[column], row) } else { (clusters[row], column) }
        };
        let weight = |(cluster, label)| self.count(label, Some(cluster)) as i64;
        let (rows, columns) = (labels.min(clusters.len()), labels.max(clusters.len()));
        let weights = Matrix::from_fn(rows, columns, |cell| weight(pair(cell)));
        let pairs = kuhn_munkres(&weights).1.into_iter().enumerate().map(pair);
        pairs.filter(|&pair| weight(pair) > 0).collect()
    }

    /// Every score.
    pub fn scores(&self) -> Scores {
        let matched = self.matching().into_iter().map(|(c, label)| self.count(label, Some(c)));
        let mut commonest = BTreeMap::new();
        for (&(_, cluster), &count) in self.cells.iter().filter(|((_, c), _)| c.is_some()) {
            let most: &mut usize = commonest.entry(cluster).or_default();
            *most = count.max(*most);
        }
        Scores {
            accuracy: matched.sum::<usize>() as f64 / self.total(),
            purity: commonest.values().sum::<usize>() as f64 / self.total(),
            v_measure: self.v_measure(),
            ari: self.ari(),
        }
    }

    fn total(&self) -> f64 {
        self.label_sizes.iter().sum::<usize>().max(1) as f64
    }

    /// Sums `term` over the labels' sizes, the clusters' sizes and the cells.
    fn sums(&self, term: impl Fn(f64) -> f64) -> [f64; 3] {
        let term = |&count: &usize| if count == 0 { 0.0 } else { term(count as f64) };
        let labels = self.label_sizes.iter().map(term).sum();
        [labels, self.cluster_sizes.values().map(term).sum(), self.cells.values().map(term).sum()]
    }

    fn v_measure(&self) -> f64 {
        let total = self.total();
        let [labels, clusters, joint] = self.sums(|count| count / total * (total / count).ln());
        let both = labels + clusters;
        if both == 0.0 { 1.0 } else { (2.0 * (both - joint) / both).clamp(0.0, 1.0) }
    }

    pub(crate) fn ari(&self) -> f64 {
        let pairs = |count: f64| count * (count - 1.0) / 2.0;
        let [labels, clusters, both] = self.sums(pairs);
        if labels == both && clusters == both {
            return 1.0;
        }
        let expected = labels * clusters / pairs(self.total());
        (both - expected) / (labels.midpoint(clusters) - expected)
    }
}

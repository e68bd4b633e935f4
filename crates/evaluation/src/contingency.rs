//! How many articles of each label fell in each cluster, and the scores that follow from it.

use crate::{Metric, Scores};
use pathfinding::prelude::{Matrix, kuhn_munkres};
use std::collections::BTreeMap;

/// The table of labels against clusters.
///
/// Unclustered articles are wrong for accuracy and purity, and one more cluster for the others.
#[derive(Clone, Debug)]
pub struct Contingency {
    cells: BTreeMap<(usize, Option<usize>), usize>,
    label_sizes: Vec<usize>,
    cluster_sizes: BTreeMap<Option<usize>, usize>,
    /// The clusters that are named as labels are, each with its label.
    named: BTreeMap<usize, usize>,
}

impl Contingency {
    /// Counts articles, each as its label and its cluster.
    pub fn new(pairs: impl IntoIterator<Item = (usize, Option<usize>)>) -> Self {
        let (mut cells, mut cluster_sizes) = (BTreeMap::new(), BTreeMap::new());
        let mut label_sizes = Vec::new();
        for (label, cluster) in pairs {
            *cells.entry((label, cluster)).or_default() += 1;
            *cluster_sizes.entry(cluster).or_default() += 1;
            label_sizes.resize(label_sizes.len().max(label + 1), 0);
            label_sizes[label] += 1;
        }
        Self { cells, label_sizes, cluster_sizes, named: BTreeMap::new() }
    }

    /// Holds these clusters to the labels that they are named after, whatever is in them.
    pub fn with_names(self, named: BTreeMap<usize, usize>) -> Self {
        Self { named, ..self }
    }

    /// The number of articles with this label in this cluster.
    pub fn count(&self, label: usize, cluster: Option<usize>) -> usize {
        self.cells.get(&(label, cluster)).copied().unwrap_or(0)
    }

    /// The one-to-one matching of clusters to labels that places most articles right.
    pub fn matching(&self) -> BTreeMap<usize, usize> {
        let clusters =
            self.cluster_sizes.keys().flatten().copied().filter(|c| !self.named.contains_key(c));
        let labels = (0..self.label_sizes.len())
            .filter(|label| !self.named.values().any(|named| named == label));
        let (clusters, labels): (Vec<usize>, Vec<usize>) = (clusters.collect(), labels.collect());
        // The solver wants no more rows than columns.
        let pair = |(row, column): (usize, usize)| {
            if labels.len() <= clusters.len() {
                (clusters[column], labels[row])
            } else {
                (clusters[row], labels[column])
            }
        };
        let weight = |(cluster, label)| self.count(label, Some(cluster)) as i64;
        let (rows, columns) = (labels.len().min(clusters.len()), labels.len().max(clusters.len()));
        let mut matching = self.named.clone();
        if rows > 0 {
            let weights = Matrix::from_fn(rows, columns, |cell| weight(pair(cell)));
            let pairs = kuhn_munkres(&weights).1.into_iter().enumerate().map(pair);
            matching.extend(pairs.filter(|&pair| weight(pair) > 0));
        }
        matching
    }

    /// A matching that takes the fullest cells first, for when clusters are too many for the best one.
    pub fn greedy_matching(&self) -> BTreeMap<usize, usize> {
        let mut cells: Vec<_> = self
            .cells
            .iter()
            .filter_map(|(&(label, cluster), &count)| Some((count, cluster?, label)))
            .collect();
        cells.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
        let (mut matching, mut is_matched) = (BTreeMap::new(), vec![false; self.label_sizes.len()]);
        for (_, cluster, label) in cells {
            if !matching.contains_key(&cluster) && !std::mem::replace(&mut is_matched[label], true)
            {
                matching.insert(cluster, label);
            }
        }
        matching
    }

    /// For each label, its precision and its recall under the matching.
    pub fn by_label(&self) -> Vec<(f64, f64)> {
        let mut figures = vec![(0.0, 0.0); self.label_sizes.len()];
        for (cluster, label) in
            self.matching().into_iter().filter(|&(_, label)| label < self.label_sizes.len())
        {
            let share =
                |whole: usize| self.count(label, Some(cluster)) as f64 / whole.max(1) as f64;
            figures[label] = (
                share(self.cluster_sizes.get(&Some(cluster)).copied().unwrap_or(0)),
                share(self.label_sizes[label]),
            );
        }
        figures
    }

    /// Accuracy, purity, V-measure and ARI.
    pub fn scores(&self) -> Scores {
        let matched = self.matching().into_iter().map(|(c, label)| self.count(label, Some(c)));
        let mut commonest = BTreeMap::new();
        for (&(_, cluster), &count) in self.cells.iter().filter(|((_, c), _)| c.is_some()) {
            let most: &mut usize = commonest.entry(cluster).or_default();
            *most = count.max(*most);
        }
        Scores::from([
            (Metric::Accuracy, matched.sum::<usize>() as f64 / self.total()),
            (Metric::Purity, commonest.values().sum::<usize>() as f64 / self.total()),
            (Metric::VMeasure, self.v_measure()),
            (Metric::Ari, self.ari()),
        ])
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

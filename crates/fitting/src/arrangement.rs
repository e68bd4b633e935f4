//! Clusters that have their articles, and not yet their numbers and names.

use crate::indices::{FittedRow, grouped};
use crate::origins::Origins;
use crate::{FittedSpace, Prepared};
use shiwake_clustering::Choice;
use shiwake_model::{Cluster, Config, Decision, Position, Sorter};

/// What every way of arranging clusters works on.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub prepared: &'a Prepared,
    pub fitted: &'a FittedSpace,
    pub config: &'a Config,
    pub origins: Option<&'a Origins<'a>>,
}

impl Ground<'_> {
    pub fn decide(&self, sorter: &Sorter) -> (Vec<Decision>, ndarray::Array2<f32>) {
        sorter.decide(&self.fitted.located.rows, || self.fitted.matrix(self.prepared))
    }

    pub fn earlier(&self) -> &[Cluster] {
        self.origins.map_or(&[], |origins| &origins.learned.clusters)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// What it takes over: the user's name, its topic, its dropped keywords.
    pub cluster: Cluster,
    /// Whether it has its number.
    pub is_numbered: bool,
    /// Whether the user has just used its name, which then holds for this run.
    pub keeps_name: bool,
}

impl Draft {
    pub fn continuing(earlier: &Cluster) -> Self {
        Self { cluster: earlier.clone(), is_numbered: true, keeps_name: false }
    }

    pub fn named(name: &str) -> Self {
        let mut draft = Self::default();
        (draft.cluster.name, draft.cluster.named_by_user) = (name.to_owned(), true);
        draft
    }

    pub fn number(&self) -> Option<usize> {
        self.is_numbered.then_some(self.cluster.id)
    }
}

pub(crate) struct Arrangement {
    pub sorter: Sorter,
    /// By [`Position`].
    pub drafts: Vec<Draft>,
    /// The rows that the user placed, each with its cluster.
    pub placed: Vec<(FittedRow, Position)>,
    pub choice: Choice,
}

impl Arrangement {
    /// The rows of each cluster. What the user placed stays so.
    pub fn groups(&self, decisions: &[Decision]) -> Vec<Vec<FittedRow>> {
        let mut clusters: Vec<usize> = decisions.iter().map(|decision| decision.first.0).collect();
        self.placed.iter().for_each(|(row, position)| clusters[row.0] = position.0);
        grouped(clusters, self.drafts.len())
    }

    /// Puts the clusters in order, largest first, and numbers the new ones from `next_id` on.
    pub fn settle(&mut self, groups: &[Vec<FittedRow>], next_id: &mut usize) {
        let mut order: Vec<usize> = (0..self.drafts.len()).collect();
        order.sort_by_key(|&at| std::cmp::Reverse(groups[at].len()));
        let mut moved = vec![Position(0); order.len()];
        order.iter().enumerate().for_each(|(new, &old)| moved[old] = Position(new));
        self.sorter.leaves.iter_mut().for_each(|leaf| leaf.owner = moved[leaf.owner.0]);
        self.placed.iter_mut().for_each(|(_, position)| *position = moved[position.0]);
        self.drafts = order.iter().map(|&at| std::mem::take(&mut self.drafts[at])).collect();
        for draft in self.drafts.iter_mut().filter(|draft| !draft.is_numbered) {
            (draft.cluster.id, draft.is_numbered) = (*next_id, true);
            *next_id += 1;
        }
    }
}

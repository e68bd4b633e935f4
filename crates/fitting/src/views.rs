//! What is shown of a fit: each text's cluster, the typical ones, the tree and the map.

use crate::{ArticleIndex, Changes, Fitted, Prepared};
use ndarray::{Array2, Axis};
use shiwake_clustering::{Choice, Points};
use shiwake_evaluation::{Estimate, coherence};
use shiwake_model::{Assignment, Batch, Coordinates, Learned, Learning, Placed};
use shiwake_topics::{Branch, Tree};
use shiwake_vocabulary::{Columns, holds};

impl Fitted {
    /// What was learned. [`Self::model`] completes it.
    pub fn learned(&self) -> &Learned {
        &self.learned
    }

    /// The articles' terms.
    pub fn prepared(&self) -> &Prepared {
        &self.prepared
    }

    /// The column of each of those terms in the space.
    pub fn columns(&self) -> &Columns {
        &self.sample.columns
    }

    /// The number of terms that passed the filters.
    pub fn term_count(&self) -> usize {
        self.sample.terms
    }

    /// The number of texts that have a point of their own.
    pub fn fitted_count(&self) -> usize {
        self.sample
            .articles
            .iter()
            .filter(|&&article| self.prepared.recalled(article).is_none())
            .count()
    }

    /// How k was settled; `None` if the model was only applied.
    pub fn choice(&self) -> Option<&Choice> {
        self.choice.as_ref()
    }

    /// What became of the earlier model's clusters, if there was one.
    pub fn changes(&self) -> Option<&Changes> {
        self.changes.as_ref()
    }

    /// What came of the labels.
    pub fn learning(&self) -> &Learning {
        &self.learning
    }

    /// Places some of the texts, by the path that any later text takes.
    pub fn place(&self, articles: &[ArticleIndex]) -> Placed {
        let (given, counts) = (
            self.given.as_ref().map(|given| given.select(articles)),
            self.prepared.counts_of(articles),
        );
        let batch = Batch {
            counts: &counts,
            lexicon: &self.prepared.lexicon,
            columns: &self.sample.columns,
        };
        self.learned.place_by_terms(batch, given.as_ref().map(Array2::view))
    }

    /// Where each of the prepared texts belongs.
    pub fn assignments(&self) -> Vec<Assignment> {
        let Self { prepared, sample, learned, .. } = self;
        let mut assignments = vec![None; prepared.keys.len()];
        let of_rows = sample.with_batch(prepared, |batch| {
            learned.assignments(batch, &sample.located, &self.decided)
        });
        for (article, assignment) in sample.articles.iter().zip(of_rows) {
            assignments.get_mut(article.0).into_iter().for_each(|slot| *slot = Some(assignment));
        }
        let others: Vec<ArticleIndex> =
            prepared.texts().filter(|article| assignments[article.0].is_none()).collect();
        for (article, found) in others.iter().zip(self.place(&others).assignments) {
            assignments[article.0] = Some(found);
        }
        let mut assignments: Vec<Assignment> = assignments.into_iter().flatten().collect();
        learned.recall(prepared.keys.iter().copied(), &mut assignments);
        assignments
    }

    /// The topic tree, for clusters of these `sizes`.
    pub fn tree(&self, sizes: &[usize]) -> Option<Tree> {
        let (clusters, sorter) = (self.learned.catalogue.clusters(), &self.learned.sorter);
        let branches = clusters.iter().zip(sizes).map(|(cluster, &size)| {
            let branch = Branch::Leaf { cluster: cluster.id };
            (Tree { name: cluster.name.clone(), size, branch }, cluster.keywords.as_slice())
        });
        let by_cluster = |owned: Vec<(usize, usize)>| -> Vec<Vec<usize>> {
            let of = |id: usize| {
                owned.iter().filter(|&&(_, owner)| owner == id).map(|&(at, _)| at).collect()
            };
            clusters.iter().map(|cluster| of(cluster.id)).collect()
        };
        let centres = match &self.sample.located.rows {
            Coordinates::Sparse(rows) if rows.rows() > 0 => {
                let sketch = self.sample.located.rows.dense(self.learned.config.clustering.seed);
                let owners = self.decided.decisions.iter().map(|decision| decision.cluster);
                Points::Dense(&sketch).means(&by_cluster(owners.enumerate().collect()))
            }
            _ => Points::Dense(&sorter.centres().0).means(&by_cluster(sorter.final_leaves())),
        };
        shiwake_topics::tree(&centres, branches.collect())
    }

    /// A place on the map for each of `articles`. A duplicate shares its original's.
    pub fn map(&self, articles: &[ArticleIndex]) -> Vec<Option<[f32; 2]>> {
        let row_of = self.sample.rows(&self.prepared);
        let mut rows: Vec<usize> =
            articles.iter().filter_map(|&article| Some(row_of(article)?.0)).collect();
        rows.sort_unstable();
        rows.dedup();
        if rows.is_empty() {
            return vec![None; articles.len()];
        }
        let seed = self.learned.config.clustering.seed;
        let points = self.sample.located.rows.dense(seed).select(Axis(0), &rows);
        let ids = self.learned.catalogue.ids();
        let place_in_list = |id: usize| ids.iter().position(|&other| other == id).unwrap_or(0);
        let places = shiwake_topics::layout(
            &points,
            &rows
                .iter()
                .map(|&row| place_in_list(self.decided.decisions[row].cluster))
                .collect::<Vec<_>>(),
            seed,
        );
        articles
            .iter()
            .map(|&article| Some(places[rows.binary_search(&row_of(article)?.0).ok()?]))
            .collect()
    }

    /// How much each cluster's keywords occur together, on average.
    pub fn coherence(&self) -> f64 {
        let prepared = &self.prepared;
        let holders = |term| {
            (0..)
                .zip(&prepared.originals)
                .filter(|&(_, &a)| holds(prepared.counts(a), term))
                .map(|(at, _)| at)
                .collect()
        };
        let of_cluster = |cluster: &shiwake_model::Cluster| {
            let lists: Vec<Vec<u32>> = cluster
                .keywords
                .iter()
                .filter_map(|keyword| prepared.find(&keyword.term))
                .map(holders)
                .collect();
            coherence(
                &lists.iter().map(Vec::as_slice).collect::<Vec<_>>(),
                prepared.originals.len(),
            )
        };
        Estimate::of(self.learned.catalogue.clusters().iter().map(of_cluster)).mean
    }
}

//! What is shown of a fit: each text's cluster, the typical ones, the tree and the map.

use crate::indices::grouped;
use crate::{ArticleIndex, Fitted};
use ndarray::{Array2, Axis};
use shiwake_clustering::Points;
use shiwake_evaluation::{Estimate, coherence};
use shiwake_model::{Assignment, Coordinates, Placed};
use shiwake_topics::{Branch, Tree};
use shiwake_vocabulary::holds;

impl Fitted {
    /// Places some of the texts, by the path that any later text takes.
    pub fn place(&self, articles: &[ArticleIndex]) -> Placed {
        let given = self.given.as_ref().map(|given| given.select(articles));
        self.learned.place_counts(
            &self.prepared.counts_of(articles),
            &self.fitted.columns,
            given.as_ref().map(Array2::view),
        )
    }

    /// Where each of the prepared `texts` belongs.
    pub fn assignments(&self, texts: &[&str]) -> Vec<Assignment> {
        let Self { prepared, fitted, learned, .. } = self;
        let mut assignments = vec![None; texts.len()];
        let of_rows = learned.assignments(
            &prepared.counts_of(&fitted.articles),
            &fitted.columns,
            &fitted.located,
            (&self.decisions, &self.scores),
        );
        for (article, assignment) in
            fitted.articles.iter().zip(of_rows).filter(|(article, _)| article.0 < texts.len())
        {
            assignments[article.0] = Some(assignment);
        }
        let others: Vec<ArticleIndex> =
            prepared.texts().filter(|article| assignments[article.0].is_none()).collect();
        others
            .iter()
            .zip(self.place(&others).assignments)
            .for_each(|(article, found)| assignments[article.0] = Some(found));
        let mut assignments: Vec<Assignment> = assignments.into_iter().flatten().collect();
        learned.recall(texts, &mut assignments);
        assignments
    }

    fn groups(&self) -> Vec<Vec<crate::indices::FittedRow>> {
        grouped(self.decisions.iter().map(|decision| decision.first.0), self.learned.clusters.len())
    }

    /// The topic tree, for clusters of these `sizes`.
    pub fn tree(&self, sizes: &[usize]) -> Option<Tree> {
        let leaves = self.learned.clusters.iter().zip(sizes).map(|(cluster, &size)| {
            let branch = Branch::Leaf { cluster: cluster.id };
            (Tree { name: cluster.name.clone(), size, branch }, cluster.keywords.as_slice())
        });
        let sorter = &self.learned.sorter;
        let centres = match &self.fitted.located.rows {
            Coordinates::Sparse(rows) if rows.rows() > 0 => {
                let sketch = self.fitted.located.rows.dense(self.learned.config.clustering.seed);
                Points::Dense(&sketch).means(&crate::indices::all_plain(&self.groups()))
            }
            _ => {
                let owned = shiwake_clustering::members(
                    sorter.leaves.iter().map(|leaf| leaf.owner.0),
                    sizes.len(),
                );
                Points::Dense(&sorter.centres.0).means(&owned)
            }
        };
        shiwake_topics::tree(&centres, leaves.collect())
    }

    /// A place on the map for each of `articles`. A duplicate shares its original's.
    pub fn map(&self, articles: &[ArticleIndex]) -> Vec<Option<[f32; 2]>> {
        let row_of = self.fitted.rows(&self.prepared);
        let mut rows: Vec<usize> =
            articles.iter().filter_map(|&article| Some(row_of(article)?.0)).collect();
        rows.sort_unstable();
        rows.dedup();
        if rows.is_empty() {
            return vec![None; articles.len()];
        }
        let seed = self.learned.config.clustering.seed;
        let points = self.fitted.located.rows.dense(seed).select(Axis(0), &rows);
        let places = shiwake_topics::layout(
            &points,
            &rows.iter().map(|&row| self.decisions[row].first.0).collect::<Vec<_>>(),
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
        Estimate::of(self.learned.clusters.iter().map(of_cluster)).mean
    }
}

//! A corpus, clustered and named.

mod describe;
mod explain;
mod lineage;
mod subtopics;

pub use explain::{Explanation, TermReport};
pub use lineage::Lineage;
pub use subtopics::{Subtopic, Subtopics};

pub(crate) use describe::keywords;

use crate::model::Learned;
use crate::novelty::Novelty;
use crate::partition::Partition;
use crate::{Assignment, Cluster, Config, Error, Model, OnProgress, Prepared, Progress};
use ndarray::Axis;
use shiwake_clustering::{Choice, Placement, Points};
use shiwake_topics::{Branch, Tree};

/// The result of clustering a corpus.
#[derive(Debug)]
pub struct Fit {
    prepared: Prepared,
    partition: Partition,
    config: Config,
    clusters: Vec<Cluster>,
    placements: Vec<Option<Placement>>,
    lineage: Lineage,
}

impl Fit {
    /// Clusters `texts`. With a `previous` model, topics that persist keep their numbers and names.
    #[doc(hidden)]
    pub fn new(
        texts: &[&str],
        config: &Config,
        previous: Option<&Model>,
        progress: OnProgress,
    ) -> Result<Self, Error> {
        let prepared = Prepared::new(texts, config, progress)?;
        let mut partition = Partition::fit(&prepared, config, progress)?;
        let lineage = match previous {
            Some(previous) => Lineage::trace(previous, texts, &prepared, &mut partition, config)?,
            None => Lineage::first(&prepared, &mut partition, config),
        };
        progress(Progress::Stage("name"));
        let clusters = describe::clusters(&prepared, &partition, &lineage, texts, config);
        let placements = partition.place_all(&prepared);
        Ok(Self { prepared, partition, config: config.clone(), clusters, placements, lineage })
    }

    /// The clusters, largest first.
    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    /// The cluster of each text, in order.
    pub fn assignments(&self) -> Vec<Assignment> {
        let assign = |placement: &Placement| Assignment::new(placement, &self.clusters);
        self.placements.iter().map(|p| p.as_ref().map(assign).unwrap_or_default()).collect()
    }

    /// For each text, the index of the earlier one that it repeats.
    pub fn duplicate_of(&self) -> &[Option<usize>] {
        &self.prepared.reprints.duplicate_of
    }

    /// The model that sorts further articles into these clusters.
    pub fn model(&self) -> Model {
        self.model_with(Novelty::fit(&self.prepared, &self.partition, &self.config))
    }

    /// A model that calls nothing novel, which saves the trial fits that [`Self::model`] makes.
    #[doc(hidden)]
    pub fn model_without_novelty(&self) -> Model {
        self.model_with(Novelty::default())
    }

    fn model_with(&self, novelty: Novelty) -> Model {
        let learned = Learned {
            config: self.config.to_portable_toml(),
            boilerplate: self.prepared.reprints.boilerplate.clone(),
            space: self.partition.fitted.space.clone(),
            centres: self.partition.centres.clone(),
            clusters: self.clusters.clone(),
            next_id: self.lineage.next_id,
            novelty,
        };
        Model::new(learned, self.config.clone())
    }
}

/// What the command line shows beyond that.
#[doc(hidden)]
impl Fit {
    pub fn prepared(&self) -> &Prepared {
        &self.prepared
    }

    pub fn choice(&self) -> &Choice {
        &self.partition.choice
    }

    pub fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// The names in `[topics]` that no article is about.
    pub fn absent_topics(&self) -> Vec<&str> {
        let is_absent =
            |name: &&String| !self.partition.topic_names.iter().flatten().any(|tied| tied == *name);
        self.config.topics.keys().filter(is_absent).map(String::as_str).collect()
    }

    /// The number of articles that were fitted on.
    pub fn fitted(&self) -> usize {
        self.partition.fitted.articles.len()
    }

    /// For each cluster, its `count` best fitting articles. Duplicates are left out.
    pub fn typical(&self, count: usize) -> Vec<Vec<usize>> {
        let fit = |article: usize| self.placements[article].map_or(0.0, |placement| placement.fit);
        let best = |rows: Vec<usize>| {
            let mut articles: Vec<usize> =
                rows.iter().map(|&row| self.partition.fitted.articles[row]).collect();
            articles.sort_by(|&a, &b| fit(b).total_cmp(&fit(a)));
            articles.truncate(count);
            articles
        };
        self.partition.groups().into_iter().map(best).collect()
    }

    /// The topic tree, for clusters of these `sizes`.
    pub fn tree(&self, sizes: &[usize]) -> Option<Tree> {
        let leaves = self.clusters.iter().zip(sizes).map(|(cluster, &size)| {
            let branch = Branch::Leaf { cluster: cluster.id };
            (Tree { name: cluster.name.clone(), size, branch }, cluster.keywords.as_slice())
        });
        let centres = match self.partition.fitted.located.rows.points() {
            Points::Dense(_) => self.partition.centres.rows().clone(),
            Points::Sparse(_) => {
                let sketch = self.partition.fitted.located.rows.dense(self.config.clustering.seed);
                Points::Dense(&sketch).means(&self.partition.groups())
            }
        };
        shiwake_topics::tree(&centres, leaves.collect())
    }

    /// A place on the map for each of `articles`. A duplicate shares its original's.
    pub fn map(&self, articles: &[usize]) -> Vec<Option<[f32; 2]>> {
        let fitted = &self.partition.fitted;
        let row_of = |&article: &usize| {
            fitted.articles.binary_search(&self.duplicate_of()[article].unwrap_or(article)).ok()
        };
        let mut rows: Vec<usize> = articles.iter().filter_map(row_of).collect();
        rows.sort_unstable();
        rows.dedup();
        let cluster = |&row: &usize| self.placements[fitted.articles[row]].map_or(0, |p| p.nearest);
        let seed = self.config.clustering.seed;
        let points = fitted.located.rows.dense(seed).select(Axis(0), &rows);
        let places =
            shiwake_topics::layout(&points, &rows.iter().map(cluster).collect::<Vec<_>>(), seed);
        articles
            .iter()
            .map(|article| Some(places[rows.binary_search(&row_of(article)?).ok()?]))
            .collect()
    }
}

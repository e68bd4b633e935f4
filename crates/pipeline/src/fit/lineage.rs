//! Numbers and names that carry over from an earlier model.

use crate::partition::Partition;
use crate::{Cluster, Config, Model, Prepared};
use shiwake_clustering::{K, refine};
use shiwake_topics::{Origin, heirs, starting_groups};

/// How a fit's clusters relate to those of the model that it continues.
#[derive(Clone, Debug)]
pub struct Lineage {
    /// The numbers of the clusters that the earlier model did not have.
    pub new: Vec<usize>,
    /// The earlier clusters that none carries on.
    pub gone: Vec<Cluster>,
    pub(super) ids: Vec<usize>,
    pub(super) names: Vec<Option<String>>,
    pub(super) next_id: usize,
}

impl Lineage {
    /// For a fit that continues nothing.
    pub(super) fn first(k: usize) -> Self {
        Self {
            new: Vec::new(),
            gone: Vec::new(),
            ids: (0..k).collect(),
            names: vec![None; k],
            next_id: k,
        }
    }

    /// Matches the clusters to those of `previous`. Where k is free, k-means first starts again
    /// from the earlier topics, so that a topic is not split or merged by chance.
    pub(super) fn trace(
        previous: &Model,
        prepared: &Prepared,
        partition: &mut Partition,
        config: &Config,
    ) -> Self {
        let earlier = previous.clusters();
        let assignments = previous.assign_counts(&prepared.counts, &prepared.lexicon, None);
        let origin = |&article: &usize| Origin {
            topic: earlier
                .iter()
                .position(|cluster| Some(cluster.id) == assignments[article].cluster),
            novel: assignments[article].novel,
        };
        let origins: Vec<Origin> = partition.fitted.articles.iter().map(origin).collect();
        if config.clustering.k == K::Auto && config.topics.is_empty() {
            let groups = starting_groups(&origins, earlier.len(), partition.groups());
            let points = partition.fitted.located.rows.points();
            partition.move_centres(refine(points, points.means(&groups), groups.len()));
            partition.choice = shiwake_clustering::Choice::only(partition.centres.k(), true);
            partition.topic_names = vec![None; partition.centres.k()];
        }

        let heirs = heirs(&origins, earlier.len(), &partition.groups());
        let first_new = previous.learned.next_id;
        let mut next_id = first_new;
        let number = |heir: &Option<usize>| match *heir {
            Some(topic) => earlier[topic].id,
            None => {
                next_id += 1;
                next_id - 1
            }
        };
        let ids = heirs.iter().map(number).collect();
        let gone = (0..earlier.len()).filter(|&topic| !heirs.contains(&Some(topic)));
        Self {
            new: (first_new..next_id).collect(),
            gone: gone.map(|topic| earlier[topic].clone()).collect(),
            names: heirs.iter().map(|heir| heir.map(|topic| earlier[topic].name.clone())).collect(),
            ids,
            next_id,
        }
    }
}

//! Numbers and names that carry over from an earlier model.

use crate::partition::Partition;
use crate::{Cluster, Config, Error, Model, Prepared};
use shiwake_clustering::{Centres, Choice, K, refine};
use shiwake_topics::{Origin, heirs, starting_groups};

/// How a fit's clusters relate to those of the model that it continues.
#[derive(Clone, Debug)]
pub struct Lineage {
    /// The numbers of the clusters that the earlier model did not have.
    pub new: Vec<usize>,
    /// The earlier clusters that none carries on.
    pub gone: Vec<Cluster>,
    pub(super) ids: Vec<usize>,
    /// The names that are given, and not made from keywords.
    pub(super) names: Vec<Option<String>>,
    pub(super) next_id: usize,
}

impl Lineage {
    /// For a fit that continues nothing.
    pub(super) fn first(prepared: &Prepared, partition: &mut Partition, config: &Config) -> Self {
        partition.tie_to_topics(prepared, config);
        let (k, names) = (partition.centres.k(), partition.topic_names.clone());
        Self { new: Vec::new(), gone: Vec::new(), ids: (0..k).collect(), names, next_id: k }
    }

    /// Matches the clusters to those of `previous`. Where k is free, k-means first starts again
    /// from the earlier topics, so that a topic is not split or merged by chance.
    pub(super) fn trace(
        previous: &Model,
        texts: &[&str],
        prepared: &Prepared,
        partition: &mut Partition,
        config: &Config,
    ) -> Result<Self, Error> {
        let (earlier, settings) = (previous.clusters(), previous.config());
        let origins = origins(previous, texts, prepared, partition, config)?;
        if config.clustering.k == K::Auto {
            let groups = starting_groups(&origins, earlier.len(), partition.groups());
            let points = partition.fitted.located.rows.points();
            partition.move_centres(refine(points, points.means(&groups), groups.len()));
            partition.choice = Choice::only(partition.centres.k(), true);

            // A named topic takes its own earlier place, and leaves its neighbours theirs.
            let mut groups = partition.groups();
            let k = groups.len();
            let mut heirs = heirs(&origins, earlier.len(), &groups, vec![None; k]).into_iter();
            groups.retain(|_| {
                heirs
                    .next()
                    .flatten()
                    .is_none_or(|at| !config.topics.contains_key(&earlier[at].name))
            });
            let free = Centres::of_groups(partition.fitted.located.rows.points(), groups);
            partition.tie_beside(&free, k..=usize::MAX, prepared, config);
        } else {
            partition.tie_to_topics(prepared, config);
        }

        let by_name = |topic: &Option<String>| {
            earlier.iter().position(|cluster| Some(&cluster.name) == topic.as_ref())
        };
        let heirs = heirs(
            &origins,
            earlier.len(),
            &partition.groups(),
            partition.topic_names.iter().map(by_name).collect(),
        );
        let name = |(heir, topic): (&Option<usize>, &Option<String>)| match (
            heir.map(|at| &earlier[at].name),
            topic,
        ) {
            // An earlier topic's cluster may have been renamed since. A new topic brings its name.
            (Some(name), Some(topic))
                if settings.topics.contains_key(topic) && !settings.topics.contains_key(name) =>
            {
                Some(name.clone())
            }
            (name, topic) => topic.as_ref().or(name).cloned(),
        };
        let first_new = previous.learned.next_id;
        let mut unused = first_new..;
        let ids = heirs
            .iter()
            .filter_map(|heir| heir.map(|at| earlier[at].id).or_else(|| unused.next()))
            .collect();
        let gone = (0..earlier.len()).filter(|&topic| !heirs.contains(&Some(topic)));
        Ok(Self {
            new: (first_new..unused.start).collect(),
            gone: gone.map(|topic| earlier[topic].clone()).collect(),
            names: heirs.iter().zip(&partition.topic_names).map(name).collect(),
            ids,
            next_id: unused.start,
        })
    }
}

/// What `previous` makes of each fitted article.
fn origins(
    previous: &Model,
    texts: &[&str],
    prepared: &Prepared,
    partition: &Partition,
    config: &Config,
) -> Result<Vec<Origin>, Error> {
    let settings = previous.config();
    let assignments =
        if (&settings.tokenizer, settings.reprints) == (&config.tokenizer, config.reprints) {
            previous.assign_counts(&prepared.counts, &prepared.lexicon, None)
        } else {
            previous.assign(texts)?
        };
    let origin = |&article: &usize| Origin {
        topic: previous
            .clusters()
            .iter()
            .position(|cluster| Some(cluster.id) == assignments[article].cluster),
        novel: assignments[article].novel,
    };
    Ok(partition.fitted.articles.iter().map(origin).collect())
}

//! The clusters of a model that continues none.

use crate::labels::no_usable_example;
use crate::sample::FitInput;
use crate::search::free_clusters;
use crate::training::TrainingSet;
use crate::{further, topic_words};
use shiwake_clustering::{Choice, K};
use shiwake_model::{Catalogue, Cluster, Error, Sorter};

/// Examples and the words in `[topics]` define the clusters. With neither, they are found freely.
/// The `catalogue` comes with the examples, and gets the other clusters.
pub(crate) fn sorter(
    input: FitInput,
    catalogue: &mut Catalogue,
) -> Result<(Sorter, Choice), Error> {
    let mut set = TrainingSet::of_lessons(input, catalogue);
    if let Some(cluster) =
        catalogue.clusters().iter().find(|cluster| set.rows(cluster.id).is_empty())
    {
        return Err(no_usable_example(&cluster.name));
    }
    topic_words::add_topics(input, catalogue, &mut set, |_, _| None)?;
    let categories = catalogue.ids();
    if !categories.is_empty() {
        let examples: Vec<_> = categories.iter().map(|&id| set.rows(id)).collect();
        for found in further::find(input, &examples)? {
            let id = found
                .category
                .map_or_else(|| catalogue.add(Cluster::default()), |at| categories[at]);
            set.infer_from_core(id, &found.rows);
        }
    }
    if let Some(sorter) = set.teach(input) {
        let is_chosen =
            !input.config.topics.is_empty() && !matches!(input.config.clustering.k, K::Fixed(_));
        return Ok((sorter, Choice::only(catalogue.clusters().len(), is_chosen)));
    }
    let (centres, choice) = free_clusters(input, input.config.clustering.k)?;
    let ids: Vec<usize> = (0..centres.k()).map(|_| catalogue.add(Cluster::default())).collect();
    Ok((Sorter::nearest(centres, &ids, input.sample.points()), choice))
}

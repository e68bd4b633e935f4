//! Large clusters, split once more.

use crate::describe::keywords;
use crate::finishing::{Earlier, Groups};
use crate::indices::{FittedRow, all_plain, plain};
use crate::origins::Origin;
use crate::sample::FitInput;
use crate::search::search;
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_clustering::{Centres, K, Settings, members};
use shiwake_model::{Cluster, Error, Learned, Subtopic};
use shiwake_topics::{Keyword, unique_names};
use shiwake_vocabulary::Frequencies;

/// A smaller cluster can be read at a glance.
const MIN_SIZE: usize = 12;
const MAX_SUBTOPICS: usize = 8;
/// The choice among starts matters less here than for the clusters themselves.
const RESTARTS: usize = 3;
/// Every coordinate of a centre that no point is to be nearest to.
const OUT_OF_REACH: f32 = 1000.0;

/// Divides the clusters that were `described` anew. The others keep their sub-topics, as does one
/// where the user has named any.
pub(crate) fn divide_all(
    input: FitInput,
    learned: &mut Learned,
    earlier: Earlier,
    described: &[usize],
    groups: &Groups,
) -> Result<(), Error> {
    let known = earlier.learned().and_then(|earlier| earlier.subtopics.as_ref());
    let of_cluster = |cluster: &Cluster| {
        let stays = cluster.subtopics.iter().any(|part| part.named_by_user)
            || !described.contains(&cluster.id);
        let (centres, parts) =
            match (earlier, known.and_then(|all| all.get(&cluster.id)).filter(|_| stays)) {
                (Earlier::Refitted(_, origins), Some(_)) => {
                    (carried(input, origins, cluster), cluster.subtopics.clone())
                }
                (_, Some(centres)) => (centres.clone(), cluster.subtopics.clone()),
                (_, None) => divide(input, cluster, &groups[&cluster.id])?,
            };
        Ok((cluster.id, centres, parts))
    };
    let divided: Vec<_> =
        learned.catalogue.clusters().par_iter().map(of_cluster).collect::<Result<_, Error>>()?;
    let all = learned.subtopics.insert(Default::default());
    for (id, centres, parts) in divided {
        all.insert(id, centres);
        learned.catalogue.cluster_mut(id)?.subtopics = parts;
    }
    Ok(())
}

/// The centres of a cluster's earlier sub-topics, in the new space.
fn carried(input: FitInput, origins: &[Origin], cluster: &Cluster) -> Centres {
    let rows_of = |part: usize| {
        let was_in_it = |row: &FittedRow| {
            (origins[row.0].cluster(), origins[row.0].subtopic) == (Some(cluster.id), Some(part))
        };
        input.rows().filter(was_in_it).collect()
    };
    let parts: Vec<Vec<FittedRow>> = (0..cluster.subtopics.len()).map(rows_of).collect();
    let mut centres = input.sample.points().means(&all_plain(&parts));
    (0..parts.len())
        .filter(|&part| parts[part].is_empty())
        .for_each(|part| centres.row_mut(part).fill(OUT_OF_REACH));
    Centres(centres)
}

/// A cluster's sub-topics and their centres; none if it is small.
fn divide(
    input: FitInput,
    cluster: &Cluster,
    group: &[FittedRow],
) -> Result<(Centres, Vec<Subtopic>), Error> {
    let rows = input.sample.located.rows.select(&plain(group));
    if rows.points().distinct(MIN_SIZE) < MIN_SIZE {
        return Ok((Centres(Array2::zeros((0, input.sample.space.width()))), Vec::new()));
    }
    let settings =
        Settings { k: K::Between(2, MAX_SUBTOPICS), restarts: RESTARTS, ..input.config.clustering };
    let (centres, _) = search(&rows, None, &settings)?;
    let whole =
        Frequencies::new(&input.sample.counts(input.prepared, group), input.prepared.lexicon.len());
    let of_part = |part: &Vec<usize>| {
        let rows: Vec<FittedRow> = part.iter().map(|&at| group[at]).collect();
        keywords(input, &rows, &whole, &cluster.dropped_keywords)
    };
    let parts =
        members(centres.place(rows.points()).iter().map(|placed| placed.nearest), centres.k());
    let keywords: Vec<Vec<Keyword>> = parts.iter().map(of_part).collect();
    let terms: Vec<_> = keywords.iter().map(|keywords| Keyword::terms(keywords)).collect();
    let subtopic = |(name, keywords)| {
        let mut subtopic = Subtopic::default();
        (subtopic.name, subtopic.keywords) = (name, keywords);
        subtopic
    };
    Ok((
        centres,
        unique_names(&terms, &vec![None; terms.len()])
            .into_iter()
            .zip(keywords)
            .map(subtopic)
            .collect(),
    ))
}

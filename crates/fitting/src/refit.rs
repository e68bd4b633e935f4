//! Carries an earlier model's clusters into a new space, and adds the topics that it lacks.

use crate::further::{COVERED, coverage};
use crate::indices::{FittedRow, all_plain};
use crate::origins::Origin;
use crate::sample::FitInput;
use crate::survey::Survey;
use crate::training::TrainingSet;
use crate::{new_topics, topic_words};
use shiwake_clustering::{Centres, K};
use shiwake_model::{Catalogue, Cluster, Error, Learned, Sorter};
use std::collections::BTreeMap;

/// A category that corrections made gets a centre of its own from this many articles on.
const ENOUGH_FOR_A_CENTRE: usize = 10;
/// Rows by the number of their cluster, and by their earlier leaf or their new group.
type Leaves = BTreeMap<(usize, usize), Vec<FittedRow>>;

/// `catalogue` is the earlier model's. It gains the new topics, and loses a cluster only where `k`
/// has no room for one that the user has not named.
pub(crate) fn sorter(
    input: FitInput,
    earlier: &Learned,
    survey: &Survey,
    origins: &[Origin],
    k: K,
    catalogue: &mut Catalogue,
) -> Result<Sorter, Error> {
    let mut set = TrainingSet::of_lessons(input, catalogue);
    topic_words::add_topics(input, catalogue, &mut set, |catalogue, rows| {
        covered_cluster(input, origins, catalogue, rows)
    })?;
    make_room(input, origins, k, catalogue)?;
    let mut has_examples = catalogue.ids();
    has_examples.retain(|&id| !set.rows(id).is_empty());

    let seeks = new_topics::are_sought(earlier, input.config);
    let new = new_topics::find(input, origins, k, catalogue.clusters().len(), seeks)?;
    let mut leaves = carried_leaves(input, earlier, survey, origins, &new.concat());
    leaves.retain(|&(id, _), _| catalogue.cluster(id).is_ok());
    leaves.extend(new.into_iter().map(|rows| ((catalogue.add(Cluster::default()), 0), rows)));

    if earlier.sorter.is_taught() || !input.config.topics.is_empty() || leaves.is_empty() {
        // A category is learned from its examples alone. From its own results it would drift.
        for (&(id, _), rows) in &mut leaves {
            if !catalogue.cluster(id)?.taught || !has_examples.contains(&id) {
                rows.sort_by(|a, b| origins[b.0].fit.total_cmp(&origins[a.0].fit));
                set.infer_from_core(id, rows);
            }
        }
        return set.teach(input).ok_or(Error::NothingShared);
    }
    let (owners, groups): (Vec<usize>, Vec<_>) =
        leaves.into_iter().map(|((id, _), rows)| (id, rows)).unzip();
    let points = input.sample.points();
    Ok(Sorter::nearest(Centres(points.means(&all_plain(&groups))), &owners, points))
}

/// The rows that each earlier leaf is to be the mean of, without those that are `taken`.
fn carried_leaves(
    input: FitInput,
    earlier: &Learned,
    survey: &Survey,
    origins: &[Origin],
    taken: &[FittedRow],
) -> Leaves {
    let (mut leaves, mut is_taken) = (Leaves::new(), vec![false; origins.len()]);
    taken.iter().for_each(|row| is_taken[row.0] = true);
    for (row, origin) in input.rows().zip(origins).filter(|(row, _)| !is_taken[row.0]) {
        origin.place.inspect(|&(leaf, id)| leaves.entry((id, leaf)).or_default().push(row));
    }
    leaves.retain(|&(_, leaf), rows| {
        !earlier.sorter.is_added(leaf) || rows.len() >= ENOUGH_FOR_A_CENTRE
    });

    // Strays would drag a topic that has no news today towards their own subjects.
    for (_, rows) in leaves.iter_mut().filter(|((_, leaf), _)| survey.quiet.contains(leaf)) {
        if !rows.iter().all(|&row| input.is_text(row)) {
            rows.retain(|&row| !input.is_text(row));
        }
    }
    leaves
}

/// The unnamed cluster that a topic's `examples` come from all over, if there is one.
fn covered_cluster(
    input: FitInput,
    origins: &[Origin],
    catalogue: &Catalogue,
    examples: &[FittedRow],
) -> Option<usize> {
    let is_in = |id: usize, row: &FittedRow| origins[row.0].cluster() == Some(id);
    let held = |cluster: &&Cluster| examples.iter().filter(|row| is_in(cluster.id, row)).count();
    let home = catalogue.clusters().iter().max_by_key(held).filter(|home| !home.named_by_user)?;
    let (inside, others): (Vec<_>, Vec<_>) = input
        .rows()
        .filter(|row| is_in(home.id, row))
        .partition(|row| examples.binary_search(row).is_ok());
    let points = input.sample.located.rows.dense(input.config.clustering.seed);
    (inside.len() > 1 && coverage(&points, &inside, &others) >= COVERED).then_some(home.id)
}

/// Refuses a `k` that cannot hold the clusters that the user has named or taught.
pub(crate) fn require_room(k: K, catalogue: &Catalogue) -> Result<(), Error> {
    let named = catalogue.clusters().iter().filter(|cluster| catalogue.is_users(cluster)).count();
    match k {
        K::Fixed(most) | K::Between(_, most) if most < named => Err(Error::Labels(format!(
            "`k` is at most {most}, but you have named, taught or edited {named} topics; raise it, or first merge or drop some"
        ))),
        _ => Ok(()),
    }
}

/// Removes the unnamed clusters with the fewest of today's articles, until `k` holds the rest.
fn make_room(
    input: FitInput,
    origins: &[Origin],
    k: K,
    catalogue: &mut Catalogue,
) -> Result<(), Error> {
    let (K::Fixed(most) | K::Between(_, most)) = k else { return Ok(()) };
    require_room(k, catalogue)?;
    let unnamed = catalogue.clusters().iter().filter(|cluster| !catalogue.is_users(cluster));
    let mut unnamed: Vec<usize> = unnamed.map(|cluster| cluster.id).collect();
    let all = catalogue.clusters().len();
    let size = |id: usize| {
        input
            .rows()
            .filter(|&row| input.is_text(row) && origins[row.0].cluster() == Some(id))
            .count()
    };
    unnamed.sort_by_cached_key(|&id| (size(id), std::cmp::Reverse(id)));
    catalogue.remove(&unnamed[..all.saturating_sub(most)]);
    Ok(())
}

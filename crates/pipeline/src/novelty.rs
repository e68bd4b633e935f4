//! Tells articles of a known topic from those that merely have a nearest cluster.
//!
//! Distance alone cannot: bringing a point to length 1 hides how little of it the model explains.

use crate::partition::Partition;
use crate::prepared::pick;
use crate::space::{FittedSpace, Space};
use crate::{Config, Prepared};
use shiwake_clustering::{Centres, Placement};
use shiwake_vocabulary::{Columns, Counts, Frequencies};

/// The share of unseen articles on known topics that is called novel.
const FALSE_ALARMS: f32 = 0.09;
/// One article in this many is held out of each trial fit.
const FOLDS: usize = 10;
/// Trial fits stop once this many articles have been held out.
const ENOUGH_HELD_OUT: usize = 150;

/// How well a model knows an article: low for an article on a new topic.
pub(crate) fn familiarity(
    counts: &Counts,
    columns: &Columns,
    explained: f32,
    placement: &Placement,
) -> f32 {
    let known = counts.iter().filter(|count| columns.of(count.term).is_some()).count();
    known as f32 / counts.len() as f32 * explained * placement.fit
}

/// The familiarity below which an article is novel. A model knows its own articles too well, so
/// this is measured on articles that are held out of trial fits.
pub(crate) fn threshold(prepared: &Prepared, partition: &Partition, config: &Config) -> f32 {
    let mut cluster_of = vec![0; prepared.counts.len()];
    for (cluster, group) in partition.groups().iter().enumerate() {
        group.iter().for_each(|&row| cluster_of[partition.fitted.articles[row]] = cluster);
    }
    let mut scores = Vec::new();
    for fold in 0..FOLDS {
        if scores.len() < ENOUGH_HELD_OUT {
            scores.extend(held_out_scores(prepared, partition, &cluster_of, fold, config));
        }
    }
    scores.sort_by(f32::total_cmp);
    scores.get((FALSE_ALARMS * scores.len() as f32) as usize).copied().unwrap_or(0.0)
}

fn held_out_scores(
    prepared: &Prepared,
    partition: &Partition,
    cluster_of: &[usize],
    fold: usize,
    config: &Config,
) -> Vec<f32> {
    let rows = partition.fitted.articles.iter().enumerate();
    let side = |held: bool| -> Vec<usize> {
        rows.clone()
            .filter(|(row, _)| (row % FOLDS == fold) == held)
            .map(|(_, &article)| article)
            .collect()
    };
    let (held_out, kept) = (side(true), side(false));
    let frequencies = Frequencies::new(&pick(&prepared.counts, &kept), prepared.lexicon.len());
    // A corpus too small to spare an article says nothing about what is novel.
    let Ok(FittedSpace { space, columns, articles, located, .. }) =
        Space::fit(prepared, &kept, frequencies, config)
    else {
        return Vec::new();
    };
    let groups =
        shiwake_clustering::members(articles.iter().map(|&a| cluster_of[a]), partition.centres.k());
    let centres = Centres::of_groups(located.rows.points(), groups);

    let counts = pick(&prepared.counts, &held_out);
    let located = space.locate(&counts, &columns);
    let placements = centres.place(located.rows.points());
    (0..counts.len())
        .map(|i| familiarity(counts[i], &columns, located.explained[i], &placements[i]))
        .collect()
}

//! Tells articles of a known topic from those that merely have a nearest cluster.
//!
//! Distance alone cannot: bringing a point to length 1 hides how little of it the model explains.

use crate::partition::Partition;
use crate::prepared::pick;
use crate::space::{FittedSpace, Located, Space};
use crate::{Config, Prepared};
use serde::{Deserialize, Serialize};
use shiwake_clustering::{Centres, Placement, Points, members};
use shiwake_vocabulary::{Columns, Counts, Frequencies};

/// The share of unseen articles on known topics that is called novel.
const FALSE_ALARMS: f32 = 0.08;
/// One article in this many is held out of each trial fit.
const FOLDS: usize = 10;
/// Trial fits stop once this many articles have been held out.
const ENOUGH_HELD_OUT: usize = 150;

/// The default calls nothing novel.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Novelty {
    /// Each cluster's mean by word meaning alone, which no neighbour has been mixed into.
    subjects: Option<Centres>,
    /// The familiarity below which an article is novel.
    threshold: f32,
}

impl Novelty {
    /// A model knows its own articles too well, so the threshold is set on articles that are held
    /// out of trial fits.
    pub(crate) fn fit(prepared: &Prepared, partition: &Partition, config: &Config) -> Self {
        let groups = partition.groups();
        let mut cluster_of = vec![0; prepared.counts.len()];
        for (cluster, group) in groups.iter().enumerate() {
            group.iter().for_each(|&row| cluster_of[partition.fitted.articles[row]] = cluster);
        }
        let mut scores = Vec::new();
        for fold in 0..FOLDS {
            if scores.len() < ENOUGH_HELD_OUT {
                scores.extend(held_out_scores(prepared, partition, &cluster_of, fold, config));
            }
        }
        scores.sort_by(f32::total_cmp);
        let threshold =
            scores.get((FALSE_ALARMS * scores.len() as f32) as usize).copied().unwrap_or(0.0);
        Self { threshold, ..Self::of_groups(&partition.fitted.located, groups) }
    }

    fn of_groups(located: &Located, groups: Vec<Vec<usize>>) -> Self {
        let subjects = located
            .meanings
            .as_ref()
            .map(|meanings| Centres::of_groups(Points::Dense(meanings), groups));
        Self { subjects, threshold: 0.0 }
    }

    /// Whether each article is novel.
    pub(crate) fn judge(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        located: &Located,
        placements: &[Placement],
    ) -> Vec<bool> {
        let familiarity = self.familiarity(counts, columns, located, placements);
        familiarity.into_iter().map(|familiarity| familiarity < self.threshold).collect()
    }

    /// How well the model knows each article: its words, their company, and its subject.
    fn familiarity(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        located: &Located,
        placements: &[Placement],
    ) -> Vec<f32> {
        let by_subject = self.subjects.as_ref().zip(located.meanings.as_ref());
        let by_subject =
            by_subject.map(|(subjects, meanings)| subjects.place(Points::Dense(meanings)));
        let of_row = |(row, counts): (usize, &&Counts)| {
            let known = counts.iter().filter(|count| columns.of(count.term).is_some()).count();
            let fit =
                placements[row].fit * by_subject.as_ref().map_or(1.0, |placed| placed[row].fit);
            (known as f32 / counts.len() as f32).powi(2) * located.explained[row] * fit.sqrt()
        };
        counts.iter().enumerate().map(of_row).collect()
    }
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
        members(articles.iter().map(|&article| cluster_of[article]), partition.centres.k());
    let centres = Centres::of_groups(located.rows.points(), groups.clone());
    let trial = Novelty::of_groups(&located, groups);

    let counts = pick(&prepared.counts, &held_out);
    let located = space.locate(&counts, &columns);
    trial.familiarity(&counts, &columns, &located, &centres.place(located.rows.points()))
}

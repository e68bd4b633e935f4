//! Large clusters, split once more.

use super::{Fit, describe};
use crate::prepared::pick;
use crate::rows::Rows;
use crate::{Assignment, Error};
use rayon::prelude::*;
use shiwake_clustering::{Centres, K, Placement, Settings, members};
use shiwake_topics::Keyword;
use shiwake_vocabulary::Frequencies;

/// A smaller cluster can be read at a glance.
const MIN_SIZE: usize = 12;
const MAX_SUBTOPICS: usize = 8;
/// The choice among starts matters less here than for the clusters themselves.
const RESTARTS: usize = 3;

/// A part of a cluster.
#[derive(Clone, Debug)]
pub struct Subtopic {
    /// Its name.
    pub name: String,
    /// The terms that set it apart within the cluster.
    pub keywords: Vec<Keyword>,
}

/// For each cluster, its parts, if it is large enough to have any.
#[derive(Debug)]
pub struct Subtopics(Vec<Option<(Centres, Vec<Subtopic>)>>);

impl Subtopics {
    /// The parts of the cluster at `index`, largest first.
    pub fn of(&self, index: usize) -> &[Subtopic] {
        self.0[index].as_ref().map_or(&[], |(_, parts)| parts)
    }

    /// The sub-topic of each row, within the cluster that it was placed in.
    pub(crate) fn place(&self, rows: &Rows, placements: &[Placement]) -> Vec<Option<usize>> {
        let mut within = vec![None; placements.len()];
        let groups = members(placements.iter().map(|placement| placement.nearest), self.0.len());
        for (group, split) in groups.iter().zip(&self.0) {
            if let Some((centres, _)) = split {
                let placed = centres.place(rows.select(group).points());
                group.iter().zip(placed).for_each(|(&row, p)| within[row] = Some(p.nearest));
            }
        }
        within
    }
}

#[doc(hidden)]
impl Fit {
    /// Splits the large clusters. `texts` are those that were fitted.
    pub fn subtopics(&self, texts: &[&str]) -> Result<Subtopics, Error> {
        let groups = self.partition.groups();
        groups
            .par_iter()
            .map(|group| self.split(group, texts))
            .collect::<Result<_, _>>()
            .map(Subtopics)
    }

    /// As [`Self::assignments`], with sub-topics.
    pub fn assignments_within(&self, subtopics: &Subtopics) -> Vec<Assignment> {
        let (counts, lexicon) = (&self.prepared.counts, &self.prepared.lexicon);
        self.model_without_novelty().assign_counts(counts, lexicon, Some(subtopics))
    }

    fn split(
        &self,
        group: &[usize],
        texts: &[&str],
    ) -> Result<Option<(Centres, Vec<Subtopic>)>, Error> {
        let rows = self.partition.fitted.located.rows.select(group);
        if rows.points().distinct(MIN_SIZE) < MIN_SIZE {
            return Ok(None);
        }
        let settings = Settings {
            k: K::Between(2, MAX_SUBTOPICS),
            restarts: RESTARTS,
            ..self.config.clustering
        };
        let centres = rows.cluster(None, rows.choose_k(None, &settings)?.chosen, &settings)?;
        let parts = members(centres.place(rows.points()).iter().map(|p| p.nearest), centres.k());
        let parts: Vec<Vec<usize>> =
            parts.iter().map(|part| part.iter().map(|&i| group[i]).collect()).collect();

        let articles = describe::articles_of(&self.partition, &parts);
        let counts = pick(&self.prepared.counts, &articles.concat());
        let whole = Frequencies::new(&counts, self.prepared.lexicon.len());
        let mut keywords = describe::keywords(&self.prepared, &self.partition, &parts, &whole);
        let unnamed = vec![None; parts.len()];
        let names = describe::spell_and_name(
            &self.prepared,
            &articles,
            &mut keywords,
            &unnamed,
            (texts, &self.config),
        );
        let described =
            names.into_iter().zip(keywords).map(|(name, keywords)| Subtopic { name, keywords });
        Ok(Some((centres, described.collect())))
    }
}

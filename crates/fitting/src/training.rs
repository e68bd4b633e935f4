//! The rows that a classifier learns each cluster from.

use crate::indices::{FittedRow, all_plain};
use crate::sample::FitInput;
use shiwake_clustering::Centres;
use shiwake_model::{Catalogue, Sorter};
use shiwake_teaching::{Example, Features, teach};
use std::collections::{BTreeMap, HashSet};

/// The weight of an example that was inferred, against one that the user gave.
const INFERRED_WEIGHT: f32 = 0.5;
/// So many inferred examples are enough for a cluster.
const MAX_INFERRED: usize = 150;
/// The most central share of a cluster stands for it.
const CORE_SHARE: f32 = 0.7;

#[derive(Debug, Default)]
pub(crate) struct TrainingSet {
    /// By the number of their cluster: the rows, each with its weight.
    examples: BTreeMap<usize, Vec<(FittedRow, f32)>>,
    taken: HashSet<FittedRow>,
}

impl TrainingSet {
    /// The rows of the catalogue's lessons. A duplicate teaches through its original.
    pub fn of_lessons(FitInput { prepared, sample, .. }: FitInput, catalogue: &Catalogue) -> Self {
        let (row_of, mut set) = (sample.rows(prepared), Self::default());
        for article in prepared.all() {
            if let Some((lesson, row)) =
                catalogue.lesson(prepared.key(article)).zip(row_of(article))
            {
                set.examples.entry(lesson.cluster).or_default().push((row, 1.0));
                set.taken.insert(row);
            }
        }
        for rows in set.examples.values_mut() {
            rows.sort_by_key(|&(row, _)| row);
            rows.dedup();
        }
        set
    }

    /// Adds those of `rows` that are not examples yet.
    pub fn infer(&mut self, cluster: usize, rows: &[FittedRow]) {
        let spread = rows.iter().step_by(rows.len().div_ceil(MAX_INFERRED).max(1));
        let free = spread.filter(|&&row| self.taken.insert(row)).map(|&row| (row, INFERRED_WEIGHT));
        self.examples.entry(cluster).or_default().extend(free);
    }

    /// Adds the core of `rows`, which come most central first.
    pub fn infer_from_core(&mut self, cluster: usize, rows: &[FittedRow]) {
        self.infer(cluster, &rows[..(CORE_SHARE * rows.len() as f32).ceil() as usize]);
    }

    pub fn rows(&self, cluster: usize) -> Vec<FittedRow> {
        self.examples.get(&cluster).into_iter().flatten().map(|&(row, _)| row).collect()
    }

    /// A sorter for the clusters that have examples, if any has.
    pub fn teach(&self, input: FitInput) -> Option<Sorter> {
        let taught = || self.examples.iter().filter(|(_, rows)| !rows.is_empty());
        let ids: Vec<usize> = taught().map(|(&id, _)| id).collect();
        let mut examples = Vec::new();
        for (category, (_, rows)) in taught().enumerate() {
            examples.extend(rows.iter().map(|&(row, weight)| Example {
                row: row.0,
                category,
                weight,
            }));
        }
        examples.sort_by_key(|example| (example.row, example.category));
        examples.first()?;
        let (points, terms) =
            (input.sample.located.rows.features(), input.sample.matrix(input.prepared));
        let features = Features { points: &points, terms: &terms };
        let taught = teach(features, &examples, ids.len());
        // An article's fit is to all of its cluster, not to the few examples.
        let groups =
            crate::indices::grouped(taught.classifier.categories(features, &examples), ids.len());
        let centres = Centres(input.sample.points().means(&all_plain(&groups)));
        Some(Sorter::taught(taught, centres, &ids))
    }
}

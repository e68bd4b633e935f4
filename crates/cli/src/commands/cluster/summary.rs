//! What is counted over all articles as they pass.

use crate::clustered::{Clustered, Placed};
use crate::labels::Labeller;
use crate::output::row::{Row, rounded, row, title};
use shiwake_corpus::Date;
use shiwake_pipeline::{Assignment, Subtopic};
use shiwake_topics::{CrossTable, Keyword, Tally};
use std::collections::HashMap;

/// The articles that stand for a cluster.
pub const TYPICAL: usize = 5;

pub struct Summary<'c> {
    clustered: &'c Clustered,
    /// Each cluster's place in the list, by its number.
    places: HashMap<usize, usize>,
    pub sizes: Vec<usize>,
    pub subtopic_sizes: HashMap<(usize, usize), usize>,
    pub unclustered: usize,
    dates: Tally<Option<Date>>,
    by: Option<(String, Labeller, Tally<String>)>,
}

impl<'c> Summary<'c> {
    pub fn new(clustered: &'c Clustered, by: Option<(String, Labeller)>) -> Self {
        let clusters = clustered.fit.clusters();
        Self {
            clustered,
            places: clusters
                .iter()
                .enumerate()
                .map(|(place, cluster)| (cluster.id, place))
                .collect(),
            sizes: vec![0; clusters.len()],
            subtopic_sizes: HashMap::new(),
            unclustered: 0,
            dates: Tally::new(clusters.len()),
            by: by.map(|(column, labeller)| (column, labeller, Tally::new(clusters.len()))),
        }
    }

    pub fn add(&mut self, Placed { article, assignment, .. }: &Placed) {
        let Some(place) = assignment.cluster.map(|id| self.places[&id]) else {
            self.unclustered += 1;
            return;
        };
        self.sizes[place] += 1;
        if let Some(subtopic) = assignment.subtopic {
            *self.subtopic_sizes.entry((place, subtopic)).or_default() += 1;
        }
        self.dates.add(article.date, place);
        if let Some((_, labeller, tally)) = &mut self.by {
            tally.add(labeller.label(article).unwrap_or_else(|| "(none)".to_owned()), place);
        }
    }

    pub fn subtopics(&self, place: usize) -> &'c [Subtopic] {
        self.clustered.subtopics.as_ref().map_or(&[], |subtopics| subtopics.of(place))
    }

    pub fn cross_table(&self) -> Option<CrossTable> {
        self.by.as_ref().map(|(column, _, tally)| tally.cross_table(column))
    }

    /// The columns that `cluster` has and `assign` has not.
    pub fn own_columns(&self, Placed { assignment, duplicate_of, .. }: &Placed) -> Row {
        let mut row = row! { "duplicate_of": duplicate_of };
        if self.clustered.subtopics.is_some() {
            let part = assignment.cluster.zip(assignment.subtopic);
            let name = part.map(|(id, part)| &self.subtopics(self.places[&id])[part].name);
            row.extend(row! { "subtopic": subtopic_id(assignment), "subtopic_name": name });
        }
        row
    }

    /// Everything in the JSON result but the articles, the tree and the run.
    pub fn to_object(&self) -> Row {
        let Clustered { fit, sample, .. } = self.clustered;
        let terms = |keywords: &[Keyword]| {
            keywords.iter().map(|keyword| keyword.term.clone()).collect::<Vec<_>>()
        };
        let clusters = fit.clusters().iter().zip(fit.typical(TYPICAL)).enumerate().map(|(place, (cluster, typical))| {
            let typical = typical.iter().map(|&index| &sample.articles[index]);
            let mut row = row! {
                "id": cluster.id,
                "name": cluster.name,
                "size": self.sizes[place],
                "keywords": terms(&cluster.keywords),
                "keyword_weights": cluster.keywords.iter().map(|k| rounded(k.weight)).collect::<Vec<_>>(),
                "typical": typical.map(|a| row! { "id": a.id, "title": title(a) }).collect::<Vec<_>>(),
            };
            let subtopics = self.subtopics(place).iter().enumerate().map(|(part, subtopic)| {
                row! {
                    "id": format!("{}.{part}", cluster.id),
                    "name": subtopic.name,
                    "size": self.subtopic_sizes.get(&(place, part)).unwrap_or(&0),
                    "keywords": terms(&subtopic.keywords),
                }
            });
            if self.clustered.subtopics.is_some() {
                row.extend(row! { "subtopics": subtopics.collect::<Vec<_>>() });
            }
            row
        });
        row! {
            "clusters": clusters.collect::<Vec<_>>(),
            "articles": sample.total,
            "unclustered": self.unclustered,
            "duplicates": fit.duplicate_of().iter().flatten().count(),
            "timeline": self.dates.timeline(),
            "cross_table": self.cross_table(),
        }
    }
}

/// `3.1` for the second part of cluster 3.
pub fn subtopic_id(assignment: &Assignment) -> Option<String> {
    Some(format!("{}.{}", assignment.cluster?, assignment.subtopic?))
}

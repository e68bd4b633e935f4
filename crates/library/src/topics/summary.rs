//! What is counted over all articles.

use super::Fit;
use crate::{Cell, CrossTable, Date, Keyword, Run, Timeline, Tree, rounded};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// The articles that stand for a cluster.
const TYPICAL: usize = 5;
/// In a cross-table, the value of articles that have none.
const NO_VALUE: &str = "(none)";

/// All of a result of topics but its rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TopicSummary {
    /// Largest first.
    pub clusters: Vec<ClusterSummary>,
    /// The number of articles.
    pub articles: usize,
    /// The number with no usable term.
    pub unclustered: usize,
    /// The number that repeat an earlier one.
    pub duplicates: usize,
    /// The number that fit no cluster, where that is judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub novel: Option<usize>,
    /// Articles per cluster and period, if any has a date.
    pub timeline: Option<Timeline>,
    /// Articles per cluster and value, if a column was named.
    pub cross_table: Option<CrossTable>,
    /// Which clusters are near each other.
    pub tree: Option<Tree>,
    /// How it was made.
    pub run: Run,
    /// The numbers of the clusters that the continued model did not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new: Option<Vec<usize>>,
    /// That model's unnamed clusters that a smaller k had no room for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gone: Option<Vec<Gone>>,
}

/// A cluster, with what is counted of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClusterSummary {
    /// Its number.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The number of its articles.
    pub size: usize,
    /// Strongest first.
    pub keywords: Vec<String>,
    /// The strength of each, as a share of the strongest.
    pub keyword_weights: Vec<f64>,
    /// Its best fitting articles.
    pub typical: Vec<Typical>,
    /// Its parts, if those were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtopics: Option<Vec<SubtopicSummary>>,
    /// What most of it is about, in Japanese.
    pub subject: Option<String>,
    /// The same in English.
    pub subject_en: Option<String>,
}

/// An article that stands for its cluster.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Typical {
    /// Its id.
    pub id: Cell,
    /// Its title.
    pub title: String,
    /// Its position in the input, from 0.
    pub position: usize,
}

/// A part of a cluster.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SubtopicSummary {
    /// As in `3.1`.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The number of its articles.
    pub size: usize,
    /// Strongest first.
    pub keywords: Vec<String>,
}

/// A cluster of the continued model that has gone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gone {
    /// Its number, which is not used again.
    pub id: usize,
    /// Its name.
    pub name: String,
}

impl Fit {
    /// Each article's position with its cluster's place in the list, if it has a cluster.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let places: HashMap<usize, usize> =
            self.clusters().iter().enumerate().map(|(place, c)| (c.id, place)).collect();
        self.each_assignment()
            .enumerate()
            .filter_map(move |(position, found)| Some((position, places[&found.cluster?])))
    }

    /// For each cluster, the positions of its best fitting articles. Duplicates are left out.
    pub(super) fn typical(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.clusters().len()];
        let is_held = |position: &usize| self.articles.positions.binary_search(position).is_ok();
        for (position, place) in self
            .places()
            .filter(|(at, _)| is_held(at) && !self.placements.duplicates.contains_key(at))
        {
            groups[place].push((self.assignment(position).fit.unwrap_or(0.0), position));
        }
        let best = |mut group: Vec<(f32, usize)>| {
            group.sort_by(|a, b| b.0.total_cmp(&a.0));
            group.into_iter().take(TYPICAL).map(|(_, position)| position).collect()
        };
        groups.into_iter().map(best).collect()
    }

    /// The clusters with their sizes and typical articles, which is the cheap part of [`Self::summary`].
    pub fn cluster_summaries(&self) -> Vec<ClusterSummary> {
        let mut sizes = HashMap::<_, usize>::new();
        for found in self.each_assignment() {
            *sizes.entry((found.cluster, None)).or_default() += 1;
            *sizes.entry((found.cluster, found.subtopic)).or_default() +=
                usize::from(found.subtopic.is_some());
        }
        let describe = |(cluster, typical): (&crate::Cluster, Vec<usize>)| {
            let size = |part| sizes.get(&(Some(cluster.id), part)).copied().unwrap_or(0);
            let subtopics =
                cluster.subtopics.iter().enumerate().map(|(part, subtopic)| SubtopicSummary {
                    id: format!("{}.{part}", cluster.id),
                    name: subtopic.name.clone(),
                    size: size(Some(part)),
                    keywords: Keyword::terms(&subtopic.keywords),
                });
            let typical = typical.into_iter().filter_map(|position| {
                let article =
                    &self.articles.sample[self.articles.positions.binary_search(&position).ok()?];
                Some(Typical {
                    id: article.id.clone(),
                    title: article.headline().into_owned(),
                    position,
                })
            });
            ClusterSummary {
                id: cluster.id,
                name: cluster.name.clone(),
                size: size(None),
                keywords: cluster.terms(),
                keyword_weights: cluster
                    .keywords
                    .iter()
                    .map(|keyword| rounded(keyword.weight))
                    .collect(),
                typical: typical.collect(),
                subtopics: self.fitted.learned().subtopics.is_some().then(|| subtopics.collect()),
                subject: cluster.subject.as_ref().map(|subject| subject.ja.clone()),
                subject_en: cluster.subject.as_ref().map(|subject| subject.en.clone()),
            }
        };
        self.clusters().iter().zip(self.typical()).map(describe).collect()
    }

    /// The clusters against the column that `by` named.
    pub fn cross_table(&self) -> Option<CrossTable> {
        let by = self.by.as_ref()?;
        let values =
            self.places().map(|(position, place)| (by.value(position).unwrap_or(NO_VALUE), place));
        Some(CrossTable::new(&by.name, values, self.clusters().len()))
    }

    /// The numbers of the clusters that the continued model did not have.
    pub fn new_clusters(&self) -> Option<&[usize]> {
        self.fitted.changes().map(|changes| &changes.new[..])
    }

    /// The number of articles for each cluster's number and day.
    pub fn days(&self) -> BTreeMap<(usize, Date), usize> {
        let mut days = BTreeMap::new();
        let dated = self
            .each_assignment()
            .zip(&self.articles.dates)
            .filter_map(|(found, &day)| found.cluster.zip(day));
        dated.for_each(|key| *days.entry(key).or_default() += 1);
        days
    }

    /// All but the rows.
    pub fn summary(&self) -> TopicSummary {
        let (clusters, fitted) = (self.cluster_summaries(), &self.fitted);
        let sizes: Vec<usize> = clusters.iter().map(|cluster| cluster.size).collect();
        let run = Run::new(&self.session, &self.articles.corpus, &fitted.learned().config);
        let gone = |cluster: &crate::Cluster| Gone { id: cluster.id, name: cluster.name.clone() };
        TopicSummary {
            articles: self.articles.total(),
            unclustered: self.articles.total() - sizes.iter().sum::<usize>(),
            duplicates: self.placements.duplicates.len(),
            novel: (self.is_assigned() || fitted.learned().is_guided())
                .then(|| self.each_assignment().filter(|found| found.novel).count()),
            timeline: Timeline::new(
                self.places().map(|(position, place)| (self.articles.dates[position], place)),
                sizes.len(),
            ),
            cross_table: self.cross_table(),
            tree: self.session.run(|| Ok(fitted.tree(&sizes))).ok().flatten(),
            run: Run {
                fitted: fitted.choice().map(|_| fitted.fitted_count()),
                k: fitted.choice().cloned(),
                ..run
            },
            new: self.new_clusters().map(<[_]>::to_vec),
            gone: fitted.changes().map(|changes| changes.gone.iter().map(gone).collect()),
            clusters,
        }
    }
}

//! The row of one article.

use crate::result_fields::{CLUSTER, CONFIDENCE, DUPLICATE, NOVEL, SUBJECT, SUBTOPIC};
use crate::{Article, Assignment, Cell, Cluster, Provenance, rounded};
use serde::Serialize;
use shiwake_model::Learned;
use std::collections::HashMap;

/// One article's row in a result of topics. A field that is `None` here is not written at all.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TopicRow<'a> {
    /// Its path, or its row's id.
    pub id: &'a Cell,
    /// Its cluster's number; null if it has no usable term.
    pub cluster: Option<usize>,
    /// That cluster's name.
    pub cluster_name: Option<&'a str>,
    /// The cosine to the cluster's centre.
    pub fit: Option<f64>,
    /// The next best cluster.
    pub second: Option<usize>,
    /// Whether it fits no cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub novel: Option<bool>,
    /// The probability that the cluster is right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Option<f64>>,
    /// The name of the next best cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_name: Option<Option<&'a str>>,
    /// The probability that that one is right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_confidence: Option<Option<f64>>,
    /// The id of the earlier article that it repeats.
    pub duplicate_of: Option<&'a Cell>,
    /// Its sub-topic, as in `3.1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtopic: Option<Option<String>>,
    /// That sub-topic's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtopic_name: Option<Option<&'a str>>,
    /// What it was read from.
    #[serde(flatten)]
    pub input: Provenance<'a>,
    /// Its cluster's plain subject, in Japanese. A column of the user's with this name stays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Option<&'a str>>,
}

/// Makes the rows of one model.
pub(super) struct RowMaker<'m> {
    clusters: HashMap<usize, &'m Cluster>,
    taken: Vec<&'static str>,
}

impl<'m> RowMaker<'m> {
    pub fn new(learned: &'m Learned, is_assigned: bool) -> Self {
        let lists: [(bool, &[&str]); 5] = [
            (true, &CLUSTER),
            (true, &DUPLICATE),
            (is_assigned || learned.is_guided(), &NOVEL),
            (learned.is_guided(), &CONFIDENCE),
            (learned.subtopics.is_some(), &SUBTOPIC),
        ];
        let taken = lists
            .iter()
            .filter(|(is_there, _)| *is_there)
            .flat_map(|(_, names)| *names)
            .copied()
            .collect();
        Self {
            clusters: learned
                .catalogue
                .clusters()
                .iter()
                .map(|cluster| (cluster.id, cluster))
                .collect(),
            taken,
        }
    }

    pub fn row<'a>(
        &'a self,
        article: &'a Article,
        found: Assignment,
        duplicate_of: Option<&'a Cell>,
    ) -> TopicRow<'a> {
        let [cluster, second] = [found.cluster, found.second].map(|id| Some(self.clusters[&id?]));
        let (has, part) = (|name| self.taken.contains(&name), cluster.zip(found.subtopic));
        TopicRow {
            id: &article.id,
            cluster: found.cluster,
            cluster_name: cluster.map(|cluster| &*cluster.name),
            fit: found.fit.map(rounded),
            second: found.second,
            novel: has("novel").then_some(found.novel),
            confidence: has("confidence").then(|| found.confidence.map(rounded)),
            second_name: has("confidence").then(|| second.map(|cluster| &*cluster.name)),
            second_confidence: has("confidence").then(|| found.second_confidence.map(rounded)),
            duplicate_of,
            subtopic: has("subtopic")
                .then(|| part.map(|(cluster, part)| format!("{}.{part}", cluster.id))),
            subtopic_name: has("subtopic")
                .then(|| part.map(|(cluster, part)| &*cluster.subtopics[part].name)),
            input: Provenance::of(article, &self.taken),
            subject: (!article.fields.names().any(|name| &**name == SUBJECT))
                .then(|| Some(&*cluster?.subject.as_ref()?.ja)),
        }
    }
}

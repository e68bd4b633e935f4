//! A topic, and an article's place among the topics.

use shiwake_topics::{Keyword, Subject};

/// One topic.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
#[serde(default)]
pub struct Cluster {
    /// Its number.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The terms that set it apart, strongest first.
    pub keywords: Vec<Keyword>,
    /// What most of it is about, in a plain word.
    pub subject: Option<Subject>,
    /// Whether the user gave the name. Only such a name outlasts the articles that it was for.
    pub named_by_user: bool,
    /// The names that it has had. A workbook or a labelled file from before still uses them.
    pub former_names: Vec<String>,
    /// Whether examples define it.
    pub taught: bool,
    /// The key in `[topics]` that defines it.
    pub topic: Option<String>,
    /// Terms that the user does not want among its keywords.
    pub dropped_keywords: Vec<String>,
    /// Its parts, largest first, where those were asked for.
    pub subtopics: Vec<Subtopic>,
}

/// A part of a cluster.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Subtopic {
    /// Its name.
    pub name: String,
    /// The terms that set it apart within the cluster.
    pub keywords: Vec<Keyword>,
    /// Whether the user gave the name.
    pub named_by_user: bool,
}

impl Cluster {
    /// A cluster that the user has named.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), named_by_user: true, ..Self::default() }
    }

    /// Gives it another name, and remembers the one that it had.
    pub fn set_name(&mut self, name: String) {
        let former = std::mem::replace(&mut self.name, name);
        if !former.is_empty() && former != self.name && !self.former_names.contains(&former) {
            self.former_names.push(former);
        }
    }

    /// Its keywords' terms.
    pub fn terms(&self) -> Vec<String> {
        Keyword::terms(&self.keywords)
    }
}

/// Where one article belongs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assignment {
    /// The number of its cluster; `None` if it has no usable term.
    pub cluster: Option<usize>,
    /// How well it fits, from 0 to 1: the cosine to the cluster's centre.
    pub fit: Option<f32>,
    /// The next best cluster.
    pub second: Option<usize>,
    /// Whether it fits no cluster, and only has the nearest one. Of fits, only a taught one sets it.
    pub novel: bool,
    /// Its sub-topic within the cluster, where those were asked for.
    pub subtopic: Option<usize>,
    /// The probability that the cluster is right, where the model was taught or corrected.
    pub confidence: Option<f32>,
    /// The same for the next best cluster.
    pub second_confidence: Option<f32>,
}

impl Assignment {
    /// Puts the article where the user said that it belongs.
    pub(crate) fn overrule(&mut self, cluster: usize) {
        if self.cluster != Some(cluster) {
            (self.second, self.subtopic) = (self.cluster, None);
        }
        (self.cluster, self.novel) = (Some(cluster), false);
        (self.confidence, self.second_confidence) = (Some(1.0), self.second.map(|_| 0.0));
    }
}

//! The scores against labels.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::{fmt, str::FromStr};

/// A way to score clusters against labels. Higher is better, and 1 is perfect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    /// The share of articles right under the best one-to-one matching of labels to clusters.
    Accuracy,
    /// The share of articles that carry their cluster's commonest label.
    Purity,
    /// The harmonic mean of homogeneity and completeness.
    VMeasure,
    /// The adjusted Rand index.
    Ari,
    /// B-cubed F1 over the articles that share a story, in the labels or in the result.
    StoryF1,
    /// For categories, the mean share of what is put in one that belongs there. For stories, B-cubed.
    Precision,
    /// For categories, the mean share of one's articles that are put in it. For stories, B-cubed.
    Recall,
    /// How much each cluster's keywords occur together. It needs no labels.
    Coherence,
    /// How well the seeds agree. It needs no labels.
    Stability,
    /// For watches, the harmonic mean of precision and recall.
    F1,
}

impl Metric {
    const NAMES: [(Self, &str); 10] = [
        (Self::Accuracy, "accuracy"),
        (Self::Purity, "purity"),
        (Self::VMeasure, "v_measure"),
        (Self::Ari, "ari"),
        (Self::StoryF1, "story_f1"),
        (Self::Precision, "precision"),
        (Self::Recall, "recall"),
        (Self::Coherence, "coherence"),
        (Self::Stability, "stability"),
        (Self::F1, "f1"),
    ];

    /// The name in settings and output.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace('-', "_");
        let found = Self::NAMES.into_iter().find(|&(_, other)| other == name);
        let known = || Self::NAMES.map(|(_, name)| name).join(", ");
        found
            .map(|(metric, _)| metric)
            .ok_or_else(|| format!("unknown metric `{text}`; use one of {}", known()))
    }
}

/// A figure for each [`Metric`] that applies.
pub type Scores = BTreeMap<Metric, f64>;

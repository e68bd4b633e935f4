//! The four scores against labels.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A way to score clusters against labels. Higher is better, and 1 is perfect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// The share of articles right under the best one-to-one matching of labels to clusters.
    Accuracy,
    /// The share of articles that carry their cluster's commonest label.
    Purity,
    /// The harmonic mean of homogeneity and completeness.
    VMeasure,
    /// The adjusted Rand index.
    Ari,
}

impl Metric {
    /// Every metric, in the order of output.
    pub const ALL: [Self; 4] = [Self::Accuracy, Self::Purity, Self::VMeasure, Self::Ari];

    /// The name in flags and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::Purity => "purity",
            Self::VMeasure => "v_measure",
            Self::Ari => "ari",
        }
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
        let found = Self::ALL.into_iter().find(|metric| metric.name() == name);
        let known = || Self::ALL.map(Self::name).join(", ");
        found.ok_or_else(|| format!("unknown metric `{text}`; use one of {}", known()))
    }
}

/// One figure per [`Metric`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// See [`Metric::Accuracy`].
    pub accuracy: f64,
    /// See [`Metric::Purity`].
    pub purity: f64,
    /// See [`Metric::VMeasure`].
    pub v_measure: f64,
    /// See [`Metric::Ari`].
    pub ari: f64,
}

impl Scores {
    /// Asks `figure` for each metric.
    pub fn from_fn(figure: impl FnMut(Metric) -> f64) -> Self {
        let [accuracy, purity, v_measure, ari] = Metric::ALL.map(figure);
        Self { accuracy, purity, v_measure, ari }
    }

    /// One metric's figure.
    pub fn get(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Accuracy => self.accuracy,
            Metric::Purity => self.purity,
            Metric::VMeasure => self.v_measure,
            Metric::Ari => self.ari,
        }
    }
}

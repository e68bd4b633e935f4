//! The `[vocabulary]` section of a config.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A number of articles: a whole number is a count, and a decimal is a share of the corpus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a count such as 4, or a share such as 0.5")]
pub enum Bound {
    /// So many articles.
    Count(u32),
    /// This share of the articles, from 0 to 1.
    Share(f64),
}

impl Bound {
    /// The bound as a count, for a corpus of `articles`.
    pub(crate) fn resolve(self, articles: usize) -> f64 {
        match self {
            Self::Count(count) => count.into(),
            // 0.07 × 100 must be 7, not a hair above it.
            Self::Share(share) => (share * articles as f64 * 1e6).round() / 1e6,
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Share(share) => write!(f, "{share:?}"),
        }
    }
}

/// The value of a term in an article's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weighting {
    /// 1.
    Binary,
    /// The number of times that it occurs.
    Count,
    /// Its damped count times its IDF, in a row of length 1.
    Tfidf,
}

/// Which terms are kept, and what they weigh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Keep terms in at least this many articles.
    pub min_df: Bound,
    /// Keep terms in at most this many articles.
    pub max_df: Bound,
    /// Keep terms with ln(N/df) at least this.
    pub min_idf: f64,
    /// Keep terms with ln(N/df) at most this.
    pub max_idf: f64,
    /// The value of a term in an article's row.
    pub weighting: Weighting,
    /// With TF-IDF, weigh the opening words more, and verbs, people and places less.
    pub emphasis: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            min_df: Bound::Count(1),
            max_df: Bound::Share(1.0),
            min_idf: 0.0,
            max_idf: f64::INFINITY,
            weighting: Weighting::Tfidf,
            emphasis: true,
        }
    }
}

impl Settings {
    /// What is wrong with these settings, if anything.
    pub fn problem(&self) -> Option<String> {
        let Self { min_df, max_df, min_idf, max_idf, .. } = *self;
        for (key, bound) in [("min_df", min_df), ("max_df", max_df)] {
            if matches!(bound, Bound::Share(share) if !(0.0..=1.0).contains(&share)) {
                return Some(format!(
                    "vocabulary.{key} = {bound}: write a count such as 4, or a share from 0.0 to 1.0"
                ));
            }
        }
        for (key, idf) in [("min_idf", min_idf), ("max_idf", max_idf)] {
            if idf.is_nan() || idf < 0.0 {
                return Some(format!("vocabulary.{key} = {idf}: ln(N/df) is 0 or more"));
            }
        }
        let same_kind = std::mem::discriminant(&min_df) == std::mem::discriminant(&max_df);
        if same_kind && min_df.resolve(1) > max_df.resolve(1) {
            return Some(format!(
                "vocabulary.min_df = {min_df} is above vocabulary.max_df = {max_df}"
            ));
        }
        (min_idf > max_idf).then(|| {
            format!("vocabulary.min_idf = {min_idf} is above vocabulary.max_idf = {max_idf}")
        })
    }
}

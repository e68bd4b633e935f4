//! Scores stored for later runs to be held against.

use crate::{Scores, Shortfall};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::num::NonZeroU16;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const FORMAT: &str = "shiwake-baseline";
const VERSION: u32 = 1;

/// Why a baseline cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    /// The file is something else, or damaged.
    #[error("not a shiwake baseline, or a damaged one ({0})")]
    Unreadable(#[from] serde_json::Error),
    /// A later release wrote the file.
    #[error(
        "this baseline has format version {0}, and this shiwake reads up to {VERSION}; upgrade shiwake"
    )]
    Newer(u32),
    /// The articles or their labels differ.
    #[error(
        "this baseline was made on another corpus ({stored} articles there, {given} here, with \
         other texts or labels); write a new one with `save_baseline`"
    )]
    OtherCorpus {
        /// Articles in the baseline.
        stored: usize,
        /// Articles in this run.
        given: usize,
    },
}

/// A digest of an article's text and label. Paths play no part, so a corpus can move.
pub fn fingerprint(text: &str, label: &str) -> String {
    format!("{:016x}", xxh3_64_with_seed(text.as_bytes(), xxh3_64(label.as_bytes())))
}

/// Where one article ended up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// See [`fingerprint`].
    pub fingerprint: String,
    /// The label matched to its cluster, if it has a cluster and that has a label.
    pub placed_with: Option<String>,
}

/// An article that is placed otherwise than in the baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// Its index in this run.
    pub article: usize,
    /// The label that it was placed with before.
    pub before: Option<String>,
}

/// The result of one evaluation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The setting of k, such as `auto` or `9`.
    pub k: String,
    /// The first seed.
    pub seed: u32,
    /// The number of seeds.
    pub seeds: NonZeroU16,
    /// The mean over the seeds.
    pub scores: Scores,
    /// Every article, under the first seed.
    pub articles: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    content: T,
}

impl Baseline {
    /// The text of a baseline file.
    pub fn to_json(&self) -> String {
        let file = File { format: FORMAT.to_owned(), version: VERSION, content: self };
        serde_json::to_string_pretty(&file).expect("plain data with string keys") + "\n"
    }

    /// Reads the text of a baseline file.
    ///
    /// # Errors
    /// If it is not a baseline, or is from a later release.
    pub fn from_json(text: &str) -> Result<Self, BaselineError> {
        let file: File<serde_json::Value> = serde_json::from_str(text)?;
        if file.format != FORMAT {
            return Err(BaselineError::Unreadable(serde::de::Error::custom("another format")));
        }
        if file.version > VERSION {
            return Err(BaselineError::Newer(file.version));
        }
        Ok(serde_json::from_value(file.content)?)
    }

    /// Checks that these fingerprints, in any order, are the baseline's.
    ///
    /// # Errors
    /// If they are not.
    pub fn check_corpus(&self, fingerprints: &[String]) -> Result<(), BaselineError> {
        let mut stored: Vec<_> = self.articles.iter().map(|article| &article.fingerprint).collect();
        let mut given: Vec<_> = fingerprints.iter().collect();
        stored.sort_unstable();
        given.sort_unstable();
        let other = BaselineError::OtherCorpus { stored: stored.len(), given: given.len() };
        if stored == given { Ok(()) } else { Err(other) }
    }

    /// The scores that fell by more than `tolerance`.
    pub fn shortfalls(&self, scores: &Scores, tolerance: f64) -> Vec<Shortfall> {
        let check = |(&metric, &before): (_, &f64)| {
            Shortfall::find(metric, scores, before - tolerance, Some(before))
        };
        self.scores.iter().filter_map(check).collect()
    }

    /// The articles that `now` places otherwise.
    pub fn moves(&self, now: &[Entry]) -> Vec<Move> {
        let stored = self.articles.iter().map(|old| (&old.fingerprint, &old.placed_with));
        let stored: HashMap<_, _> = stored.collect();
        let moved = |(article, new): (usize, &Entry)| {
            let before = *stored.get(&new.fingerprint)?;
            (*before != new.placed_with).then(|| Move { article, before: before.clone() })
        };
        now.iter().enumerate().filter_map(moved).collect()
    }
}

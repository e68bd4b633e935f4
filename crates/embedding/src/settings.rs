//! The `[embedding]` section of a config.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const MAX_DIMENSIONS: usize = 1000;

/// What an article's point is made of. With `lsa` and `meaning` both off, it is the weighted row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Use latent semantic analysis.
    pub lsa: bool,
    /// The number of LSA dimensions.
    pub dimensions: usize,
    /// Use word vectors.
    pub meaning: bool,
    /// Let each term also take the mean meaning of its articles, which covers names and new words.
    pub learned_meaning: bool,
    /// A word2vec file to use in place of the built-in table; empty for the built-in one.
    pub vectors: PathBuf,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lsa: true,
            dimensions: 48,
            meaning: true,
            learned_meaning: true,
            vectors: PathBuf::new(),
        }
    }
}

impl Settings {
    /// Whether articles become dense points at all.
    pub fn is_dense(&self) -> bool {
        self.lsa || self.meaning
    }

    /// What is wrong with these settings, if anything.
    pub fn problem(&self) -> Option<String> {
        if !self.meaning && !self.vectors.as_os_str().is_empty() {
            return Some(
                "embedding.vectors has no effect unless embedding.meaning = true".to_owned(),
            );
        }
        (!(1..=MAX_DIMENSIONS).contains(&self.dimensions)).then(|| {
            format!(
                "embedding.dimensions = {}: it must be from 1 to {MAX_DIMENSIONS}",
                self.dimensions
            )
        })
    }
}

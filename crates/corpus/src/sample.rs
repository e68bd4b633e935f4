//! The part of a corpus that is held in memory and fitted on.

use crate::{Article, Corpus, Error};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The `[sampling]` section of a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    /// Fit on at most this many articles.
    pub max_articles: usize,
    /// Fit on at most this much text.
    pub max_megabytes: usize,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { max_articles: 50_000, max_megabytes: 128 }
    }
}

impl Sampling {
    /// What is wrong with these limits, if anything.
    pub fn problem(&self) -> Option<String> {
        let zero = [("max_articles", self.max_articles), ("max_megabytes", self.max_megabytes)];
        let zero = zero.into_iter().find(|&(_, value)| value == 0);
        zero.map(|(key, _)| format!("sampling.{key} = 0: it must be at least 1"))
    }
}

/// Keeps a uniform sample of a stream, within the limits of a [`Sampling`].
#[derive(Debug)]
pub struct Reservoir<T> {
    limits: Sampling,
    seed: u32,
    /// By random rank, with each item's position and size.
    kept: BTreeMap<u64, (usize, usize, T)>,
    bytes: usize,
    /// No rank from here on is kept, or small items would be favoured.
    cut: u64,
}

impl<T> Reservoir<T> {
    /// An empty reservoir.
    pub fn new(limits: Sampling, seed: u32) -> Self {
        Self { limits, seed, kept: BTreeMap::new(), bytes: 0, cut: u64::MAX }
    }

    /// Whether any item has been left out.
    pub fn has_dropped(&self) -> bool {
        self.cut < u64::MAX
    }

    /// Shows it the next item, which holds `bytes` of text.
    pub fn offer(&mut self, position: usize, bytes: usize, item: T) {
        let rank = xxh3_64_with_seed(&(position as u64).to_le_bytes(), self.seed.into());
        if rank < self.cut {
            self.kept.insert(rank, (position, bytes, item));
            self.bytes += bytes;
        }
        while self.kept.len() > self.limits.max_articles
            || (self.bytes >> 20 >= self.limits.max_megabytes && self.kept.len() > 1)
        {
            if let Some((rank, (_, bytes, _))) = self.kept.pop_last() {
                (self.cut, self.bytes) = (rank, self.bytes - bytes);
            }
        }
    }

    /// The positions and the items, in stream order.
    pub fn finish(self) -> (Vec<usize>, Vec<T>) {
        let mut kept: Vec<_> = self.kept.into_values().collect();
        kept.sort_by_cached_key(|&(position, ..)| position);
        kept.into_iter().map(|(position, _, item)| (position, item)).unzip()
    }
}

/// All of a corpus, or a uniform sample of one that is too large.
#[derive(Debug)]
pub struct Sample {
    /// The articles, in input order.
    pub articles: Vec<Article>,
    /// Each one's position in the corpus.
    pub positions: Vec<usize>,
    /// The number of articles in the corpus.
    pub total: usize,
}

impl Sample {
    /// Reads the corpus once, showing `visit` every article.
    ///
    /// # Errors
    /// If an input cannot be read.
    pub fn draw(
        corpus: &Corpus,
        limits: Sampling,
        seed: u32,
        mut visit: impl FnMut(&Article),
    ) -> Result<Self, Error> {
        let (mut reservoir, mut total) = (Reservoir::new(limits, seed), 0);
        for batch in corpus.batches() {
            for article in batch? {
                visit(&article);
                reservoir.offer(total, article.text.len(), article);
                total += 1;
            }
        }
        let (positions, articles) = reservoir.finish();
        Ok(Self { articles, positions, total })
    }

    /// Whether this is the whole corpus.
    pub fn is_whole(&self) -> bool {
        self.articles.len() == self.total
    }
}

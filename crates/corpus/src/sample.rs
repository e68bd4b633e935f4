//! The part of a corpus that is held in memory and fitted on.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The `[sampling]` section of a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    /// Fit on at most this many articles.
    pub max_articles: usize,
    /// Fit on at most this much input, counting every column.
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
///
/// It keeps the smallest ranks. Those are hashes of the texts,
/// so the order of the stream does not matter,
/// and a few more articles change little.
#[derive(Debug)]
pub struct Reservoir<T> {
    limits: Sampling,
    /// By rank and position, with each item's size.
    kept: BTreeMap<(u64, usize), (usize, T)>,
    bytes: usize,
    /// No rank from here on is kept, or small items would be favoured.
    cut: Option<(u64, usize)>,
}

impl<T> Reservoir<T> {
    /// An empty reservoir.
    pub fn new(limits: Sampling) -> Self {
        Self { limits, kept: BTreeMap::new(), bytes: 0, cut: None }
    }

    /// Shows it the next item, which holds `bytes`.
    pub fn offer(&mut self, rank: u64, position: usize, bytes: usize, item: T) {
        if self.cut.is_none_or(|cut| (rank, position) < cut) {
            self.kept.insert((rank, position), (bytes, item));
            self.bytes += bytes;
        }
        while self.kept.len() > self.limits.max_articles
            || (self.bytes >> 20 >= self.limits.max_megabytes && self.kept.len() > 1)
        {
            if let Some((key, (bytes, _))) = self.kept.pop_last() {
                (self.cut, self.bytes) = (Some(key), self.bytes - bytes);
            }
        }
    }

    /// The positions and the items, in stream order.
    pub fn finish(self) -> (Vec<usize>, Vec<T>) {
        let mut kept: Vec<_> = self.kept.into_iter().collect();
        kept.sort_by_cached_key(|&((_, position), _)| position);
        kept.into_iter().map(|((_, position), (_, item))| (position, item)).unzip()
    }
}

//! Finds the reprints in a stream of articles.

use crate::duplicates::is_reprint;
use crate::print::Print;
use foldhash::HashMap;

/// Articles remembered per key. The cap keeps the search linear on formulaic text.
const BUCKET_SIZE: usize = 4;
const EMPTY: u32 = u32::MAX;

#[derive(Debug)]
struct Generation<T> {
    buckets: HashMap<u64, [u32; BUCKET_SIZE]>,
    originals: Vec<(Print, T)>,
}

impl<T> Default for Generation<T> {
    fn default() -> Self {
        Self { buckets: HashMap::default(), originals: Vec::new() }
    }
}

/// Remembers the latest articles, each with a name of type `T`.
#[derive(Debug)]
pub struct Finder<T> {
    /// The older first. When the newer is full the older goes, which keeps memory level.
    generations: [Generation<T>; 2],
    capacity: usize,
}

impl<T: Clone> Finder<T> {
    /// A finder that looks back at least `capacity` articles.
    pub fn new(capacity: usize) -> Self {
        Self { generations: Default::default(), capacity }
    }

    pub(crate) fn into_originals(self) -> Vec<(Print, T)> {
        self.generations.into_iter().flat_map(|generation| generation.originals).collect()
    }

    /// The name of the article that this one repeats. If there is none, it is remembered.
    pub fn original_of(&mut self, print: Print, name: T) -> Option<T> {
        let keys = print.keys();
        for Generation { buckets, originals } in &self.generations {
            let held = keys.iter().filter_map(|key| buckets.get(key)).flatten();
            let mut candidates: Vec<u32> = held.copied().filter(|&at| at != EMPTY).collect();
            candidates.sort_unstable();
            candidates.dedup();
            let mut candidates = candidates.iter().map(|&at| &originals[at as usize]);
            if let Some((_, original)) = candidates.find(|(other, _)| is_reprint(&print, other)) {
                return Some(original.clone());
            }
        }
        if self.generations[1].originals.len() >= self.capacity {
            self.generations[0] = std::mem::take(&mut self.generations[1]);
        }
        let Generation { buckets, originals } = &mut self.generations[1];
        for key in keys {
            let bucket = buckets.entry(key).or_insert([EMPTY; BUCKET_SIZE]);
            if let Some(slot) = bucket.iter_mut().find(|slot| **slot == EMPTY) {
                *slot = originals.len() as u32;
            }
        }
        originals.push((print, name));
        None
    }
}

/// For each article, the one that stands for its group, whatever the order of the articles.
pub(crate) fn representatives(prints: Vec<Print>, finder: &mut Finder<usize>) -> Vec<usize> {
    let mut carriers = HashMap::<u32, u32>::default();
    prints
        .iter()
        .flat_map(Print::digests)
        .for_each(|digest| *carriers.entry(digest).or_default() += 1);
    // The version that has least of its own is the one that the others were made from.
    let mut ordered: Vec<_> = prints.into_iter().enumerate().collect();
    ordered.sort_by_cached_key(|(_, print)| {
        let rarest = print.digests().map(|digest| carriers[&digest]).min();
        (std::cmp::Reverse((rarest, print.lines.len())), print.whole())
    });
    let mut found = vec![0; ordered.len()];
    for (article, print) in ordered {
        found[article] = finder.original_of(print, article).unwrap_or(article);
    }
    found
}

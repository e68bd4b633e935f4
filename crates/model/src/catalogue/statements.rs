//! Tells a label that is given again from one that is new, so that teaching a file again undoes
//! nothing that was decided since.

use super::{Catalogue, Example, Lesson};
use shiwake_corpus::value_key;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The source of a lesson that no user gave.
pub(super) const INFERRED: u64 = 0;
/// The source of every correction that was written into a result.
const RESULT: u64 = 1;

/// What was said of a text, and by which file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    pub source: u64,
    /// A hash of the label, and of the answer that it corrected.
    pub words: u64,
}

impl Statement {
    pub(super) fn of(example: &Example, source: u64) -> Self {
        let words = xxh3_64_with_seed(value_key(example.label).as_bytes(), example.shown);
        Self { source: if example.shown == 0 { source } else { RESULT }, words }
    }

    /// A hash of it, as said of the text of this key.
    pub(super) fn about(self, key: u64) -> u64 {
        xxh3_64_with_seed([self.source, self.words].map(u64::to_le_bytes).as_flattened(), key)
    }

    /// Adds it to `earlier` ones. A file may change its mind, and change it back. Each result
    /// is another file.
    pub(super) fn after(self, earlier: &[Self]) -> Vec<Self> {
        let holds = |other: &&Self| other.source != self.source || other.source == RESULT;
        earlier.iter().filter(holds).copied().chain([self]).collect()
    }
}

fn count_by_source<'l>(lessons: impl Iterator<Item = &'l Lesson>) -> BTreeMap<u64, usize> {
    let mut counts = BTreeMap::new();
    for statement in lessons.flat_map(|lesson| &lesson.statements).filter(|one| one.source > RESULT)
    {
        *counts.entry(statement.source).or_default() += 1;
    }
    counts
}

impl Catalogue {
    /// The source of a file that labels the texts of these `keys`. It is an earlier one if it
    /// has most of that one's texts, whatever it is called by now.
    pub(super) fn source_of(&self, keys: &[u64]) -> u64 {
        let all = count_by_source(self.lessons.iter());
        let shared = count_by_source(keys.iter().filter_map(|&key| self.lesson(key)));
        let known = shared
            .into_iter()
            .filter(|(source, count)| 2 * count > all[source])
            .max_by_key(|&(_, count)| count);
        let new = || {
            keys.iter()
                .fold(all.len() as u64, |hash, key| xxh3_64_with_seed(&key.to_le_bytes(), hash))
        };
        known.map_or_else(new, |(source, _)| source)
    }

    /// The source that gave the most examples.
    pub(super) fn main_source(&self) -> Option<u64> {
        count_by_source(self.lessons.iter())
            .into_iter()
            .max_by_key(|&(_, count)| count)
            .map(|(source, _)| source)
    }

    pub(super) fn has_heard(&self, key: u64, statement: Statement) -> bool {
        self.lesson(key).is_some_and(|lesson| lesson.statements.contains(&statement))
            || self.history.dropped.contains(&statement.about(key))
    }
}

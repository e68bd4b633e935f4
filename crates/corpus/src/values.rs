//! The distinct values of a column.

use crate::fold;
use std::collections::{BTreeMap, HashMap};

/// What is left of a value without its width, case and spaces.
pub fn value_key(value: &str) -> String {
    fold(value).split_whitespace().collect()
}

/// Numbers values as they come. Those that differ only in width, case or spaces are one.
#[derive(Clone, Debug, Default)]
pub struct Values {
    by_spelling: HashMap<String, u32>,
    by_key: HashMap<String, u32>,
    spellings: Vec<BTreeMap<String, usize>>,
}

impl Values {
    /// Counts a value, and gives its number.
    pub fn add(&mut self, value: &str) -> u32 {
        let number = self.by_spelling.get(value).copied().unwrap_or_else(|| {
            let number =
                *self.by_key.entry(value_key(value)).or_insert(self.spellings.len() as u32);
            self.spellings.resize_with(self.by_key.len(), BTreeMap::new);
            self.by_spelling.insert(value.to_owned(), number);
            number
        });
        *self.spellings[number as usize].entry(value.to_owned()).or_default() += 1;
        number
    }

    /// The commonest spelling of each value, by number.
    pub fn names(&self) -> Vec<String> {
        let commonest = |spellings: &BTreeMap<String, usize>| {
            spellings.iter().rev().max_by_key(|&(_, count)| count).map(|(name, _)| name.clone())
        };
        self.spellings.iter().filter_map(commonest).collect()
    }
}

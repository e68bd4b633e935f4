//! The user's stop words, whole words and synonyms, spelled as the text will be.

use crate::{Error, Settings};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub(crate) struct UserWords {
    pub(crate) stop: BTreeSet<String>,
    pub(crate) whole: BTreeSet<String>,
    /// Each variant with the term that it counts as.
    pub(crate) synonyms: BTreeMap<String, String>,
}

impl UserWords {
    pub(crate) fn new(settings: &Settings) -> Result<Self, Error> {
        let spell = |words: &[String]| -> Vec<String> {
            let spelled = words.iter().map(|word| settings.normalize(word).trim().to_owned());
            spelled.filter(|word| !word.is_empty()).collect()
        };
        let mut synonyms = BTreeMap::new();
        for group in settings.synonyms.iter().map(|group| spell(group)) {
            for word in &group {
                match synonyms.insert(word.clone(), group[0].clone()) {
                    Some(first) if first != group[0] => {
                        let (word, second) = (word.clone(), group[0].clone());
                        return Err(Error::AmbiguousSynonym { word, first, second });
                    }
                    _ => {}
                }
            }
        }
        Ok(Self {
            stop: spell(&settings.stop_words).into_iter().collect(),
            whole: spell(&settings.user_words).into_iter().collect(),
            synonyms,
        })
    }

    /// Every entry, with the config key that gave it.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let stop = self.stop.iter().map(|word| ("stop_words", word.as_str()));
        let whole = self.whole.iter().map(|word| ("user_words", word.as_str()));
        let variants = self.synonyms.keys().map(|word| ("synonyms", word.as_str()));
        stop.chain(whole).chain(variants)
    }
}

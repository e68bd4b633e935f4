//! The user's stop words, whole words and synonyms, spelled as the text will be.

use crate::{Error, Settings};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub(crate) struct UserWords {
    pub(crate) stop: BTreeSet<String>,
    pub(crate) whole: BTreeSet<String>,
    /// The stop words, by their main spelling.
    stop_terms: BTreeSet<String>,
    /// As `synonyms`, by their main spelling.
    synonym_terms: BTreeMap<String, String>,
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
            stop_terms: spell(&settings.stop_words)
                .iter()
                .map(|word| settings.term_for(word))
                .collect(),
            synonym_terms: synonyms
                .iter()
                .map(|(word, main)| (settings.term_for(word), main.clone()))
                .collect(),
            stop: spell(&settings.stop_words).into_iter().collect(),
            whole: spell(&settings.user_words).into_iter().collect(),
            synonyms,
        })
    }

    /// Whether a word is stopped, in any of its spellings.
    pub(crate) fn stops(&self, word: &str, settings: &Settings) -> bool {
        !self.stop.is_empty()
            && self.stop_terms.contains(settings.main_spelling(word).unwrap_or(word))
    }

    /// The term that a word counts as, in any of its spellings.
    pub(crate) fn synonym(&self, word: &str, settings: &Settings) -> Option<&String> {
        let by_spelling = || self.synonym_terms.get(settings.main_spelling(word).unwrap_or(word));
        if self.synonyms.is_empty() { None } else { self.synonyms.get(word).or_else(by_spelling) }
    }

    /// Every entry, with the config key that gave it.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let stop = self.stop.iter().map(|word| ("stop_words", word.as_str()));
        let whole = self.whole.iter().map(|word| ("user_words", word.as_str()));
        let variants = self.synonyms.keys().map(|word| ("synonyms", word.as_str()));
        stop.chain(whole).chain(variants)
    }
}

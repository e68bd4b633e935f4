//! Named clusters, and all that is needed to sort more articles into them.

use crate::{Assignment, Cluster, Config, Error, Learned, Target};
use ndarray::Axis;
use shiwake_reprints::Print;
use shiwake_tokenizer::{Lexicon, Tokenizer};
use shiwake_vocabulary::{Count, Counts};
use std::sync::{Arc, OnceLock};

/// Sorts articles into the clusters of an earlier fit.
#[derive(Clone)]
pub struct Model {
    pub(crate) learned: Learned,
    tokenizer: Arc<OnceLock<Tokenizer>>,
}

/// Texts as a model reads them.
#[derive(Debug)]
pub struct Counted {
    /// The strings that term ids stand for.
    pub lexicon: Lexicon,
    /// Each text's terms, without its footers.
    pub counts: Vec<Counts>,
    /// What its reprints are known by.
    pub prints: Vec<Print>,
}

impl From<Learned> for Model {
    fn from(learned: Learned) -> Self {
        Self { learned, tokenizer: Arc::default() }
    }
}

impl AsRef<Learned> for Model {
    fn as_ref(&self) -> &Learned {
        &self.learned
    }
}

impl Model {
    /// The settings that it was fitted with.
    pub fn config(&self) -> &Config {
        &self.learned.config
    }

    /// The clusters, largest first.
    pub fn clusters(&self) -> &[Cluster] {
        self.learned.catalogue.clusters()
    }

    /// The cluster of this number.
    pub fn cluster(&self, id: usize) -> Option<&Cluster> {
        self.learned.catalogue.cluster(id).ok()
    }

    /// The cluster of each text. A text's result does not depend on the others.
    ///
    /// # Errors
    /// If morphological analysis fails, or the model needs the user's embeddings.
    pub fn assign(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Assignment>, Error> {
        let news: Vec<String> =
            texts.iter().map(|text| shiwake_corpus::news_of(text.as_ref())).collect();
        let texts: Vec<&str> = news.iter().map(String::as_str).collect();
        Ok(self.learned.place(&texts, &self.count(&texts)?, None)?.assignments)
    }

    /// Its tokenizer.
    ///
    /// # Errors
    /// If its word lists contradict each other.
    pub fn tokenizer(&self) -> Result<&Tokenizer, Error> {
        if let Some(tokenizer) = self.tokenizer.get() {
            return Ok(tokenizer);
        }
        let made = Tokenizer::new(&self.config().tokenizer)?;
        Ok(self.tokenizer.get_or_init(|| made))
    }

    /// The terms of `texts`.
    ///
    /// # Errors
    /// If morphological analysis fails.
    pub fn count(&self, texts: &[&str]) -> Result<Counted, Error> {
        let mut tokenized = self.tokenizer()?.tokenize(texts)?;
        let prints = self.learned.boilerplate.strip(&mut tokenized);
        Ok(Counted { lexicon: tokenized.lexicon, counts: Count::all(tokenized.documents), prints })
    }
}

/// Each edit is made whole or not at all.
impl Model {
    /// Gives clusters new names, all or none.
    ///
    /// # Errors
    /// If a number is not in the model, a name is empty, or two clusters would share a name.
    pub fn rename(&mut self, names: &[(usize, &str)]) -> Result<(), Error> {
        let names = names.iter().map(|&(cluster, name)| (Target { cluster, subtopic: None }, name));
        self.rename_targets(&names.collect::<Vec<_>>())
    }

    /// As [`Self::rename`], for sub-topics too.
    ///
    /// # Errors
    /// As [`Self::rename`].
    pub fn rename_targets(&mut self, names: &[(Target, &str)]) -> Result<(), Error> {
        self.learned.catalogue.rename(names)
    }

    /// Takes a term out of the keywords of one cluster, or of all, and out of names made from them.
    ///
    /// # Errors
    /// If it is not among them.
    pub fn drop_keyword(&mut self, cluster: Option<usize>, term: &str) -> Result<(), Error> {
        self.learned.catalogue.drop_keyword(cluster, term)
    }

    /// Joins clusters under the lowest of their numbers, which it gives. No other cluster changes.
    ///
    /// # Errors
    /// If a number is not in the model, or there are not two different ones.
    pub fn merge(&mut self, ids: &[usize]) -> Result<usize, Error> {
        let Learned { catalogue, sorter, subtopics, config, .. } = &mut self.learned;
        let (kept, absorbed) = catalogue.merge(ids)?;
        sorter.hand_over(|id| Some(if ids.contains(&id) { kept } else { id }));
        let topic = &catalogue.cluster(kept)?.topic;
        for other in absorbed {
            // Two named topics become one with the words of both, or the next fit would part them.
            let words = other.topic.and_then(|topic| config.topics.remove(&topic));
            if let Some((topic, words)) = topic.clone().zip(words) {
                config.topics.entry(topic).or_default().extend(words);
            }
            if let Some(all) = subtopics
                && let Some(moved) = all.remove(&other.id)
            {
                all.entry(kept)
                    .and_modify(|own| own.0.append(Axis(0), moved.0.view()).expect("equal widths"))
                    .or_insert(moved);
            }
        }
        Ok(kept)
    }

    /// Takes clusters out, with their examples. Their articles go to the next best ones, and their
    /// numbers are not used again.
    ///
    /// # Errors
    /// If a number is not in the model, or no cluster would be left.
    pub fn drop_clusters(&mut self, ids: &[usize]) -> Result<(), Error> {
        let Learned { catalogue, sorter, subtopics, config, .. } = &mut self.learned;
        for dropped in catalogue.drop_clusters(ids)? {
            dropped.topic.and_then(|topic| config.topics.remove(&topic));
            subtopics.as_mut().and_then(|all| all.remove(&dropped.id));
        }
        sorter.hand_over(|id| Some(id).filter(|id| !ids.contains(id)));
        Ok(())
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Model").field("clusters", &self.clusters()).finish_non_exhaustive()
    }
}

//! A word in its contexts, by cluster.

use crate::Sources;
use crate::articles::texts;
use crate::{Cell, Error, Fit, Tokenizer};
use serde::Serialize;
use shiwake_tokenizer::Hit;

/// One use of a word.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Use {
    /// The article's id.
    pub id: Cell,
    /// Its cluster's number.
    pub cluster: Option<usize>,
    /// That cluster's name.
    pub cluster_name: Option<String>,
    /// What comes before the word.
    pub before: String,
    /// The word as it is written there.
    #[serde(rename = "match")]
    pub found: String,
    /// What comes after it.
    pub after: String,
}

/// The result of [`Fit::search`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Concordance {
    /// The word.
    pub word: String,
    /// Its uses, by cluster.
    pub uses: Vec<Use>,
    pub(crate) sources: Sources,
}

impl Fit {
    /// Every use of a word or phrase, in any width and case. A dictionary form finds its inflections.
    ///
    /// # Errors
    /// If `word` is blank.
    pub fn search(&self, word: &str) -> Result<Concordance, Error> {
        let settings = &self.fitted.learned().config.tokenizer;
        if settings.normalize(word).trim().is_empty() {
            return Err(Error::Request(format!("there is no word to search for in {word:?}")));
        }
        let (tokenizer, mut uses) = (Tokenizer::new(settings)?, Vec::new());
        let name = |id| {
            self.clusters()
                .iter()
                .find(|cluster| Some(cluster.id) == id)
                .map(|cluster| cluster.name.clone())
        };
        self.session.run(|| {
            self.articles.for_each_batch(|start, batch| {
                uses.extend(tokenizer.search(word, &texts(batch))?.into_iter().map(
                    |Hit { text, before, found, after }| {
                        let cluster = self.assignment(start + text).cluster;
                        Use {
                            id: batch[text].handle(),
                            cluster,
                            cluster_name: name(cluster),
                            before,
                            found,
                            after,
                        }
                    },
                ));
                Ok(())
            })
        })?;
        uses.sort_by_key(|used| used.cluster.unwrap_or(usize::MAX));
        Ok(Concordance { word: word.to_owned(), uses, sources: self.sources.clone() })
    }
}

impl crate::Sourced for Concordance {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}

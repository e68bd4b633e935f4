//! Every setting of a run. Each section is defined in the crate that uses it.

mod overlay;

use crate::Error;
use serde::{Deserialize, Serialize};
use shiwake_clustering::K;
use shiwake_corpus::Sampling;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The settings of a run. `config/default.toml` documents each key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    // The fields are for the inner crates. Users go through `set`, so that these can change.
    #[doc(hidden)]
    pub tokenizer: shiwake_tokenizer::Settings,
    #[doc(hidden)]
    pub reprints: shiwake_reprints::Settings,
    #[doc(hidden)]
    pub vocabulary: shiwake_vocabulary::Settings,
    #[doc(hidden)]
    pub embedding: shiwake_embedding::Settings,
    #[doc(hidden)]
    pub clustering: shiwake_clustering::Settings,
    #[doc(hidden)]
    pub sampling: Sampling,
    #[doc(hidden)]
    pub topics: BTreeMap<String, Vec<String>>,
    /// The config file and word lists that were read.
    #[serde(skip)]
    sources: Vec<PathBuf>,
}

impl Config {
    /// The defaults, with the keys that `text` gives. Paths are relative to the current folder.
    ///
    /// # Errors
    /// If it is not TOML, or a key is unknown, or a value is wrong.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        overlay::apply_text(&Self::default(), text, Path::new("")).map_err(Error::Config)
    }

    /// The defaults, with the keys that a file gives. Paths are relative to that file.
    ///
    /// # Errors
    /// As [`Self::from_toml`], or if the file or a word list cannot be read.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = shiwake_corpus::read_text(path, None)?;
        let start = Self { sources: vec![path.to_owned()], ..Self::default() };
        overlay::apply_text(&start, &text, path.parent().unwrap_or(path))
            .map_err(|cause| Error::Config(format!("{}: {cause}", path.display())))
    }

    /// Sets one key, as `--set` does: `config.set("clustering.k", "9")`.
    ///
    /// # Errors
    /// If the key is unknown or the value is of the wrong kind.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&mut Self, Error> {
        *self = overlay::apply_one(self, key.trim(), value.trim()).map_err(Error::Config)?;
        Ok(self)
    }

    /// Every key with its value, as TOML. Word lists are written inline.
    pub fn to_toml(&self) -> String {
        overlay::table(self).to_string()
    }

    /// As [`Self::to_toml`], with absolute paths, so that it can be read from any folder.
    pub fn to_portable_toml(&self) -> String {
        let mut config = self.clone();
        let absolute = std::path::absolute(&config.embedding.vectors).ok();
        config.embedding.vectors =
            absolute.filter(|path| path.to_str().is_some()).unwrap_or(config.embedding.vectors);
        config.to_toml()
    }

    /// The files that these settings were read from, or have a fit read.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        self.sources.iter().chain([&self.embedding.vectors]).cloned().collect()
    }

    /// Every key with its value as text, in the order of a config file.
    pub fn entries(&self) -> Vec<(String, String)> {
        let entries = overlay::flatten(overlay::table(self)).into_iter();
        entries
            .map(|(key, value)| {
                (key, value.as_str().map_or_else(|| value.to_string(), String::from))
            })
            .collect()
    }

    /// Checks the values, and that they go together. Fitting does this too.
    ///
    /// # Errors
    /// Naming the first key that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        let named = self.topics.len();
        let too_many_topics = match self.clustering.k {
            K::Fixed(k) | K::Between(_, k) if k < named => {
                Some(format!("k is at most {k}, but [topics] names {named} clusters"))
            }
            _ => None,
        };
        let problem = (self.vocabulary.problem())
            .or(self.embedding.problem())
            .or(self.clustering.problem())
            .or(self.sampling.problem())
            .or(too_many_topics);
        problem.map_or(Ok(()), |problem| Err(Error::Config(problem)))
    }
}

//! Every setting of a run. Each section is defined in the crate that uses it.

mod overlay;

pub(crate) use overlay::merge;

use crate::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shiwake_clustering::K;
use shiwake_corpus::{Reading, Sampling};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The settings of a run. `config/default.toml` documents each key.
///
/// Change it through [`Self::set`]: the types of the sections may change in any release.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// `[reading]`
    pub reading: Reading,
    /// `[tokenizer]`
    pub tokenizer: shiwake_tokenizer::Settings,
    /// `[reprints]`
    pub reprints: shiwake_reprints::Settings,
    /// `[vocabulary]`
    pub vocabulary: shiwake_vocabulary::Settings,
    /// `[embedding]`
    pub embedding: shiwake_embedding::Settings,
    /// `[clustering]`
    pub clustering: shiwake_clustering::Settings,
    /// `[stories]`
    pub stories: shiwake_stories::Settings,
    /// `[sampling]`
    pub sampling: Sampling,
    /// `[topics]`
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
        let applied = |table| overlay::apply_table(&Self::default(), table, Path::new(""));
        overlay::parse(text).and_then(applied).map_err(Error::Config)
    }

    /// The defaults, with the keys that a file gives. Paths are relative to that file.
    ///
    /// # Errors
    /// As [`Self::from_toml`], or if the file or a word list cannot be read.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let text = shiwake_corpus::read_text(path.as_ref(), None)?;
        let (config, serde::de::IgnoredAny) = Self::from_file_with(path.as_ref(), &text, &[])?;
        Ok(config)
    }

    /// As [`Self::from_file`], for a file whose `text` has these further keys at its top. They make a `T`.
    ///
    /// # Errors
    /// As [`Self::from_file`], or if they do not.
    #[doc(hidden)]
    pub fn from_file_with<T: DeserializeOwned>(
        path: &Path,
        text: &str,
        keys: &[&str],
    ) -> Result<(Self, T), Error> {
        let start = Self { sources: vec![path.to_owned()], ..Self::default() };
        let read = || {
            let mut table = overlay::parse(text)?;
            let further = overlay::take(&mut table, keys)?;
            Ok((overlay::apply_table(&start, table, path.parent().unwrap_or(path))?, further))
        };
        read().map_err(|cause: String| Error::Config(format!("{}: {cause}", path.display())))
    }

    /// A config as people type it, made into TOML.
    #[doc(hidden)]
    pub fn tidied(text: &str) -> String {
        overlay::tidied(text)
    }

    /// The file of this name, or else the one of `presets`, which are names and TOML texts.
    ///
    /// # Errors
    /// As [`Self::from_file`], or if there is neither.
    pub fn named(name: &Path, presets: &[(&str, &str)]) -> Result<Self, Error> {
        match presets.iter().find(|(preset, _)| Path::new(preset) == name) {
            Some((_, text)) if !name.is_file() => Self::from_toml(text),
            _ if name.exists() => Self::from_file(name),
            _ => {
                let names: Vec<&str> = presets.iter().map(|&(name, _)| name).collect();
                let (name, names) = (name.display(), names.join(", "));
                Err(Error::Config(format!(
                    "{name}: no such config file or preset; the presets are {names}"
                )))
            }
        }
    }

    /// Sets one key: `config.set("clustering.k", "9")`.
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

    /// The keys that differ from the defaults, as a config file that is to lie in `folder`.
    pub fn to_short_toml(&self, folder: &Path) -> String {
        let mut config = self.clone();
        let absolute = |path: &Path| std::path::absolute(Path::new(".").join(path)).ok();
        if let (Some(vectors), Some(folder)) = (self.vectors().and_then(absolute), absolute(folder))
        {
            let shared = vectors.iter().zip(&folder).take_while(|(a, b)| a == b).count();
            let up = folder.iter().skip(shared).map(|_| "..".as_ref());
            config.embedding.vectors = up.chain(vectors.iter().skip(shared)).collect();
        }
        overlay::changes(&config).to_string()
    }

    /// The same with only the name of its word vectors' file, for what is passed on.
    pub fn without_folders(&self) -> Self {
        let mut config = self.clone();
        config.embedding.vectors = self.embedding.vectors.file_name().unwrap_or_default().into();
        config
    }

    /// The user's file of word vectors, if there is one.
    pub fn vectors(&self) -> Option<&Path> {
        Some(self.embedding.vectors.as_path()).filter(|path| !path.as_os_str().is_empty())
    }

    /// The files that these settings were read from, or have a fit read.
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
            .or(self.stories.problem())
            .or(self.sampling.problem())
            .or(too_many_topics);
        problem.map_or(Ok(()), |problem| Err(Error::Config(problem)))
    }
}

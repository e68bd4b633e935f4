//! The files that a result was made from, which it must not be written over.

use crate::collection::Collection;
use crate::{Config, Embeddings, Error, check_outputs};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A result's articles, examples, settings and embeddings.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    corpora: Vec<Arc<Collection>>,
    files: Vec<PathBuf>,
}

/// A result that knows what it was made from.
pub trait Sourced {
    /// Those files.
    fn sources(&self) -> Sources;
}

impl Sources {
    pub(crate) fn of(corpus: &Arc<Collection>, config: &Config) -> Self {
        Self { corpora: vec![Arc::clone(corpus)], ..Self::default() }.and_files(config.files())
    }

    pub(crate) fn and_corpus(mut self, corpus: Option<Arc<Collection>>) -> Self {
        self.corpora.extend(corpus);
        self
    }

    pub(crate) fn and_files(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        self.files.extend(files.into_iter().filter_map(|path| std::path::absolute(path).ok()));
        self
    }

    pub(crate) fn and_embeddings(self, embeddings: Option<&Embeddings>) -> Self {
        self.and_files(embeddings.and_then(|embeddings| embeddings.file.clone()))
    }

    /// Checks that `path` is none of these, nor a stored file such as a model.
    ///
    /// # Errors
    /// If it is.
    pub fn check_output(&self, path: &Path) -> Result<(), Error> {
        check_outputs(&[(path, None)], &self.files)?;
        self.corpora.iter().try_for_each(|corpus| corpus.check_output(path))
    }
}

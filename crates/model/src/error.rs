//! What can go wrong.

use shiwake_clustering::TooFewPoints;
use std::path::PathBuf;

/// Why shiwake could not do what was asked. The message names the cause and what to change.
///
/// It names a setting between backticks, as in `text_column`, for a front end to word its own way.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is unknown or wrong.
    #[error("{0}")]
    Config(String),
    /// An input could not be read.
    #[error(transparent)]
    Input(#[from] shiwake_corpus::Error),
    /// Text could not be tokenized.
    #[error(transparent)]
    Tokenizer(#[from] shiwake_tokenizer::Error),
    /// No term is left to cluster by.
    #[error(transparent)]
    NoTerms(#[from] shiwake_vocabulary::NoTerms),
    /// The user's word vectors could not be read.
    #[error(transparent)]
    Vectors(#[from] shiwake_embedding::VectorsError),
    /// Terms are left, but none links two articles or has a word vector.
    #[error(
        "no term is in two articles or has a word vector, so nothing links them; add articles, \
         or loosen the vocabulary filters"
    )]
    NothingShared,
    /// More clusters were asked for than there are different articles or rows.
    #[error(
        "cannot make {k} clusters from {distinct} distinct {items}; lower `k`, or use `k=auto`"
    )]
    TooManyClusters {
        /// The number asked for.
        k: usize,
        /// The number of different items.
        distinct: usize,
        /// `articles` or `rows`.
        items: &'static str,
    },
    /// A row of a table has no shares.
    #[error(
        "{0} sums to zero, so it has no shares; leave it out with `exclude`, or use another `scale`"
    )]
    NoShares(String),
    /// A file is not a model that this release can use.
    #[error("{}: {cause}", path.display())]
    Model {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// Clusters or stories cannot be merged or split like this.
    #[error("{0}")]
    Edit(String),
    /// Clusters cannot be given these names.
    #[error("{0}")]
    Rename(String),
    /// The user's embeddings are missing or do not fit.
    #[error("{0}")]
    Embeddings(String),
    /// The labels or examples cannot be used.
    #[error("{0}")]
    Labels(String),
    /// What was asked for is not in the input, or does not go together.
    #[error("{0}")]
    Request(String),
    /// The observer asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// The system's error.
        cause: std::io::Error,
    },
    /// A result could not be written out.
    #[error(transparent)]
    Output(#[from] std::io::Error),
}

impl From<shiwake_files::Error> for Error {
    fn from(shiwake_files::Error { path, cause }: shiwake_files::Error) -> Self {
        Self::File { path, cause }
    }
}

impl Error {
    /// The kind of the failure to read or write, if that is what this is.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        match self {
            Self::File { cause, .. }
            | Self::Output(cause)
            | Self::Input(shiwake_corpus::Error::Io { cause, .. }) => Some(cause.kind()),
            Self::Input(shiwake_corpus::Error::WouldOverwrite { .. }) => {
                Some(std::io::ErrorKind::Other)
            }
            _ => None,
        }
    }

    /// Words the clustering's error for `items`.
    pub fn too_few(items: &'static str) -> impl Fn(TooFewPoints) -> Self {
        move |TooFewPoints { k, distinct }| Self::TooManyClusters { k, distinct, items }
    }
}

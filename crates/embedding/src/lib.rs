//! A sparse matrix to dense points: how words are used (LSA) beside what they mean (word vectors).

mod embedding;
mod lsa;
mod settings;
mod term_vectors;
mod word2vec;
mod word_table;

pub use embedding::{Embedded, Embedding, MEANING_DAMPING, Rows, USAGE_DAMPING, sketch};
pub use lsa::principal_axes;
pub use settings::Settings;
pub use term_vectors::TermVectors;
pub use word_table::built_in_vectors;
pub use word2vec::{VectorsError, read_vectors};

/// The credit and licence of the built-in word table.
pub const NOTICE: &str = include_str!("../assets/NOTICE.txt");

//! A sparse matrix to dense points: how words are used (LSA) beside what they mean (word vectors).

mod embedding;
mod learning;
mod lsa;
mod settings;
mod term_vectors;
mod word2vec;
mod word_table;

pub use embedding::{Aspect, Block, Embedded, Embedding, Inputs, Part};
pub use learning::{USAGE_DAMPING, sketch};
pub use lsa::principal_axes;
pub use settings::Settings;
pub use term_vectors::TermVectors;
pub use word_table::{DIMENSIONS, built_in_vectors, built_in_words};
pub use word2vec::{VectorsError, read_vectors};

/// The subjects that the word table knows, one per line: field, name, Japanese name and vector.
pub const SUBJECTS: &str = include_str!("../assets/subjects.txt");

/// The credit and licence of the built-in word table.
pub const NOTICE: &str =
    concat!(include_str!("../assets/NOTICE.txt"), "\n", include_str!("../LICENSE-APACHE"));

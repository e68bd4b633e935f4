//! Terms to a sparse matrix: document counts, frequency and IDF filters, and weights.
//!
//! Counting is done once. A filter is a mask over the full counts, so many can be tried cheaply.

mod counts;
mod filter;
mod settings;
mod vocabulary;

pub use counts::{Count, Counts, Frequencies, holds};
pub use filter::{Filter, NoTerms, Selection};
pub use settings::{Bound, Settings, Weighting};
pub use vocabulary::{Columns, Emphasis, Vocabulary};

//! Turns files into articles or the rows of a numeric table.
//!
//! [`Corpus`] reads folders, text files, JSONL, CSV, workbooks and pipes; [`read_table`] reads
//! numbers through the same decoding and the same readers.
//!
//! ```no_run
//! use shiwake_corpus::{Corpus, ReadOptions};
//!
//! let corpus = Corpus::open(&["news".into()], ReadOptions::default())?;
//! for batch in corpus.batches() {
//!     for article in batch? {
//!         println!("{}", article.title());
//!     }
//! }
//! # Ok::<(), shiwake_corpus::Error>(())
//! ```

mod article;
mod columns;
mod corpus;
mod date;
mod earlier_output;
mod encoding;
mod error;
mod grid;
mod input;
pub mod limits;
mod listing;
mod options;
mod records;
mod sample;
mod table;

pub use article::Article;
pub use columns::cell_text;
pub use corpus::{Batches, Corpus};
pub use encoding::{Encoding, read_text};
pub use error::{Error, Place};
pub use jiff::civil::Date;
pub use listing::Skipped;
pub use options::{Format, ReadOptions};
pub use sample::{Reservoir, Sample, Sampling};
pub use table::{Table, TableOptions, TableRow, read_table};

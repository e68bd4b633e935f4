//! Turns files into articles or the rows of a numeric table.
//!
//! [`Corpus`] reads folders, pages, JSON, feeds, CSV, workbooks and pipes; [`read_table`] reads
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
mod cell;
mod columns;
mod corpus;
mod credit;
mod date;
mod earlier_output;
mod encoding;
mod error;
mod grid;
mod input;
pub mod limits;
mod listing;
mod note;
mod options;
mod records;
pub mod result_fields;
mod sample;
mod table;
mod time;
mod values;

pub use article::{Article, clip, news_of};
pub use cell::{Cell, Fields, fold};
pub use columns::subject::Subject;
pub use corpus::{Corpus, Separator, read_rows};
pub use credit::names::outlet_key;
pub use date::parse_day;
pub use encoding::{Encoding, read_text};
pub use error::{Error, Place};
pub use jiff::civil::{Date, Time};
pub use note::{Note, Skipped};
pub use options::{Format, ReadOptions, path_text};
pub use result_fields::is_own_field;
pub use sample::{Reservoir, Sampling};
pub use table::{Table, TableRow, TableSelection, read_table};
pub use time::{Reading, Written, Zone};
pub use values::{Values, value_key};

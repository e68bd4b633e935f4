//! Wires the stages together: the config, fitting, the model, and assigning.
//!
//! Texts become [`Prepared`] counts, which several fits can share. A [`Fit`] learns a space and
//! centres from them, and its [`Model`] places any later article by the same path.

mod atomic_file;
mod config;
mod error;
mod experiment;
mod fit;
mod model;
mod named_topics;
mod novelty;
mod partition;
mod prepared;
mod rows;
mod space;
mod table;

pub use atomic_file::{AtomicFile, discard_unfinished_files};
pub use config::Config;
pub use error::Error;
pub use experiment::{Bench, Trial};
pub use fit::{Explanation, Fit, Lineage, Subtopic, Subtopics, TermReport};
pub use model::{Assignment, Cluster, Model};
pub use prepared::Prepared;
pub use table::{TableFit, TableSettings};

/// How far a fit has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A stage begins.
    Stage(&'static str),
    /// One more text has been tokenized.
    Text,
}

/// Receives [`Progress`], from any thread.
pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

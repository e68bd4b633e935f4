//! What was learned: the settings, the space, the clusters, and their file formats.
//!
//! A [`Model`] places any article by the path that its fit took: terms, a point in its [`Space`],
//! and a cluster from its [`Sorter`].

mod cluster;
mod config;
mod coordinates;
mod edits;
mod error;
mod file;
mod lessons;
mod model;
mod novelty;
mod sorter;
mod space;

pub use cluster::{Assignment, Cluster, Position, Subtopic};
pub use config::Config;
pub use coordinates::Coordinates;
pub use edits::Target;
pub use error::Error;
pub use lessons::{Lesson, RememberedTerm, text_key};
pub use model::{Counted, Learned, Model, Placed};
pub use novelty::{Novelty, familiarity};
pub use sorter::{Decision, Division, Leaf, LeafKind, Sorter};
pub use space::{Located, Space};

//! What was learned, and its file formats.
//!
//! An article's terms give it a point in the [`Space`]. The [`Sorter`] gives that point the number
//! of a cluster, and [`Novelty`] says whether it fits. The [`Catalogue`] has all that the user sees
//! and decides: the clusters' names, and the examples. [`Learned`] holds the four together.

mod adjustment;
mod catalogue;
mod cluster;
mod config;
mod coordinates;
mod correction;
mod error;
mod file;
mod learned;
mod model;
mod novelty;
mod sorter;
mod space;

pub use catalogue::{Catalogue, Example, Learning, Lesson, RememberedTerm, Target, text_key};
pub use cluster::{Assignment, Cluster, Subtopic};
pub use config::Config;
pub use coordinates::Coordinates;
pub use error::Error;
pub use learned::{Basis, Learned, Placed};
pub use model::{Counted, Model};
pub use novelty::{Novelty, Threshold, familiarity};
pub use sorter::{Decided, Decision, Sorter};
pub use space::{Batch, Located, Space};

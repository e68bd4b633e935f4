//! Clusters to what people read: keywords, names, the topic tree, the map and tallies.

mod keywords;
mod map;
mod names;
mod profile;
mod subjects;
mod tallies;
mod tree;
mod wording;

pub use keywords::{Evidence, Keyword, Terms};
pub use map::layout;
pub use names::{name, unique_names};
pub use profile::{Trait, profiles};
pub use subjects::{Subject, subject};
pub use tallies::{CrossTable, Timeline, Unit};
pub use tree::{Branch, Tree, blend, tree};

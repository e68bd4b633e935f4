//! Groups articles into stories: one happening with its follow-ups.
//!
//! Each article becomes a [`Sketch`]. An index on its weightiest features finds a few candidates
//! in the days around it, and groups are joined, best pair first, while their score is above zero.
//! An [`Archive`] carries the groups on from day to day.

mod archive;
mod candidates;
mod file;
mod joining;
mod profile;
mod rarity;
mod sketch;
mod story;
mod weights;

pub use archive::{Archive, Feed};
pub use sketch::{Sketch, Words, opening};
pub use story::Story;
pub use weights::{Settings, Weights};

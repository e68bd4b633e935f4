//! Groups articles into stories: one happening with its follow-ups.
//!
//! Each article becomes a [`Sketch`]. [`place`] sets new articles beside those of a [`History`]
//! that lie in the days around them, sets routine items apart, and joins groups, best pair first,
//! while their score is above zero. Nothing here knows how a history is stored, or what day it is.

mod candidates;
mod development;
mod figures;
mod joining;
mod keywords;
mod labels;
mod member;
mod placing;
mod profile;
mod rarity;
mod routine;
mod score;
mod sketch;
mod splitting;
mod story;
mod title;
mod weights;

pub use development::developments;
pub use labels::plain_title;
pub use member::{Headline, Member};
pub use placing::{Around, History, Placed, place};
pub use sketch::{FEATURES_VERSION, Sketch, Words, opening, term_of};
pub use splitting::smaller_half;
pub use story::{Label, Story, Tally};
pub use weights::{Settings, Weights};

//! Learns which few articles a watch is about, from its words and the user's marks.
//!
//! Nobody gives examples of "everything else", so a sample of the unmarked articles stands for it,
//! and the articles that have one of the watch's [`Cues`] are weak examples of the rest. A [`Space`]
//! turns articles into [`Point`]s, a [`Learner`] scores them, and [`judge`] picks and asks. Nothing
//! here knows of rules or of the store.

mod cues;
mod judging;
mod learner;
mod space;
mod weighting;

pub use cues::Cues;
pub use judging::{Candidate, Verdict, judge};
pub use learner::Learner;
pub use space::{Point, Space};
pub use weighting::{Evidence, Example};

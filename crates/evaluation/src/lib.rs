//! Runs to scores, baselines and comparisons. Nothing here reaches back into clustering.
//!
//! ```
//! use shiwake_evaluation::{Contingency, Metric};
//!
//! let pairs = [(0, Some(1)), (0, Some(1)), (1, Some(0)), (1, None)];
//! assert_eq!(Contingency::new(pairs).scores()[&Metric::Accuracy], 0.75);
//! ```

mod baseline;
mod contingency;
mod estimate;
mod gate;
mod scores;
mod stories;
mod unlabelled;

pub use baseline::{Baseline, BaselineError, Entry, Move, fingerprint};
pub use contingency::Contingency;
pub use estimate::Estimate;
pub use gate::{Minimum, Shortfall};
pub use scores::{Metric, Scores};
pub use stories::story_scores;
pub use unlabelled::{agreement, coherence, stability};

//! Runs to scores, baselines and comparisons. Nothing here reaches back into clustering.
//!
//! ```
//! use shiwake_evaluation::{Contingency, Labels};
//!
//! let labels = Labels::new(&["sport", "sport", "economy", "economy"]);
//! let scores = Contingency::new(&labels, &[Some(1), Some(1), Some(0), None]).scores();
//! assert_eq!(scores.accuracy, 0.75);
//! ```

mod baseline;
mod contingency;
mod gate;
mod scores;
mod summary;
mod unlabelled;

pub use baseline::{Baseline, BaselineError, Move, Placement, fingerprint};
pub use contingency::{Contingency, Labels};
pub use gate::{Minimum, Shortfall};
pub use scores::{Metric, Scores};
pub use summary::Summary;
pub use unlabelled::{agreement, coherence, stability};

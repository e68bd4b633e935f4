//! Points to clusters: neighbour smoothing, k-means, and the choice of k.
//!
//! ```
//! use ndarray::array;
//! use shiwake_clustering::{Points, Settings, fit_k_means};
//!
//! let points = array![[0.0, 0.0], [9.0, 9.0], [0.0, 1.0], [1.0, 0.0]];
//! let centres = fit_k_means(Points::Dense(&points), 2, &Settings::default())?;
//! let clusters: Vec<usize> = centres.place(Points::Dense(&points)).iter().map(|p| p.nearest).collect();
//! assert_eq!(clusters, [0, 1, 0, 0]);
//! # Ok::<(), shiwake_clustering::TooFewPoints>(())
//! ```

mod centres;
mod choose_k;
mod graph;
mod k_means;
mod lloyd;
mod merging;
mod points;
mod scaling;
mod search;
mod seeding;
mod settings;
mod smoothing;
mod voting;

pub use centres::{Centres, Proximity, members};
pub use choose_k::{Candidate, Choice, choose_k};
pub use k_means::{fit_k_means, refine};
pub use lloyd::textbook_k_means;
pub use merging::{Join, Linkage, joins};
pub use points::{Points, sample};
pub use scaling::Scale;
pub use search::fit_topics;
pub use settings::{K, Settings};
pub use smoothing::{LANDMARKS, Smoothing};

/// More clusters were asked for than there are different points.
#[derive(Debug, thiserror::Error)]
#[error("cannot make {k} clusters from {distinct} distinct points")]
pub struct TooFewPoints {
    /// The number of clusters asked for.
    pub k: usize,
    /// The number of different points.
    pub distinct: usize,
}

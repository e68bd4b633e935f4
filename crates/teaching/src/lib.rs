//! Learns the user's categories from examples.
//!
//! Ridge regression on the examples decides, helped by the centres of its own predictions on the
//! other articles. k-means from the examples would drift away from what the user meant, and more
//! examples do not stop that.

mod calibration;
mod classifier;
mod corrections;
mod ridge;

pub use calibration::shares;
pub use classifier::{Classifier, Example, Features, Taught, teach};
pub use corrections::centre_of_corrections;

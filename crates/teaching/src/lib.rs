//! Learns the user's categories from examples.
//!
//! Ridge regression on the examples decides, helped by the centres of its own predictions on the
//! other articles. k-means from the examples would drift away from what the user meant, and more
//! examples do not stop that. A correction is the same regression, on what earlier scores lack.

mod adjustment;
mod calibration;
mod classifier;

mod ridge;

pub use adjustment::{NATS_PER_UNIT, adjust};
pub use calibration::shares;
pub use classifier::{Classifier, Example, Features, Taught, teach};

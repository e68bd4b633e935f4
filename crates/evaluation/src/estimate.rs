//! A figure over several seeds.

use serde::Serialize;

/// Differences under this many standard errors are put down to the seeds.
const NOISE_IN_STANDARD_ERRORS: f64 = 2.0;

/// The mean and spread of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The sample standard deviation. One figure has none.
    pub spread: Option<f64>,
    #[serde(skip)]
    count: f64,
}

impl Estimate {
    /// Sums up one or more figures.
    pub fn of(figures: impl IntoIterator<Item = f64>) -> Self {
        let figures: Vec<f64> = figures.into_iter().collect();
        let count = figures.len().max(1) as f64;
        let mean = figures.iter().sum::<f64>() / count;
        let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
        Self { mean, spread: (count > 1.0).then(|| (squares / (count - 1.0)).sqrt()), count }
    }

    /// Whether other seeds could well have put the two means in the other order; `None` if one
    /// seed cannot tell.
    pub fn within_noise_of(&self, other: &Self) -> Option<bool> {
        let variance = |estimate: &Self| Some(estimate.spread?.powi(2) / estimate.count);
        let noise = NOISE_IN_STANDARD_ERRORS * (variance(self)? + variance(other)?).sqrt();
        Some((self.mean - other.mean).abs() <= noise)
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.3}", self.mean)?;
        self.spread.map_or(Ok(()), |spread| write!(f, " ±{spread:.3}"))
    }
}

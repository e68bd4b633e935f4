//! Limits that a score must reach.

use crate::{Metric, Scores};
use std::{fmt, str::FromStr};

/// The least that a metric may be, written `v_measure=0.55`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minimum {
    /// The metric.
    pub metric: Metric,
    /// Its least value.
    pub value: f64,
}

impl Minimum {
    /// The shortfall, if `scores` do not reach this minimum.
    pub fn check(&self, scores: &Scores) -> Option<Shortfall> {
        Shortfall::find(self.metric, scores, self.value, None)
    }
}

impl FromStr for Minimum {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (metric, value) = text.split_once('=').ok_or("write METRIC=X, as in v_measure=0.55")?;
        let number = value.trim().parse().ok().filter(|x| (-1.0..=1.0).contains(x));
        let value = number.ok_or_else(|| format!("`{value}` is not a score between -1 and 1"))?;
        Ok(Self { metric: metric.parse()?, value })
    }
}

/// A score that fell below its limit.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Shortfall {
    /// The metric.
    pub metric: Metric,
    /// Its figure in this run.
    pub found: f64,
    /// The least that would have passed.
    pub limit: f64,
    /// Its figure in the baseline, if that set the limit.
    pub baseline: Option<f64>,
}

impl Shortfall {
    pub(crate) fn find(
        metric: Metric,
        scores: &Scores,
        limit: f64,
        baseline: Option<f64>,
    ) -> Option<Self> {
        // A mean of equal scores can round to just under them.
        const ROUNDING: f64 = 1e-9;
        let found = *scores.get(&metric)?;
        (found < limit - ROUNDING).then_some(Self { metric, found, limit, baseline })
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { metric, found, limit, baseline } = self;
        match baseline {
            Some(before) => {
                write!(f, "{metric} fell from {before:.4} to {found:.4} (limit {limit:.4})")
            }
            None => write!(f, "{metric} is {found:.4}, under the minimum of {limit}"),
        }
    }
}

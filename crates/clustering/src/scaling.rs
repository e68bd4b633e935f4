//! Columns of numbers to points.

use ndarray::{Array2, Axis};
use serde::Serialize;

/// How a table's values are made comparable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// Each column is divided by its standard deviation.
    #[default]
    Standard,
    /// Each row is divided by its sum.
    Share,
    /// The values as they are.
    None,
}

impl Scale {
    /// The values that people should see: shares, or else the values themselves.
    ///
    /// # Errors
    /// The index of a row that has no shares, since it sums to zero.
    pub fn shown(self, mut values: Array2<f64>) -> Result<Array2<f64>, usize> {
        if self == Self::Share {
            for (index, mut row) in values.rows_mut().into_iter().enumerate() {
                row /= row.sum();
                if !row.iter().all(|share| share.is_finite()) {
                    return Err(index);
                }
            }
        }
        Ok(values)
    }

    /// Points for the `shown` values, with a mean squared length near 1.
    ///
    /// The shift is by a value of the column and the common scale is a power of two. Neither
    /// rounds, so ties stay ties, and large values keep their differences in single precision.
    pub fn points(self, shown: &Array2<f64>) -> Array2<f32> {
        let power_of_two_near = |x: f64| if x.is_normal() { x.log2().floor().exp2() } else { 1.0 };
        let mut points = shown / power_of_two_near(shown.fold(0.0, |most, x| x.abs().max(most)));
        for mut column in points.axis_iter_mut(Axis(1)) {
            let mut values = column.to_vec();
            let middle = values.len() / 2;
            column -= *values.select_nth_unstable_by(middle, f64::total_cmp).1;
            let deviation = column.std(0.0);
            if self == Self::Standard && deviation > 0.0 {
                column /= deviation;
            }
        }
        let length = (points.pow2().sum() / points.nrows() as f64).sqrt();
        (points / power_of_two_near(length * std::f64::consts::SQRT_2)).mapv(|x| x as f32)
    }
}

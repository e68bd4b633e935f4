//! The columns that set a group of table rows apart.

use ndarray::{Array2, Axis};
use serde::Serialize;

/// How a cluster stands in one column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trait {
    /// The column's name.
    pub column: String,
    /// The cluster's mean.
    pub mean: f64,
    /// The mean of all rows.
    pub overall: f64,
    /// The difference, in standard deviations of the column; 0 for a constant column.
    pub z: f64,
}

impl Trait {
    /// The column with an arrow for high or low.
    pub fn keyword(&self) -> String {
        format!("{}{}", self.column, if self.z < 0.0 { '↓' } else { '↑' })
    }
}

/// For each group of rows, every column, the most telling first.
pub fn profiles(
    values: &Array2<f64>,
    columns: &[String],
    groups: &[Vec<usize>],
) -> Vec<Vec<Trait>> {
    let mean = |rows: &Array2<f64>| rows.sum_axis(Axis(0)) / rows.nrows().max(1) as f64;
    let (overall, deviations) = (mean(values), values.std_axis(Axis(0), 0.0));
    let profile = |group: &Vec<usize>| {
        let means = mean(&values.select(Axis(0), group));
        let describe = |(i, column): (usize, &String)| {
            let z = if deviations[i] > 0.0 { (means[i] - overall[i]) / deviations[i] } else { 0.0 };
            Trait { column: column.clone(), mean: means[i], overall: overall[i], z }
        };
        let mut traits: Vec<Trait> = columns.iter().enumerate().map(describe).collect();
        traits.sort_by(|a, b| b.z.abs().total_cmp(&a.z.abs()));
        traits
    };
    groups.iter().map(profile).collect()
}

//! Fitted centres, and the one way that a point gets its cluster.

use crate::Points;
use ndarray::{Array2, Axis};
use rayon::prelude::*;
use shiwake_matrix::row;
use std::cmp::Reverse;

/// Where a point stands among the centres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proximity {
    /// The nearest centre; the first on a tie.
    pub nearest: usize,
    /// The next nearest, if there is another.
    pub second: Option<usize>,
    /// The squared distance to the nearest centre.
    pub distance: f32,
    /// The cosine between the point and the nearest centre, or 0 where that is negative.
    pub fit: f32,
}

/// One centre per cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Centres(pub Array2<f32>);

impl Centres {
    /// The means of the groups that are not empty.
    pub fn of_groups(points: Points, mut groups: Vec<Vec<usize>>) -> Self {
        groups.retain(|group| !group.is_empty());
        Self(points.means(&groups))
    }

    /// The squared length of each.
    pub fn squared_lengths(&self) -> Vec<f32> {
        (0..self.k()).map(|centre| Points::Dense(&self.0).squared_length(centre)).collect()
    }

    /// The cosine between a point and a centre, from their squared lengths and distance; at least 0.
    pub fn cosine(own: f32, centre: f32, distance: f32) -> f32 {
        let cosine = (own + centre - distance) / (2.0 * (own * centre).sqrt());
        if cosine.is_finite() { cosine.clamp(0.0, 1.0) } else { 0.0 }
    }

    /// The number of clusters.
    pub fn k(&self) -> usize {
        self.0.nrows()
    }

    /// The squared distance from each point to each centre.
    pub fn distances(&self, points: Points) -> Array2<f32> {
        points.distances(&self.0)
    }

    /// Places each point.
    pub fn place(&self, points: Points) -> Vec<Proximity> {
        let distances = self.distances(points);
        let lengths = self.squared_lengths();
        let place = |index| {
            let distances = row(&distances, index);
            let nearest = least(distances, None).unwrap_or(0);
            let fit =
                Self::cosine(points.squared_length(index), lengths[nearest], distances[nearest]);
            Proximity {
                nearest,
                second: least(distances, Some(nearest)),
                distance: distances[nearest],
                fit,
            }
        };
        (0..points.count()).into_par_iter().with_min_len(256).map(place).collect()
    }

    /// Brings the number of clusters that have a point up to `k`, where the points allow it,
    /// by giving the worst placed point a centre of its own.
    pub(crate) fn fill(mut self, points: Points, k: usize) -> Self {
        for _ in 0..2 * k {
            let placements = self.place(points);
            let groups = members(placements.iter().map(|p| p.nearest), self.k());
            let used: Vec<usize> = (0..self.k()).filter(|&c| !groups[c].is_empty()).collect();
            let mut worst: Vec<usize> = (0..placements.len()).collect();
            if used.len() >= k {
                break;
            }
            worst.sort_by(|&a, &b| placements[b].distance.total_cmp(&placements[a].distance));
            worst.dedup_by_key(|index| placements[*index].distance.to_bits());
            worst.truncate(k - used.len());
            self.0 = self.0.select(Axis(0), &used);
            self.0.append(Axis(0), points.rows(&worst).view()).expect("equal widths");
        }
        self
    }

    /// Drops the clusters that have no point, and numbers the others by size, largest first.
    /// Also gives each one's former number.
    pub fn by_size(self, points: Points) -> (Self, Vec<usize>) {
        let (mut centres, mut former) = (self.0.clone(), (0..self.k()).collect::<Vec<_>>());
        // A tie goes to the first centre, so a new order can move a point and change the sizes.
        for _ in 0..=self.k() {
            let groups = members(nearest(points, &centres), centres.nrows());
            let mut order: Vec<usize> =
                (0..groups.len()).filter(|&c| !groups[c].is_empty()).collect();
            order.sort_by_key(|&c| (Reverse(groups[c].len()), groups[c][0]));
            if order.iter().copied().eq(0..groups.len()) {
                break;
            }
            centres = centres.select(Axis(0), &order);
            former = order.iter().map(|&c| former[c]).collect();
        }
        (Self(centres), former)
    }
}

/// The index of the least value other than `except`; the first on a tie.
fn least(values: &[f32], except: Option<usize>) -> Option<usize> {
    let others = values.iter().enumerate().filter(|&(index, _)| Some(index) != except);
    others.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(index, _)| index)
}

/// The nearest centre to each point.
pub(crate) fn nearest(points: Points, centres: &Array2<f32>) -> Vec<usize> {
    let distances = points.distances(centres);
    (0..points.count())
        .into_par_iter()
        .with_min_len(256)
        .map(|index| least(row(&distances, index), None).unwrap_or(0))
        .collect()
}

/// For each of `k` clusters, the indices of its points.
pub fn members(clusters: impl IntoIterator<Item = usize>, k: usize) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); k];
    clusters.into_iter().enumerate().for_each(|(index, cluster)| groups[cluster].push(index));
    groups
}

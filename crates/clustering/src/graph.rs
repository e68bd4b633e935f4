//! Each point's nearest neighbours, as a judge of clusterings.

use ndarray::{Array2, Axis};
use shiwake_matrix::{map_similarities, top_indices};

pub(crate) struct Graph {
    /// For each point, the others, nearest first.
    neighbours: Vec<Vec<u32>>,
    /// The mean of half the squared distance to the first neighbour, the second and so on.
    /// For points of length 1 that is one minus the cosine.
    pub(crate) profile: Vec<f32>,
}

impl Graph {
    pub(crate) fn new(points: &Array2<f32>, count: usize) -> Self {
        let count = count.min(points.nrows().saturating_sub(1));
        let halves = points.map_axis(Axis(1), |point| point.dot(&point) / 2.0).to_vec();
        let found = map_similarities(points.view(), points.view(), |index, products| {
            let mut closeness: Vec<f32> =
                products.iter().zip(&halves).map(|(p, half)| p - half).collect();
            closeness[index] = f32::NEG_INFINITY;
            let nearest = top_indices(&closeness, count);
            let gaps: Vec<f32> =
                nearest.iter().map(|&i| halves[index] - closeness[i as usize]).collect();
            (nearest, gaps)
        });
        let mean_gap = |rank: usize| {
            found.iter().map(|(_, gaps)| gaps[rank]).sum::<f32>() / found.len() as f32
        };
        let profile = (0..count).map(mean_gap).collect();
        Self { neighbours: found.into_iter().map(|(nearest, _)| nearest).collect(), profile }
    }

    /// Keeps the `count` nearest neighbours of each point.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.neighbours.iter_mut().for_each(|nearest| nearest.truncate(count));
    }

    /// The share of links that stay inside a cluster, less the share that would by chance.
    pub(crate) fn modularity(&self, groups: &[Vec<usize>]) -> f64 {
        let mut cluster_of = vec![0; self.neighbours.len()];
        for (cluster, group) in groups.iter().enumerate() {
            group.iter().for_each(|&point| cluster_of[point] = cluster);
        }
        let (mut inside, mut arrivals) = (0, vec![0usize; self.neighbours.len()]);
        for (nearest, &own) in self.neighbours.iter().zip(&cluster_of) {
            for &other in nearest {
                inside += usize::from(cluster_of[other as usize] == own);
                arrivals[other as usize] += 1;
            }
        }
        let links = arrivals.iter().sum::<usize>().max(1) as f64;
        let ends = |&point: &usize| arrivals[point] + self.neighbours[point].len();
        let by_chance = |group: &Vec<usize>| {
            (group.iter().map(ends).sum::<usize>() as f64 / (2.0 * links)).powi(2)
        };
        inside as f64 / links - groups.iter().map(by_chance).sum::<f64>()
    }
}

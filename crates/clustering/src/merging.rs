//! Joins clusters two at a time, nearest first.

use crate::Points;
use crate::centres::{members, nearest};
use crate::k_means::iterate;
use crate::seeding::spread_centres;
use ndarray::Array2;
use shiwake_matrix::{dot, row, squared_distance};

/// How much size counts against a join. At 1, as in k-means, big topics are split and small ones
/// swallowed; at 0, every outlier is a topic.
const SIZE_POWER: f32 = 0.25;
/// Small clusters need only be roughly right, since the merged ones are refined.
const PIECE_ROUNDS: u64 = 6;

/// The cost of joining two clusters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// The angle between their centres, with a little regard to size. For texts.
    Angle,
    /// The rise in the sum of squared distances. For tables.
    Ward,
}

/// One step of a hierarchy. The joined cluster goes on under the index `kept`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join {
    /// The lower index.
    pub kept: usize,
    /// The higher index, which is not used again.
    pub absorbed: usize,
    /// The cost under the linkage, before size is counted.
    pub distance: f32,
}

struct Node {
    centre: Vec<f32>,
    length: f32,
    size: f32,
}

impl Node {
    fn new(centre: Vec<f32>, size: f32) -> Self {
        Self { length: dot(&centre, &centre).sqrt().max(1e-12), centre, size }
    }

    /// The cost of a join, and its distance.
    fn cost(&self, other: &Self, linkage: Linkage) -> (f32, f32) {
        let size = self.size * other.size / (self.size + other.size);
        let (distance, weight) = match linkage {
            Linkage::Angle => {
                let cosine = dot(&self.centre, &other.centre) / (self.length * other.length);
                ((1.0 - cosine).max(0.0), size.powf(SIZE_POWER))
            }
            Linkage::Ward => (squared_distance(&self.centre, &other.centre), size),
        };
        (distance * weight, distance)
    }
}

/// The joins that bring the clusters down to `until`, in order. No size may be zero.
pub fn joins(centres: &Array2<f32>, sizes: &[usize], until: usize, linkage: Linkage) -> Vec<Join> {
    let node =
        |(index, &size): (usize, &usize)| Node::new(row(centres, index).to_vec(), size as f32);
    let mut nodes: Vec<Node> = sizes.iter().enumerate().map(node).collect();
    // costs[i][j], for j < i, is infinite once either is gone.
    let costs_below = |i: usize| (0..i).map(|j| nodes[i].cost(&nodes[j], linkage).0).collect();
    let mut costs: Vec<Vec<f32>> = (0..nodes.len()).map(costs_below).collect();
    let mut alive: Vec<usize> = (0..nodes.len()).collect();
    let least = |costs: &Vec<f32>| costs.iter().copied().fold(f32::INFINITY, f32::min);
    // Each row's least cost is kept, so that a join costs a few rows and not the whole table.
    let mut cheapest: Vec<f32> = costs.iter().map(least).collect();
    let mut joins = Vec::new();
    while alive.len() > until.max(1) {
        let absorbed = *alive[1..]
            .iter()
            .min_by(|&&a, &&b| cheapest[a].total_cmp(&cheapest[b]))
            .expect("two remain");
        let kept =
            costs[absorbed].iter().position(|&c| c == cheapest[absorbed]).unwrap_or(alive[0]);

        let (a, b) = (&nodes[kept], &nodes[absorbed]);
        joins.push(Join { kept, absorbed, distance: a.cost(b, linkage).1 });
        let size = a.size + b.size;
        let centre = a.centre.iter().zip(&b.centre).map(|(x, y)| (a.size * x + b.size * y) / size);
        nodes[kept] = Node::new(centre.collect(), size);
        alive.retain(|&index| index != absorbed);
        for &other in alive.iter().filter(|&&other| other != kept) {
            let (row, cost) = (other.max(kept), nodes[kept].cost(&nodes[other], linkage).0);
            let mut gone = std::mem::replace(&mut costs[row][other.min(kept)], cost);
            if other > absorbed {
                gone = gone.min(std::mem::replace(&mut costs[other][absorbed], f32::INFINITY));
            }
            if other > kept {
                cheapest[other] = if gone <= cheapest[other] {
                    least(&costs[other])
                } else {
                    cheapest[other].min(cost)
                };
            }
        }
        cheapest[kept] = least(&costs[kept]);
    }
    joins
}

/// Many small k-means clusters, and the order in which they merge.
pub(crate) struct Hierarchy {
    pieces: Vec<Vec<usize>>,
    joins: Vec<Join>,
}

impl Hierarchy {
    pub(crate) fn new(
        points: Points,
        pieces: usize,
        until: usize,
        linkage: Linkage,
        seed: u64,
    ) -> Self {
        let centres = iterate(points, spread_centres(points, pieces, seed), PIECE_ROUNDS);
        let mut pieces = members(nearest(points, &centres), centres.nrows());
        pieces.retain(|piece| !piece.is_empty());
        let sizes: Vec<usize> = pieces.iter().map(Vec::len).collect();
        Self { joins: joins(&points.means(&pieces), &sizes, until, linkage), pieces }
    }

    /// The points of each cluster when `k` remain, or of each piece if those are fewer.
    pub(crate) fn cut(&self, k: usize) -> Vec<Vec<usize>> {
        let mut groups = self.pieces.clone();
        for join in &self.joins[..self.pieces.len().saturating_sub(k)] {
            let absorbed = std::mem::take(&mut groups[join.absorbed]);
            groups[join.kept].extend(absorbed);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

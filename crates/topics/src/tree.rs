//! Which clusters are near each other.

use crate::{Keyword, name};
use ndarray::Array2;
use serde::Serialize;
use shiwake_clustering::{Linkage, joins};

/// A join keeps more keywords than it shows, for the joins above it.
const KEPT_KEYWORDS: usize = 20;

/// A cluster, or a join of two trees.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tree {
    /// The cluster's name, or the keywords that its clusters contribute most.
    pub name: String,
    /// The number of articles below.
    pub size: usize,
    /// What it is made of.
    #[serde(flatten)]
    pub branch: Branch,
}

/// What a [`Tree`] is made of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Branch {
    /// One cluster.
    Leaf {
        /// Its number.
        cluster: usize,
    },
    /// Two trees, the larger first.
    Join {
        /// One minus the cosine between their centres, and never less than that of a join below.
        distance: f32,
        /// The two trees.
        children: Box<[Tree; 2]>,
    },
}

/// Joins `leaves`, which go with the rows of `centres`, until one tree is left.
pub fn tree(centres: &Array2<f32>, leaves: Vec<(Tree, &[Keyword])>) -> Option<Tree> {
    let sizes: Vec<usize> = leaves.iter().map(|(leaf, _)| leaf.size.max(1)).collect();
    let mut nodes: Vec<_> =
        leaves.into_iter().map(|(leaf, words)| Some((leaf, words.to_vec()))).collect();
    for join in joins(centres, &sizes, 1, Linkage::Angle) {
        let mut pair = [nodes[join.kept].take()?, nodes[join.absorbed].take()?];
        pair.sort_by_key(|(tree, _)| std::cmp::Reverse(tree.size));
        let keywords = blend([&pair[0].1, &pair[1].1], KEPT_KEYWORDS);
        let children = pair.map(|(tree, _)| tree);
        let height = |tree: &Tree| match tree.branch {
            Branch::Join { distance, .. } => distance,
            Branch::Leaf { .. } => 0.0,
        };
        let distance = children.iter().map(height).fold(join.distance, f32::max);
        let terms: Vec<&str> = keywords.iter().map(|keyword| keyword.term.as_str()).collect();
        let size = children[0].size + children[1].size;
        let branch = Branch::Join { distance, children: Box::new(children) };
        nodes[join.kept] = Some((Tree { name: name(&terms), size, branch }, keywords));
    }
    nodes.into_iter().next()?.map(|(tree, _)| tree)
}

/// Keywords for a join: those that both sides have first, and then each side's best in turn.
pub fn blend(pair: [&[Keyword]; 2], count: usize) -> Vec<Keyword> {
    let mut blended: Vec<Keyword> = Vec::new();
    for keywords in pair {
        for (rank, Keyword { term, .. }) in keywords.iter().enumerate() {
            let weight = 1.0 / (1.0 + rank as f32).sqrt();
            match blended.iter_mut().find(|other| other.term == *term) {
                Some(other) => other.weight += weight,
                None => blended.push(Keyword { term: term.clone(), weight }),
            }
        }
    }
    blended.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    blended.truncate(count);
    let strongest = blended.first().map_or(1.0, |keyword| keyword.weight);
    blended.iter_mut().for_each(|keyword| keyword.weight /= strongest);
    blended
}

//! Places each article alone: its point is a list of weighted blocks.

use crate::TermVectors;
use ndarray::{Array2, ArrayView2};
use shiwake_matrix::{
    SparseMatrix, add_scaled, from_rows, mean_row, normalize, row, squared_length,
};

/// What a block says of an article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// Which words it shares with others.
    Usage,
    /// What its words mean.
    Meaning,
    /// The user's own embedding of it.
    Given,
}

/// Some dimensions of a point: the sum of its parts, at length `weight`.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// What it says.
    pub aspect: Aspect,
    /// Its length before the point is brought to length 1. At 0 it only serves to name clusters.
    pub weight: f32,
    /// One or more, of one width.
    pub parts: Vec<Part>,
}

/// A direction away from the corpus's mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The vectors that are summed, and the power on a term's count. `None` takes the user's row.
    pub terms: Option<(TermVectors, f32)>,
    /// What is taken from each direction.
    pub centre: Vec<f32>,
}

/// Articles under one [`Part`].
pub(crate) struct Directions {
    pub points: Array2<f32>,
    /// The length that each sum had, for a row of length 1.
    lengths: Vec<f32>,
}

impl Directions {
    pub(crate) fn of_terms(vectors: &TermVectors, weights: &SparseMatrix) -> Self {
        let mut placed = Self::of_rows(vectors.sums(weights));
        for (index, length) in placed.lengths.iter_mut().enumerate() {
            *length /= squared_length(weights.row(index)).sqrt().max(f32::MIN_POSITIVE);
        }
        placed
    }

    pub(crate) fn of_rows(mut points: Array2<f32>) -> Self {
        let rows =
            points.rows_mut().into_iter().map(|point| point.into_slice().map_or(0.0, normalize));
        Self { lengths: rows.collect(), points }
    }

    /// This `share` of the mean direction.
    pub(crate) fn mean(&self, share: f32) -> Vec<f32> {
        let present = (0..self.lengths.len()).filter(|&index| self.lengths[index] > 0.0);
        mean_row(&self.points, present).iter().map(|x| x * share).collect()
    }

    pub(crate) fn away_from(mut self, centre: &[f32]) -> Self {
        // What is left of a point at the centre is rounding noise, not a direction.
        const NOISE: f32 = 1e-4;
        let points = self.points.rows_mut().into_iter().filter_map(|point| point.into_slice());
        for (point, _) in points.zip(&self.lengths).filter(|&(_, &length)| length > 0.0) {
            add_scaled(point, -1.0, centre);
            if normalize(point) < NOISE {
                point.fill(0.0);
            }
        }
        self
    }
}

/// The articles to place.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// Their rows of term weights, with each count raised to a power.
    pub weights: &'a (dyn Fn(f32) -> SparseMatrix + Sync),
    /// The user's embeddings, one row each.
    pub given: Option<ArrayView2<'a, f32>>,
}

/// Articles as points.
#[derive(Debug)]
pub struct Embedded {
    /// One row of length 1 per article, or of length 0 if nothing is known of it.
    pub points: Array2<f32>,
    /// How much of each article's row lies along the LSA axes, from 0 to 1; 1 without LSA.
    pub explained: Vec<f32>,
    /// Each article's direction by word vectors alone, if those are used.
    pub meanings: Option<Array2<f32>>,
}

/// The fitted way from weighted rows to points.
#[derive(Clone, Debug, PartialEq)]
pub struct Embedding {
    /// In the order of a point's dimensions.
    pub blocks: Vec<Block>,
}

impl Block {
    fn width(&self) -> usize {
        if self.weight > 0.0 { self.parts[0].centre.len() } else { 0 }
    }
}

impl Embedding {
    /// The number of dimensions of a point.
    pub fn width(&self) -> usize {
        self.blocks.iter().map(Block::width).sum::<usize>().max(1)
    }

    fn first_part(&self, aspect: Aspect) -> Option<&Part> {
        self.blocks.iter().find(|block| block.aspect == aspect)?.parts.first()
    }

    /// The number of dimensions of the user's embeddings, if it needs any.
    pub fn given_width(&self) -> Option<usize> {
        self.first_part(Aspect::Given).map(|part| part.centre.len())
    }

    /// An embedding of the user's kind that would give `point`; empty if none is used.
    pub fn given_for(&self, point: &[f32]) -> Vec<f32> {
        let Some(Part { centre, .. }) = self.first_part(Aspect::Given) else { return Vec::new() };
        let before = self.blocks.iter().take_while(|block| block.aspect != Aspect::Given);
        let mut direction = point[before.map(Block::width).sum()..][..centre.len()].to_vec();
        normalize(&mut direction);
        let mut given = centre.clone();
        add_scaled(
            &mut given,
            (1.0 - shiwake_matrix::dot(centre, centre)).max(0.0).sqrt(),
            &direction,
        );
        given
    }

    /// Whether a point has more in it than the user's embedding.
    pub fn uses_terms(&self) -> bool {
        self.blocks.iter().any(|block| block.aspect != Aspect::Given && block.weight > 0.0)
    }

    /// The word vector of each column, if word meaning is used.
    pub fn word_vectors(&self) -> Option<&TermVectors> {
        Some(&self.first_part(Aspect::Meaning)?.terms.as_ref()?.0)
    }

    /// Places articles. Each point depends on its own row alone.
    pub fn transform(&self, inputs: Inputs, count: usize) -> Embedded {
        let mut weighted: Vec<(f32, SparseMatrix)> = Vec::new();
        let mut place = |part: &Part| {
            let placed = match &part.terms {
                Some((vectors, damping)) => {
                    let at = weighted
                        .iter()
                        .position(|(other, _)| other == damping)
                        .unwrap_or_else(|| {
                            weighted.push((*damping, (inputs.weights)(*damping)));
                            weighted.len() - 1
                        });
                    Directions::of_terms(vectors, &weighted[at].1)
                }
                None => Directions::of_rows(inputs.given.map_or_else(
                    || Array2::zeros((count, part.centre.len())),
                    |given| given.as_standard_layout().into_owned(),
                )),
            };
            placed.away_from(&part.centre)
        };
        let placed = self.blocks.iter().map(|block| block.parts.iter().map(&mut place).collect());
        self.join(count, placed.collect())
    }

    pub(crate) fn join(&self, count: usize, placed: Vec<Vec<Directions>>) -> Embedded {
        let points = from_rows(count, self.width(), |index, point| {
            let mut rest = &mut *point;
            for (block, parts) in self.blocks.iter().zip(&placed) {
                let (own, after) = rest.split_at_mut(block.width());
                parts
                    .iter()
                    .filter(|_| block.weight > 0.0)
                    .for_each(|part| add_scaled(own, 1.0, row(&part.points, index)));
                if parts.len() > 1 {
                    normalize(own);
                }
                own.iter_mut().for_each(|value| *value *= block.weight);
                rest = after;
            }
            normalize(point);
        });
        let mut embedded = Embedded { points, explained: vec![1.0; count], meanings: None };
        for (block, mut parts) in self.blocks.iter().zip(placed) {
            match block.aspect {
                Aspect::Usage => embedded.explained = parts.swap_remove(0).lengths,
                Aspect::Meaning => embedded.meanings = Some(parts.swap_remove(0).points),
                Aspect::Given => {}
            }
        }
        embedded
    }
}

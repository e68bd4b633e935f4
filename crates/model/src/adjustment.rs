//! What corrections add to a sorter's scores. It has terms of its own, so a word that the space has
//! never seen can decide.

use crate::{Batch, Space};
use ndarray::Array2;
use shiwake_matrix::{SparseMatrix, inner_products};
use shiwake_teaching::Classifier;
use shiwake_tokenizer::Lexicon;
use shiwake_vocabulary::Count;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adjustment {
    /// The terms of the examples. A term's place is its column.
    pub terms: Lexicon,
    /// It has one output for each cluster that there was.
    pub weights: Classifier,
    /// For each leaf that there was, its output.
    pub outputs: Vec<Option<usize>>,
    /// The number of splits that there were. Later ones apply after it.
    pub after_divisions: usize,
}

/// An [`Adjustment`] of some articles, by article and output.
pub(crate) struct Additions {
    pub total: Array2<f32>,
    /// The part that comes from terms.
    pub by_terms: Array2<f32>,
}

impl Adjustment {
    pub fn additions(&self, points: &Array2<f32>, batch: Batch, space: &Space) -> Additions {
        let Classifier { points: of_points, columns, terms } = &self.weights;
        let by_terms = weighted_terms(&self.terms, batch, space).narrowed(columns).times(terms);
        Additions { total: inner_products(points.view(), of_points.view()) + &by_terms, by_terms }
    }
}

/// For each term of `lexicon`, its place among the `own` ones.
pub(crate) fn columns(own: &Lexicon, lexicon: &Lexicon) -> Vec<Option<u32>> {
    let mut columns = vec![None; lexicon.len()];
    for id in own.ids() {
        lexicon.find(own.get(id)).inspect(|term| columns[term.index()] = Some(id.0));
    }
    columns
}

/// Rows over the `own` terms. A row has length 1 with all of its terms, so one shared word of many
/// counts for little.
pub(crate) fn weighted_terms(own: &Lexicon, batch: Batch, space: &Space) -> SparseMatrix {
    let (vocabulary, own_columns) = (&space.vocabulary, columns(own, batch.lexicon));
    let rarest = vocabulary.rarity.iter().copied().fold(1.0, f32::max);
    let weight = |count: &Count| {
        let rarity =
            batch.columns.of(count.term).map_or(rarest, |at| vocabulary.rarity[at as usize]);
        let emphasis = vocabulary.emphasis.map_or(1.0, |emphasis| emphasis.of(count));
        (count.times as f32).powf(space.damping) * rarity * emphasis
    };
    SparseMatrix::from_fn(batch.counts.len(), own.len(), |at, row| {
        let mut squares = 0.0;
        for count in batch.counts[at] {
            let weight = weight(count);
            squares += weight * weight;
            row.extend(own_columns[count.term.index()].map(|column| (column, weight)));
        }
        row.iter_mut().for_each(|(_, weight)| *weight /= f32::sqrt(squares));
    })
}

//! One vector per term, in a byte per dimension.

use ndarray::Array2;
use rayon::prelude::*;
use shiwake_matrix::{SparseMatrix, row, weighted_sum};
use shiwake_tokenizer::TermId;

/// Vectors for some of a lexicon's terms.
///
/// Bytes make models a quarter of the size. Fitting uses them too, so that a saved model gives
/// exactly what the fit gave.
#[derive(Clone, Debug, PartialEq)]
pub struct TermVectors {
    /// For each term, its row in `values` and that row's scale.
    places: Vec<Option<(u32, f32)>>,
    values: Array2<i8>,
}

impl TermVectors {
    /// Gives `holders[i]` row `i` of `values`, among `terms` terms.
    pub fn new(
        terms: usize,
        holders: &[u32],
        values: Array2<i8>,
        scale: impl Fn(usize) -> f32,
    ) -> Self {
        let mut places = vec![None; terms];
        for (index, &term) in holders.iter().enumerate() {
            places[term as usize] = Some((index as u32, scale(index)));
        }
        Self { places, values }
    }

    /// Vectors from each term's row and scale; `None` unless each row has one term.
    pub fn from_places(places: Vec<Option<(u32, f32)>>, values: Array2<i8>) -> Option<Self> {
        let rows = places.iter().flatten().map(|&(row, _)| row as usize);
        rows.eq(0..values.nrows()).then_some(Self { places, values })
    }

    /// What [`Self::new`] takes: the holders, their scales and their rows.
    pub fn parts(&self) -> (Vec<u32>, Vec<f32>, &Array2<i8>) {
        let held =
            (0..).zip(&self.places).filter_map(|(term, place)| Some((term, place.as_ref()?.1)));
        let (holders, scales) = held.unzip();
        (holders, scales, &self.values)
    }

    /// A term's vector at length 1, if it has one.
    pub fn direction(&self, term: TermId) -> Option<Vec<f32>> {
        let mut word: Vec<f32> = self.get(term)?.1.iter().map(|&byte| byte.into()).collect();
        shiwake_matrix::normalize(&mut word);
        Some(word)
    }

    /// As [`Self::new`], rounding each row to bytes.
    pub(crate) fn quantize(terms: usize, holders: &[u32], vectors: &Array2<f32>) -> Self {
        let mut values = Array2::zeros(vectors.dim());
        let bytes = values.as_slice_mut().expect("a new array is row-major");
        let round_row = |(index, bytes): (usize, &mut [i8])| {
            let vector = row(vectors, index);
            let largest =
                vector.iter().fold(f32::MIN_POSITIVE, |most, value| value.abs().max(most));
            let scale = largest / f32::from(i8::MAX);
            for (byte, value) in bytes.iter_mut().zip(vector) {
                *byte = (value / scale + 0.5f32.copysign(*value)) as i8;
            }
            scale
        };
        let rows = bytes.par_chunks_mut(vectors.ncols().max(1)).enumerate();
        let scales: Vec<f32> = rows.map(round_row).collect();
        Self::new(terms, holders, values, |index| scales.get(index).copied().unwrap_or(0.0))
    }

    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.values.ncols()
    }

    /// The scale and bytes of a term's vector, if it has one.
    #[inline]
    pub fn get(&self, term: TermId) -> Option<(f32, &[i8])> {
        self.places[term.index()].map(|(index, scale)| (scale, row(&self.values, index as usize)))
    }

    /// The vectors of `terms`, numbered by their place in it.
    pub fn select(&self, terms: &[TermId]) -> Self {
        self.renumbered(&terms.iter().copied().map(Some).collect::<Vec<_>>())
    }

    /// As [`Self::select`], with no vector for a `None`.
    pub fn renumbered(&self, terms: &[Option<TermId>]) -> Self {
        let (mut holders, mut scales, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
        for (place, &term) in (0..).zip(terms) {
            if let Some((scale, vector)) = term.and_then(|term| self.get(term)) {
                holders.push(place);
                scales.push(scale);
                bytes.extend_from_slice(vector);
            }
        }
        let values = Array2::from_shape_vec((holders.len(), self.dimensions()), bytes);
        Self::new(terms.len(), &holders, values.expect("one row per holder"), |index| scales[index])
    }

    /// For each row of `weights`, the weighted sum of its terms' vectors.
    pub(crate) fn sums(&self, weights: &SparseMatrix) -> Array2<f32> {
        shiwake_matrix::from_rows(weights.rows(), self.dimensions(), |index, sum| {
            let scaled = |&(column, weight): &(u32, f32)| {
                self.get(TermId(column)).map(|(scale, vector)| (weight * scale, vector))
            };
            weighted_sum(sum, weights.row(index).iter().filter_map(scaled));
        })
    }
}

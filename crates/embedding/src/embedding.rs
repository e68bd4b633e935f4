//! Learns how to place articles, and then places each one alone.

use crate::{Settings, TermVectors, principal_axes};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shiwake_matrix::{
    SparseMatrix, add_scaled, dot, from_rows, keep_largest, mean_row, normalize, normalize_sparse,
    row, squared_length,
};
use shiwake_tokenizer::TermId;

// Saved models are applied with the two dampings: changing one needs a new model format.

/// The power on a term's count for LSA, where presence says more than repetition.
pub const USAGE_DAMPING: f32 = 0.15;
/// The power on a term's count for word meaning, where repetition marks the subject.
pub const MEANING_DAMPING: f32 = 0.85;

/// LSA learns from at most this many of the commonest terms. Rarer ones only cost time.
const MAX_SHARED_TERMS: usize = 30_000;
/// How much of the corpus's mean meaning is removed. All of it would blur a corpus's main subject.
const MEANING_CENTRING: f32 = 0.5;

/// The same articles, weighted for each half of the embedding.
#[derive(Debug)]
pub struct Rows {
    /// Weighted with [`USAGE_DAMPING`].
    pub usage: SparseMatrix,
    /// Weighted with [`MEANING_DAMPING`].
    pub meaning: SparseMatrix,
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

/// Articles under one [`Part`].
struct Directions {
    points: Array2<f32>,
    /// The length that each sum had, for a row of length 1.
    lengths: Vec<f32>,
}

/// A sum of term vectors, as a direction away from the corpus's mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Part {
    vectors: TermVectors,
    centre: Vec<f32>,
}

impl Part {
    fn fit(vectors: TermVectors, weights: &SparseMatrix, centring: f32) -> (Self, Directions) {
        let mut placed = directions(&vectors, weights);
        let present = (0..weights.rows()).filter(|&index| placed.lengths[index] > 0.0);
        let centre = mean_row(&placed.points, present).iter().map(|x| x * centring).collect();
        let part = Self { vectors, centre };
        part.centre_points(&mut placed);
        (part, placed)
    }

    fn transform(&self, weights: &SparseMatrix) -> Directions {
        let mut placed = directions(&self.vectors, weights);
        self.centre_points(&mut placed);
        placed
    }

    fn centre_points(&self, placed: &mut Directions) {
        // What is left of a point at the centre is rounding noise, not a direction.
        const NOISE: f32 = 1e-4;
        let points = placed.points.rows_mut().into_iter().filter_map(|point| point.into_slice());
        for (point, _) in points.zip(&placed.lengths).filter(|&(_, &length)| length > 0.0) {
            add_scaled(point, -1.0, &self.centre);
            if normalize(point) < NOISE {
                point.fill(0.0);
            }
        }
    }
}

/// Each row's sum, at length 1.
fn directions(vectors: &TermVectors, weights: &SparseMatrix) -> Directions {
    let mut points = vectors.sums(weights);
    let rows = points.rows_mut().into_iter().map(|point| point.into_slice().map_or(0.0, normalize));
    let relative = |(index, length): (usize, f32)| {
        length / squared_length(weights.row(index)).sqrt().max(f32::MIN_POSITIVE)
    };
    let lengths = rows.enumerate().map(relative).collect();
    Directions { points, lengths }
}

/// The fitted way from weighted rows to points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedding {
    usage: Option<Part>,
    meaning: Option<Part>,
    learned: Option<Part>,
    meaning_share: f32,
}

impl Embedding {
    /// Learns from `rows`, and places them. `words` has the word vectors of their columns.
    pub fn fit(
        rows: Rows,
        words: Option<TermVectors>,
        settings: &Settings,
        seed: u64,
    ) -> (Self, Embedded) {
        let Rows { usage: rows, meaning: meaning_rows } = rows;
        let (meaning, by_meaning) =
            words.map(|words| Part::fit(words, &meaning_rows, MEANING_CENTRING)).unzip();
        // The matrices set the peak of memory, so each goes as soon as it can.
        drop(meaning_rows);

        let (shared_terms, shared) = shared_columns(&rows);
        let transposed = shared.transposed();
        let fit_shared = |vectors: Array2<f32>| {
            Part::fit(TermVectors::quantize(rows.columns(), &shared_terms, &vectors), &rows, 1.0)
        };
        let axes =
            settings.lsa.then(|| principal_axes(&shared, &transposed, settings.dimensions, seed));
        drop(shared);
        let (usage, by_usage) = axes.map(fit_shared).unzip();
        let teachers = by_meaning.as_ref().filter(|_| settings.learned_meaning);
        let (learned, by_learned) =
            teachers.map(|placed| fit_shared(mean_by_term(&transposed, &placed.points))).unzip();
        drop(transposed);

        let meaning_share = meaning_share(rows.entries());
        let embedding = Self { usage, meaning, learned, meaning_share };
        let embedded = embedding.join(rows.rows(), [by_usage, by_meaning, by_learned]);
        (embedding, embedded)
    }

    /// Places articles. Each point depends on its own row alone.
    pub fn transform(&self, rows: &Rows) -> Embedded {
        let parts = [
            (&self.usage, &rows.usage),
            (&self.meaning, &rows.meaning),
            (&self.learned, &rows.usage),
        ];
        let placed = parts.map(|(part, weights)| part.as_ref().map(|part| part.transform(weights)));
        self.join(rows.usage.rows(), placed)
    }

    /// The cosine between what a column's term means and what `point` means, if the term has a
    /// word vector.
    pub fn affinity(&self, column: u32, point: &[f32]) -> Option<f32> {
        let (_, vector) = self.meaning.as_ref()?.vectors.get(TermId(column))?;
        let mut word: Vec<f32> = vector.iter().map(|&byte| byte.into()).collect();
        let mut meaning = point[point.len() - word.len()..].to_vec();
        normalize(&mut word);
        normalize(&mut meaning);
        Some(dot(&word, &meaning))
    }

    fn join(&self, rows: usize, [usage, meaning, learned]: [Option<Directions>; 3]) -> Embedded {
        let width = |part: &Option<Directions>| part.as_ref().map_or(0, |part| part.points.ncols());
        let points = from_rows(rows, (width(&usage) + width(&meaning)).max(1), |index, point| {
            let (by_usage, by_meaning) = point.split_at_mut(width(&usage));
            if let Some(usage) = &usage {
                let weight = (1.0 / self.meaning_share - 1.0).sqrt();
                add_scaled(by_usage, weight, row(&usage.points, index));
            }
            for part in meaning.iter().chain(&learned) {
                add_scaled(by_meaning, 1.0, row(&part.points, index));
            }
            normalize(by_meaning);
            normalize(point);
        });
        Embedded {
            points,
            explained: usage.map_or_else(|| vec![1.0; rows], |usage| usage.lengths),
            meanings: meaning.map(|meaning| meaning.points),
        }
    }
}

/// Points by LSA alone, for finding the neighbours of rows that are clustered as they are.
pub fn sketch(rows: &SparseMatrix, seed: u64) -> Array2<f32> {
    let settings = Settings { meaning: false, ..Settings::default() };
    let rows = Rows { usage: rows.clone(), meaning: rows.select(&[]) };
    Embedding::fit(rows, None, &settings, seed).1.points
}

/// The more text there is, the more a corpus can speak for itself: 55% falling to 10%.
fn meaning_share(entries: usize) -> f32 {
    (0.55 - 0.4 * (entries as f32 / 1.3e5).log10()).clamp(0.1, 0.55)
}

/// The columns that link articles, and the rows over these alone, at length 1.
fn shared_columns(matrix: &SparseMatrix) -> (Vec<u32>, SparseMatrix) {
    let sizes = matrix.column_sizes();
    let mut shared: Vec<u32> =
        (0..matrix.columns() as u32).filter(|&c| sizes[c as usize] > 1).collect();
    keep_largest(&mut shared, MAX_SHARED_TERMS, |column| sizes[column as usize]);
    let mut places = vec![None; matrix.columns()];
    shared.iter().zip(0..).for_each(|(&column, place)| places[column as usize] = Some(place));
    let narrowed = SparseMatrix::from_fn(matrix.rows(), shared.len(), |index, row| {
        let moved = |&(column, weight): &(u32, f32)| Some((places[column as usize]?, weight));
        row.extend(matrix.row(index).iter().filter_map(moved));
        normalize_sparse(row);
    });
    (shared, narrowed)
}

/// For each term, the mean point of its articles, shrunk towards zero where they are few.
fn mean_by_term(articles_of_term: &SparseMatrix, points: &Array2<f32>) -> Array2<f32> {
    let mut sums = articles_of_term.times(points);
    for (term, mut sum) in sums.rows_mut().into_iter().enumerate() {
        sum /= articles_of_term.row(term).iter().map(|(_, weight)| weight).sum::<f32>() + 1.0;
    }
    sums
}

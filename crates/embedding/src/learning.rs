//! Learns the blocks of an embedding from a corpus.

use crate::embedding::Directions;
use crate::{
    Aspect, Block, Embedded, Embedding, Inputs, Part, Settings, TermVectors, principal_axes,
};
use ndarray::Array2;
use shiwake_matrix::{SparseMatrix, keep_largest, normalize_sparse};

/// The power on a term's count for LSA, where presence says more than repetition.
pub const USAGE_DAMPING: f32 = 0.15;
/// The power on a term's count for word meaning, where repetition marks the subject.
const MEANING_DAMPING: f32 = 1.0;
/// LSA learns from at most this many of the commonest terms. Rarer ones only cost time.
const MAX_SHARED_TERMS: usize = 30_000;
/// How much of the corpus's mean meaning is removed. All of it would blur a corpus's main subject.
const MEANING_CENTRING: f32 = 0.3;
/// The share of a blended point that is the user's embedding.
const GIVEN_SHARE: f32 = 0.25;

type Learned = (Part, Directions);

fn part(terms: Option<(TermVectors, f32)>, placed: Directions, centring: f32) -> Learned {
    let centre = placed.mean(centring);
    let placed = placed.away_from(&centre);
    (Part { terms, centre }, placed)
}

fn term_part(vectors: TermVectors, weights: &SparseMatrix, damping: f32, centring: f32) -> Learned {
    let placed = Directions::of_terms(&vectors, weights);
    part(Some((vectors, damping)), placed, centring)
}

impl Embedding {
    /// Learns from `inputs`, and places them. `words` has the word vectors of their columns. The
    /// user's embeddings stand alone, unless `blend` sets them beside the rest.
    pub fn fit(
        inputs: Inputs,
        words: Option<TermVectors>,
        blend: bool,
        settings: &Settings,
        seeds: &[u64],
    ) -> (Self, Embedded) {
        // The matrices set the peak of memory, so each goes as soon as it can.
        let meaning = words.map(|words| {
            term_part(words, &(inputs.weights)(MEANING_DAMPING), MEANING_DAMPING, MEANING_CENTRING)
        });
        let mut blocks: Vec<(Aspect, f32, Vec<Learned>)> = if inputs.given.is_none() || blend {
            own_blocks(&(inputs.weights)(USAGE_DAMPING), meaning, settings, seeds)
        } else {
            meaning.map(|meaning| (Aspect::Meaning, 0.0, vec![meaning])).into_iter().collect()
        };
        if let Some(given) = inputs.given {
            let others: f32 = blocks.iter().map(|(_, weight, _)| weight * weight).sum();
            let weight = if others > 0.0 {
                (others * GIVEN_SHARE / (1.0 - GIVEN_SHARE)).sqrt()
            } else {
                1.0
            };
            let placed = Directions::of_rows(given.as_standard_layout().into_owned());
            blocks.push((Aspect::Given, weight, vec![part(None, placed, 1.0)]));
        }
        let (blocks, placed): (Vec<_>, Vec<Vec<Directions>>) = (blocks.into_iter())
            .map(|(aspect, weight, learned)| {
                let (parts, placed) = learned.into_iter().unzip();
                (Block { aspect, weight, parts }, placed)
            })
            .unzip();
        let embedding = Self { blocks };
        let embedded = embedding.join(placed[0][0].points.nrows(), placed);
        (embedding, embedded)
    }
}

fn own_blocks(
    rows: &SparseMatrix,
    meaning: Option<Learned>,
    settings: &Settings,
    seeds: &[u64],
) -> Vec<(Aspect, f32, Vec<Learned>)> {
    let (shared_terms, shared) = shared_columns(rows);
    let transposed = shared.transposed();
    let fit_shared = |vectors: Array2<f32>| {
        term_part(
            TermVectors::quantize(rows.columns(), &shared_terms, &vectors),
            rows,
            USAGE_DAMPING,
            1.0,
        )
    };
    let axes =
        settings.lsa.then(|| principal_axes(&shared, &transposed, settings.dimensions, seeds));
    drop(shared);
    let usage_weight = (1.0 / meaning_share(rows.entries()) - 1.0).sqrt();
    let usage = axes.map(|axes| {
        (Aspect::Usage, usage_weight, vec![fit_shared(tapered(axes, settings.dimensions))])
    });
    let meaning = meaning.map(|meaning| {
        let learned = settings
            .learned_meaning
            .then(|| fit_shared(mean_by_term(&transposed, &meaning.1.points)));
        (Aspect::Meaning, 1.0, [meaning].into_iter().chain(learned).collect())
    });
    usage.into_iter().chain(meaning).collect()
}

/// The last axes are the least sure, so they count for less, and no hard edge decides what is in.
fn tapered(axes: Array2<f32>, wanted: usize) -> Array2<f32> {
    const LOSS_OF_LAST: f32 = 0.4;
    let weights = ndarray::Array1::from_shape_fn(axes.ncols(), |at| {
        1.0 - LOSS_OF_LAST * (at as f32 / wanted as f32).powi(2)
    });
    axes * weights
}

/// Points by LSA alone, for finding the neighbours of rows that are clustered as they are.
pub fn sketch(rows: &SparseMatrix, seed: u64) -> Array2<f32> {
    let inputs = Inputs { weights: &|_| rows.clone(), given: None };
    Embedding::fit(
        inputs,
        None,
        false,
        &Settings::default(),
        &(seed << 32..).take(rows.rows()).collect::<Vec<_>>(),
    )
    .1
    .points
}

/// The more text there is, the more a corpus can speak for itself: 60% falling to 10%.
fn meaning_share(entries: usize) -> f32 {
    (0.5 - 0.4 * (entries as f32 / 1.3e5).log10()).clamp(0.1, 0.6)
}

/// The columns that link articles, and the rows over these alone, at length 1.
fn shared_columns(matrix: &SparseMatrix) -> (Vec<u32>, SparseMatrix) {
    let sizes = matrix.column_sizes();
    let mut shared: Vec<u32> =
        (0..matrix.columns() as u32).filter(|&c| sizes[c as usize] > 1).collect();
    keep_largest(&mut shared, MAX_SHARED_TERMS, |column| sizes[column as usize]);
    let narrowed = matrix.narrowed_with(&shared, normalize_sparse);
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

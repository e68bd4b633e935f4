//! The sorted term index, and articles as weighted rows over it.

use crate::{Count, Counts, Frequencies, Settings, Weighting};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shiwake_matrix::SparseMatrix;
use shiwake_tokenizer::{Lexicon, TermId, WordClass};

// Saved models are applied with these constants: changing one needs a new model format.

/// The power on IDF. Below 1, it keeps the rare words of one story from outweighing its subject.
const IDF_POWER: f32 = 0.7;
/// The extra weight of an article's first term, which has halved after `LEAD_TERMS` terms.
const LEAD_BONUS: f32 = 1.3;
const LEAD_TERMS: f32 = 15.0;

/// Common nouns carry the topic. People and places pull towards one event.
fn class_weight(class: WordClass) -> f32 {
    match class {
        WordClass::Noun | WordClass::Name | WordClass::Compound => 1.0,
        WordClass::Person | WordClass::Suffix | WordClass::Verb | WordClass::Modifier => 0.5,
        WordClass::Place | WordClass::Adverbial | WordClass::Numeral | WordClass::Other => 0.35,
    }
}

/// The kept terms, sorted by code point. A term's place is its column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    terms: Lexicon,
    rarity: Vec<f32>,
    weighting: Weighting,
    emphasis: bool,
}

/// For each term of some lexicon, its column in a [`Vocabulary`].
#[derive(Clone, Debug)]
pub struct Columns(Vec<Option<u32>>);

impl Columns {
    /// The column of `term`, if the vocabulary has it.
    pub fn of(&self, term: TermId) -> Option<u32> {
        self.0[term.index()]
    }
}

impl Vocabulary {
    /// The vocabulary of the terms `kept`, which ascend, with their columns.
    pub fn new(
        lexicon: &Lexicon,
        kept: &[TermId],
        frequencies: &Frequencies,
        settings: &Settings,
    ) -> (Self, Columns) {
        let rarity = |&term: &TermId| {
            let smoothed = (1 + frequencies.articles) as f32 / (1 + frequencies.df(term)) as f32;
            (smoothed.ln() + 1.0).powf(IDF_POWER)
        };
        let mut columns = vec![None; lexicon.len()];
        kept.iter().zip(0..).for_each(|(term, column)| columns[term.index()] = Some(column));
        let vocabulary = Self {
            terms: lexicon.select(kept),
            rarity: kept.par_iter().map(rarity).collect(),
            weighting: settings.weighting,
            emphasis: settings.emphasis,
        };
        (vocabulary, Columns(columns))
    }

    /// The columns of another corpus's terms.
    pub fn columns(&self, lexicon: &Lexicon) -> Columns {
        let column = |id| self.terms.find(lexicon.get(TermId(id))).map(|found| found.0);
        Columns((0..lexicon.len() as u32).into_par_iter().map(column).collect())
    }

    /// One row per article. TF-IDF raises each count to the power `damping`.
    pub fn matrix(&self, articles: &[&Counts], columns: &Columns, damping: f32) -> SparseMatrix {
        let small_powers: [f32; 32] = std::array::from_fn(|times| (times as f32).powf(damping));
        let damped = |times: u32| {
            small_powers
                .get(times as usize)
                .copied()
                .unwrap_or_else(|| (times as f32).powf(damping))
        };
        let weight = |count: &Count, column: u32| match self.weighting {
            Weighting::Binary => 1.0,
            Weighting::Count => count.times as f32,
            Weighting::Tfidf => {
                damped(count.times) * self.rarity[column as usize] * self.emphasis(count)
            }
        };
        SparseMatrix::from_fn(articles.len(), self.terms.len(), |article, row| {
            let entry = |count: &Count| {
                columns.of(count.term).map(|column| (column, weight(count, column)))
            };
            row.extend(articles[article].iter().filter_map(entry));
            if self.weighting == Weighting::Tfidf {
                shiwake_matrix::normalize_sparse(row);
            }
        })
    }

    fn emphasis(&self, count: &Count) -> f32 {
        if !self.emphasis {
            return 1.0;
        }
        class_weight(count.class)
            * (1.0 + LEAD_BONUS * LEAD_TERMS / (LEAD_TERMS + f32::from(count.position)))
    }
}

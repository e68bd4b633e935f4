//! The sorted term index, and articles as weighted rows over it.

use crate::{Count, Counts, Frequencies, Settings, Weighting};
use rayon::prelude::*;
use shiwake_matrix::SparseMatrix;
use shiwake_tokenizer::{Lexicon, TermId, WordClass};

/// The power on IDF. Below 1, it keeps the rare words of one story from outweighing its subject.
const IDF_POWER: f32 = 0.7;

/// How much a term's place and class count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emphasis {
    /// The extra weight of an article's first term.
    pub lead_bonus: f32,
    /// The number of terms after which that has halved.
    pub lead_terms: f32,
    /// The weight of each [`WordClass`].
    pub by_class: [f32; WordClass::ALL.len()],
}

impl Default for Emphasis {
    /// Common nouns carry the topic. People and places pull towards one event.
    fn default() -> Self {
        let by_class = WordClass::ALL.map(|class| match class {
            WordClass::Noun | WordClass::Name | WordClass::Compound => 1.0,
            WordClass::Person | WordClass::Suffix | WordClass::Verb | WordClass::Modifier => 0.5,
            WordClass::Place | WordClass::Adverbial | WordClass::Numeral | WordClass::Other => 0.35,
        });
        Self { lead_bonus: 1.3, lead_terms: 15.0, by_class }
    }
}

impl Emphasis {
    /// The factor on the weight of this term.
    pub fn of(&self, count: &Count) -> f32 {
        let lead =
            self.lead_bonus * self.lead_terms / (self.lead_terms + f32::from(count.position));
        self.by_class[count.class as usize] * (1.0 + lead)
    }
}

/// The kept terms and what they weigh.
#[derive(Clone, Debug, PartialEq)]
pub struct Vocabulary {
    /// Sorted by code point. A term's place is its column.
    pub terms: Lexicon,
    /// For each, its damped IDF.
    pub rarity: Vec<f32>,
    /// For each, the number of fitted articles that had it; empty where that is not known.
    pub frequencies: Vec<u32>,
    /// The value of a term in an article's row.
    pub weighting: Weighting,
    /// With TF-IDF, how much its place and class count.
    pub emphasis: Option<Emphasis>,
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
            frequencies: kept.iter().map(|&term| frequencies.df(term)).collect(),
            emphasis: settings.emphasis.then(Emphasis::default),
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
                damped(count.times)
                    * self.rarity[column as usize]
                    * self.emphasis.as_ref().map_or(1.0, |e| e.of(count))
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
}

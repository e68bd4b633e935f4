//! Why one article is where it is.

use super::Fit;
use crate::Error;
use crate::model::count_terms;
use crate::rows::Rows;
use serde::Serialize;
use shiwake_tokenizer::Tokenizer;
use shiwake_vocabulary::{Count, Counts, Selection};
use std::collections::HashMap;

/// Each pull costs a pass over the article, so only its heaviest terms get one.
const MAX_PULLS: usize = 300;

/// One term of an article.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TermReport {
    /// The term.
    pub term: String,
    /// How often the article has it.
    pub count: u32,
    /// How many fitted articles have it.
    pub df: u32,
    /// Its value in the article's row.
    pub weight: f32,
    /// How much of the article's lead over the runner-up cluster goes if the term is left out.
    pub pull: Option<f32>,
    /// Why it plays no part, if it does not.
    pub dropped_by: Option<&'static str>,
}

/// An article's way to its cluster.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// Its distinct terms, strongest pull first.
    pub terms: Vec<TermReport>,
    /// Its point. Without an embedding it is empty, and the terms' weights are the vector.
    pub vector: Vec<f32>,
}

#[doc(hidden)]
impl Fit {
    /// Explains where `text` belongs.
    pub fn explain(&self, text: &str) -> Result<Explanation, Error> {
        let (prepared, space, centres) =
            (&self.prepared, &self.partition.fitted.space, &self.partition.centres);
        let tokenizer = Tokenizer::new(&self.config.tokenizer)?;
        let (lexicon, counts) = count_terms(&tokenizer, &prepared.reprints.boilerplate, &[text])?;
        let (counts, columns) = (&counts[0], space.vocabulary.columns(&lexicon));
        let weights: HashMap<u32, f32> =
            space.matrix(&[counts], &columns).row(0).iter().copied().collect();
        let weight = |count: &Count| columns.of(count.term).map(|column| weights[&column]);

        let mut heaviest: Vec<&Count> =
            counts.iter().filter(|count| weight(count).is_some()).collect();
        heaviest.sort_by(|a, b| weight(b).unwrap_or(0.0).total_cmp(&weight(a).unwrap_or(0.0)));
        heaviest.truncate(MAX_PULLS);
        let without =
            |left_out: &&Count| counts.iter().copied().filter(|c| c != *left_out).collect();
        let variants: Vec<Counts> = heaviest.iter().map(without).collect();
        let located =
            space.locate(&[counts].into_iter().chain(&variants).collect::<Vec<_>>(), &columns);
        let placement = centres.place(located.rows.points())[0];
        let vector = match &located.rows {
            Rows::Dense(points) if !heaviest.is_empty() => points.row(0).to_vec(),
            _ => Vec::new(),
        };

        // Smoothing jumps when a neighbour changes, which would blur small pulls.
        let distances =
            centres.distances(located.unsmoothed.map_or(located.rows, Rows::Dense).points());
        let pull = |count: &Count| {
            let second = placement.second?;
            let lead = |row: usize| distances[[row, second]] - distances[[row, placement.nearest]];
            Some(lead(0) - lead(1 + heaviest.iter().position(|&other| other == count)?))
        };
        let filters: HashMap<_, _> = Selection::new(&prepared.frequencies, &self.config.vocabulary)
            .dropped
            .into_iter()
            .collect();
        let report = |count: &Count| {
            let term = lexicon.get(count.term);
            let id = prepared.lexicon.find(term);
            let filter =
                || id.and_then(|id| filters.get(&id)).map_or("too rare", |filter| filter.key());
            TermReport {
                term: term.to_owned(),
                count: count.times,
                df: id.map_or(0, |id| prepared.frequencies.df(id)),
                weight: weight(count).unwrap_or(0.0),
                pull: pull(count),
                dropped_by: weight(count).is_none().then(filter),
            }
        };
        let mut terms: Vec<TermReport> = counts.iter().map(report).collect();
        terms.sort_by(|a, b| b.pull.unwrap_or(f32::MIN).total_cmp(&a.pull.unwrap_or(f32::MIN)));
        Ok(Explanation { terms, vector })
    }
}

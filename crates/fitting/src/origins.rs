//! What an earlier model makes of today's articles.

use crate::Given;
use crate::sample::FitInput;
use shiwake_model::{Batch, Error, Model};
use std::collections::HashMap;

/// What the earlier model makes of one row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    /// Its leaf and that leaf's cluster.
    pub place: Option<(usize, usize)>,
    pub subtopic: Option<usize>,
    pub fit: f32,
    pub is_novel: bool,
}

impl Origin {
    pub fn cluster(&self) -> Option<usize> {
        self.place.map(|(_, cluster)| cluster)
    }
}

/// One for each row.
pub(crate) fn origins(
    input: FitInput,
    previous: &Model,
    given: Option<&Given>,
) -> Result<Vec<Origin>, Error> {
    let (FitInput { prepared, sample, .. }, earlier) = (input, previous.as_ref());
    let (mut counts, mut lexicon, recounted);
    (counts, lexicon) = (prepared.counts_of(&sample.articles), &prepared.lexicon);
    if earlier.config.tokenizer != input.config.tokenizer {
        let texts: Vec<&str> = sample
            .articles
            .iter()
            .map(|at| input.texts.get(at.0).copied().unwrap_or_default())
            .collect();
        recounted = previous.count(&texts)?;
        (counts, lexicon) = (recounted.counts.iter().collect(), &recounted.lexicon);
    }
    let given = given
        .filter(|_| earlier.space.given_width().is_some())
        .map(|given| given.select(&sample.articles));

    let batch =
        Batch { counts: &counts, lexicon, columns: &earlier.space.vocabulary.columns(lexicon) };
    let placed = earlier.place_by_terms(batch, given.as_ref().map(|rows| rows.view()));
    let mut origins: Vec<Origin> = (placed.assignments.iter())
        .map(|found| Origin {
            place: None,
            subtopic: found.subtopic,
            fit: found.fit.unwrap_or(0.0),
            is_novel: found.novel,
        })
        .collect();
    for (&row, decision) in placed.usable.iter().zip(&placed.decided.decisions) {
        origins[row].place = Some((decision.leaf, decision.cluster));
    }
    let owners: HashMap<usize, usize> = earlier.sorter.final_leaves().into_iter().collect();
    for (row, origin) in input.rows().zip(&mut origins) {
        if let Some(leaf) = input.stand_in_leaf(row) {
            (origin.place, origin.is_novel) = (Some((leaf, owners[&leaf])), false);
        }
    }
    Ok(origins)
}

//! Sets the threshold for novel articles, on articles that the model has not seen.

use crate::indices::{FittedRow, all_plain};
use crate::{FittedSpace, Given, Prepared};
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_clustering::{Centres, Points, members};
use shiwake_matrix::{add_scaled, dot, row};
use shiwake_model::{Config, Coordinates, Located, Novelty, familiarity};
use shiwake_vocabulary::Frequencies;

/// The share of unseen articles on known topics that is called novel.
const FALSE_ALARMS: f32 = 0.08;
/// The same among taught categories, where most articles are expected to fit one.
const FALSE_MISFITS: f32 = 0.05;
/// The threshold where no category has two examples to compare.
const USUAL_COSINE: f32 = 0.15;
/// One article in this many is held out of each trial fit.
const FOLDS: usize = 10;
/// Trial fits stop once this many articles have been held out.
const ENOUGH_HELD_OUT: usize = 150;

fn quantile(mut figures: Vec<f32>, share: f32) -> Option<f32> {
    figures.sort_by(f32::total_cmp);
    figures.get((share * figures.len() as f32) as usize).copied()
}

fn subjects(located: &Located, groups: Vec<Vec<usize>>) -> Option<Centres> {
    located.meanings.as_ref().map(|meanings| Centres::of_groups(Points::Dense(meanings), groups))
}

/// A model knows its own articles too well, so trial fits each leave some out. `leaves` has the
/// leaf of each fitted row.
pub(crate) fn by_familiarity(
    prepared: &Prepared,
    fitted: &FittedSpace,
    leaves: &[usize],
    given: Option<&Given>,
    config: &Config,
) -> Novelty {
    let count = leaves.iter().max().map_or(0, |last| last + 1);
    let leaf_of = fitted.rows(prepared);
    let held_out_scores = |fold: usize| {
        let side = |held: bool| -> Vec<_> {
            fitted
                .articles
                .iter()
                .enumerate()
                .filter(|(row, _)| (row % FOLDS == fold) == held)
                .map(|(_, &a)| a)
                .collect()
        };
        let (held_out, kept) = (side(true), side(false));
        let frequencies = Frequencies::new(&prepared.counts_of(&kept), prepared.lexicon.len());
        // A corpus too small to spare an article says nothing about what is novel.
        let trial = FittedSpace::of_articles(prepared, &kept, frequencies, given, config).ok()?;
        let groups = members(
            trial.articles.iter().filter_map(|&article| Some(leaves[leaf_of(article)?.0])),
            count,
        );
        let centres = Centres::of_groups(trial.points(), groups.clone());
        let (counts, rows) =
            (prepared.counts_of(&held_out), given.map(|given| given.select(&held_out)));
        let located = trial.space.locate(&counts, &trial.columns, rows.as_ref().map(Array2::view));
        let fits = centres.place(located.rows.points()).iter().map(|placed| placed.fit).collect();
        Some(familiarity(
            subjects(&trial.located, groups).as_ref(),
            &counts,
            &trial.columns,
            &located,
            fits,
        ))
    };
    let folds = FOLDS.min((FOLDS * ENOUGH_HELD_OUT).div_ceil(leaves.len().max(1)));
    let scores: Vec<_> = (0..folds).into_par_iter().filter_map(held_out_scores).collect();
    Novelty::Unfamiliar {
        subjects: subjects(&fitted.located, members(leaves.iter().copied(), count)),
        threshold: quantile(scores.concat(), FALSE_ALARMS).unwrap_or(0.0),
    }
}

/// Each of `examples` is held against the others of its category. `further` are the rows of the
/// clusters that have none.
pub(crate) fn by_examples(
    fitted: &FittedSpace,
    examples: &[Vec<FittedRow>],
    further: &[Vec<FittedRow>],
) -> Novelty {
    let Coordinates::Dense(points) = &fitted.located.rows else { return Novelty::Never };
    let centres =
        Centres::of_groups(fitted.points(), [all_plain(examples), all_plain(further)].concat());
    let mut cosines = Vec::new();
    for (category, rows) in examples
        .iter()
        .filter(|rows| !rows.is_empty())
        .enumerate()
        .filter(|(_, rows)| rows.len() > 1)
    {
        cosines.extend(rows.iter().map(|at| {
            let (point, mut others) = (row(points, at.0), row(&centres.0, category).to_vec());
            add_scaled(&mut others, -1.0 / rows.len() as f32, point);
            dot(point, &others) / dot(&others, &others).sqrt().max(1e-6)
        }));
    }
    Novelty::UnlikeExamples {
        examples: centres,
        threshold: quantile(cosines, FALSE_MISFITS).unwrap_or(USUAL_COSINE),
    }
}

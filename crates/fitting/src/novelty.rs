//! Sets the thresholds for novel articles.

use crate::indices::{FittedRow, plain};
use crate::sample::{FitInput, Sample};
use crate::training::TrainingSet;
use crate::{ArticleIndex, Fitted};
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_clustering::{Centres, Points, members};
use shiwake_matrix::{add_scaled, dot, row};
use shiwake_model::{Batch, Coordinates, Located, Novelty, Threshold, familiarity};
use shiwake_vocabulary::Frequencies;

/// The share of unseen articles on known topics that is called unfamiliar.
const FALSE_ALARMS: f32 = 0.08;
/// The share of them that is called unlike the examples.
const FALSE_MISFITS: f32 = 0.03;
/// The threshold for that where no category has two examples to compare.
const USUAL_COSINE: f32 = 0.15;
/// One article in this many is held out of each trial fit.
const FOLDS: usize = 10;
/// Trial fits stop once this many articles have been held out.
const ENOUGH_HELD_OUT: usize = 150;

pub(crate) fn learn(fitted: &Fitted) -> Novelty {
    let Fitted { prepared, sample, learned, .. } = fitted;
    let input = FitInput { texts: &[], prepared, sample, config: &learned.config };
    let is_by_examples = learned.sorter.is_taught() && learned.config.topics.is_empty();
    Novelty {
        familiar: Some(least_familiarity(input, fitted)),
        like_examples: is_by_examples.then(|| least_likeness(input, fitted)).flatten(),
        familiar_words: None,
    }
}

fn subjects(located: &Located, groups: Vec<Vec<usize>>) -> Option<Centres> {
    located.meanings.as_ref().map(|meanings| Centres::of_groups(Points::Dense(meanings), groups))
}

/// A model knows its own articles too well, so trial fits each leave some out.
fn least_familiarity(input: FitInput, fitted: &Fitted) -> Threshold {
    let (FitInput { prepared, sample, config, .. }, given) = (input, fitted.given.as_ref());
    let leaves: Vec<usize> =
        fitted.decided.decisions.iter().map(|decision| decision.leaf).collect();
    let (count, row_of) = (fitted.learned.sorter.centres().k(), sample.rows(prepared));
    let texts: Vec<FittedRow> = input.rows().filter(|&row| input.is_text(row)).collect();
    let held_out_figures = |fold: usize| {
        let held: Vec<FittedRow> = texts.iter().copied().skip(fold).step_by(FOLDS).collect();
        let held_out: Vec<ArticleIndex> = held.iter().map(|&row| sample.article(row)).collect();
        let kept: Vec<ArticleIndex> = input
            .rows()
            .filter(|row| held.binary_search(row).is_err())
            .map(|row| sample.article(row))
            .collect();
        let frequencies = Frequencies::new(&prepared.counts_of(&kept), prepared.lexicon.len());
        // A corpus too small to spare an article says nothing about what is novel.
        let trial = Sample::of_articles(prepared, &kept, frequencies, given, config).ok()?;
        let groups = members(
            trial.articles.iter().filter_map(|&article| Some(leaves[row_of(article)?.0])),
            count,
        );
        let centres = Centres::of_groups(trial.points(), groups.clone());
        let (counts, rows) =
            (prepared.counts_of(&held_out), given.map(|given| given.select(&held_out)));
        let located = trial.space.locate(&counts, &trial.columns, rows.as_ref().map(Array2::view));
        let fits = centres.place(located.rows.points()).iter().map(|placed| placed.fit).collect();
        let batch = Batch { counts: &counts, lexicon: &prepared.lexicon, columns: &trial.columns };
        Some(familiarity(subjects(&trial.located, groups).as_ref(), batch, &located, fits))
    };
    let folds = FOLDS.min(texts.len()).min((FOLDS * ENOUGH_HELD_OUT).div_ceil(texts.len().max(1)));
    let figures: Vec<_> = (0..folds).into_par_iter().filter_map(held_out_figures).collect();
    let centres = subjects(&sample.located, members(leaves.iter().copied(), count));
    Threshold::below(FALSE_ALARMS, figures.concat(), centres.clone())
        .unwrap_or(Threshold { centres, least: 0.0 })
}

/// Each example is held against the others of its category. A cluster with no examples stands for itself.
fn least_likeness(input: FitInput, fitted: &Fitted) -> Option<Threshold> {
    let Coordinates::Dense(points) = &input.sample.located.rows else { return None };
    let set = TrainingSet::of_lessons(input, &fitted.learned.catalogue);
    let (mut groups, mut cosines) = (Vec::new(), Vec::new());
    for id in fitted.learned.sorter.clusters() {
        let examples = plain(&set.rows(id));
        let mean = input.sample.points().means(std::slice::from_ref(&examples));
        for &at in examples.iter().filter(|_| examples.len() > 1) {
            let (point, mut others) = (row(points, at), row(&mean, 0).to_vec());
            add_scaled(&mut others, -1.0 / examples.len() as f32, point);
            cosines.push(dot(point, &others) / dot(&others, &others).sqrt().max(f32::EPSILON));
        }
        let members = || {
            (0..points.nrows()).filter(|&at| fitted.decided.decisions[at].cluster == id).collect()
        };
        groups.push(if examples.is_empty() { members() } else { examples });
    }
    let centres = Some(Centres::of_groups(input.sample.points(), groups));
    Threshold::below(FALSE_MISFITS, cosines, centres.clone())
        .or(Some(Threshold { centres, least: USUAL_COSINE }))
}

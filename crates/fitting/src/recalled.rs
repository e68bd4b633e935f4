//! What an earlier model adds to today's articles, so that a new space has room for all its topics.
//!
//! It keeps no articles. But it keeps some of their points, and the terms that lie nearest to a
//! point can stand in for its article.

use crate::survey::{Survey, landmarks_by_leaf};
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_clustering::LANDMARKS;
use shiwake_matrix::{inner_products, row, top_indices};
use shiwake_model::{Coordinates, Learned, RememberedTerm};
use shiwake_tokenizer::{TermId, WordClass};
use shiwake_vocabulary::Count;
use std::collections::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A leaf with no news gets up to so many stand-ins, even beside plenty of other articles.
const STAND_INS_OF_QUIET: usize = 200;
/// Every leaf gets so many. Fewer could not outlast the filters on rare terms.
const MIN_STAND_INS: usize = 4;
/// A stand-in is made of the model's commonest terms, up to so many.
const CANDIDATE_TERMS: usize = 8000;
/// It has as many as the fitted articles had, within these bounds.
const TERMS_EACH: std::ops::RangeInclusive<usize> = 8..=60;
/// This many of its best terms count as its opening.
const EARLY_TERMS: usize = 8;

/// An example that is not among the texts, or a stand-in.
#[derive(Debug)]
pub(crate) struct Recalled {
    pub key: u64,
    pub terms: Vec<RememberedTerm>,
    /// The user's embedding of it, if the model uses those.
    pub given: Vec<f32>,
    /// For a stand-in, its leaf in the earlier model.
    pub stands_for: Option<usize>,
}

/// `keys` are those of today's texts.
pub(crate) fn recall(learned: &Learned, survey: &Survey, keys: &[u64]) -> Vec<Recalled> {
    let present: HashSet<&u64> = keys.iter().collect();
    let lessons = learned.catalogue.lessons().iter();
    let absent =
        lessons.filter(|lesson| !lesson.terms.is_empty() && !present.contains(&lesson.key));
    let examples = absent.map(|lesson| Recalled {
        key: lesson.key,
        terms: lesson.terms.to_vec(),
        given: lesson.given.clone(),
        stands_for: None,
    });
    examples.chain(stand_ins(learned, survey, keys.len())).collect()
}

fn stand_ins(learned: &Learned, survey: &Survey, articles: usize) -> Vec<Recalled> {
    let (leaves, points) = points_to_stand_for(learned, survey, articles);
    let vocabulary = &learned.space.vocabulary;
    let commonness: Vec<f32> = vocabulary.rarity.iter().map(|rarity| -rarity).collect();
    let candidates = top_indices(&commonness, CANDIDATE_TERMS);
    let likeness = likeness(learned, &points, &candidates);
    let uses: usize = vocabulary.frequencies.iter().map(|&df| df as usize).sum();
    let length =
        (uses / learned.basis.articles.max(1)).clamp(*TERMS_EACH.start(), *TERMS_EACH.end());
    let stand_in = |(at, &(leaf, cluster)): (usize, &(usize, usize))| {
        let key = xxh3_64_with_seed(&at.to_le_bytes(), leaf as u64);
        let nearest = top_indices(row(&likeness, at), length * 3 / 2).into_iter();
        let nearest = nearest.filter(|&place| likeness[[at, place as usize]] > 0.0);
        let mut terms: Vec<String> = nearest
            .map(|place| vocabulary.terms.get(TermId(candidates[place as usize])).to_owned())
            .collect();
        if terms.is_empty() {
            terms = learned
                .catalogue
                .cluster(cluster)
                .map(|cluster| cluster.terms())
                .unwrap_or_default();
        }
        // Each leaves out a third, so that those of one point differ.
        let is_kept = |(rank, term): &(usize, String)| {
            *rank == 0 || !xxh3_64_with_seed(term.as_bytes(), key).is_multiple_of(3)
        };
        let remembered = |(rank, term): (usize, String)| RememberedTerm {
            term: term.into(),
            times: 1,
            is_early: rank < EARLY_TERMS,
            class: WordClass::Noun,
        };
        Recalled {
            key,
            terms: terms.into_iter().enumerate().filter(is_kept).map(remembered).collect(),
            given: learned
                .space
                .embedding
                .as_ref()
                .map(|own| own.given_for(row(&points, at)))
                .unwrap_or_default(),
            stands_for: Some(leaf),
        }
    };
    leaves.par_iter().enumerate().map(stand_in).collect()
}

/// The points to stand in for, each with its leaf and its cluster. The fewer today's `articles`,
/// the more there are.
fn points_to_stand_for(
    learned: &Learned,
    survey: &Survey,
    articles: usize,
) -> (Vec<(usize, usize)>, Array2<f32>) {
    let (centres, typical) = (&learned.sorter.centres().0, learned.typical_points());
    let clusters: HashMap<usize, usize> = learned.sorter.final_leaves().into_iter().collect();
    let missing = 1.0 - articles as f32 / learned.basis.articles.clamp(1, LANDMARKS) as f32;
    let (mut owners, mut points) = (Vec::new(), Array2::zeros((0, centres.ncols())));
    for (leaf, own) in landmarks_by_leaf(learned) {
        let least = if survey.quiet.contains(&leaf) { STAND_INS_OF_QUIET } else { MIN_STAND_INS };
        let wanted = ((missing * own.len() as f32) as usize).max(least);
        let own = own.into_iter().take(wanted).map(|at| typical.row(at));
        let padding = MIN_STAND_INS.saturating_sub(own.len());
        for point in own.chain(std::iter::repeat_n(centres.row(leaf), padding)) {
            points.push_row(point).expect("equal widths");
            owners.push((leaf, clusters[&leaf]));
        }
    }
    (owners, points)
}

/// How near each point is to each of the vocabulary's terms at `columns`.
fn likeness(learned: &Learned, points: &Array2<f32>, columns: &[u32]) -> Array2<f32> {
    let alone = |&column: &u32| {
        vec![Count { term: TermId(column), times: 1, position: 0, class: WordClass::Noun }]
    };
    let (counts, vocabulary) =
        (columns.iter().map(alone).collect::<Vec<_>>(), &learned.space.vocabulary);
    let located = learned.space.locate_unsmoothed(
        &counts.iter().collect::<Vec<_>>(),
        &vocabulary.columns(&vocabulary.terms),
        None,
    );
    match located.rows {
        Coordinates::Dense(terms) => inner_products(points.view(), terms.view()),
        Coordinates::Sparse(_) => {
            Array2::from_shape_fn((points.nrows(), columns.len()), |(at, place)| {
                points[[at, columns[place] as usize]]
            })
        }
    }
}

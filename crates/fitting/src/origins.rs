//! What an earlier model makes of today's articles.

use crate::indices::FittedRow;
use crate::{ArticleIndex, FittedSpace, Given, Prepared};
use shiwake_model::{Assignment, Cluster, Error, Learned, Model};
use shiwake_topics::Origin;
use shiwake_vocabulary::holds;

/// A cluster has lost its subject below this share of the keywords that it used to have.
const GONE: f32 = 0.25;
/// The same, where other clusters now have those keywords nearly as often.
const FADED: f32 = 0.6;
const MIN_CONTRAST: f32 = 2.0;

pub(crate) struct Origins<'m> {
    pub learned: &'m Learned,
    /// By row: the leaf that the earlier model gives, corrections aside.
    pub leaves: Vec<Origin>,
    /// By row: all that it says.
    pub assignments: Vec<Assignment>,
}

impl<'m> Origins<'m> {
    pub fn new(
        previous: &'m Model,
        texts: &[&str],
        prepared: &Prepared,
        fitted: &FittedSpace,
        given: Option<&Given>,
    ) -> Result<Self, Error> {
        let learned = previous.as_ref();
        let mut counts = prepared.counts_of(&fitted.articles);
        let recounted;
        let columns = if learned.config.tokenizer == prepared.config.tokenizer {
            learned.space.vocabulary.columns(&prepared.lexicon)
        } else {
            let text = |article: &ArticleIndex| texts.get(article.0).copied().unwrap_or_default();
            recounted = previous.count(&fitted.articles.iter().map(text).collect::<Vec<_>>())?;
            counts = recounted.counts.iter().collect();
            learned.space.vocabulary.columns(&recounted.lexicon)
        };
        let rows = given
            .filter(|_| learned.space.given_width().is_some())
            .map(|given| given.select(&fitted.articles));
        let placed = learned.place_counts(&counts, &columns, rows.as_ref().map(|rows| rows.view()));
        let usable: Vec<_> = placed.usable.iter().map(|&row| counts[row]).collect();
        let (decisions, _) = learned
            .sorter
            .uncorrected()
            .decide(&placed.located.rows, || learned.space.matrix(&usable, &columns));
        let mut leaves: Vec<_> =
            placed.assignments.iter().map(|a| Origin { topic: None, novel: a.novel }).collect();
        placed
            .usable
            .iter()
            .zip(decisions)
            .for_each(|(&row, decision)| leaves[row].topic = Some(decision.leaf));
        Ok(Self { learned, leaves, assignments: placed.assignments })
    }
}

/// How many of a cluster's keywords these rows have. Longer articles have more, but not in proportion.
pub(crate) fn keyword_rate(
    cluster: &Cluster,
    rows: &[FittedRow],
    prepared: &Prepared,
    fitted: &FittedSpace,
) -> f32 {
    let terms: Vec<_> =
        cluster.keywords.iter().filter_map(|keyword| prepared.find(&keyword.term)).collect();
    let rate = |counts| {
        terms.iter().filter(|&&term| holds(counts, term)).count() as f32
            / (Vec::len(counts) as f32).sqrt()
    };
    fitted.counts(prepared, rows).into_iter().map(rate).sum::<f32>() / rows.len().max(1) as f32
}

/// Whether `rows` are still about what an `earlier` cluster was.
pub(crate) fn keeps_subject(
    earlier: &Cluster,
    rows: &[FittedRow],
    prepared: &Prepared,
    fitted: &FittedSpace,
) -> bool {
    let terms: Vec<_> =
        earlier.keywords.iter().filter_map(|keyword| prepared.find(&keyword.term)).collect();
    let all = terms.iter().map(|&term| prepared.frequencies.df(term) as f32).sum::<f32>();
    let held = |counts| terms.iter().filter(|&&term| holds(counts, term)).count() as f32;
    let inside: f32 = fitted.counts(prepared, rows).into_iter().map(held).sum();
    let others = (fitted.articles.len() - rows.len()) as f32;
    let stands_out =
        inside > 0.0 && inside * others >= MIN_CONTRAST * (all - inside) * rows.len() as f32;
    match earlier.keyword_rate.filter(|&rate| rate > 0.0) {
        Some(before) => {
            keyword_rate(earlier, rows, prepared, fitted)
                >= before * if stands_out { GONE } else { FADED }
        }
        None => stands_out || earlier.keywords.is_empty(),
    }
}

//! Keywords, names and subjects for groups of articles.

use crate::finishing::{Earlier, Groups};
use crate::indices::{FittedRow, plain};
use crate::sample::FitInput;

use ndarray::Axis;
use rayon::prelude::*;
use shiwake_corpus::fold;
use shiwake_embedding::TermVectors;
use shiwake_matrix::{dot, mean_row, normalize};
use shiwake_model::{Catalogue, Error};
use shiwake_tokenizer::{Spelled, Speller, TermId};
use shiwake_topics::{Evidence, Keyword, Terms, subject};
use shiwake_vocabulary::{Frequencies, holds};

/// So many of a cluster's articles tell its subject and its tags.
const SUBJECT_VOTERS: usize = 400;
/// So many of today's articles are enough to describe an earlier cluster anew.
const ENOUGH_TO_DESCRIBE: usize = 10;
/// So many articles tell how a keyword is spelled.
const SPELLING_VOTERS: usize = 9;

struct GroupTerms<'a> {
    input: FitInput<'a>,
    words: Option<&'a TermVectors>,
    /// The group's.
    direction: Option<Vec<f32>>,
    /// For some of its articles, what each has in 【】.
    tags: Vec<String>,
}

impl GroupTerms<'_> {
    fn of(&self, term: TermId) -> Option<Vec<f32>> {
        self.words?.direction(TermId(self.input.sample.columns.of(term)?))
    }
}

impl Terms for GroupTerms<'_> {
    fn affinity(&self, term: TermId) -> Option<f32> {
        Some(dot(&self.of(term)?, self.direction.as_ref()?))
    }

    fn likeness(&self, one: TermId, other: TermId) -> Option<f32> {
        Some(dot(&self.of(one)?, &self.of(other)?))
    }

    fn tagged(&self, term: &str) -> f32 {
        self.tags.iter().filter(|tags| tags.contains(term)).count() as f32
            / self.tags.len().max(1) as f32
    }

    fn parts<'t>(&self, term: &'t str) -> Vec<&'t str> {
        self.input.prepared.tokenizer.parts(term)
    }
}

/// The keywords of some rows, against the articles that `whole` counts, as their texts spell them.
pub(crate) fn keywords(
    input: FitInput,
    rows: &[FittedRow],
    whole: &Frequencies,
    dropped: &[String],
) -> Vec<Keyword> {
    let FitInput { prepared, sample, texts, .. } = input;
    let dropped: Vec<TermId> = dropped.iter().filter_map(|word| prepared.find(word)).collect();
    let is_kept = |term| sample.columns.of(term).is_some() && !dropped.contains(&term);
    let evidence = Evidence::gather(sample.counts(prepared, rows), prepared.lexicon.len(), is_kept);
    let words = sample.space.embedding.as_ref().and_then(|embedding| embedding.word_vectors());
    let direction = sample.located.meanings.as_ref().map(|meanings| {
        let mut mean = mean_row(meanings, plain(rows).into_iter());
        normalize(&mut mean);
        mean
    });
    let bracketed = |text: &&str| {
        text.split('【')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('】')?.0))
            .map(fold)
            .collect()
    };
    let tags = rows
        .iter()
        .take(SUBJECT_VOTERS)
        .filter_map(|&row| texts.get(sample.article(row).0))
        .map(bracketed)
        .collect();
    let mut keywords =
        evidence.keywords(&prepared.lexicon, whole, &GroupTerms { input, words, direction, tags });
    // A word that no article has as it stands, such as a verb's dictionary form, is no keyword.
    keywords.retain_mut(|keyword| {
        let id = prepared.find(&keyword.term);
        let articles = rows.iter().map(|&row| sample.article(row));
        let holders =
            articles.filter(|&article| id.is_some_and(|id| holds(prepared.counts(article), id)));
        let mut holders =
            holders.filter_map(|article| texts.get(article.0)).take(SPELLING_VOTERS).peekable();
        // A remembered example has its terms, and no text.
        if holders.peek().is_none() {
            return true;
        }
        let mut speller = Speller::new(&keyword.term, &input.config.tokenizer);
        let voters = if speller.is_settled() { 1 } else { SPELLING_VOTERS };
        holders
            .take(voters)
            .for_each(|text| speller.read(&Spelled::new(text, &input.config.tokenizer)));
        speller.commonest().map(|spelling| keyword.term = spelling).is_some()
    });
    keywords
}

/// Whether today's `rows` say more about an earlier cluster than its keywords do.
pub(crate) fn has_moved_on(
    input: FitInput,
    earlier: Earlier,
    id: usize,
    rows: &[FittedRow],
) -> bool {
    let Earlier::Refitted(_, origins) = earlier else { return false };
    let stands_in = |row: &FittedRow| {
        input.stand_in_leaf(*row).is_some() && origins[row.0].cluster() == Some(id)
    };
    let today = || rows.iter().filter(|&&row| input.is_text(row));
    let familiar = today().filter(|row| !origins[row.0].is_novel).count();
    let stand_ins = input.rows().filter(stands_in).count();
    2 * familiar >= today().count()
        && (2 * familiar >= stand_ins.max(1) && familiar >= ENOUGH_TO_DESCRIBE.min(stand_ins))
}

/// Gives the clusters of these `ids` the keywords and the subject of their rows. An automatic name
/// follows its keywords.
pub(crate) fn clusters(
    input: FitInput,
    catalogue: &mut Catalogue,
    ids: &[usize],
    groups: &Groups,
) -> Result<(), Error> {
    let describe = |id: &usize| {
        let (rows, dropped) = (&groups[id], &catalogue.cluster(*id)?.dropped_keywords);
        let mut keywords = keywords(input, rows, &input.prepared.frequencies, dropped);
        keywords.retain(|keyword| !dropped.contains(&fold(&keyword.term)));
        let voters: Vec<usize> =
            plain(rows).into_iter().step_by(rows.len().div_ceil(SUBJECT_VOTERS).max(1)).collect();
        let meanings =
            input.sample.located.meanings.as_ref().filter(|_| input.config.vectors().is_none());
        Ok((keywords, meanings.and_then(|meanings| subject(&meanings.select(Axis(0), &voters)))))
    };
    let descriptions: Vec<_> = ids.par_iter().map(describe).collect::<Result<_, Error>>()?;
    for (&id, description) in ids.iter().zip(descriptions) {
        let cluster = catalogue.cluster_mut(id)?;
        (cluster.keywords, cluster.subject) = description;
    }
    catalogue.name_by_keywords(ids);
    Ok(())
}

//! Keywords, names and subjects for groups of articles.

use crate::arrangement::{Draft, Ground};
use crate::indices::{FittedRow, plain};
use crate::origins::keyword_rate;
use ndarray::Axis;
use rayon::prelude::*;
use shiwake_corpus::fold;
use shiwake_embedding::TermVectors;
use shiwake_matrix::{dot, mean_row, normalize};
use shiwake_model::Cluster;
use shiwake_tokenizer::{Spelled, Speller, TermId};
use shiwake_topics::{Evidence, Keyword, Terms, subject, unique_names};
use shiwake_vocabulary::{Frequencies, holds};

/// So many of a cluster's articles tell its subject and its tags.
const SUBJECT_VOTERS: usize = 400;
/// So many of them tell how a keyword is spelled.
const SPELLING_VOTERS: usize = 9;

struct GroupTerms<'a> {
    ground: Ground<'a>,
    words: Option<&'a TermVectors>,
    /// The group's.
    direction: Option<Vec<f32>>,
    /// For some of its articles, what each has in 【】.
    tags: Vec<String>,
}

impl GroupTerms<'_> {
    fn of(&self, term: TermId) -> Option<Vec<f32>> {
        self.words?.direction(TermId(self.ground.fitted.columns.of(term)?))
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
        self.ground.prepared.tokenizer.parts(term)
    }
}

/// The keywords of some rows, against the articles that `whole` counts, as their texts spell them.
pub(crate) fn keywords(
    ground: Ground,
    texts: &[&str],
    rows: &[FittedRow],
    whole: &Frequencies,
    dropped: &[String],
) -> Vec<Keyword> {
    let Ground { prepared, fitted, .. } = ground;
    let dropped: Vec<TermId> = dropped.iter().filter_map(|word| prepared.find(word)).collect();
    let is_kept = |term| fitted.columns.of(term).is_some() && !dropped.contains(&term);
    let evidence = Evidence::gather(fitted.counts(prepared, rows), prepared.lexicon.len(), is_kept);
    let words = fitted.space.embedding.as_ref().and_then(|embedding| embedding.word_vectors());
    let direction = fitted.located.meanings.as_ref().map(|meanings| {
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
        .filter_map(|&row| texts.get(fitted.article(row).0))
        .map(bracketed)
        .collect();
    let mut keywords =
        evidence.keywords(&prepared.lexicon, whole, &GroupTerms { ground, words, direction, tags });
    // A word that no article has as it stands, such as a verb's dictionary form, is no keyword.
    keywords.retain_mut(|keyword| {
        let id = prepared.find(&keyword.term);
        let articles = rows.iter().map(|&row| fitted.article(row));
        let holders =
            articles.filter(|&article| id.is_some_and(|id| holds(prepared.counts(article), id)));
        let mut holders =
            holders.filter_map(|article| texts.get(article.0)).take(SPELLING_VOTERS).peekable();
        // A remembered example has its terms, and no text.
        if holders.peek().is_none() {
            return true;
        }
        let mut speller = Speller::new(&keyword.term, &ground.config.tokenizer);
        let voters = if speller.is_settled() { 1 } else { SPELLING_VOTERS };
        holders
            .take(voters)
            .for_each(|text| speller.read(&Spelled::new(text, &ground.config.tokenizer)));
        speller.commonest().map(|spelling| keyword.term = spelling).is_some()
    });
    keywords
}

/// An automatic name follows its articles. Only one that the user gave stays.
pub(crate) fn clusters(
    ground: Ground,
    texts: &[&str],
    drafts: &[Draft],
    groups: &[Vec<FittedRow>],
) -> Vec<Cluster> {
    let Ground { prepared, fitted, .. } = ground;
    let describe = |(draft, rows): (&Draft, &Vec<FittedRow>)| {
        let mut cluster = draft.cluster.clone();
        cluster.keywords =
            keywords(ground, texts, rows, &prepared.frequencies, &cluster.dropped_keywords);
        cluster.keywords.retain(|keyword| !cluster.dropped_keywords.contains(&fold(&keyword.term)));
        cluster.keyword_rate = Some(keyword_rate(&cluster, rows, prepared, fitted));
        let voters: Vec<usize> =
            plain(rows).into_iter().step_by(rows.len().div_ceil(SUBJECT_VOTERS).max(1)).collect();
        let meanings =
            fitted.located.meanings.as_ref().filter(|_| ground.config.vectors().is_none());
        cluster.subject = meanings.and_then(|meanings| subject(&meanings.select(Axis(0), &voters)));
        cluster.subtopics.clear();
        cluster
    };
    let mut clusters: Vec<Cluster> = drafts.par_iter().zip(groups).map(describe).collect();
    let stays = |draft: &Draft| {
        (draft.cluster.named_by_user || draft.keeps_name).then(|| draft.cluster.name.clone())
    };
    let names = unique_names(
        &clusters.iter().map(Cluster::terms).collect::<Vec<_>>(),
        &drafts.iter().map(stays).collect::<Vec<_>>(),
    );
    clusters.iter_mut().zip(names).for_each(|(cluster, name)| cluster.name = name);
    clusters
}

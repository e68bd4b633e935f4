//! Keywords, names and subjects for groups of articles.

use crate::arrangement::{Draft, Ground};
use crate::indices::{FittedRow, plain};
use crate::origins::keyword_rate;
use ndarray::Axis;
use rayon::prelude::*;
use shiwake_corpus::fold;
use shiwake_matrix::{mean_row, normalize};
use shiwake_model::{Cluster, Coordinates};
use shiwake_tokenizer::TermId;
use shiwake_topics::{Evidence, Keyword, subject, unique_names};
use shiwake_vocabulary::{Frequencies, holds};

/// So many of a cluster's articles tell its subject.
const SUBJECT_VOTERS: usize = 400;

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
        if let Coordinates::Dense(p) = &fitted.located.rows
            && shiwake_matrix::knob("OLD", 1.0) > 0.0
        {
            mean = mean_row(p, plain(rows).into_iter()).split_off(p.ncols() - 64);
        }
        normalize(&mut mean);
        mean
    });
    let affinity =
        |term: TermId| words?.cosine(TermId(fitted.columns.of(term)?), direction.as_ref()?);
    let mut keywords = evidence.keywords(&prepared.lexicon, whole, affinity);
    for Keyword { term, .. } in keywords
        .iter_mut()
        .filter(|keyword| keyword.term.bytes().any(|byte| byte.is_ascii_lowercase()))
    {
        let id = prepared.lexicon.find(term);
        let mut articles = rows.iter().map(|&row| fitted.article(row));
        let holder =
            articles.find(|&article| id.is_some_and(|id| holds(prepared.counts(article), id)));
        let spelled = holder
            .and_then(|article| ground.config.tokenizer.spelling_in(texts.get(article.0)?, term));
        *term = spelled.unwrap_or_else(|| term.clone());
    }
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

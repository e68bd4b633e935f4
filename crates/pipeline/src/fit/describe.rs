//! Keywords and names for groups of articles.

use super::Lineage;
use crate::partition::Partition;
use crate::prepared::pick;
use crate::{Cluster, Config, Prepared};
use rayon::prelude::*;
use shiwake_tokenizer::TermId;
use shiwake_topics::{Evidence, Keyword, unique_names};
use shiwake_vocabulary::{Frequencies, holds};

/// The keywords of each group of fitted rows, against the articles that `whole` counts.
pub(crate) fn keywords(
    prepared: &Prepared,
    partition: &Partition,
    groups: &[Vec<usize>],
    whole: &Frequencies,
) -> Vec<Vec<Keyword>> {
    let fitted = &partition.fitted;
    let centres = fitted
        .space
        .embedding
        .as_ref()
        .map(|embedding| (embedding, fitted.located.rows.points().means(groups)));
    let of_group = |(index, rows): (usize, &Vec<usize>)| {
        let articles = rows.iter().map(|&row| &prepared.counts[fitted.articles[row]]);
        let evidence = Evidence::gather(articles, prepared.lexicon.len(), |term| {
            fitted.columns.of(term).is_some()
        });
        let affinity = |term: TermId| {
            let (embedding, centres) = centres.as_ref()?;
            embedding.affinity(fitted.columns.of(term)?, shiwake_matrix::row(centres, index))
        };
        evidence.keywords(&prepared.lexicon, whole, affinity)
    };
    groups.par_iter().enumerate().map(of_group).collect()
}

/// Puts each group's keywords in the letter case that its articles use, and names the groups.
pub(super) fn spell_and_name(
    prepared: &Prepared,
    articles: &[Vec<usize>],
    keywords: &mut [Vec<Keyword>],
    given: &[Option<String>],
    (texts, config): (&[&str], &Config),
) -> Vec<String> {
    let spell = |articles: &[usize], term: &str| {
        let id = prepared
            .lexicon
            .find(term)
            .filter(|_| term.bytes().any(|byte| byte.is_ascii_lowercase()))?;
        let holder = articles.iter().find(|&&article| holds(&prepared.counts[article], id))?;
        config.tokenizer.spelling_in(texts[*holder], term)
    };
    let spelled = articles.par_iter().zip(keywords).map(|(articles, keywords)| {
        for Keyword { term, .. } in keywords.iter_mut() {
            *term = spell(articles, term).unwrap_or_else(|| term.clone());
        }
        keywords.iter().map(|keyword| keyword.term.clone()).collect()
    });
    unique_names(&spelled.collect::<Vec<_>>(), given)
}

/// Groups of fitted rows as groups of articles.
pub(super) fn articles_of(partition: &Partition, groups: &[Vec<usize>]) -> Vec<Vec<usize>> {
    groups
        .iter()
        .map(|rows| pick(&partition.fitted.articles, rows).into_iter().copied().collect())
        .collect()
}

pub(super) fn clusters(
    prepared: &Prepared,
    partition: &Partition,
    lineage: &Lineage,
    texts: &[&str],
    config: &Config,
) -> Vec<Cluster> {
    let groups = partition.groups();
    let mut keywords = keywords(prepared, partition, &groups, &prepared.frequencies);
    let names = spell_and_name(
        prepared,
        &articles_of(partition, &groups),
        &mut keywords,
        &lineage.names,
        (texts, config),
    );
    let described = lineage.ids.iter().zip(names).zip(keywords);
    described.map(|((&id, name), keywords)| Cluster { id, name, keywords }).collect()
}

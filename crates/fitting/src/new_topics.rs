//! Groups among today's articles that an earlier model has no topic for.

use crate::further::further_topics;
use crate::indices::{FittedRow, grouped, plain};
use crate::origins::Origin;
use crate::sample::FitInput;
use crate::search::search;
use crate::{Given, labels};
use shiwake_clustering::{K, Settings};
use shiwake_model::{Catalogue, Config, Error, Learned};
use std::collections::HashMap;

/// A new topic has at least this many novel articles.
const MIN_NOVEL: usize = 5;
/// They are at least this share of it. Known topics have about a tenth.
const NOVEL_SHARE: f32 = 0.35;
/// Where the space stays, the share is higher: nothing else checks what the topic is made of.
const SURE_NOVEL_SHARE: f32 = 0.6;
/// So many articles are kept to know such a topic by.
const KEPT_ARTICLES: usize = 30;

/// Whether a subject that fits no cluster becomes a new one. Examples are taken to cover everything.
pub(crate) fn are_sought(earlier: &Learned, config: &Config) -> bool {
    !config.topics.is_empty() || !earlier.sorter.is_taught()
}

fn is_new_topic(novel: usize, articles: usize) -> bool {
    novel >= MIN_NOVEL && novel as f32 >= NOVEL_SHARE * articles as f32
}

/// Adds the new topics to a model whose space stays, as corrections would. Tells whether there are any.
pub(crate) fn add_as_lessons(
    input: FitInput,
    origins: &[Origin],
    given: Option<&Given>,
    catalogue: &mut Catalogue,
) -> Result<bool, Error> {
    let before = catalogue.next_id();
    if origins.iter().filter(|origin| origin.is_novel).count() < MIN_NOVEL {
        return Ok(false);
    }
    for group in find(input, origins, K::Auto, 0, true)? {
        let novel: Vec<&FittedRow> = group.iter().filter(|row| origins[row.0].is_novel).collect();
        if novel.len() as f32 >= SURE_NOVEL_SHARE * group.len() as f32 {
            let content =
                |&row: &FittedRow| labels::content(input, input.sample.article(row), given);
            catalogue.add_by_articles(novel.into_iter().take(KEPT_ARTICLES).map(content).collect());
        }
    }
    Ok(catalogue.next_id() > before)
}

/// The groups among today's texts that become topics beside the `carried` ones.
pub(crate) fn find(
    input: FitInput,
    origins: &[Origin],
    k: K,
    carried: usize,
    seeks: bool,
) -> Result<Vec<Vec<FittedRow>>, Error> {
    let (least, most) = further_topics(k, carried, seeks).into_inner();
    let texts: Vec<FittedRow> = input.rows().filter(|&row| input.is_text(row)).collect();
    if most == 0 || texts.is_empty() {
        return Ok(Vec::new());
    }
    let (rows, located) = (input.sample.located.rows.select(&plain(&texts)), &input.sample.located);
    let unsmoothed =
        located.unsmoothed.as_ref().map(|points| points.select(ndarray::Axis(0), &plain(&texts)));
    let k = if least == 0 {
        K::Auto
    } else {
        K::Fixed(rows.points().distinct(carried + least).max(least))
    };
    let (centres, _) =
        search(&rows, unsmoothed.as_ref(), &Settings { k, ..input.config.clustering })?;
    let groups =
        grouped(centres.place(rows.points()).iter().map(|placed| placed.nearest), centres.k());
    let mut groups: Vec<Vec<FittedRow>> =
        groups.iter().map(|group| group.iter().map(|at| texts[at.0]).collect()).collect();

    let novel = |group: &[FittedRow]| group.iter().filter(|row| origins[row.0].is_novel).count();
    let sizes = sizes_by_leaf(origins, &texts);
    // A group that is most of an earlier leaf is that leaf again.
    let newness = |group: &Vec<FittedRow>| {
        let taken = sizes_by_leaf(origins, group)
            .into_iter()
            .map(|(leaf, own)| own as f32 / sizes[&leaf] as f32);
        match is_new_topic(novel(group), group.len()) {
            true => novel(group) as f32 / group.len() as f32,
            false => -taken.fold(0.0, f32::max),
        }
    };
    groups.sort_by(|a, b| newness(b).total_cmp(&newness(a)));
    groups.truncate(
        groups
            .iter()
            .filter(|group| is_new_topic(novel(group), group.len()))
            .count()
            .clamp(least, most),
    );
    Ok(groups)
}

fn sizes_by_leaf(origins: &[Origin], rows: &[FittedRow]) -> HashMap<usize, usize> {
    let mut sizes = HashMap::new();
    rows.iter()
        .filter_map(|row| origins[row.0].place)
        .for_each(|(leaf, _)| *sizes.entry(leaf).or_default() += 1);
    sizes
}

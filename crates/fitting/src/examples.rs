//! The user's examples, today's and remembered, by category.

use crate::arrangement::{Draft, Ground};
use crate::indices::FittedRow;
use crate::{ArticleIndex, Given, Prepared};
use shiwake_corpus::value_key;
use shiwake_model::{Cluster, Error, Lesson, RememberedTerm};
use shiwake_vocabulary::Count;
use std::collections::{BTreeMap, HashMap, HashSet};

/// More is a column of ids or of free text, given by mistake.
const MAX_CATEGORIES: usize = 500;
/// A model keeps the terms of so many examples per category, and knows the others by their hashes.
const REMEMBERED_EXAMPLES: usize = 500;
const REMEMBERED_TERMS: usize = 80;
/// A term within this many of the start stood early.
const EARLY: u16 = 40;

/// A cluster that has examples.
pub(crate) struct Category {
    pub draft: Draft,
    pub articles: Vec<ArticleIndex>,
    /// The rows of those that have one, ascending.
    pub rows: Vec<FittedRow>,
}

/// The categories, and each pair of texts that are the same and have different labels.
pub(crate) fn gather(
    ground: Ground,
    labels: &[Option<&str>],
) -> Result<(Vec<Category>, Vec<[ArticleIndex; 2]>), Error> {
    let (prepared, earlier) = (ground.prepared, ground.earlier());
    // An earlier cluster by its number, or else a new category by its name.
    let mut found = BTreeMap::<Result<usize, String>, (Draft, Vec<ArticleIndex>)>::new();
    let (mut meant, mut first_labelled, mut conflicts) =
        (HashMap::new(), HashMap::new(), Vec::new());
    for (article, &label) in
        prepared.texts().zip(labels).filter_map(|(article, label)| Some((article, label.as_ref()?)))
    {
        let key = meant
            .entry(label)
            .or_insert_with(|| cluster_named(label, earlier).map(|c| c.id).ok_or(value_key(label)));
        let draft = || match cluster_named(label, earlier) {
            Some(cluster) => Draft { keeps_name: true, ..Draft::continuing(cluster) },
            None => Draft::named(label),
        };
        found.entry(key.clone()).or_insert_with(|| (draft(), Vec::new())).1.push(article);
        let (first, first_key) =
            first_labelled.entry(prepared.keys[article.0]).or_insert((article, key.clone()));
        conflicts.extend((first_key != key).then_some([*first, article]));
        if found.len() > MAX_CATEGORIES {
            return Err(Error::Labels(format!(
                "`teach` gives more than {MAX_CATEGORIES} categories; is it the right column?"
            )));
        }
    }
    if let Some(origins) = ground.origins {
        let lessons = &origins.learned.lessons;
        let recalled = prepared
            .texts()
            .filter(|article| !first_labelled.contains_key(&prepared.keys[article.0]))
            .filter_map(|article| {
                Some((
                    article,
                    &lessons[lessons
                        .binary_search_by_key(&prepared.keys[article.0], |lesson| lesson.key)
                        .ok()?],
                ))
            });
        for (article, lesson) in
            recalled.chain((prepared.keys.len()..).map(ArticleIndex).zip(&prepared.remembered))
        {
            let cluster = earlier.iter().find(|cluster| cluster.id == lesson.cluster);
            let draft = || cluster.map(Draft::continuing).unwrap_or_default();
            found
                .entry(Ok(lesson.cluster))
                .or_insert_with(|| (draft(), Vec::new()))
                .1
                .push(article);
        }
    }
    let row_of = ground.fitted.rows(prepared);
    let category = |(draft, articles): (Draft, Vec<ArticleIndex>)| {
        let mut rows: Vec<FittedRow> =
            articles.iter().filter_map(|&article| row_of(article)).collect();
        rows.sort_unstable();
        rows.dedup();
        if rows.is_empty() {
            return Err(Error::Labels(format!(
                "no example of {} has a usable term",
                draft.cluster.name
            )));
        }
        Ok(Category { draft, articles, rows })
    };
    Ok((found.into_values().map(category).collect::<Result<_, _>>()?, conflicts))
}

/// The cluster that has or had this name, or else of this number.
pub fn cluster_named<'c>(label: &str, clusters: &'c [Cluster]) -> Option<&'c Cluster> {
    let key = value_key(label);
    let by_name = clusters.iter().find(|cluster| value_key(&cluster.name) == key);
    // Where categories are named by numbers, a further number is a further category.
    let is_number = |cluster: &Cluster| value_key(&cluster.name).parse::<usize>().is_ok();
    let had_it =
        |cluster: &&Cluster| cluster.former_names.iter().any(|name| value_key(name) == key);
    by_name.or_else(|| clusters.iter().find(had_it)).or_else(|| {
        clusters
            .iter()
            .find(|cluster| cluster.id.to_string() == key)
            .filter(|_| !clusters.iter().any(is_number))
    })
}

/// What a model keeps of `examples`, each with its cluster's number, and of the `earlier` lessons.
pub(crate) fn lessons(
    prepared: &Prepared,
    given: Option<&Given>,
    examples: &[(ArticleIndex, usize)],
    earlier: impl Iterator<Item = Lesson>,
) -> Vec<Lesson> {
    let remembered = |article: ArticleIndex| {
        prepared.remembered.get(article.0.checked_sub(prepared.keys.len())?)
    };
    let key = |article: ArticleIndex| {
        remembered(article).map_or_else(|| prepared.keys[article.0], |lesson| lesson.key)
    };
    let mut examples = examples.to_vec();
    // Today's examples come first, so a full category still learns from corrections.
    examples
        .sort_by_key(|&(article, cluster)| (remembered(article).is_some(), key(article), cluster));
    let (mut kept, mut seen) = (HashMap::<usize, usize>::new(), HashSet::new());
    examples.retain(|&(article, _)| seen.insert(key(article)));
    let lesson = |(article, cluster): (ArticleIndex, usize)| {
        let count = kept.entry(cluster).or_default();
        *count += 1;
        let terms = match remembered(article) {
            _ if *count > REMEMBERED_EXAMPLES => Vec::new(),
            Some(lesson) => lesson.terms.clone(),
            None => weightiest_terms(prepared, article),
        };
        let given =
            given.filter(|_| !terms.is_empty()).map(|given| given.rows.row(article.0).to_vec());
        Lesson { key: key(article), cluster, terms, given: given.unwrap_or_default() }
    };
    let mut lessons: Vec<Lesson> = examples.into_iter().map(lesson).collect();
    lessons.extend(earlier.filter(|lesson| lesson.terms.is_empty() && !seen.contains(&lesson.key)));
    lessons.sort_by_key(|lesson| lesson.key);
    lessons
}

fn weightiest_terms(prepared: &Prepared, article: ArticleIndex) -> Vec<RememberedTerm> {
    let mut counts = prepared.counts(article).clone();
    let weight = |count: &Count| {
        let df = prepared.frequencies.df(count.term);
        let idf = if df > 1 { prepared.frequencies.idf_at(df) + 1.0 } else { 2.0 };
        idf * f64::from(count.times).sqrt()
            * if count.position < EARLY { 1.5 } else { 1.0 }
            * if count.class.makes_a_name() { 2.0 } else { 1.0 }
    };
    counts.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    counts.truncate(REMEMBERED_TERMS);
    counts.sort_by_key(|count| count.term);
    let remember = |count: Count| RememberedTerm {
        term: prepared.lexicon.get(count.term).to_owned(),
        times: count.times.try_into().unwrap_or(u8::MAX),
        is_early: count.position < EARLY,
        class: count.class,
    };
    counts.into_iter().map(remember).collect()
}

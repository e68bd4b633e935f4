//! The user's labels, as lessons of the catalogue.

use crate::sample::FitInput;
use crate::{ArticleIndex, Given};
use shiwake_model::{Catalogue, Error, Example, Learning, RememberedTerm};
use shiwake_vocabulary::Count;
use std::collections::HashMap;

/// A lesson keeps so many terms.
const REMEMBERED_TERMS: usize = 80;
/// A term within this many of the start stood early.
const EARLY: u16 = 40;
/// How much more such a term is worth keeping, and how much more a noun is.
const EARLY_WORTH: f32 = 1.5;
const NOUN_WORTH: f32 = 2.0;

/// Adds the examples to the catalogue. One that is not among the texts is known by its key alone.
pub(crate) fn learn(
    input: FitInput,
    examples: &[Example],
    given: Option<&Given>,
    catalogue: &mut Catalogue,
) -> Result<Learning, Error> {
    if examples.is_empty() {
        return Ok(Learning::default());
    }
    let articles: HashMap<u64, ArticleIndex> =
        input.prepared.texts().map(|article| (input.prepared.key(article), article)).collect();
    let content = |at: usize| {
        articles
            .get(&examples[at].key)
            .map(|&article| content(input, article, given))
            .unwrap_or_default()
    };
    let first_new = catalogue.next_id();
    let learning = catalogue.learn(examples, content)?;
    let has_terms = |id: usize| {
        catalogue.lessons().iter().any(|lesson| lesson.cluster == id && !lesson.terms.is_empty())
    };
    match catalogue
        .clusters()
        .iter()
        .find(|cluster| cluster.id >= first_new && !has_terms(cluster.id))
    {
        Some(cluster) => Err(no_usable_example(&cluster.name)),
        None => Ok(learning),
    }
}

/// What a lesson keeps of an article: its terms and its embedding.
pub(crate) fn content(
    input: FitInput,
    article: ArticleIndex,
    given: Option<&Given>,
) -> (Vec<RememberedTerm>, Vec<f32>) {
    (
        weightiest_terms(input, article),
        given.map(|given| given.rows.row(article.0).to_vec()).unwrap_or_default(),
    )
}

pub(crate) fn no_usable_example(category: &str) -> Error {
    Error::Labels(format!("no example of {category} has a usable term"))
}

fn weightiest_terms(
    FitInput { prepared, sample, .. }: FitInput,
    article: ArticleIndex,
) -> Vec<RememberedTerm> {
    let (mut counts, vocabulary) = (prepared.counts(article).clone(), &sample.space.vocabulary);
    let worth = |count: &Count| {
        // A term that no other article has is seldom what the next one is known by.
        let column = sample.columns.of(count.term).map(|column| column as usize);
        let shared = column.filter(|&column| vocabulary.frequencies.get(column) != Some(&1));
        let early = if count.position < EARLY { EARLY_WORTH } else { 1.0 };
        let noun = if count.class.makes_a_name() { NOUN_WORTH } else { 1.0 };
        shared.map_or(2.0, |column| vocabulary.rarity[column])
            * (count.times as f32).sqrt()
            * early
            * noun
    };
    counts.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    counts.truncate(REMEMBERED_TERMS);
    counts.sort_by_key(|count| count.term);
    let remember = |count: Count| RememberedTerm {
        term: prepared.lexicon.get(count.term).into(),
        times: count.times.try_into().unwrap_or(u8::MAX),
        is_early: count.position < EARLY,
        class: count.class,
    };
    counts.into_iter().map(remember).collect()
}

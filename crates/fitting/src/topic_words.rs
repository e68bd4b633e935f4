//! Makes examples of the words in `[topics]`.

use crate::indices::FittedRow;
use crate::sample::FitInput;
use crate::training::TrainingSet;
use shiwake_corpus::fold;
use shiwake_matrix::{dot, row, top_indices};
use shiwake_model::{Catalogue, Cluster, Error};
use shiwake_vocabulary::Count;

/// From this cosine by word meaning on, an article may be about a topic.
const CLOSE_IN_MEANING: f32 = 0.5;
/// The same, where none of the topic's words is used, although there are more than a few articles.
const CLOSE_WITH_NO_WORD: f32 = 0.85;
const FEW_ARTICLES: usize = 20;
/// The same, for an article that uses one of the topic's words.
const CLOSE_WITH_A_WORD: f32 = 0.2;
/// A word within this many terms of the start is in the headline or the lead.
const LEAD_TERMS: u16 = 40;
/// The prominence of a word that is used once, below the lead.
const ASIDE: f32 = 1.0;
/// A topic with fewer examples by its words takes the nearest by meaning, up to this many.
const MIN_EXAMPLES: usize = 5;

/// Gives each topic that some article is about a cluster, and those articles as its examples. The
/// cluster is the one that it made before, or one of its name, or the one that `heir` finds for
/// its articles, or else a new one.
pub(crate) fn add_topics(
    input: FitInput,
    catalogue: &mut Catalogue,
    set: &mut TrainingSet,
    heir: impl Fn(&Catalogue, &[FittedRow]) -> Option<usize>,
) -> Result<(), Error> {
    for (topic, rows) in
        input.config.topics.keys().zip(examples(input)).filter(|(_, rows)| !rows.is_empty())
    {
        let own = catalogue.clusters().iter().find(|cluster| cluster.topic.as_ref() == Some(topic));
        let named = own.or_else(|| catalogue.named(topic).filter(|cluster| cluster.named_by_user));
        let id = named.map(|cluster| cluster.id).or_else(|| heir(catalogue, &rows));
        let id = id.unwrap_or_else(|| catalogue.add(Cluster::default()));
        let cluster = catalogue.cluster_mut(id)?;
        if !cluster.named_by_user {
            cluster.set_name(topic.clone());
        }
        (cluster.named_by_user, cluster.taught) = (true, true);
        cluster.topic.get_or_insert_with(|| topic.clone());
        set.infer(id, &rows);
    }
    Ok(())
}

/// For each topic, the rows that are plainly about it.
fn examples(input: FitInput) -> Vec<Vec<FittedRow>> {
    let FitInput { prepared, sample, .. } = input;
    let words: Vec<_> = prepared.topics.iter().collect();
    if words.is_empty() {
        return Vec::new();
    }
    let anchors = sample.space.locate(&words, &sample.columns, None).meanings;
    let closeness = |topic: usize, at: usize| {
        let anchor =
            Some(row(anchors.as_ref()?, topic)).filter(|anchor| dot(anchor, anchor) > 0.0)?;
        Some(dot(anchor, row(sample.located.meanings.as_ref()?, at)))
    };
    // A subject comes early or often. An aside does neither.
    let prominence = |count: &Count| {
        (count.times as f32).sqrt() * if count.position < LEAD_TERMS { 2.0 } else { 1.0 }
    };
    let counts = prepared.counts_of(&sample.articles);
    let uses = |topic: usize, at: usize| -> f32 {
        let used = words[topic].iter().filter_map(|word| {
            counts[at].binary_search_by_key(&word.term, |count| count.term).ok()
        });
        used.map(|place| prominence(&counts[at][place])).sum()
    };
    let topic_of = |at: usize| {
        let is_near =
            |topic: usize| closeness(topic, at).is_none_or(|cosine| cosine >= CLOSE_WITH_A_WORD);
        let scores: Vec<f32> = (0..words.len())
            .map(|topic| if is_near(topic) { uses(topic, at) } else { 0.0 })
            .collect();
        top_indices(&scores, 1)
            .first()
            .map(|&topic| topic as usize)
            .filter(|&topic| scores[topic] > ASIDE)
    };
    let mut best_topic: Vec<Option<usize>> = (0..counts.len()).map(topic_of).collect();
    // A topic whose very word is in a headline is there, whatever the rest of that article means.
    for (topic, own) in input.config.topics.values().enumerate() {
        if !best_topic.contains(&Some(topic)) {
            let has_word = |at: &usize| {
                let text = input.texts.get(sample.articles[*at].0).copied().unwrap_or_default();
                let headline = fold(text.lines().next().unwrap_or_default());
                uses(topic, *at) > ASIDE && own.iter().any(|word| headline.contains(&fold(word)))
            };
            (0..counts.len()).filter(has_word).for_each(|at| best_topic[at] = Some(topic));
        }
    }
    let mut examples = vec![Vec::new(); words.len()];
    for (at, topic) in best_topic.iter().enumerate() {
        topic.inspect(|&topic| examples[topic].push(FittedRow(at)));
    }
    for (topic, examples) in
        examples.iter_mut().enumerate().filter(|(_, examples)| examples.len() < MIN_EXAMPLES)
    {
        let is_nearest =
            |at: usize| (0..words.len()).all(|other| closeness(other, at) <= closeness(topic, at));
        let cosine = |at: usize| {
            closeness(topic, at)
                .filter(|_| best_topic[at].is_none() && is_nearest(at))
                .unwrap_or(0.0)
        };
        // Without that, any article of the field would do for a narrow topic: football for sumo.
        let own = examples.iter().filter_map(|at| closeness(topic, at.0)).reduce(f32::min);
        let least = own
            .unwrap_or(if best_topic.len() < FEW_ARTICLES { 0.0 } else { CLOSE_WITH_NO_WORD })
            .max(CLOSE_IN_MEANING);
        let cosines: Vec<f32> = (0..best_topic.len()).map(cosine).collect();
        let nearest =
            top_indices(&cosines, MIN_EXAMPLES - examples.len()).into_iter().map(|at| at as usize);
        examples.extend(nearest.filter(|&at| cosines[at] >= least).map(FittedRow));
        examples.sort_unstable();
    }
    examples
}

//! Makes examples of the words in `[topics]`.

use crate::arrangement::Ground;
use crate::indices::FittedRow;
use shiwake_matrix::{dot, row, top_indices};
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
/// A topic with fewer examples by its words takes the nearest by meaning, up to this many.
const MIN_EXAMPLES: usize = 5;

/// For each topic, the rows that are plainly about it.
pub(crate) fn examples(ground: Ground) -> Vec<Vec<FittedRow>> {
    let Ground { prepared, fitted, .. } = ground;
    let words: Vec<_> = prepared.topics.iter().collect();
    let anchors = fitted.space.locate(&words, &fitted.columns, None).meanings;
    let closeness = |topic: usize, at: usize| {
        let anchor =
            Some(row(anchors.as_ref()?, topic)).filter(|anchor| dot(anchor, anchor) > 0.0)?;
        Some(dot(anchor, row(fitted.located.meanings.as_ref()?, at)))
    };
    // A subject comes early or often. An aside does neither.
    let prominence = |count: &Count| {
        (count.times as f32).sqrt() * if count.position < LEAD_TERMS { 2.0 } else { 1.0 }
    };
    let mut examples = vec![Vec::new(); words.len()];
    let mut best_topic = Vec::new();
    for (at, counts) in prepared.counts_of(&fitted.articles).into_iter().enumerate() {
        let by_words = |topic: usize| {
            let uses = words[topic].iter().filter_map(|word| {
                counts.binary_search_by_key(&word.term, |count| count.term).ok()
            });
            let score: f32 = uses.map(|at| prominence(&counts[at])).sum();
            let is_near = closeness(topic, at).is_none_or(|cosine| cosine >= CLOSE_WITH_A_WORD);
            if is_near { score } else { 0.0 }
        };
        let scores: Vec<f32> = (0..words.len()).map(by_words).collect();
        let best = top_indices(&scores, 1)
            .first()
            .map(|&topic| topic as usize)
            .filter(|&topic| scores[topic] > 1.0);
        best.inspect(|&topic| examples[topic].push(FittedRow(at)));
        best_topic.push(best);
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

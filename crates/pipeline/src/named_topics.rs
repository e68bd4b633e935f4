//! Ties clusters to the topics in the config.

use crate::partition::Partition;
use crate::rows::Rows;
use crate::space::FittedSpace;
use crate::{Config, Prepared};
use shiwake_clustering::{Centres, K, anchor};
use shiwake_matrix::{dot, row};
use shiwake_vocabulary::holds;
use std::ops::RangeInclusive;

/// From this cosine by word meaning on, an article may be about a topic.
const CLOSE_IN_MEANING: f32 = 0.5;
/// The same, for an article that uses one of the topic's words.
const CLOSE_WITH_A_WORD: f32 = 0.2;

impl Partition {
    /// Does nothing without `[topics]`. A topic that no article is about gets no cluster.
    pub(crate) fn tie_to_topics(&mut self, prepared: &Prepared, config: &Config) {
        let allowed = match config.clustering.k {
            K::Auto => 1..=usize::MAX,
            K::Fixed(k) => k..=k,
            K::Between(least, most) => least..=most,
        };
        self.tie_beside(&self.centres.clone(), allowed, prepared, config);
    }

    /// As [`Self::tie_to_topics`], with these `free` clusters and an `allowed` number in all.
    pub(crate) fn tie_beside(
        &mut self,
        free: &Centres,
        allowed: RangeInclusive<usize>,
        prepared: &Prepared,
        config: &Config,
    ) {
        let FittedSpace { space, columns, located, articles, .. } = &self.fitted;
        let words: Vec<_> = prepared.topics.iter().collect();
        let anchors = space.locate(&words, columns);
        let on_topic = |topic: usize| -> Vec<bool> {
            let meanings =
                anchors.meanings.as_ref().map(|all| row(all, topic)).filter(|m| dot(m, m) > 0.0);
            let meanings = meanings.zip(located.meanings.as_ref());
            let is_on_topic = |(index, &article): (usize, &usize)| {
                let has_word =
                    words[topic].iter().any(|word| holds(&prepared.counts[article], word.term));
                let least = if has_word { CLOSE_WITH_A_WORD } else { CLOSE_IN_MEANING };
                meanings
                    .map_or(has_word, |(topic, articles)| dot(topic, row(articles, index)) >= least)
            };
            articles.iter().enumerate().map(is_on_topic).collect()
        };
        let found = (0..words.len()).map(|topic| (topic, on_topic(topic)));
        let (mut present, mut on_topic): (Vec<_>, Vec<_>) =
            found.filter(|(_, on)| on.contains(&true)).unzip();

        let anchors = anchors.unsmoothed.map_or(anchors.rows, Rows::Dense);
        let points = located.rows.points();
        while !present.is_empty() {
            let tied =
                anchor(points, anchors.select(&present).points(), &on_topic, free, allowed.clone());
            let (centres, former) = tied.by_size(points);
            // A topic that drew no article gives its place back to a free cluster.
            if let Some(empty) = (0..present.len()).find(|topic| !former.contains(topic)) {
                present.remove(empty);
                on_topic.remove(empty);
                continue;
            }
            self.move_centres(centres);
            self.topic_names = former
                .iter()
                .map(|&at| config.topics.keys().nth(*present.get(at)?).cloned())
                .collect();
            return;
        }
    }
}

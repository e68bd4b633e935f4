//! Scores for stories, of which there are hundreds and most are one article.

use crate::{Metric, Scores};
use std::collections::HashMap;

/// B-cubed scores over the articles that share a story, in `labels` or in `found`. Counting those
/// that are alone in both would reward doing nothing. An article with no label stands alone.
pub fn story_scores(labels: &[Option<usize>], found: &[u64]) -> Scores {
    let (mut in_label, mut in_found, mut in_both) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    for (&label, &story) in labels.iter().zip(found) {
        *in_label.entry(label).or_insert(0.0) += 1.0;
        *in_found.entry(story).or_insert(0.0) += 1.0;
        *in_both.entry((label, story)).or_insert(0.0) += 1.0;
    }
    let (mut count, mut precision, mut recall) = (0.0, 0.0, 0.0);
    for (&label, &story) in labels.iter().zip(found) {
        let (labelled, both): (f64, f64) =
            label.map_or((1.0, 1.0), |_| (in_label[&label], in_both[&(label, story)]));
        if labelled > 1.0 || in_found[&story] > 1.0 {
            (count, precision, recall) =
                (count + 1.0, precision + both / in_found[&story], recall + both / labelled);
        }
    }
    let [precision, recall] =
        [precision, recall].map(|sum| if count > 0.0 { sum / count } else { 1.0 });
    [
        (Metric::StoryF1, 2.0 * precision * recall / (precision + recall)),
        (Metric::Precision, precision),
        (Metric::Recall, recall),
    ]
    .into()
}

//! Tells articles of a known topic from those that merely have a nearest cluster.

use crate::{Batch, Decision, Located};
use shiwake_clustering::{Centres, Points};

/// From this support on, corrections vouch for an article that the space does not know.
const VOUCHING_SUPPORT: f32 = 0.4;
/// The same in a category that corrections made, which the space knows nothing of.
const VOUCHING_SUPPORT_OF_ADDED: f32 = 0.06;

/// The rules by which an article is novel. With none, no article is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Novelty {
    /// The least [`familiarity`]. The centres are each cluster's mean by word meaning alone.
    pub familiar: Option<Threshold>,
    /// The least cosine to the nearest category's examples. It finds what the space was fitted on,
    /// and so knows well, although no category is about it.
    pub like_examples: Option<Threshold>,
    /// The least familiarity by words alone. It is all that can be set without the articles.
    pub familiar_words: Option<Threshold>,
}

/// The least that a figure may be, and the centres that it is measured against.
#[derive(Clone, Debug, PartialEq)]
pub struct Threshold {
    /// The centres, where the figure uses any.
    pub centres: Option<Centres>,
    /// The least value.
    pub least: f32,
}

impl Threshold {
    /// The share of the least value that `figure` reaches, up to 1.
    fn reached_by(&self, figure: f32) -> f32 {
        if figure < self.least { figure / self.least } else { 1.0 }
    }
}

impl Novelty {
    pub(crate) fn is_judged(&self) -> bool {
        self.familiar.is_some() || self.like_examples.is_some()
    }

    /// For each article, 1 if it is not novel, and else how near it comes to that.
    pub(crate) fn judge(
        &self,
        batch: Batch,
        located: &Located,
        decisions: &[Decision],
    ) -> Vec<f32> {
        let mut reached = vec![1.0f32; decisions.len()];
        if let Some(rule) = &self.familiar {
            let fits = decisions.iter().map(|decision| decision.fit).collect();
            let figures = familiarity(rule.centres.as_ref(), batch, located, fits);
            reached = figures.into_iter().map(|figure| rule.reached_by(figure)).collect();
        }
        if let Some(rule @ Threshold { centres: Some(examples), .. }) = &self.like_examples {
            for (reached, placed) in reached.iter_mut().zip(examples.place(located.rows.points())) {
                *reached = reached.min(rule.reached_by(placed.fit));
            }
        }
        if let (Some(rule @ Threshold { centres: Some(subjects), .. }), Some(meanings)) =
            (&self.familiar_words, &located.meanings)
        {
            for (at, placed) in subjects.place(Points::Dense(meanings)).iter().enumerate() {
                reached[at] = reached[at]
                    .min(rule.reached_by(word_familiarity(known_share(batch, at), placed.fit)));
            }
        }
        let vouched = |(reached, decision): (f32, &Decision)| {
            let enough =
                if decision.is_added { VOUCHING_SUPPORT_OF_ADDED } else { VOUCHING_SUPPORT };
            if decision.support >= enough { 1.0 } else { reached }
        };
        reached.into_iter().zip(decisions).map(vouched).collect()
    }
}

/// How well a model knows each article: its words, their company, and its subject. Its `fits` alone
/// cannot tell: bringing a point to length 1 hides how little of it the model explains.
pub fn familiarity(
    subjects: Option<&Centres>,
    batch: Batch,
    located: &Located,
    fits: Vec<f32>,
) -> Vec<f32> {
    let by_subject = subjects.zip(located.meanings.as_ref());
    let by_subject = by_subject.map(|(subjects, meanings)| subjects.place(Points::Dense(meanings)));
    let of_row = |(row, fit): (usize, f32)| {
        let subject = by_subject.as_ref().map_or(1.0, |placed| placed[row].fit);
        known_share(batch, row).powi(2) * located.explained[row] * (fit * subject).sqrt()
    };
    fits.into_iter().enumerate().map(of_row).collect()
}

/// As [`familiarity`], without the parts that flatter the articles that were fitted on.
pub(crate) fn word_familiarity(known_share: f32, subject_cosine: f32) -> f32 {
    known_share * subject_cosine.sqrt()
}

fn known_share(batch: Batch, at: usize) -> f32 {
    let known = batch.counts[at].iter().filter(|count| batch.columns.of(count.term).is_some());
    known.count() as f32 / batch.counts[at].len() as f32
}

impl Threshold {
    /// The threshold that this `share` of `figures` fall below, if there are any.
    pub fn below(share: f32, mut figures: Vec<f32>, centres: Option<Centres>) -> Option<Self> {
        figures.sort_by(f32::total_cmp);
        figures.get((share * figures.len() as f32) as usize).map(|&least| Self { centres, least })
    }
}

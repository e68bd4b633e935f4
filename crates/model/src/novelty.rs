//! Tells articles of a known topic from those that merely have a nearest cluster.

use crate::{Decision, Located};
use shiwake_clustering::{Centres, Points};
use shiwake_vocabulary::{Columns, Counts};

/// The rule by which an article is novel.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Novelty {
    /// None is.
    #[default]
    Never,
    /// Its [`familiarity`] is under the threshold.
    Unfamiliar {
        /// Each cluster's mean by word meaning alone, which no neighbour has been mixed into.
        subjects: Option<Centres>,
        /// The threshold.
        threshold: f32,
    },
    /// It is unlike the examples of every category. The space knows such articles too well for
    /// their familiarity to tell, since it was fitted on them.
    UnlikeExamples {
        /// The direction of each category's examples.
        examples: Centres,
        /// The least cosine to the nearest of those.
        threshold: f32,
    },
}

impl Novelty {
    pub(crate) fn judge(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        located: &Located,
        decisions: &[Decision],
    ) -> Vec<bool> {
        let (figures, threshold) = match self {
            Self::Never => return vec![false; counts.len()],
            Self::Unfamiliar { subjects, threshold } => {
                let fits = decisions.iter().map(|decision| decision.fit).collect();
                (familiarity(subjects.as_ref(), counts, columns, located, fits), threshold)
            }
            Self::UnlikeExamples { examples, threshold } => (
                examples.place(located.rows.points()).iter().map(|placed| placed.fit).collect(),
                threshold,
            ),
        };
        figures.iter().map(|figure| figure < threshold).collect()
    }
}

/// How well a model knows each article: its words, their company, and its subject. Its `fits` alone
/// cannot tell: bringing a point to length 1 hides how little of it the model explains.
pub fn familiarity(
    subjects: Option<&Centres>,
    counts: &[&Counts],
    columns: &Columns,
    located: &Located,
    fits: Vec<f32>,
) -> Vec<f32> {
    let by_subject = subjects.zip(located.meanings.as_ref());
    let by_subject = by_subject.map(|(subjects, meanings)| subjects.place(Points::Dense(meanings)));
    let of_row = |(row, (counts, fit)): (usize, (&&Counts, f32))| {
        let known = counts.iter().filter(|count| columns.of(count.term).is_some()).count();
        let fit = fit * by_subject.as_ref().map_or(1.0, |placed| placed[row].fit);
        (known as f32 / counts.len() as f32).powi(2) * located.explained[row] * fit.sqrt()
    };
    counts.iter().zip(fits).enumerate().map(of_row).collect()
}

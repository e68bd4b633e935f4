//! Texts in memory, placed by a model.

use crate::{Assignment, Embeddings, Error, Model, Progress, Session};
use ndarray::Array2;
use shiwake_model::Coordinates;

/// Bounds the memory for tokens, and how long a cancellation waits.
const BATCH: usize = 4096;

/// The result of [`Session::place`]. Each has one row per text, of zeros if it has no usable term.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// Each text's cluster.
    pub assignments: Vec<Assignment>,
    /// Its point, unless the model clusters rows of terms.
    pub points: Option<Array2<f32>>,
    /// Its share in each cluster, in the order of their numbers. A text with no usable term has equal ones.
    pub shares: Array2<f32>,
}

impl Session {
    /// Places texts, with their points and their shares in every cluster.
    ///
    /// # Errors
    /// If the model needs other embeddings.
    pub fn place(
        &self,
        model: &Model,
        texts: &[&str],
        embeddings: Option<&Embeddings>,
    ) -> Result<Placement, Error> {
        self.run(|| {
            let learned = model.as_ref();
            learned.check_given(embeddings.map(|given| given.rows().view()), texts.len())?;
            let ids = learned.sorter.clusters();
            let mut placement = Placement {
                assignments: Vec::with_capacity(texts.len()),
                points: learned
                    .space
                    .embedding
                    .as_ref()
                    .map(|embedding| Array2::zeros((texts.len(), embedding.width()))),
                shares: Array2::from_elem((texts.len(), ids.len()), 1.0 / ids.len() as f32),
            };
            self.begin("assign", Some(texts.len()))?;
            for (start, batch) in (0..).step_by(BATCH).zip(texts.chunks(BATCH)) {
                let given = embeddings
                    .map(|given| given.rows().slice(ndarray::s![start..start + batch.len(), ..]));
                let news: Vec<String> = batch.iter().map(|text| crate::news_of(text)).collect();
                let batch: &[&str] = &news.iter().map(String::as_str).collect::<Vec<_>>();
                let placed = learned.place(batch, &model.count(batch)?, given)?;
                for (row, &at) in placed.usable.iter().enumerate() {
                    if let (Some(points), Coordinates::Dense(rows)) =
                        (&mut placement.points, &placed.located.rows)
                    {
                        points.row_mut(start + at).assign(&rows.row(row));
                    }
                    let shares =
                        learned.sorter.shares(shiwake_matrix::row(&placed.decided.scores, row));
                    placement.shares.row_mut(start + at).assign(&ndarray::aview1(&shares));
                }
                for (at, text) in
                    batch.iter().enumerate().filter(|_| !learned.catalogue.lessons().is_empty())
                {
                    if let Some(lesson) = learned.catalogue.lesson(shiwake_model::text_key(text)) {
                        let certain: Vec<f32> =
                            ids.iter().map(|&id| f32::from(id == lesson.cluster)).collect();
                        placement.shares.row_mut(start + at).assign(&ndarray::aview1(&certain));
                    }
                }
                placement.assignments.extend(placed.assignments);
                self.progress(Progress::Advance(batch.len()))?;
            }
            Ok(placement)
        })
    }
}

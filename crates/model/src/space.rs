//! The fitted way from an article's counted terms to its point.

use crate::Coordinates;
use ndarray::{Array2, ArrayView2};
use shiwake_clustering::Smoothing;
use shiwake_embedding::{Embedded, Embedding, Inputs};
use shiwake_matrix::SparseMatrix;
use shiwake_tokenizer::Lexicon;
use shiwake_vocabulary::{Columns, Counts, Vocabulary};

/// Every number between terms and a point.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    /// The terms and their weights.
    pub vocabulary: Vocabulary,
    /// The power on a term's count in [`Self::matrix`].
    pub damping: f32,
    /// Without one, the weighted terms are the coordinates.
    pub embedding: Option<Embedding>,
    /// The landmarks that points are moved towards.
    pub smoothing: Option<Smoothing>,
}

/// The counted terms of some articles.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// Each article's terms.
    pub counts: &'a [&'a Counts],
    /// The strings that those stand for.
    pub lexicon: &'a Lexicon,
    /// The column of each in the space's vocabulary.
    pub columns: &'a Columns,
}

/// Articles in a [`Space`].
#[derive(Debug)]
pub struct Located {
    /// Their coordinates.
    pub rows: Coordinates,
    /// The points before smoothing, if there was any.
    pub unsmoothed: Option<Array2<f32>>,
    /// How much of each article the space accounts for, from 0 to 1.
    pub explained: Vec<f32>,
    /// The points by word meaning alone, if that is used.
    pub meanings: Option<Array2<f32>>,
}

impl Space {
    /// The number of dimensions of the user's embeddings, if it needs any.
    pub fn given_width(&self) -> Option<usize> {
        self.embedding.as_ref()?.given_width()
    }

    /// The number of coordinates.
    pub fn width(&self) -> usize {
        self.embedding.as_ref().map_or(self.vocabulary.terms.len(), Embedding::width)
    }

    /// Whether the article gets a cluster. In the classic recipes, and beside the user's
    /// embeddings, one whose terms are all unknown still does.
    pub fn can_locate(&self, counts: &Counts, columns: &Columns) -> bool {
        let needs_known_term = self.embedding.is_some() && self.given_width().is_none();
        counts.iter().any(|count| !needs_known_term || columns.of(count.term).is_some())
    }

    /// The weighted document-term matrix.
    pub fn matrix(&self, counts: &[&Counts], columns: &Columns) -> SparseMatrix {
        self.vocabulary.matrix(counts, columns, self.damping)
    }

    /// Places articles. `given` has the user's embedding of each.
    pub fn locate(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        given: Option<ArrayView2<f32>>,
    ) -> Located {
        let located = self.locate_unsmoothed(counts, columns, given);
        match located.rows {
            Coordinates::Dense(points) => self.smooth(Embedded {
                points,
                explained: located.explained,
                meanings: located.meanings,
            }),
            Coordinates::Sparse(_) => located,
        }
    }

    /// As [`Self::locate`], without moving points towards their neighbours.
    pub fn locate_unsmoothed(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        given: Option<ArrayView2<f32>>,
    ) -> Located {
        let weights = |damping| self.vocabulary.matrix(counts, columns, damping);
        match &self.embedding {
            Some(embedding) => {
                let inputs =
                    Inputs { weights: &weights, given: given.as_ref().map(|given| given.view()) };
                let Embedded { points, explained, meanings } =
                    embedding.transform(inputs, counts.len());
                Located { rows: Coordinates::Dense(points), unsmoothed: None, explained, meanings }
            }
            None => Located {
                rows: Coordinates::Sparse(self.matrix(counts, columns)),
                unsmoothed: None,
                explained: vec![1.0; counts.len()],
                meanings: None,
            },
        }
    }

    /// The last step of [`Self::locate`].
    pub fn smooth(&self, Embedded { points, explained, meanings }: Embedded) -> Located {
        let (points, unsmoothed) = match &self.smoothing {
            Some(smoothing) => (smoothing.transform(&points), Some(points)),
            None => (points, None),
        };
        Located { rows: Coordinates::Dense(points), unsmoothed, explained, meanings }
    }
}

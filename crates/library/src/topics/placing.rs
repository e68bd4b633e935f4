//! Gives every article its cluster: those that were fitted on, and those that are streamed past.

use crate::articles::{Articles, Duplicates};

use crate::{Assignment, Embeddings, Error, Model, Progress, Session};
use ndarray::Array2;
use shiwake_fitting::Fitted;
use shiwake_model::{Coordinates, Placed};
use shiwake_reprints::Finder;

/// A streamed article is held against at least this many before it.
pub(super) const DUPLICATE_WINDOW: usize = 100_000;

/// An [`Assignment`] in a third of the bytes, since one is held for every article.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    /// The cluster and the second, each plus one.
    clusters: [u32; 2],
    /// The fit and the two confidences; NaN for none.
    figures: [f32; 3],
    subtopic: Option<u8>,
    novel: bool,
}

impl From<Assignment> for Slot {
    fn from(found: Assignment) -> Self {
        Self {
            clusters: [found.cluster, found.second].map(|id| id.map_or(0, |id| id as u32 + 1)),
            figures: [found.fit, found.confidence, found.second_confidence]
                .map(|figure| figure.unwrap_or(f32::NAN)),
            subtopic: found.subtopic.map(|part| part as u8),
            novel: found.novel,
        }
    }
}

impl From<Slot> for Assignment {
    fn from(slot: Slot) -> Self {
        let mut found = Self::default();
        [found.cluster, found.second] = slot.clusters.map(|id| (id as usize).checked_sub(1));
        [found.fit, found.confidence, found.second_confidence] =
            slot.figures.map(|figure| Some(figure).filter(|x| !x.is_nan()));
        (found.subtopic, found.novel) = (slot.subtopic.map(usize::from), slot.novel);
        found
    }
}

#[derive(Debug)]
pub(super) struct Placements {
    /// By position.
    pub slots: Vec<Slot>,
    pub duplicates: Duplicates,
    pub points: Option<Array2<f32>>,
    /// The entries of the user's word lists that no streamed article had.
    pub unmatched: Vec<(&'static str, String)>,
}

impl Placements {
    pub fn new(
        session: &Session,
        articles: &Articles,
        fitted: &Fitted,
        embeddings: Option<&Embeddings>,
        keeps_points: bool,
    ) -> Result<Self, Error> {
        let (total, space) = (articles.total(), &fitted.learned().space);
        if keeps_points && space.embedding.is_none() {
            return Err(Error::Request(
                "this config has no `points`: its articles are their rows in the matrix of terms"
                    .to_owned(),
            ));
        }
        let points = keeps_points.then(|| Array2::zeros((total, space.width())));
        let mut placements = Self {
            slots: vec![Slot::default(); total],
            duplicates: Duplicates::new(),
            points,
            unmatched: fitted.prepared().unmatched.clone(),
        };
        for (&position, assignment) in articles.positions.iter().zip(fitted.assignments()) {
            placements.slots[position] = assignment.into();
        }
        if keeps_points {
            let sample: Vec<_> = fitted.prepared().texts().take(articles.sample.len()).collect();
            placements.keep_points(&articles.positions, &fitted.place(&sample));
        }
        let position_of =
            |index: usize| articles.positions.get(index).copied().unwrap_or(total + index);
        let reprints = &fitted.prepared().reprints;
        let copies =
            reprints.representatives.iter().enumerate().filter(|&(index, &first)| index != first);
        let mut copies: Vec<(usize, usize)> =
            copies.map(|(index, &first)| (position_of(first), position_of(index))).collect();
        if !articles.is_whole() {
            let mut finder = Finder::new(DUPLICATE_WINDOW.max(reprints.originals.len()));
            reprints.originals.iter().for_each(|(print, index)| {
                _ = finder.original_of(print.clone(), position_of(*index))
            });
            let model = Model::from(fitted.learned().clone());
            session.begin("assign", Some(total))?;
            articles.for_each_batch(|start, batch| {
                let rest = (start..)
                    .zip(batch)
                    .filter(|(position, _)| articles.positions.binary_search(position).is_err());
                let (positions, texts): (Vec<usize>, Vec<&str>) =
                    rest.map(|(position, article)| (position, article.news())).unzip();
                let (counted, given) = (
                    model.count(&texts)?,
                    embeddings
                        .map(|all| all.select(articles, &positions))
                        .transpose()?
                        .map(|given| given.rows),
                );
                let placed =
                    fitted.learned().place(&texts, &counted, given.as_ref().map(Array2::view))?;
                positions
                    .iter()
                    .zip(&placed.assignments)
                    .for_each(|(&position, &found)| placements.slots[position] = found.into());
                placements.keep_points(&positions, &placed);
                placements.unmatched.retain(|(_, word)| counted.lexicon.find(word).is_none());
                for (print, &position) in counted
                    .prints
                    .into_iter()
                    .zip(&positions)
                    .filter(|_| model.config().reprints.duplicates)
                {
                    copies.extend(
                        finder.original_of(print, position).map(|original| (original, position)),
                    );
                }
                session.progress(Progress::Advance(batch.len()))
            })?;
        }
        placements.duplicates = articles.duplicates(copies);
        Ok(placements)
    }

    fn keep_points(&mut self, positions: &[usize], placed: &Placed) {
        if let (Some(points), Coordinates::Dense(rows)) = (&mut self.points, &placed.located.rows) {
            placed
                .usable
                .iter()
                .zip(rows.rows())
                .for_each(|(&at, row)| points.row_mut(positions[at]).assign(&row));
        }
    }
}

//! What the user changes in clusters that were found freely, or in any: corrections and splits.

use crate::arrangement::{Arrangement, Draft, Ground};
use crate::examples::Category;
use crate::indices::{FittedRow, plain};
use crate::search::search;
use ndarray::Array2;
use shiwake_clustering::{K, Settings};
use shiwake_model::{Coordinates, Decision, Division, Error, LeafKind, Position};
use shiwake_teaching::centre_of_corrections;
use std::collections::BTreeMap;

impl Arrangement {
    /// Adds a leaf around each group of articles that the user moved from one leaf to one cluster.
    pub fn correct(&mut self, ground: Ground, categories: &[Category]) {
        let (decisions, _) = ground.decide(&self.sorter);
        let distances: Vec<f32> = decisions.iter().map(|decision| decision.distance).collect();
        let lengths = self.sorter.centres.squared_lengths();
        for category in categories {
            let known = self
                .drafts
                .iter()
                .position(|draft| draft.is_numbered && draft.number() == category.draft.number());
            let position = Position(known.unwrap_or(self.drafts.len()));
            match known {
                Some(at) => self.drafts[at].keeps_name = category.draft.keeps_name,
                None => self.drafts.push(category.draft.clone()),
            }
            self.placed.extend(category.rows.iter().map(|&row| (row, position)));
            let mut by_leaf = BTreeMap::<usize, Vec<usize>>::new();
            for row in category.rows.iter().filter(|row| decisions[row.0].first != position) {
                by_leaf.entry(decisions[row.0].leaf).or_default().push(row.0);
            }
            for (leaf, rows) in by_leaf {
                let centre = match &ground.fitted.located.rows {
                    Coordinates::Dense(points) => {
                        let centre =
                            centre_of_corrections(points, &distances, &rows, lengths[leaf].sqrt());
                        Array2::from_shape_fn((1, centre.len()), |(_, at)| centre[at])
                    }
                    sparse => sparse.points().means(&[rows]),
                };
                self.sorter.add(&centre, &[position], LeafKind::Corrected);
            }
        }
    }

    /// Divides the cluster whose `rows` these are in two. The larger part keeps its number.
    pub fn split(
        &mut self,
        ground: Ground,
        position: Position,
        rows: &[FittedRow],
    ) -> Result<(), Error> {
        let own = ground.fitted.located.rows.select(&plain(rows));
        if own.points().distinct(2) < 2 {
            let id = self.drafts[position.0].cluster.id;
            return Err(Error::Edit(format!(
                "cluster {id} does not have two different articles here, so it cannot be split"
            )));
        }
        let (centres, _) =
            search(&own, None, &Settings { k: K::Fixed(2), ..ground.config.clustering })?;
        let (added, leaves) = (Position(self.drafts.len()), &self.sorter.leaves);
        let of = (0..leaves.len()).filter(|&leaf| leaves[leaf].owner == position).collect();
        let into = self.sorter.add(&centres.0, &[position, added], LeafKind::Divided);
        self.sorter.divisions.push(Division { of, into });
        self.drafts.push(Draft::default());
        self.drafts[position.0].keeps_name = false;
        let placed = centres.place(own.points());
        for (row, owner) in self.placed.iter_mut().filter(|(_, owner)| *owner == position) {
            *owner = if rows.binary_search(row).is_ok_and(|at| placed[at].nearest == 1) {
                added
            } else {
                position
            };
        }
        // The classifier must know both parts apart when it is taught again.
        self.drafts[added.0].cluster.taught = self.drafts[position.0].cluster.taught;
        Ok(())
    }

    /// Where the user's example in `row` is now.
    pub fn placed_at(&self, decisions: &[Decision]) -> impl Fn(FittedRow) -> Position + use<> {
        let mut positions: Vec<Position> =
            decisions.iter().map(|decision| decision.first).collect();
        self.placed.iter().for_each(|&(row, position)| positions[row.0] = position);
        move |row| positions[row.0]
    }
}

//! The parts of a model, and the one path by which an article gets its cluster.

use crate::{
    Assignment, Batch, Catalogue, Config, Counted, Decided, Decision, Error, Located, Novelty,
    Sorter, Space, adjustment, text_key,
};
use ndarray::{Array2, ArrayView2, Axis};
use shiwake_clustering::Centres;
use shiwake_matrix::row;
use shiwake_reprints::Boilerplate;
use shiwake_vocabulary::Counts;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most that is believed of a novel article's cluster.
const NOVEL_CONFIDENCE: f32 = 0.5;

/// Everything that a model file holds.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The settings that it was fitted with.
    pub config: Config,
    /// The articles that it was fitted on.
    pub basis: Basis,
    /// The footers that are left out.
    pub boilerplate: Boilerplate,
    /// From terms to a point.
    pub space: Arc<Space>,
    /// From a point to a cluster.
    pub sorter: Sorter,
    /// What is novel.
    pub novelty: Novelty,
    /// The clusters' names, and what the user taught.
    pub catalogue: Catalogue,
    /// If sub-topics were asked for, their centres by the number of their cluster.
    pub subtopics: Option<BTreeMap<usize, Centres>>,
}

/// What is kept of the articles that a space was fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Basis {
    /// How many they were.
    pub articles: usize,
    /// A hash of them all, in any order; 0 if it is not known.
    pub digest: u64,
}

/// All that a model makes of some articles.
#[derive(Debug)]
pub struct Placed {
    /// One per article.
    pub assignments: Vec<Assignment>,
    /// The articles that have a usable term, which are the rows of the rest.
    pub usable: Vec<usize>,
    /// Their points.
    pub located: Located,
    /// Their leaves and their scores.
    pub decided: Decided,
}

impl Learned {
    /// Whether the user has defined or corrected a cluster, so that results have a confidence.
    pub fn is_guided(&self) -> bool {
        self.sorter.is_taught() || self.catalogue.users_lessons().next().is_some()
    }

    /// Some of the fitted articles' points, or else the centres.
    pub fn typical_points(&self) -> &Array2<f32> {
        self.space.smoothing.as_ref().map_or(&self.sorter.centres().0, |own| &own.landmarks)
    }

    /// Checks that `given` is what the space needs for `count` articles.
    ///
    /// # Errors
    /// If it is not.
    pub fn check_given(&self, given: Option<ArrayView2<f32>>, count: usize) -> Result<(), Error> {
        let problem = match (self.space.given_width(), given.map(|given| given.dim())) {
            (None, None) => return Ok(()),
            (Some(width), Some(shape)) if shape == (count, width) => return Ok(()),
            (Some(width), None) => format!(
                "this model was fitted on embeddings, and needs `embeddings` of {width} numbers for each article"
            ),
            (Some(width), Some(shape)) => format!(
                "`embeddings` has the shape {shape:?}, and this model needs ({count}, {width})"
            ),
            (None, Some(_)) => {
                "this model was not fitted on `embeddings`, so it cannot use any".to_owned()
            }
        };
        Err(Error::Embeddings(problem))
    }

    /// Places counted `texts`. `given` has the user's embedding of each.
    ///
    /// # Errors
    /// As [`Self::check_given`].
    pub fn place(
        &self,
        texts: &[&str],
        counted: &Counted,
        given: Option<ArrayView2<f32>>,
    ) -> Result<Placed, Error> {
        self.check_given(given, texts.len())?;
        let (counts, lexicon) = (&counted.counts.iter().collect::<Vec<_>>(), &counted.lexicon);
        let columns = &self.space.vocabulary.columns(lexicon);
        let mut placed = self.place_by_terms(Batch { counts, lexicon, columns }, given);
        self.recall(texts.iter().map(|text| text_key(text)), &mut placed.assignments);
        Ok(placed)
    }

    /// Gives the texts of these `keys` the cluster that the user gave them. Nothing else imposes a label.
    pub fn recall(&self, keys: impl Iterator<Item = u64>, assignments: &mut [Assignment]) {
        if self.catalogue.lessons().is_empty() {
            return;
        }
        for (key, assignment) in keys.zip(assignments) {
            self.catalogue.lesson(key).inspect(|lesson| assignment.overrule(lesson.cluster));
        }
    }

    /// Places articles by their terms alone, whether they were examples or not.
    pub fn place_by_terms(&self, batch: Batch, given: Option<ArrayView2<f32>>) -> Placed {
        let taught = self
            .sorter
            .adjustment
            .as_ref()
            .map(|own| adjustment::columns(&own.terms, batch.lexicon));
        let is_usable = |counts: &Counts| {
            let has_taught_term = |taught: &Vec<Option<u32>>| {
                counts.iter().any(|count| taught[count.term.index()].is_some())
            };
            self.space.can_locate(counts, batch.columns)
                || taught.as_ref().is_some_and(has_taught_term)
        };
        let usable: Vec<usize> =
            (0..batch.counts.len()).filter(|&at| is_usable(batch.counts[at])).collect();
        let counts: Vec<&Counts> = usable.iter().map(|&at| batch.counts[at]).collect();
        let given = given.map(|given| given.select(Axis(0), &usable));
        let located = self.space.locate(&counts, batch.columns, given.as_ref().map(Array2::view));
        let of_usable = Batch { counts: &counts, ..batch };
        let decided = self.decide(&located, of_usable);

        // An article with terms, none of them known, is as novel as can be.
        let unplaced = |counts: &&Counts| Assignment {
            novel: !counts.is_empty() && self.novelty.is_judged(),
            ..Assignment::default()
        };
        let mut assignments: Vec<Assignment> = batch.counts.iter().map(unplaced).collect();
        let found = self.assignments(of_usable, &located, &decided);
        usable.iter().zip(found).for_each(|(&at, assignment)| assignments[at] = assignment);
        Placed { assignments, usable, located, decided }
    }

    /// The sorter's decisions on articles that have their points.
    pub fn decide(&self, located: &Located, batch: Batch) -> Decided {
        self.sorter.decide(&located.rows, batch, &self.space)
    }

    /// What users are told of those decisions.
    pub fn assignments(
        &self,
        batch: Batch,
        located: &Located,
        decided: &Decided,
    ) -> Vec<Assignment> {
        let Decided { decisions, scores } = decided;
        let (known, ids) = (self.novelty.judge(batch, located, decisions), self.sorter.clusters());
        let is_guided = self.is_guided();
        let describe = |(at, decision): (usize, &Decision)| {
            let novel = known[at] < 1.0;
            // Shares say which cluster is best, and not whether any is right.
            let belief = if novel { NOVEL_CONFIDENCE * known[at] } else { 1.0 };
            let shares = is_guided.then(|| self.sorter.shares(row(scores, at)));
            let share = |id: usize| Some(belief * shares.as_ref()?[ids.binary_search(&id).ok()?]);
            Assignment {
                cluster: Some(decision.cluster),
                fit: Some(decision.fit),
                second: decision.second,
                novel,
                subtopic: None,
                confidence: share(decision.cluster),
                second_confidence: decision.second.and_then(share),
            }
        };
        let mut assignments: Vec<Assignment> = decisions.iter().enumerate().map(describe).collect();
        for (&id, centres) in self.subtopics.iter().flatten().filter(|(_, centres)| centres.k() > 0)
        {
            let rows: Vec<usize> =
                (0..decisions.len()).filter(|&at| decisions[at].cluster == id).collect();
            for (&at, placed) in rows.iter().zip(centres.place(located.rows.select(&rows).points()))
            {
                assignments[at].subtopic = Some(placed.nearest);
            }
        }
        assignments
    }

    /// Puts the clusters in order, largest first, and numbers those from `first_new` on in that order.
    /// Tells whether a number changed.
    pub fn order_by_size(&mut self, size: impl Fn(usize) -> usize, first_new: usize) -> bool {
        self.catalogue.sort_by_size(size);
        let new = self.catalogue.ids().into_iter().filter(|&id| id >= first_new);
        let numbers: BTreeMap<usize, usize> =
            new.zip(first_new..).filter(|(former, now)| former != now).collect();
        self.renumber(&numbers);
        !numbers.is_empty()
    }

    /// Gives new clusters other `numbers`, which must leave no two the same.
    pub fn renumber(&mut self, numbers: &BTreeMap<usize, usize>) {
        let number = |id: usize| numbers.get(&id).copied().unwrap_or(id);
        self.catalogue.renumber(number);
        self.sorter.hand_over(|id| Some(number(id)));
        self.subtopics = self
            .subtopics
            .take()
            .map(|all| all.into_iter().map(|(id, own)| (number(id), own)).collect());
    }
}

//! Named clusters, and all that is needed to sort more articles into them.

use crate::{
    Assignment, Cluster, Config, Decision, Error, Lesson, Located, Novelty, Position, Sorter,
    Space, text_key,
};
use ndarray::{Array2, ArrayView2, Axis};
use shiwake_clustering::{Centres, members};
use shiwake_matrix::row;
use shiwake_reprints::{Boilerplate, Print};
use shiwake_tokenizer::{Lexicon, Tokenizer};
use shiwake_vocabulary::{Columns, Count, Counts};
use std::sync::{Arc, OnceLock};

/// Everything that a model file holds.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The settings that it was fitted with.
    pub config: Config,
    /// The footers that are left out.
    pub boilerplate: Boilerplate,
    /// From terms to a point.
    pub space: Arc<Space>,
    /// From a point to a cluster.
    pub sorter: Sorter,
    /// By [`Position`].
    pub clusters: Vec<Cluster>,
    /// If sub-topics were asked for, the centres of each cluster's.
    pub subtopics: Option<Vec<Centres>>,
    /// No cluster has ever had this number or a higher one.
    pub next_id: usize,
    /// What is novel.
    pub novelty: Novelty,
    /// What the user taught, sorted by key.
    pub lessons: Vec<Lesson>,
}

/// Sorts articles into the clusters of an earlier fit.
#[derive(Clone)]
pub struct Model {
    pub(crate) learned: Learned,
    tokenizer: Arc<OnceLock<Tokenizer>>,
}

/// Texts as a model reads them.
#[derive(Debug)]
pub struct Counted {
    /// The strings that term ids stand for.
    pub lexicon: Lexicon,
    /// Each text's terms, without its footers.
    pub counts: Vec<Counts>,
    /// What its reprints are known by.
    pub prints: Vec<Print>,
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
    /// Their scores in each cluster.
    pub scores: Array2<f32>,
}

impl From<Learned> for Model {
    fn from(learned: Learned) -> Self {
        Self { learned, tokenizer: Arc::default() }
    }
}

impl AsRef<Learned> for Model {
    fn as_ref(&self) -> &Learned {
        &self.learned
    }
}

impl Model {
    /// The settings that it was fitted with.
    pub fn config(&self) -> &Config {
        &self.learned.config
    }

    /// The clusters, largest first.
    pub fn clusters(&self) -> &[Cluster] {
        &self.learned.clusters
    }

    /// The cluster of this number.
    pub fn cluster(&self, id: usize) -> Option<&Cluster> {
        self.learned.position(id).map(|position| &self.clusters()[position.0])
    }

    /// The cluster of each text. A text's result does not depend on the others.
    ///
    /// # Errors
    /// If morphological analysis fails, or the model needs the user's embeddings.
    pub fn assign(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Assignment>, Error> {
        let news: Vec<String> =
            texts.iter().map(|text| shiwake_corpus::news_of(text.as_ref())).collect();
        let texts: Vec<&str> = news.iter().map(String::as_str).collect();
        Ok(self.learned.place(&texts, &self.count(&texts)?, None)?.assignments)
    }

    /// Its tokenizer.
    ///
    /// # Errors
    /// If its word lists contradict each other.
    pub fn tokenizer(&self) -> Result<&Tokenizer, Error> {
        if let Some(tokenizer) = self.tokenizer.get() {
            return Ok(tokenizer);
        }
        let made = Tokenizer::new(&self.config().tokenizer)?;
        Ok(self.tokenizer.get_or_init(|| made))
    }

    /// The terms of `texts`.
    ///
    /// # Errors
    /// If morphological analysis fails.
    pub fn count(&self, texts: &[&str]) -> Result<Counted, Error> {
        let mut tokenized = self.tokenizer()?.tokenize(texts)?;
        let prints = self.learned.boilerplate.strip(&mut tokenized);
        Ok(Counted { lexicon: tokenized.lexicon, counts: Count::all(tokenized.documents), prints })
    }
}

impl Learned {
    /// The place of the cluster of this number.
    pub fn position(&self, id: usize) -> Option<Position> {
        self.clusters.iter().position(|cluster| cluster.id == id).map(Position)
    }

    /// Whether the user has defined or corrected a cluster, so that results have a confidence.
    pub fn is_guided(&self) -> bool {
        self.sorter.classifier.is_some() || !self.lessons.is_empty()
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
        let columns = self.space.vocabulary.columns(&counted.lexicon);
        let mut placed =
            self.place_counts(&counted.counts.iter().collect::<Vec<_>>(), &columns, given);
        self.recall(texts, &mut placed.assignments);
        Ok(placed)
    }

    /// Gives the texts that were examples the cluster that the user gave them.
    pub fn recall(&self, texts: &[&str], assignments: &mut [Assignment]) {
        for (text, assignment) in texts.iter().zip(assignments).filter(|_| !self.lessons.is_empty())
        {
            if let Ok(at) = self.lessons.binary_search_by_key(&text_key(text), |lesson| lesson.key)
            {
                assignment.overrule(self.lessons[at].cluster);
            }
        }
    }

    /// Places articles by their terms alone.
    pub fn place_counts(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        given: Option<ArrayView2<f32>>,
    ) -> Placed {
        let usable: Vec<usize> =
            (0..counts.len()).filter(|&at| self.space.can_locate(counts[at], columns)).collect();
        let usable_counts: Vec<&Counts> = usable.iter().map(|&at| counts[at]).collect();
        let given = given.map(|given| given.select(Axis(0), &usable));
        let located = self.space.locate(&usable_counts, columns, given.as_ref().map(Array2::view));
        let (decisions, scores) =
            self.sorter.decide(&located.rows, || self.space.matrix(&usable_counts, columns));

        // An article with terms, none of them known, is as novel as can be.
        let unplaced = |counts: &&Counts| Assignment {
            novel: !counts.is_empty() && self.novelty != Novelty::Never,
            ..Assignment::default()
        };
        let mut assignments: Vec<Assignment> = counts.iter().map(unplaced).collect();
        let found = self.assignments(&usable_counts, columns, &located, (&decisions, &scores));
        usable.iter().zip(found).for_each(|(&at, assignment)| assignments[at] = assignment);
        Placed { assignments, usable, located, scores }
    }

    /// What users are told of the sorter's decisions.
    pub fn assignments(
        &self,
        counts: &[&Counts],
        columns: &Columns,
        located: &Located,
        (decisions, scores): (&[Decision], &Array2<f32>),
    ) -> Vec<Assignment> {
        let novel = self.novelty.judge(counts, columns, located, decisions);
        let id = |position: Position| self.clusters[position.0].id;
        let describe = |(index, decision): (usize, &Decision)| {
            let shares = self.is_guided().then(|| self.sorter.shares(row(scores, index)));
            let share = |position: Position| Some(shares.as_ref()?[position.0]);
            Assignment {
                cluster: Some(id(decision.first)),
                fit: Some(decision.fit),
                second: decision.second.map(id),
                novel: novel[index],
                subtopic: None,
                confidence: share(decision.first),
                second_confidence: decision.second.and_then(share),
            }
        };
        let mut assignments: Vec<Assignment> = decisions.iter().enumerate().map(describe).collect();
        if let Some(subtopics) = &self.subtopics {
            let groups =
                members(decisions.iter().map(|decision| decision.first.0), self.clusters.len());
            for (group, centres) in
                groups.iter().zip(subtopics).filter(|(_, centres)| centres.k() > 0)
            {
                let placed = centres.place(located.rows.select(group).points());
                group
                    .iter()
                    .zip(placed)
                    .for_each(|(&at, p)| assignments[at].subtopic = Some(p.nearest));
            }
        }
        assignments
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Model").field("clusters", &self.clusters()).finish_non_exhaustive()
    }
}

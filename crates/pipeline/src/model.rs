//! Named clusters, and all that is needed to sort more articles into them.

mod file;

use crate::novelty::Novelty;
use crate::prepared::pick;
use crate::space::Space;
use crate::{Config, Error, Subtopics};
use serde::{Deserialize, Serialize};
use shiwake_clustering::{Centres, Placement};
use shiwake_reprints::Boilerplate;
use shiwake_tokenizer::{Lexicon, Tokenized, Tokenizer};
use shiwake_topics::Keyword;
use shiwake_vocabulary::{Count, Counts};
use std::sync::OnceLock;

/// One topic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cluster {
    /// Its number.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The terms that set it apart, strongest first.
    pub keywords: Vec<Keyword>,
}

/// Where one article belongs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assignment {
    /// The number of its cluster; `None` if it has no usable term.
    pub cluster: Option<usize>,
    /// How well it fits, from 0 to 1: the cosine to the cluster's centre.
    pub fit: Option<f32>,
    /// The next best cluster.
    pub second: Option<usize>,
    /// Whether it fits no cluster, and only has the nearest one. Never set by a fit.
    pub novel: bool,
    /// Its sub-topic within the cluster, where those were asked for.
    pub subtopic: Option<usize>,
}

/// What a model file holds, in the order that it holds it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Learned {
    /// As TOML, so that later releases can add keys.
    pub(crate) config: String,
    pub(crate) boilerplate: Boilerplate,
    pub(crate) space: Space,
    pub(crate) centres: Centres,
    /// One per centre.
    pub(crate) clusters: Vec<Cluster>,
    /// No cluster has ever had this number or a higher one.
    pub(crate) next_id: usize,
    pub(crate) novelty: Novelty,
}

/// Sorts articles into the clusters of an earlier fit.
pub struct Model {
    pub(crate) learned: Learned,
    config: Config,
    tokenizer: OnceLock<Tokenizer>,
}

impl Model {
    pub(crate) fn new(learned: Learned, config: Config) -> Self {
        Self { learned, config, tokenizer: OnceLock::new() }
    }

    /// The settings that it was fitted with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The clusters, largest first.
    pub fn clusters(&self) -> &[Cluster] {
        &self.learned.clusters
    }

    /// Gives clusters new names, all or none.
    ///
    /// # Errors
    /// If a number is not in the model, a name is empty, or two clusters would share a name.
    pub fn rename(&mut self, names: &[(usize, &str)]) -> Result<(), Error> {
        let mut clusters = self.learned.clusters.clone();
        for &(id, name) in names {
            let Some(cluster) = clusters.iter_mut().find(|cluster| cluster.id == id) else {
                let ids: Vec<String> = self.clusters().iter().map(|c| c.id.to_string()).collect();
                return Err(Error::Rename(format!(
                    "the model has no cluster {id}; it has {}",
                    ids.join(", ")
                )));
            };
            cluster.name = name.trim().to_owned();
        }
        for (index, Cluster { id, name, .. }) in clusters.iter().enumerate() {
            if name.is_empty() {
                return Err(Error::Rename(format!("cluster {id} needs a name that is not empty")));
            }
            if let Some(other) = clusters[..index].iter().find(|other| other.name == *name) {
                return Err(Error::Rename(format!(
                    "clusters {} and {id} would both be named {name}",
                    other.id
                )));
            }
        }
        self.learned.clusters = clusters;
        Ok(())
    }

    /// The cluster of each text. A text's result does not depend on the others.
    ///
    /// # Errors
    /// If morphological analysis fails.
    pub fn assign(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Assignment>, Error> {
        self.assign_within(texts, None)
    }

    /// As [`Self::assign`], with sub-topics.
    #[doc(hidden)]
    pub fn assign_within(
        &self,
        texts: &[impl AsRef<str>],
        subtopics: Option<&Subtopics>,
    ) -> Result<Vec<Assignment>, Error> {
        let tokenizer = match self.tokenizer.get() {
            Some(tokenizer) => tokenizer,
            None => {
                let made = Tokenizer::new(&self.config.tokenizer)?;
                self.tokenizer.get_or_init(|| made)
            }
        };
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let (lexicon, counts) = count_terms(tokenizer, &self.learned.boilerplate, &texts)?;
        Ok(self.assign_counts(&counts, &lexicon, subtopics))
    }

    pub(crate) fn assign_counts(
        &self,
        counts: &[Counts],
        lexicon: &Lexicon,
        subtopics: Option<&Subtopics>,
    ) -> Vec<Assignment> {
        let Learned { space, centres, novelty, .. } = &self.learned;
        let columns = space.vocabulary.columns(lexicon);
        let usable: Vec<usize> =
            (0..counts.len()).filter(|&a| space.can_locate(&counts[a], &columns)).collect();
        let usable_counts = pick(counts, &usable);
        let located = space.locate(&usable_counts, &columns);
        let placements = centres.place(located.rows.points());
        let novel = novelty.judge(&usable_counts, &columns, &located, &placements);
        let within = subtopics.map(|subtopics| subtopics.place(&located.rows, &placements));

        // An article with terms, none of them known, is as novel as can be.
        let unplaced =
            |counts: &Counts| Assignment { novel: !counts.is_empty(), ..Assignment::default() };
        let mut assignments: Vec<Assignment> = counts.iter().map(unplaced).collect();
        for (row, (&article, placement)) in usable.iter().zip(&placements).enumerate() {
            assignments[article] = Assignment {
                novel: novel[row],
                subtopic: within.as_ref().and_then(|within| within[row]),
                ..Assignment::new(placement, self.clusters())
            };
        }
        assignments
    }
}

/// The terms of texts that were not fitted on.
pub(crate) fn count_terms(
    tokenizer: &Tokenizer,
    boilerplate: &Boilerplate,
    texts: &[&str],
) -> Result<(Lexicon, Vec<Counts>), Error> {
    let mut tokenized = tokenizer.tokenize(texts)?;
    boilerplate.strip(&mut tokenized);
    let Tokenized { lexicon, documents } = tokenized;
    Ok((lexicon, Count::all(documents)))
}

impl Assignment {
    pub(crate) fn new(placement: &Placement, clusters: &[Cluster]) -> Self {
        Self {
            cluster: Some(clusters[placement.nearest].id),
            fit: Some(placement.fit),
            second: placement.second.map(|second| clusters[second].id),
            ..Self::default()
        }
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Model").field("clusters", &self.clusters()).finish_non_exhaustive()
    }
}

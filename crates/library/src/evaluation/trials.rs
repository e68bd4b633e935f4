//! Runs configs over several seeds, by the very path that `cluster` and `stories` take.

use crate::articles::Articles;
use crate::column::Column;
use crate::stories::Intake;
use crate::topics::{Examples, Fitter};
use crate::{
    ClusterOptions, Config, Embeddings, Error, Fit, Input, K, Metric, Note, Scores, Session, Stored,
};
use serde::Serialize;
use shiwake_corpus::value_key;
use shiwake_evaluation::{Contingency, story_scores};
use shiwake_store::Store;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

/// Cross-validation hides one labelled article in this many at a time.
const FOLDS: usize = 5;

/// What is scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// The clusters that are found without the labels. Articles with no label are not scored.
    #[default]
    Topics,
    /// The categories that are learned from four fifths of the labels, on the other fifth, in turn.
    Teach,
    /// Stories. An article with no label stands alone.
    Stories,
}

impl Task {
    /// Refuses a setting that this task would pass over.
    pub(crate) fn require_use_of(self, key: &str) -> Result<(), Error> {
        match (self, key.trim()) {
        (Self::Stories, "clustering.k") => Err(Error::Request("stories find their own number, so `k` does not apply; stories.tightness makes them broader or stricter".to_owned())),
        _ => Ok(()),
    }
    }
    /// Its scores, in the order of output.
    pub fn metrics(self) -> &'static [Metric] {
        use Metric::*;
        match self {
            Self::Topics => &[Accuracy, Purity, VMeasure, Ari],
            Self::Teach => &[Accuracy, Purity, VMeasure, Ari, Precision, Recall],
            Self::Stories => &[StoryF1, Precision, Recall],
        }
    }

    /// Five give a spread that means something. Teaching has its folds, and stories draw nothing.
    pub(crate) fn usual_seeds(self) -> u32 {
        if self == Self::Topics { 5 } else { 1 }
    }

    pub(crate) fn require(self, metric: Metric) -> Result<(), Error> {
        super::require(self.metrics(), metric)
    }
}

const MAX_SEEDS: u32 = 1000;

/// One config under one seed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trial {
    pub seed: u32,
    /// The number of terms that passed the filters.
    pub terms: usize,
    /// Each article's cluster or story, numbered from 0.
    pub clusters: Vec<Option<usize>>,
    pub names: Vec<String>,
    /// The clusters that the user named as a label, each with that label's place.
    pub named: BTreeMap<usize, usize>,
    pub scores: Scores,
    /// Without the tokenizing that trials share.
    pub seconds: f64,
}

impl Trial {
    pub fn contingency(&self, labels: &Column) -> Contingency {
        let pairs = self
            .clusters
            .iter()
            .enumerate()
            .filter_map(|(position, &cluster)| Some((labels.place(position)?, cluster)));
        Contingency::new(pairs).with_names(self.named.clone())
    }

    pub fn unclustered(&self) -> usize {
        self.clusters.iter().filter(|cluster| cluster.is_none()).count()
    }
}

pub(crate) struct Trials<'s> {
    session: &'s Session,
    fitter: Fitter<'s>,
    task: Task,
    options: ClusterOptions,
    pub labels: Option<Column>,
    /// With the config that they were read under.
    sketches: Option<(Config, Intake)>,
}

impl<'s> Trials<'s> {
    pub fn new(
        session: &'s Session,
        input: Input,
        labels: Option<&String>,
        task: Task,
        config: &Config,
        embeddings: Option<Embeddings>,
    ) -> Result<Self, Error> {
        let articles = Articles::read(
            session,
            Arc::new(input.under(config).reserving(labels).open()?),
            config.sampling,
        )?;
        let labels = labels.map(|name| Column::read("labels", name, &articles)).transpose()?;
        match &labels {
            None if task != Task::Topics => {
                return Err(Error::Labels("this takes `labels` to score by".to_owned()));
            }
            None => {}
            Some(labels) => {
                labels.require_values("labels", if task == Task::Stories { 1 } else { 2 })?;
                let unlabelled = (0..articles.total())
                    .filter(|&position| labels.place(position).is_none())
                    .count();
                if unlabelled > 0 && task != Task::Stories {
                    session.note(Note::Unlabelled(unlabelled));
                }
            }
        }
        let options = ClusterOptions { embeddings, ..ClusterOptions::default() };
        Ok(Self {
            session,
            fitter: Fitter::for_trials(session, Arc::new(articles)),
            task,
            options,
            labels,
            sketches: None,
        })
    }

    pub fn articles(&self) -> &Arc<Articles> {
        &self.fitter.articles
    }

    pub fn is_ready_for(&self, config: &Config) -> bool {
        let serves = |(own, _): &(Config, _)| {
            (&own.tokenizer, own.reprints) == (&config.tokenizer, config.reprints)
        };
        self.fitter.is_ready_for(config) || self.sketches.as_ref().is_some_and(serves)
    }

    /// Sets k to the number of labels, where topics are scored against any.
    pub fn default_k(&self, config: &mut Config) {
        if let Some(labels) = self.labels.as_ref().filter(|_| self.task == Task::Topics) {
            config.clustering.k = K::Fixed(labels.values.len().max(config.topics.len()));
        }
    }

    pub fn run(&mut self, config: &Config, seeds: u32) -> Result<Vec<Trial>, Error> {
        if !(1..=MAX_SEEDS).contains(&seeds) {
            return Err(Error::Request(format!(
                "`seeds` is {seeds}; give a number from 1 to {MAX_SEEDS}"
            )));
        }
        let articles = Arc::clone(self.articles());
        let taught = self.labels.clone().filter(|_| self.task == Task::Teach);
        let examples = taught.map(|labels| Examples::of_column(labels, &articles)).transpose()?;
        if self.task != Task::Stories {
            self.fitter.prepare(config, examples.as_ref())?;
        } else if !self.is_ready_for(config) {
            self.sketches = Some((
                config.clone(),
                Intake::read(
                    self.session,
                    &Store::new(Stored::Stories)?,
                    std::slice::from_ref(&articles),
                    config,
                    false,
                )?,
            ));
        }
        let trial = |offset: u32| {
            let (mut config, started) = (config.clone(), Instant::now());
            config.clustering.seed = config.clustering.seed.wrapping_add(offset);
            let trial = match (&examples, &self.sketches) {
                (Some(examples), _) => self.cross_validate(&config, examples)?,
                (_, Some((_, sketches))) => self.stories(&config, sketches)?,
                _ => self.topics(&config)?,
            };
            Ok(Trial {
                seed: config.clustering.seed,
                seconds: started.elapsed().as_secs_f64(),
                ..trial
            })
        };
        (0..seeds).map(trial).collect()
    }

    fn topics(&mut self, config: &Config) -> Result<Trial, Error> {
        let fit = self.fitter.fit(config, &self.options, None)?;
        let mut trial = Trial {
            terms: fit.fitted.term_count(),
            clusters: fit.each_assignment().map(|found| found.cluster).collect(),
            names: fit.clusters().iter().map(|cluster| cluster.name.clone()).collect(),
            named: self.labels.as_ref().map(|labels| named(&fit, labels)).unwrap_or_default(),
            ..Trial::default()
        };
        trial.scores = match &self.labels {
            Some(labels) => trial.contingency(labels).scores(),
            None => [(Metric::Coherence, fit.fitted.coherence())].into(),
        };
        Ok(trial)
    }

    /// Each labelled article gets the category that a fit without its label gives it.
    fn cross_validate(&mut self, config: &Config, examples: &Examples) -> Result<Trial, Error> {
        let labels = examples.column.as_ref().expect("the examples are a column");
        let folds = folds(self.articles(), labels, config.clustering.seed)?;
        let count = labels.values.len();
        let mut trial = Trial {
            clusters: vec![None; folds.len()],
            names: labels.values.clone(),
            named: (0..count).zip(0..).collect(),
            ..Trial::default()
        };
        for fold in (0..FOLDS).filter(|fold| folds.contains(&Some(*fold))) {
            let shown = Examples {
                column: Some(labels.hiding(|position| folds[position] == Some(fold))),
                ..examples.clone()
            };
            let fit = self.fitter.fit(config, &self.options, Some(&shown))?;
            let label_of = named(&fit, labels);
            for (position, found) in fit
                .each_assignment()
                .enumerate()
                .filter(|&(at, _)| folds[at].is_none_or(|own| own == fold))
            {
                trial.clusters[position] = found.cluster.and_then(|id| label_of.get(&id).copied());
            }
            trial.terms = fit.fitted.term_count();
        }
        let table = trial.contingency(labels);
        let (precision, recall) =
            table.by_label().iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        trial.scores = table.scores();
        trial.scores.extend([
            (Metric::Precision, precision / count as f64),
            (Metric::Recall, recall / count as f64),
        ]);
        Ok(trial)
    }

    fn stories(&self, config: &Config, read: &Intake) -> Result<Trial, Error> {
        let fed = read.clone().place(self.session, &Store::new(Stored::Stories)?, &[], config)?;
        let placed = &fed.run.placed;
        let story_of: BTreeMap<u64, u64> = placed
            .members
            .iter()
            .filter_map(|member| Some((member.number, member.story?)))
            .collect();
        let stories: Vec<u64> =
            fed.fates.iter().filter_map(|fate| Some(story_of[&fate.article()?])).collect();
        let labels: Vec<_> =
            (0..stories.len()).map(|position| self.labels.as_ref()?.place(position)).collect();
        let title = |number| placed.stories[&number].title().unwrap_or_default().to_owned();
        Ok(Trial {
            clusters: stories.iter().map(|&number| Some(number as usize)).collect(),
            names: (0..placed.next_story).map(title).collect(),
            scores: story_scores(&labels, &stories),
            ..Trial::default()
        })
    }
}

fn named(fit: &Fit, labels: &Column) -> BTreeMap<usize, usize> {
    let keys: Vec<String> = labels.values.iter().map(|label| value_key(label)).collect();
    let by_user = fit.clusters().iter().filter(|cluster| cluster.named_by_user);
    by_user
        .filter_map(|cluster| {
            Some((cluster.id, keys.iter().position(|key| *key == value_key(&cluster.name))?))
        })
        .collect()
}

/// The fold of each labelled article. Each label is spread over all folds, and copies share one.
fn folds(articles: &Articles, labels: &Column, seed: u32) -> Result<Vec<Option<usize>>, Error> {
    let mut labelled = Vec::new();
    articles.for_each(|position, article| {
        let rank = || xxhash_rust::xxh3::xxh3_64_with_seed(article.news().as_bytes(), seed.into());
        labelled.extend(labels.place(position).map(|label| (label, rank(), position)));
        Ok(())
    })?;
    labelled.sort_unstable();
    let mut folds = vec![None; articles.total()];
    for (number, copies) in labelled.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).enumerate() {
        copies.iter().for_each(|&(.., position)| folds[position] = Some(number % FOLDS));
    }
    Ok(folds)
}

//! Trials held against labels.

use super::gate::{Gate, Moved, Verdict};
use super::{Task, Trial};
use crate::Sources;
use crate::articles::Articles;
use crate::column::Column;
use crate::{Article, Cell, Config, Error, Estimate, Listing, Metric, Run, Scores, Session};
use serde::Serialize;
use shiwake_corpus::value_key;
use shiwake_evaluation::{Baseline, Contingency, Entry};
use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::Arc;

/// One article, under the first seed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoredRow {
    /// Its id.
    pub id: Cell,
    /// The number of its cluster or story.
    pub cluster: Option<usize>,
    /// Its label.
    pub label: Option<String>,
    /// The label that its cluster was matched to.
    pub placed_with: Option<String>,
    /// Its title.
    pub title: String,
}

/// The scores under one seed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeedScores {
    /// The seed.
    pub seed: u32,
    /// The number of clusters.
    pub k: usize,
    /// Its scores.
    #[serde(flatten)]
    pub scores: Scores,
}

/// A column of the [`Confusion`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ConfusionCluster {
    /// Its number; `None` for the articles with no cluster.
    pub id: Option<usize>,
    /// Its name.
    pub name: String,
    /// The label that it was matched to.
    pub label: Option<String>,
}

/// Labels against clusters, under the first seed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Confusion {
    /// Sorted.
    pub labels: Vec<String>,
    /// The matched clusters in their labels' order, and then the rest.
    pub clusters: Vec<ConfusionCluster>,
    /// For each label, its articles in each cluster.
    pub counts: Vec<Vec<usize>>,
}

/// How one label fares, under the first seed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LabelScore {
    /// The label.
    pub label: String,
    /// The number of articles that have it.
    pub articles: usize,
    /// How many of them are misplaced.
    pub misplaced: usize,
    /// The share of the articles placed with it that have it.
    pub precision: f64,
    /// The share of its articles that are placed with it.
    pub recall: f64,
}

/// All of an evaluation but its rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EvaluationSummary {
    /// The means over the seeds.
    #[serde(flatten)]
    pub scores: Scores,
    /// Their standard deviations. One seed has none.
    pub spread: BTreeMap<Metric, Option<f64>>,
    /// The number of articles.
    pub articles: usize,
    /// The number with no cluster.
    pub unclustered: usize,
    /// Each seed's scores.
    pub seeds: Vec<SeedScores>,
    /// Not for stories, of which there are too many.
    pub confusion: Option<Confusion>,
    /// The articles that are not placed with their label.
    pub misplaced: Vec<ScoredRow>,
    /// If a gate was asked for.
    pub gate: Option<Verdict>,
    /// How it was made.
    pub run: Run,
    /// What was scored.
    pub task: Task,
    /// Each label's figures.
    pub by_label: Vec<LabelScore>,
}

/// The result of [`Session::evaluate`].
#[derive(Debug)]
pub struct Evaluation {
    /// The scores, and all else but the rows.
    pub summary: EvaluationSummary,
    /// Each score with its spread.
    pub estimates: BTreeMap<Metric, Estimate>,
    scored: Scored,
    baseline: Baseline,
    pub(crate) sources: Sources,
}

/// The first trial, article by article.
#[derive(Debug)]
struct Scored {
    session: Session,
    articles: Arc<Articles>,
    config: Config,
    labels: Column,
    trial: Trial,
    /// The place of the label that each cluster was matched to.
    matching: BTreeMap<usize, usize>,
    /// Whether an article with no label is wrong in a labelled cluster.
    scores_unlabelled: bool,
}

impl Scored {
    fn placed_with(&self, position: usize) -> Option<&str> {
        Some(&self.labels.values[*self.matching.get(&self.trial.clusters[position]?)?])
    }

    fn is_misplaced(&self, position: usize) -> bool {
        let label = self.labels.value(position);
        (label.is_some() || self.scores_unlabelled) && label != self.placed_with(position)
    }

    fn row(&self, position: usize, article: &Article) -> ScoredRow {
        let [label, placed_with] = [self.labels.value(position), self.placed_with(position)]
            .map(|name| name.map(String::from));
        ScoredRow {
            id: article.id.clone(),
            cluster: self.trial.clusters[position],
            label,
            placed_with,
            title: article.title().into_owned(),
        }
    }

    fn confusion(&self, table: &Contingency) -> Confusion {
        let mut columns: Vec<Option<usize>> = (0..self.trial.names.len()).map(Some).collect();
        columns.sort_by_key(|cluster| {
            cluster.and_then(|id| self.matching.get(&id)).copied().unwrap_or(usize::MAX)
        });
        columns.extend((self.trial.unclustered() > 0).then_some(None));
        let describe = |&id: &Option<usize>| ConfusionCluster {
            id,
            name: id.map_or("no cluster", |id| &self.trial.names[id]).to_owned(),
            label: id.and_then(|id| Some(self.labels.values[*self.matching.get(&id)?].clone())),
        };
        let counts = (0..self.labels.values.len())
            .map(|label| columns.iter().map(|&id| table.count(label, id)).collect());
        Confusion {
            labels: self.labels.values.clone(),
            clusters: columns.iter().map(describe).collect(),
            counts: counts.collect(),
        }
    }

    fn by_label(&self) -> Vec<LabelScore> {
        let mut counts = HashMap::<&str, [usize; 3]>::new();
        for position in (0..self.articles.total())
            .filter(|&at| self.scores_unlabelled || self.labels.place(at).is_some())
        {
            let (label, with) = (self.labels.value(position), self.placed_with(position));
            for (column, name) in
                [label, with, label.filter(|_| label == with)].into_iter().enumerate()
            {
                name.inspect(|name| counts.entry(name).or_default()[column] += 1);
            }
        }
        let describe = |label: &String| {
            let [articles, placed, right] = counts[label.as_str()];
            let share = |whole: usize| right as f64 / whole.max(1) as f64;
            LabelScore {
                label: label.clone(),
                articles,
                misplaced: articles - right,
                precision: share(placed),
                recall: share(articles),
            }
        };
        self.labels.values.iter().map(describe).collect()
    }
}

impl Evaluation {
    pub(super) fn new(
        session: &Session,
        articles: &Arc<Articles>,
        labels: Column,
        config: Config,
        mut trials: Vec<Trial>,
        gate: &Gate,
    ) -> Result<Self, Error> {
        let task = gate.options.task;
        let estimates: BTreeMap<_, _> = task
            .metrics()
            .iter()
            .map(|&m| (m, Estimate::of(trials.iter().map(|t| t.scores[&m]))))
            .collect();
        let seeds: Vec<_> = trials
            .iter()
            .map(|t| SeedScores { seed: t.seed, k: t.names.len(), scores: t.scores.clone() })
            .collect();
        let (trial, is_stories) = (trials.swap_remove(0), task == Task::Stories);
        let table = trial.contingency(&labels);
        let matching = if is_stories { table.greedy_matching() } else { table.matching() };
        let (session, articles) = (session.clone(), Arc::clone(articles));
        let scored = Scored {
            session,
            articles,
            config,
            labels,
            trial,
            matching,
            scores_unlabelled: is_stories,
        };

        let entry = |(position, fingerprint): (usize, &String)| Entry {
            fingerprint: fingerprint.clone(),
            placed_with: scored.placed_with(position).map(String::from),
        };
        let baseline = Baseline {
            k: scored.config.clustering.k.to_string(),
            seed: scored.config.clustering.seed,
            seeds: NonZeroU16::new(seeds.len() as u16).unwrap_or(NonZeroU16::MIN),
            scores: estimates.iter().map(|(&metric, estimate)| (metric, estimate.mean)).collect(),
            articles: gate.fingerprints.iter().enumerate().map(entry).collect(),
        };
        let moves = gate.baseline.iter().flat_map(|earlier| earlier.moves(&baseline.articles));
        let mut moves: HashMap<_, _> = moves.map(|moved| (moved.article, moved.before)).collect();
        let (mut misplaced, mut moved) = (Vec::new(), Vec::new());
        scored.articles.for_each(|position, article| {
            misplaced.extend(scored.is_misplaced(position).then(|| scored.row(position, article)));
            if let Some(before) = moves.remove(&position).filter(|before| {
                before.as_deref().map(value_key) != scored.placed_with(position).map(value_key)
            }) {
                let ScoredRow { id, label, placed_with: now, .. } = scored.row(position, article);
                moved.push(Moved { id, label, before, now });
            }
            Ok(())
        })?;
        let summary = EvaluationSummary {
            scores: baseline.scores.clone(),
            spread: estimates.iter().map(|(&metric, estimate)| (metric, estimate.spread)).collect(),
            articles: scored.articles.total(),
            unclustered: scored.trial.unclustered(),
            confusion: (!is_stories).then(|| scored.confusion(&table)),
            gate: gate.judge(&baseline.scores, moved),
            run: Run::new(&scored.session, &scored.articles.corpus, &scored.config),
            by_label: scored.by_label(),
            seeds,
            misplaced,
            task,
        };
        let sources = Sources::of(&scored.articles.corpus, &scored.config);
        Ok(Self { summary, estimates, scored, baseline, sources })
    }

    /// The session that made it.
    pub fn session(&self) -> &Session {
        &self.scored.session
    }

    /// Whether no gate failed.
    pub fn passed(&self) -> bool {
        self.summary.gate.as_ref().is_none_or(|verdict| verdict.passed)
    }

    /// Writes a baseline that holds later runs to this one.
    ///
    /// # Errors
    /// If it cannot be written, or something other than a baseline is there.
    pub fn save_baseline(&self, path: &Path) -> Result<(), Error> {
        super::save_baseline(&self.baseline, path)
    }

    /// Shows `visit` each article's row, in input order.
    ///
    /// # Errors
    /// As `visit`, or if an input that was too large to hold has changed since.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(ScoredRow) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        self.session().run(|| {
            self.scored
                .articles
                .for_each(|position, article| visit(self.scored.row(position, article)))
        })
    }

    /// The articles for a report, each as `describe` sees its row and whether it is misplaced. Past
    /// the limit, the misplaced come first.
    ///
    /// # Errors
    /// If an input that was too large to hold has changed since.
    pub fn listing<T: Send>(
        &self,
        describe: impl Fn(&Article, ScoredRow, bool) -> T + Sync,
    ) -> Result<Listing<T>, Error> {
        let scored = &self.scored;
        scored.session.run(|| {
            let misplaced = (0..scored.articles.total())
                .filter(|&position| scored.is_misplaced(position))
                .collect();
            let positions = scored.articles.listed_positions(&scored.session, misplaced);
            scored.articles.listing(&positions, None, &scored.config, |at, article| {
                describe(article, scored.row(at, article), scored.is_misplaced(at))
            })
        })
    }
}

impl crate::Sourced for Evaluation {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}

//! Scoring a config against labels, and gating on it.

mod gate;
mod result;
mod trials;

pub(crate) use gate::{Gate, require, save_baseline};
pub use gate::{Moved, Verdict};
pub use result::{
    Confusion, ConfusionCluster, Evaluation, EvaluationSummary, LabelScore, ScoredRow, SeedScores,
};
pub use trials::Task;
pub(crate) use trials::{Trial, Trials};

use crate::{Embeddings, Error, Input, K, Minimum, Session, Settings};
use std::path::PathBuf;

/// What [`Session::evaluate`] is asked for.
#[derive(Clone, Debug)]
pub struct EvaluateOptions {
    /// The config. Unless it sets k, k is the baseline's, or else the number of labels.
    pub settings: Settings,
    /// Where the labels are: a column, `folder` or `prefix`.
    pub labels: String,
    /// What is scored.
    pub task: Task,
    /// How many seeds to run, counting up from the config's.
    pub seeds: Option<u32>,
    /// Scores that must be reached.
    pub minimums: Vec<Minimum>,
    /// A file of scores that must be held.
    pub baseline: Option<PathBuf>,
    /// How far a score may fall below the baseline's.
    pub tolerance: f64,
    /// The user's own embeddings, to cluster on.
    pub embeddings: Option<Embeddings>,
}

impl EvaluateOptions {
    /// The default config's topics, against these labels, with no gate.
    pub fn new(labels: &str) -> Self {
        let (settings, task, seeds, minimums, baseline, embeddings) = Default::default();
        Self {
            settings,
            labels: labels.to_owned(),
            task,
            seeds,
            minimums,
            baseline,
            tolerance: 0.01,
            embeddings,
        }
    }
}

impl Session {
    /// Scores topics, teaching or stories against labels. A failed gate is a result, not an error.
    ///
    /// # Errors
    /// As [`Self::cluster`], or if the labels are missing or the baseline is of another corpus.
    pub fn evaluate(
        &self,
        mut input: Input,
        options: &EvaluateOptions,
    ) -> Result<Evaluation, Error> {
        self.run(|| {
            let (mut config, settings) =
                (input.settings(&options.settings)?.resolve()?, &options.settings);
            options.minimums.iter().try_for_each(|minimum| options.task.require(minimum.metric))?;
            settings.set.iter().try_for_each(|(key, _)| options.task.require_use_of(key))?;
            input.options.keep_markup = true;
            let mut trials = Trials::new(
                self,
                input,
                Some(&options.labels),
                options.task,
                &config,
                options.embeddings.clone(),
            )?;
            let labels = trials.labels.clone().expect("labels were asked for");
            let gate = Gate::new(options, options.task.metrics(), trials.articles(), &labels)?;
            let leaves_k = config.clustering.k == K::Auto && !settings.gives("clustering.k");
            if leaves_k {
                trials.default_k(&mut config);
            }
            if let Some(baseline) = &gate.baseline {
                if leaves_k {
                    config.set("clustering.k", &baseline.k)?;
                }
                if config.clustering.seed == 0 && !settings.gives("clustering.seed") {
                    config.clustering.seed = baseline.seed;
                }
            }
            let seeds = options
                .seeds
                .or(gate.baseline.as_ref().map(|baseline| baseline.seeds.get().into()));
            let results = trials.run(&config, seeds.unwrap_or(options.task.usual_seeds()))?;
            let mut evaluation =
                Evaluation::new(self, trials.articles(), labels, config, results, &gate)?;
            evaluation.sources = evaluation.sources.and_embeddings(options.embeddings.as_ref());
            Ok(evaluation)
        })
    }
}

//! Ranking several configs on the same articles.

use crate::Sources;
use crate::evaluation::{Trial, Trials};
use crate::{
    AtomicFile, Cell, Config, Embeddings, Error, Estimate, Fields, Input, K, Metric, Note, Run,
    Session, Settings, Task, rounded,
};
use serde::{Serialize, Serializer};
use shiwake_evaluation::{agreement, stability};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A larger grid is a slip of the hand, and would run for days.
const MAX_RUNS: usize = 1000;

/// What [`Session::compare`] is asked for.
#[derive(Clone, Debug, Default)]
pub struct CompareOptions {
    /// The configs, each with its name. With none, the default is varied.
    pub configs: Vec<(String, Config)>,
    /// Keys and values that are set in every config.
    pub set: Vec<(String, String)>,
    /// Keys, each with the values to try. Several make a grid.
    pub vary: Vec<(String, Vec<String>)>,
    /// Where the labels are. Without any, runs are ranked by the coherence of their keywords.
    pub labels: Option<String>,
    /// What is scored.
    pub task: Task,
    /// The score to rank by, if not V-measure for topics, accuracy for teaching or story F1.
    pub rank_by: Option<Metric>,
    /// How many seeds to run.
    pub seeds: Option<u32>,
    /// The user's own embeddings, to cluster on.
    pub embeddings: Option<Embeddings>,
}

impl CompareOptions {
    /// Config files or `presets`, each under the shortest name that tells it from the others.
    ///
    /// # Errors
    /// As [`Config::named`].
    pub fn named_configs(
        paths: &[PathBuf],
        presets: &[(&str, &str)],
    ) -> Result<Vec<(String, Config)>, Error> {
        let load = |path: &PathBuf| {
            let is_ambiguous =
                paths.iter().any(|other| other != path && other.file_stem() == path.file_stem());
            let name = path.file_stem().filter(|_| !is_ambiguous).unwrap_or(path.as_os_str());
            Ok((name.to_string_lossy().into_owned(), Config::named(path, presets)?))
        };
        paths.iter().map(load).collect()
    }

    /// The files that the runs read, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        variants(self)
            .unwrap_or_default()
            .iter()
            .flat_map(|variant| variant.config.files())
            .collect()
    }
}

/// One config's result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankedRun {
    /// From 1.
    pub rank: usize,
    /// The name of its config, and the values that were varied.
    pub name: String,
    /// The keys whose values are not the same in all runs.
    #[serde(serialize_with = "as_object")]
    pub settings: Vec<(String, String)>,
    /// Over the seeds.
    pub scores: BTreeMap<Metric, Estimate>,
    /// The number of terms that passed the filters.
    pub terms: usize,
    /// The number of articles with no cluster, under the first seed.
    pub unclustered: usize,
    /// The number of clusters, under the first seed.
    pub k: usize,
    /// Per seed, without the tokenizing that runs share.
    pub seconds: f64,
    /// Whether its gap to the first is within the noise of the seeds; `None` if one seed cannot tell.
    pub within_noise: Option<bool>,
    /// The keys that differ from the defaults, with the k that was scored, as TOML.
    pub toml: String,
    /// The name of its config alone.
    #[serde(skip)]
    pub base: String,
    /// Its config, with the k that was scored.
    #[serde(skip)]
    pub config: Config,
}

fn as_object<S: Serializer>(
    entries: &[(String, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// A config that gave no result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FailedRun {
    /// Its name.
    pub name: String,
    /// Why.
    pub error: String,
}

/// The result of [`Session::compare`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The scores that each run has.
    pub metrics: Vec<Metric>,
    /// The one that they are ranked by.
    pub ranked_by: Metric,
    /// Best first.
    pub runs: Vec<RankedRun>,
    /// The others.
    pub failed: Vec<FailedRun>,
    /// Without labels, the ARI between each two runs.
    pub agreement: Option<Vec<Vec<f64>>>,
    /// The number of articles.
    pub articles: usize,
    /// How it was made.
    pub run: Run,
    /// The number of seeds that each config ran under.
    pub seeds: u32,
    #[serde(skip)]
    pub(crate) sources: Sources,
}

impl RankedRun {
    /// Its value for one of the keys that differ, or `-`.
    pub fn setting(&self, key: &str) -> &str {
        self.settings.iter().find(|(own, _)| own == key).map_or("-", |(_, value)| value)
    }
}

impl Comparison {
    /// Writes the winner as a config file: the keys that differ from the defaults, and its k.
    ///
    /// # Errors
    /// If it cannot be written, or is a file that the comparison read.
    pub fn write_best(&self, path: &Path) -> Result<(), Error> {
        self.sources.check_output(path)?;
        let toml = self.runs[0].config.to_short_toml(path.parent().unwrap_or(path));
        Ok(AtomicFile::create(path)?.commit_bytes(toml.as_bytes())?)
    }

    /// The keys whose values are not the same in all runs.
    pub fn varied_keys(&self) -> Vec<&str> {
        let (keys, mut seen) =
            (self.runs.iter().flat_map(|run| &run.settings), std::collections::HashSet::new());
        keys.map(|(key, _)| key.as_str()).filter(|key| seen.insert(*key)).collect()
    }

    /// Each run as a flat row, with a column for each key that differs and for each score.
    pub fn rows(&self) -> Vec<Fields> {
        let keys = self.varied_keys();
        let row = |run: &RankedRun| {
            let mut cells: Vec<(String, Cell)> = vec![
                ("rank".into(), Cell::json(run.rank)),
                ("config".into(), run.base.as_str().into()),
            ];
            cells.extend(keys.iter().map(|&key| (key.to_owned(), run.setting(key).into())));
            for (metric, score) in &run.scores {
                cells.extend([
                    (metric.to_string(), Cell::json(score.mean)),
                    (format!("{metric}_spread"), Cell::json(score.spread)),
                ]);
            }
            let counts = [("terms", run.terms), ("unclustered", run.unclustered), ("k", run.k)]
                .map(|(name, count)| (name, Cell::json(count)));
            let rest = [
                ("seconds", Cell::json(run.seconds)),
                ("within_noise", Cell::json(run.within_noise)),
            ];
            cells
                .extend(counts.into_iter().chain(rest).map(|(name, cell)| (name.to_owned(), cell)));
            Fields(cells.into_iter().map(|(name, cell)| (name.into(), cell)).collect())
        };
        self.runs.iter().map(row).collect()
    }
}

#[derive(Clone)]
struct Variant {
    name: String,
    base: String,
    config: Config,
}

impl Session {
    /// Runs each config, or each combination of values, and ranks them.
    ///
    /// # Errors
    /// As [`Self::evaluate`], or if there are not two runs, or none succeeds.
    pub fn compare(&self, input: Input, options: &CompareOptions) -> Result<Comparison, Error> {
        self.run(|| {
            let (mut waiting, task) = (variants(options)?, options.task);
            let entries: Vec<_> = waiting.iter().map(|variant| variant.config.entries()).collect();
            if options.rank_by.is_some() && options.labels.is_none() {
                return Err(Error::Request("`rank_by` takes `labels` to score by".to_owned()));
            }
            options.rank_by.map_or(Ok(()), |metric| task.require(metric))?;
            options
                .set
                .iter()
                .map(|(key, _)| key)
                .chain(options.vary.iter().map(|(key, _)| key))
                .try_for_each(|key| task.require_use_of(key))?;
            let mut trials = Trials::new(
                self,
                input,
                options.labels.as_ref(),
                task,
                &waiting[0].config,
                options.embeddings.clone(),
            )?;
            let seeds =
                options.seeds.unwrap_or(if task == Task::Teach { 3 } else { task.usual_seeds() });
            let leaves_k = !options
                .set
                .iter()
                .map(|(key, _)| key)
                .chain(options.vary.iter().map(|(key, _)| key))
                .any(|key| key == "clustering.k");
            let (mut runs, mut failed) = (Vec::new(), Vec::new());
            while !waiting.is_empty() {
                // Those that share their tokenizer settings run together, so each text is read once for them.
                let mut variant = waiting.remove(
                    waiting
                        .iter()
                        .position(|variant| trials.is_ready_for(&variant.config))
                        .unwrap_or(0),
                );
                let differs =
                    |entry: &(String, String)| entries.iter().any(|other| !other.contains(entry));
                let settings = variant.config.entries().into_iter().filter(differs).collect();
                if leaves_k && variant.config.clustering.k == K::Auto {
                    trials.default_k(&mut variant.config);
                }
                match trials.run(&variant.config, seeds) {
                    Ok(results) => runs.push(sum_up(variant, settings, results)),
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    Err(error) => {
                        failed.push(FailedRun { name: variant.name, error: error.to_string() })
                    }
                }
            }
            if let (true, Some(FailedRun { name, error })) = (runs.is_empty(), failed.first()) {
                return Err(Error::Request(format!("no run succeeded; {name}: {error}")));
            }
            failed
                .iter()
                .cloned()
                .for_each(|FailedRun { name, error }| self.note(Note::RunFailed { name, error }));
            if seeds == 1 && task != Task::Stories {
                self.note(Note::OneSeed);
            }
            let usual = if task == Task::Topics { Metric::VMeasure } else { task.metrics()[0] };
            let ranked_by = options
                .labels
                .as_ref()
                .map_or(Metric::Coherence, |_| options.rank_by.unwrap_or(usual));
            runs.sort_by(|(a, _), (b, _)| {
                b.scores[&ranked_by].mean.total_cmp(&a.scores[&ranked_by].mean)
            });
            let (mut runs, firsts): (Vec<RankedRun>, Vec<Trial>) = runs.into_iter().unzip();
            let best = runs[0].scores[&ranked_by];
            for (run, rank) in runs.iter_mut().zip(1..) {
                (run.rank, run.within_noise) = (
                    rank,
                    run.scores[&ranked_by]
                        .within_noise_of(&best)
                        .map(|is_near| is_near && rank > 1),
                );
            }
            let against_all = |a: &Trial| {
                firsts.iter().map(|b| rounded(agreement(&a.clusters, &b.clusters))).collect()
            };
            Ok(Comparison {
                metrics: runs[0].scores.keys().copied().collect(),
                agreement: options
                    .labels
                    .is_none()
                    .then(|| firsts.iter().map(against_all).collect()),
                articles: trials.articles().total(),
                run: Run::new(self, &trials.articles().corpus, &runs[0].config),
                sources: Sources::of(&trials.articles().corpus, &runs[0].config)
                    .and_files(options.files())
                    .and_embeddings(options.embeddings.as_ref()),
                ranked_by,
                runs,
                failed,
                seeds,
            })
        })
    }
}

/// Each config under every combination of the values to try.
fn variants(options: &CompareOptions) -> Result<Vec<Variant>, Error> {
    let default = [("default".to_owned(), Config::default())];
    let start = |(name, config): &(String, Config)| {
        let config =
            Settings { config: Some(config.clone()), set: options.set.clone() }.resolve()?;
        Ok(Variant { name: name.clone(), base: name.clone(), config })
    };
    let configs = if options.configs.is_empty() { &default } else { &options.configs[..] };
    let mut variants = configs.iter().map(start).collect::<Result<Vec<_>, Error>>()?;
    for (key, values) in &options.vary {
        if variants.len() * values.len() > MAX_RUNS {
            return Err(Error::Request(format!("`vary` makes more than {MAX_RUNS} runs")));
        }
        let set = |(mut variant, value): (Variant, &String)| {
            variant
                .config
                .set(key, value)
                .map_err(|cause| Error::Config(format!("`vary`: {cause}")))?;
            variant.name += &format!(" {key}={}", value.trim());
            Ok(variant)
        };
        variants = variants
            .iter()
            .flat_map(|variant| values.iter().map(|value| (variant.clone(), value)))
            .map(set)
            .collect::<Result<_, Error>>()?;
    }
    if variants.len() < 2 {
        return Err(Error::Request(
            "there is nothing to compare; give `config` twice, or `vary` a key".to_owned(),
        ));
    }
    Ok(variants)
}

fn sum_up(
    Variant { name, base, config }: Variant,
    settings: Vec<(String, String)>,
    mut trials: Vec<Trial>,
) -> (RankedRun, Trial) {
    let mut scores: BTreeMap<_, _> = trials[0]
        .scores
        .keys()
        .map(|&m| (m, Estimate::of(trials.iter().map(|t| t.scores[&m]))))
        .collect();
    if scores.contains_key(&Metric::Coherence) {
        scores.extend(
            stability(&trials.iter().map(|trial| &trial.clusters[..]).collect::<Vec<_>>())
                .map(|s| (Metric::Stability, s)),
        );
    }
    let (seconds, first) = (
        rounded(Estimate::of(trials.iter().map(|trial| trial.seconds)).mean),
        trials.swap_remove(0),
    );
    let (terms, unclustered, k) = (first.terms, first.unclustered(), first.names.len());
    let toml = config.without_folders().to_short_toml(".".as_ref());
    (
        RankedRun {
            rank: 0,
            name,
            settings,
            scores,
            terms,
            unclustered,
            k,
            seconds,
            within_noise: None,
            toml,
            base,
            config,
        },
        first,
    )
}

impl crate::Sourced for Comparison {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}

//! Scores the watches of a `desk.toml` against labels, by the very path that an update takes.

use super::review::Watching;
use crate::articles::Articles;
use crate::column::Column;
use crate::desk::settings::DeskSettings;
use crate::desk::update::take_in;
use crate::evaluation::Gate;
use crate::{
    Cell, Error, EvaluateOptions, Input, Metric, Moved, Note, Scores, Session, Settings, Sourced,
    Sources, Stored, Verdict, first_few, fold,
};
use serde::Serialize;
use shiwake_evaluation::{Baseline, Entry};
use shiwake_files::DESK_CONFIG;
use shiwake_store::Store;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const METRICS: [Metric; 3] = [Metric::Precision, Metric::Recall, Metric::F1];
/// What may stand between an article's labels. A list in JSON has the last three.
const SEPARATORS: [char; 9] = [',', '、', ';', '|', '/', '\n', '[', ']', '"'];

/// The result of [`Session::evaluate_watches`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct WatchEvaluation {
    /// The means over the watches that some article is labelled with.
    #[serde(flatten)]
    pub scores: Scores,
    /// The number of articles.
    pub articles: usize,
    /// Each of those watches.
    pub by_watch: Vec<WatchScore>,
    /// What they missed, and what they picked wrongly.
    pub mistakes: Vec<WatchMistake>,
    /// If a gate was asked for.
    pub gate: Option<Verdict>,
    #[serde(skip)]
    baseline: Baseline,
    #[serde(skip)]
    sources: Sources,
}

/// How one watch fares.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WatchScore {
    /// Its name.
    pub watch: String,
    /// The number of articles that are labelled with it.
    pub labelled: usize,
    /// The number that it picks.
    pub picked: usize,
    /// Its precision, recall and F1.
    #[serde(flatten)]
    pub scores: Scores,
}

/// An article on which a watch and the labels differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WatchMistake {
    /// The article's id.
    pub id: Cell,
    /// The watch.
    pub watch: String,
    /// `missed` or `wrong`.
    pub mistake: &'static str,
    /// The article's title.
    pub title: String,
}

/// `outcomes` say whether each article belongs, and whether it is picked. A share of nothing is `None`.
pub(super) fn precision_and_recall(
    outcomes: impl Iterator<Item = (bool, bool)> + Clone,
) -> [Option<f64>; 2] {
    let count =
        |is_counted: fn(&(bool, bool)) -> bool| outcomes.clone().filter(is_counted).count() as f64;
    let right = count(|&(belongs, is_picked)| belongs && is_picked);
    [count(|pair| pair.1), count(|pair| pair.0)].map(|whole| (whole > 0.0).then(|| right / whole))
}

fn settings_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(DESK_CONFIG) } else { path.to_owned() }
}

/// Whether `path` is a desk or a settings file, and means to have watches.
pub fn has_watches(path: &Path) -> bool {
    let text = DeskSettings::text(&settings_file(path)).unwrap_or_default();
    text.lines().any(|line| line.trim_start_matches([' ', '\t', '　', '[']).starts_with("watch"))
}

impl Session {
    /// Scores the rules and words of the watches in a `desk.toml`, with no marks. An article's label
    /// names the watches that it belongs to. Of the `options`, the labels, the keys that are set and
    /// the gate apply.
    ///
    /// # Errors
    /// If the settings are wrong, or no label names a watch, or as [`Self::evaluate`].
    pub fn evaluate_watches(
        &self,
        mut input: Input,
        desk_settings: &Path,
        options: &EvaluateOptions,
    ) -> Result<WatchEvaluation, Error> {
        self.run(|| {
            options
                .minimums
                .iter()
                .try_for_each(|minimum| crate::evaluation::require(&METRICS, minimum.metric))?;
            let path = settings_file(desk_settings);
            let desk = DeskSettings::parse(&path, &shiwake_corpus::read_text(&path, None)?)?;
            let config = Settings { config: Some(desk.config), set: options.settings.set.clone() }
                .resolve()?;
            input.options.keep_markup = true;
            let collection = Arc::new(input.under(&config).reserving([&options.labels]).open()?);
            let articles = Articles::read(self, collection, config.sampling)?;
            let labels = Column::read("labels", &options.labels, &articles)?;
            let gate = Gate::new(options, &METRICS, &articles, &labels)?;

            let store = Store::new(Stored::Desk)?;
            let mut watching = Watching::new(self, &store, &desk.watches)?;
            let (_, fates) =
                take_in(self, &store, std::slice::from_ref(&articles), &config, &mut watching)?;
            let (mut picked, names) = (Vec::new(), watching.names());
            for fate in fates {
                let picks = store.memberships_of(fate.article().unwrap_or_default())?;
                picked.push(names.of(&picks, false));
            }
            let names: Vec<&str> = watching.watches.iter().map(|watch| watch.name()).collect();
            let unknown = labels.values.iter().filter(|label| {
                *label != "[]" && !names.iter().any(|name| names_it(Some(label), name))
            });
            let unknown: Vec<String> = unknown.cloned().collect();
            if !unknown.is_empty() {
                self.note(Note::UnknownWatches(unknown));
            }
            let sources = Sources::of(&articles.corpus, &config);
            WatchEvaluation::new(&articles, &labels, &names, &picked, &gate, sources)
        })
    }
}

fn names_it(label: Option<&str>, watch: &str) -> bool {
    let (label, watch) = (fold(label.unwrap_or_default()), fold(watch));
    let is_edge = |letter: Option<char>| {
        letter.is_none_or(|letter| letter == ' ' || SEPARATORS.contains(&letter))
    };
    label.match_indices(&watch).any(|(at, _)| {
        is_edge(label[..at].chars().last()) && is_edge(label[at + watch.len()..].chars().next())
    })
}

impl WatchEvaluation {
    fn new(
        articles: &Articles,
        labels: &Column,
        watches: &[&str],
        picked: &[Vec<String>],
        gate: &Gate,
        sources: Sources,
    ) -> Result<Self, Error> {
        let outcomes_of = |watch: &str| -> Vec<(bool, bool)> {
            let outcome = |(at, names): (usize, &Vec<String>)| {
                (names_it(labels.value(at), watch), names.iter().any(|name| name == watch))
            };
            picked.iter().enumerate().map(outcome).collect()
        };
        let mut scored: Vec<_> = watches.iter().map(|&watch| (watch, outcomes_of(watch))).collect();
        scored.retain(|(_, outcomes)| outcomes.iter().any(|&(belongs, _)| belongs));
        if scored.is_empty() {
            return Err(Error::Labels(format!(
                "`labels` {}: no label names a watch; the watches are {}",
                gate.options.labels,
                first_few(watches)
            )));
        }
        let by_watch: Vec<WatchScore> =
            scored.iter().map(|(watch, outcomes)| WatchScore::of(watch, outcomes)).collect();
        let mean = |metric| {
            by_watch.iter().map(|one| one.scores[&metric]).sum::<f64>() / by_watch.len() as f64
        };
        let scores: Scores = METRICS.map(|metric| (metric, mean(metric))).into();

        let entry = |(fingerprint, names): (&String, &Vec<String>)| Entry {
            fingerprint: fingerprint.clone(),
            placed_with: Some(names.join(", ")).filter(|names| !names.is_empty()),
        };
        let entries = gate.fingerprints.iter().zip(picked).map(entry).collect();
        let baseline = Baseline {
            k: crate::K::Auto.to_string(),
            seed: 0,
            seeds: NonZeroU16::MIN,
            scores: scores.clone(),
            articles: entries,
        };
        let mut moves =
            gate.baseline.iter().flat_map(|earlier| earlier.moves(&baseline.articles)).peekable();
        let (mut mistakes, mut moved) = (Vec::new(), Vec::new());
        articles.for_each(|position, article| {
            for (watch, outcomes) in
                scored.iter().filter(|(_, all)| all[position].0 != all[position].1)
            {
                let mistake = if outcomes[position].0 { "missed" } else { "wrong" };
                mistakes.push(WatchMistake {
                    id: article.id.clone(),
                    watch: watch.to_string(),
                    mistake,
                    title: article.title().into_owned(),
                });
            }
            moved.extend(moves.next_if(|moved| moved.article == position).map(|moved| Moved {
                id: article.id.clone(),
                label: labels.value(position).map(String::from),
                before: moved.before,
                now: baseline.articles[position].placed_with.clone(),
            }));
            Ok(())
        })?;
        drop(moves);
        Ok(Self {
            gate: gate.judge(&scores, moved),
            scores,
            articles: picked.len(),
            by_watch,
            mistakes,
            baseline,
            sources,
        })
    }

    /// Whether no gate failed.
    pub fn passed(&self) -> bool {
        self.gate.as_ref().is_none_or(|verdict| verdict.passed)
    }

    /// Writes a baseline that holds later runs to this one.
    ///
    /// # Errors
    /// As [`Evaluation::save_baseline`](crate::Evaluation::save_baseline).
    pub fn save_baseline(&self, path: &Path) -> Result<(), Error> {
        crate::evaluation::save_baseline(&self.baseline, path)
    }
}

impl WatchScore {
    fn of(watch: &str, outcomes: &[(bool, bool)]) -> Self {
        let [precision, recall] =
            precision_and_recall(outcomes.iter().copied()).map(Option::unwrap_or_default);
        let f1 = 2.0 * precision * recall / (precision + recall).max(f64::MIN_POSITIVE);
        Self {
            watch: watch.to_owned(),
            labelled: outcomes.iter().filter(|(belongs, _)| *belongs).count(),
            picked: outcomes.iter().filter(|(_, is_picked)| *is_picked).count(),
            scores: METRICS.into_iter().zip([precision, recall, f1]).collect(),
        }
    }
}

impl Sourced for WatchEvaluation {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}

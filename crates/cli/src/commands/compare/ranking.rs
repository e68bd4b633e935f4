//! Runs in order of merit, as data and as text.

use super::grid::Variant;
use crate::output::Output;
use crate::output::row::{Row, rounded, row};
use crate::output::text::{cells, clip, counted, printable, write_table};
use anyhow::Result;
use shiwake_evaluation::{Contingency, Labels, Metric, Summary, agreement, stability};
use shiwake_pipeline::Trial;
use std::io::Write;

/// With more settings that differ, they go below the table.
const MAX_SETTING_COLUMNS: usize = 3;

pub struct Run {
    pub variant: Variant,
    first: Trial,
    seconds: f64,
    scores: Vec<(&'static str, Summary)>,
}

impl Run {
    pub fn new(variant: Variant, mut trials: Vec<Trial>, labels: Option<&Labels>) -> Self {
        let scores = match labels {
            Some(labels) => {
                let scores: Vec<_> =
                    trials.iter().map(|t| Contingency::new(labels, &t.clusters).scores()).collect();
                Metric::ALL
                    .map(|metric| {
                        (metric.name(), Summary::of(scores.iter().map(|s| s.get(metric))))
                    })
                    .to_vec()
            }
            None => {
                let clusterings: Vec<_> =
                    trials.iter().map(|trial| trial.clusters.as_slice()).collect();
                let coherence =
                    ("coherence", Summary::of(trials.iter().map(|trial| trial.coherence)));
                [coherence]
                    .into_iter()
                    .chain(stability(&clusterings).map(|s| ("stability", s)))
                    .collect()
            }
        };
        let seconds = Summary::of(trials.iter().map(|trial| trial.seconds)).mean;
        Self { variant, first: trials.swap_remove(0), seconds, scores }
    }

    fn setting(&self, key: &str) -> &str {
        self.variant.settings.iter().find(|(other, _)| other == key).map_or("-", |(_, value)| value)
    }
}

pub struct Ranking {
    /// Best first.
    pub runs: Vec<Run>,
    pub failed: Vec<(String, String)>,
    ranked_by: usize,
    agreement: Option<Vec<Vec<f64>>>,
}

impl Ranking {
    pub fn new(
        mut runs: Vec<Run>,
        failed: Vec<(String, String)>,
        metric: &str,
        with_agreement: bool,
    ) -> Self {
        let ranked_by = runs[0].scores.iter().position(|&(name, _)| name == metric).unwrap_or(0);
        runs.sort_by(|a, b| b.scores[ranked_by].1.mean.total_cmp(&a.scores[ranked_by].1.mean));
        let against_all = |a: &Run| {
            runs.iter().map(|b| rounded(agreement(&a.first.clusters, &b.first.clusters))).collect()
        };
        let agreement = with_agreement.then(|| runs.iter().map(against_all).collect());
        Self { runs, failed, ranked_by, agreement }
    }

    fn metrics(&self) -> Vec<&'static str> {
        self.runs[0].scores.iter().map(|&(name, _)| name).collect()
    }

    fn is_within_noise(&self, index: usize) -> bool {
        let score = |index: usize| &self.runs[index].scores[self.ranked_by].1;
        index > 0 && score(index).within_noise_of(score(0))
    }

    /// The keys that differ between runs.
    fn keys(&self) -> Vec<&str> {
        let mut keys = Vec::new();
        for (key, _) in self.runs.iter().flat_map(|run| &run.variant.settings) {
            if !keys.contains(&key.as_str()) {
                keys.push(key);
            }
        }
        keys
    }

    fn figures(&self, index: usize) -> Row {
        let Run { first, seconds, .. } = &self.runs[index];
        row! {
            "terms": first.terms,
            "unclustered": first.unclustered(),
            "k": first.k,
            "seconds": rounded(*seconds),
            "within_noise": self.is_within_noise(index),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.runs.iter().enumerate().map(|(index, run)| {
            let mut row = row! { "rank": index + 1, "config": run.variant.base };
            row.extend(
                self.keys().into_iter().map(|key| (key.to_owned(), run.setting(key).into())),
            );
            for (name, Summary { mean, spread, .. }) in &run.scores {
                row.extend([
                    (name.to_string(), (*mean).into()),
                    (format!("{name}_spread"), (*spread).into()),
                ]);
            }
            row.extend(self.figures(index));
            row
        })
    }

    pub fn to_object(&self) -> Row {
        let runs = self.runs.iter().enumerate().map(|(index, Run { variant, scores, .. })| {
            let mut row = row! {
                "rank": index + 1,
                "name": variant.name,
                "settings": variant.settings.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect::<Row>(),
                "scores": scores.iter().map(|(name, score)| (name.to_string(), serde_json::json!(score))).collect::<Row>(),
            };
            row.extend(self.figures(index));
            row
        });
        row! {
            "metrics": self.metrics(),
            "ranked_by": self.metrics()[self.ranked_by],
            "runs": runs.collect::<Vec<_>>(),
            "failed": self.failed.iter().map(|(name, error)| row! { "name": name, "error": error }).collect::<Vec<_>>(),
            "agreement": self.agreement,
        }
    }

    pub fn write_text(&self, mut out: Output, articles: usize, seeds: u32) -> Result<()> {
        let (runs, seeds) = (counted(self.runs.len(), "run"), counted(seeds as usize, "seed"));
        let metric = self.metrics()[self.ranked_by];
        out.headline(format!(
            "{runs} on {}, {seeds} each, ranked by {metric}",
            counted(articles, "article")
        ))?;
        let keys = self.keys();
        let (beside, below) =
            keys.split_at(if keys.len() <= MAX_SETTING_COLUMNS { keys.len() } else { 0 });
        let value = |run: &Run, key: &str| clip(run.setting(key), 24).into_owned();

        let header = [
            &["#", "config"],
            beside,
            &["terms", "unclustered", "k"],
            &self.metrics(),
            &["seconds"],
        ]
        .concat();
        let mut table = vec![header.into_iter().map(String::from).collect()];
        for (index, run) in self.runs.iter().enumerate() {
            let mut line = cells![
                format!("{}{}", index + 1, if self.is_within_noise(index) { " ~" } else { "" }),
                run.variant.base
            ];
            line.extend(beside.iter().map(|key| value(run, key)));
            line.extend(cells![run.first.terms, run.first.unclustered(), run.first.k]);
            line.extend(run.scores.iter().map(|(_, score)| score.to_string()));
            line.push(format!("{:.2}", run.seconds));
            table.push(line);
        }
        writeln!(out)?;
        write_table(&mut out, "", "<<>", &table)?;
        if (0..self.runs.len()).any(|index| self.is_within_noise(index)) {
            writeln!(
                out,
                "\n~ marks a run whose gap to the first is within the noise of the seeds."
            )?;
        }

        let by_run = |title: &str| {
            [title.to_owned()]
                .into_iter()
                .chain((1..=self.runs.len()).map(|rank| format!("#{rank}")))
                .collect()
        };
        if !below.is_empty() {
            let line = |key: &&str| {
                [key.to_string()]
                    .into_iter()
                    .chain(self.runs.iter().map(|run| value(run, key)))
                    .collect()
            };
            writeln!(out)?;
            write_table(
                &mut out,
                "",
                "<",
                &[by_run("setting")].into_iter().chain(below.iter().map(line)).collect::<Vec<_>>(),
            )?;
        }
        if let Some(agreement) = &self.agreement {
            let line = |(rank, row): (usize, &Vec<f64>)| {
                [format!("#{rank}")]
                    .into_iter()
                    .chain(row.iter().map(|ari| format!("{ari:.2}")))
                    .collect()
            };
            writeln!(out)?;
            write_table(
                &mut out,
                "",
                "<>",
                &[by_run("agreement (ARI)")]
                    .into_iter()
                    .chain((1..).zip(agreement).map(line))
                    .collect::<Vec<_>>(),
            )?;
        }
        for (name, error) in &self.failed {
            writeln!(out, "\n{}", printable(&format!("{name} failed: {error}")))?;
        }
        out.finish()
    }
}

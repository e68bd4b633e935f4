//! Holds scores against minimums and a baseline.

use super::EvaluateOptions;
use crate::articles::Articles;
use crate::column::Column;
use crate::{AtomicFile, Cell, Error, Metric, Scores, Shortfall, Stored, check_outputs, first_few};
use serde::Serialize;
use shiwake_corpus::read_text;
use shiwake_evaluation::{Baseline, fingerprint};
use std::path::{Path, PathBuf};

/// An article that is placed with another label than in the baseline.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Moved {
    /// Its id.
    pub id: Cell,
    /// Its own label.
    pub label: Option<String>,
    /// The label that it was placed with.
    pub before: Option<String>,
    /// The one that it is placed with now.
    pub now: Option<String>,
}

/// Whether the gate is passed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every score is at or above its limit.
    pub passed: bool,
    /// Each that is not, in words.
    pub failures: Vec<String>,
    /// The articles that moved since the baseline.
    pub moved: Vec<Moved>,
    /// The failures as figures.
    pub shortfalls: Vec<Shortfall>,
}

pub(crate) struct Gate<'o> {
    pub options: &'o EvaluateOptions,
    pub baseline: Option<Baseline>,
    /// By position.
    pub fingerprints: Vec<String>,
}

impl<'o> Gate<'o> {
    /// Reads the baseline, and refuses one that was made on another corpus or for another task.
    pub fn new(
        options: &'o EvaluateOptions,
        metrics: &[Metric],
        articles: &Articles,
        labels: &Column,
    ) -> Result<Self, Error> {
        let mut fingerprints = Vec::new();
        // A baseline knows an article by its text and label as they are stored.
        articles.for_each(|_, article| {
            fingerprints.push(fingerprint(
                article.markup.as_ref().unwrap_or(&article.text),
                &labels.source.of(article).unwrap_or_default(),
            ));
            Ok(())
        })?;
        let read = |path: &PathBuf| {
            let refuse = |cause: String| Error::Model { path: path.clone(), cause };
            let baseline = Baseline::from_json(&read_text(path, None)?)
                .map_err(|cause| refuse(cause.to_string()))?;
            baseline.check_corpus(&fingerprints).map_err(|cause| refuse(cause.to_string()))?;
            let is_alike = baseline.scores.keys().eq(metrics);
            is_alike.then_some(baseline).ok_or_else(|| refuse("this baseline was made by another kind of evaluation; check `teach` and `stories`".into()))
        };
        Ok(Self {
            options,
            baseline: options.baseline.as_ref().map(read).transpose()?,
            fingerprints,
        })
    }

    /// `None` if no gate was asked for.
    pub fn judge(&self, scores: &Scores, moved: Vec<Moved>) -> Option<Verdict> {
        if self.options.minimums.is_empty() && self.baseline.is_none() {
            return None;
        }
        let under_minimum =
            self.options.minimums.iter().filter_map(|minimum| minimum.check(scores));
        let fallen = self
            .baseline
            .iter()
            .flat_map(|baseline| baseline.shortfalls(scores, self.options.tolerance));
        let shortfalls: Vec<Shortfall> = under_minimum.chain(fallen).collect();
        Some(Verdict {
            passed: shortfalls.is_empty(),
            failures: shortfalls.iter().map(ToString::to_string).collect(),
            moved,
            shortfalls,
        })
    }
}

/// Refuses a `metric` that is not among an evaluation's `metrics`.
pub(crate) fn require(metrics: &[Metric], metric: Metric) -> Result<(), Error> {
    let unknown = || {
        Error::Request(format!("this evaluation has no {metric}; it has {}", first_few(metrics)))
    };
    metrics.contains(&metric).then_some(()).ok_or_else(unknown)
}

pub(crate) fn save_baseline(baseline: &Baseline, path: &Path) -> Result<(), Error> {
    check_outputs(&[(path, Some(Stored::Baseline))], &[])?;
    Ok(AtomicFile::create(path)?.commit_bytes(baseline.to_json().as_bytes())?)
}

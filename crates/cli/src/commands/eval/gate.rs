//! Holds an outcome against minimums and a baseline.

use super::outcome::Outcome;
use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use serde_json::Value;
use shiwake_corpus::{Article, read_text};
use shiwake_evaluation::{Baseline, Labels, Minimum, Move, Placement, fingerprint};
use std::num::NonZeroU16;
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct GateFlags {
    /// Exit with 1 if a mean score is under this, as in v_measure=0.55
    #[arg(long, value_name = "METRIC=X")]
    min: Vec<Minimum>,
    /// Exit with 1 if a score fell below this baseline's. Its k and seeds are used unless you set them
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// How far a score may fall below the baseline's
    #[arg(long, value_name = "X", default_value_t = 0.01, value_parser = share)]
    tolerance: f64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|x| (0.0..=1.0).contains(x)).ok_or("give a number from 0 to 1")
}

/// An article that is placed with another label than in the baseline.
#[derive(Debug, Serialize)]
pub struct Moved {
    pub id: Value,
    pub label: String,
    pub before: Option<String>,
    pub now: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub passed: bool,
    pub failures: Vec<String>,
    pub moved: Vec<Moved>,
}

pub struct Gate<'f> {
    flags: &'f GateFlags,
    pub baseline: Option<Baseline>,
    fingerprints: Vec<String>,
}

impl<'f> Gate<'f> {
    /// Reads the baseline, and refuses one that was made on another corpus.
    pub fn new(flags: &'f GateFlags, articles: &[Article], labels: &Labels) -> Result<Self> {
        let labelled = articles.iter().zip(&labels.of_article);
        let fingerprints: Vec<_> =
            labelled.map(|(article, &l)| fingerprint(&article.text, &labels.names[l])).collect();
        let read = |path: &PathBuf| -> Result<Baseline> {
            let baseline = Baseline::from_json(&read_text(path, None)?);
            let checked = baseline
                .and_then(|baseline| baseline.check_corpus(&fingerprints).map(|()| baseline));
            checked.with_context(|| path.display().to_string())
        };
        Ok(Self { flags, baseline: flags.baseline.as_ref().map(read).transpose()?, fingerprints })
    }

    pub fn baseline_of(
        &self,
        outcome: &Outcome,
        settings: &shiwake_clustering::Settings,
    ) -> Baseline {
        let placement = |(article, fingerprint): (usize, &String)| Placement {
            fingerprint: fingerprint.clone(),
            placed_with: outcome.placed_with(article).map(String::from),
        };
        Baseline {
            k: settings.k.to_string(),
            seed: settings.seed,
            seeds: NonZeroU16::new(outcome.trials.len() as u16).unwrap_or(NonZeroU16::MIN),
            scores: outcome.means(),
            articles: self.fingerprints.iter().enumerate().map(placement).collect(),
        }
    }

    /// `None` if no gate was asked for.
    pub fn judge(&self, now: &Baseline, outcome: &Outcome) -> Option<Verdict> {
        if self.flags.min.is_empty() && self.baseline.is_none() {
            return None;
        }
        let under_minimum = self.flags.min.iter().filter_map(|minimum| minimum.check(&now.scores));
        let fallen = self
            .baseline
            .iter()
            .flat_map(|baseline| baseline.shortfalls(&now.scores, self.flags.tolerance));
        let failures: Vec<String> =
            under_minimum.chain(fallen).map(|shortfall| shortfall.to_string()).collect();
        let describe = |Move { article, before }| Moved {
            id: outcome.articles[article].id.clone(),
            label: outcome.label(article).to_owned(),
            before,
            now: now.articles[article].placed_with.clone(),
        };
        let moved = self
            .baseline
            .iter()
            .flat_map(|baseline| baseline.moves(&now.articles))
            .map(describe)
            .collect();
        Some(Verdict { passed: failures.is_empty(), failures, moved })
    }
}

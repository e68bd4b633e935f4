//! How a result was made.

use crate::collection::Collection;
use crate::{Choice, Config, Session, Skipped, path_text};
use serde::Serialize;

/// The account of a run.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// shiwake's version.
    pub version: &'static str,
    /// The command that repeats it, if it came from one.
    pub command: Option<String>,
    /// The paths that it was given.
    pub inputs: Vec<String>,
    /// Whether one of them is a desk, whose ids may be paths from anywhere.
    #[serde(skip)]
    pub reads_desk: bool,
    /// The conditions that selected its articles, each after its kind: `match`, `since`, `until` or `where`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selection: Vec<(&'static str, String)>,
    /// The seed.
    pub seed: u32,
    /// What was not read.
    pub skipped: Vec<Skipped>,
    /// Every setting, as TOML.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<String>,
    /// The number of articles that were fitted on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted: Option<usize>,
    /// How the number of clusters was settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<Choice>,
}

impl Run {
    pub(crate) fn bare(session: &Session) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            command: session.command.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn new(session: &Session, corpus: &Collection, config: &Config) -> Self {
        Self {
            inputs: corpus.paths.iter().map(|path| path_text(path)).collect(),
            reads_desk: !corpus.desks.is_empty(),
            selection: corpus.selection.conditions(),
            seed: config.clustering.seed,
            skipped: corpus.skipped(),
            settings: Some(config.without_folders().to_toml()),
            ..Self::bare(session)
        }
    }
}

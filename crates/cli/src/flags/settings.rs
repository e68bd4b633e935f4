//! The config, and the flags that are laid over it.

use crate::Context;
use anyhow::Result;
use clap::Args;
use shiwake_library::{Config, K, Settings, Task, fold};
use std::path::PathBuf;

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub struct ClusterCountFlags {
    /// The number of clusters: N, a range A..B, or auto
    #[arg(short, value_name = "K", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| fold(text).parse::<K>())]
    pub k: Option<K>,
    /// The seed of every random choice [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
}

/// Flags that change whatever config they are laid over.
#[derive(Debug, Args)]
pub struct OverrideFlags {
    #[command(flatten)]
    pub count: ClusterCountFlags,
    /// Set one config key, as in vocabulary.min_df=2
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    /// A word2vec file, text or binary, in place of the built-in word table
    #[arg(long, value_name = "PATH")]
    vectors: Option<String>,
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once(['=', '＝']).ok_or("there is no = in it")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

impl OverrideFlags {
    /// The keys and values that these flags set, in order.
    pub fn entries(&self) -> Vec<(String, String)> {
        let own = [
            ("clustering.k", self.count.k.map(|k| k.to_string())),
            ("clustering.seed", self.count.seed.map(|seed| seed.to_string())),
            ("embedding.vectors", self.vectors.clone()),
        ];
        self.set
            .iter()
            .cloned()
            .chain(own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))))
            .collect()
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub struct ConfigFlags {
    /// A config file, or a preset: default, count-filter or idf-filter
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: OverrideFlags,
}

impl ConfigFlags {
    pub fn settings(&self, context: &Context) -> Result<Settings> {
        let config =
            self.config.as_deref().map(|name| Config::named(name, context.built_in.presets));
        Ok(Settings { config: config.transpose()?, set: self.overrides.entries() })
    }
}

/// What `eval` and `compare` score.
#[derive(Debug, Args)]
pub struct TaskFlags {
    /// Where the labels are: folder, prefix (keizai_01.txt), or a column's name
    #[arg(long, value_name = "SOURCE")]
    labels: Option<String>,
    /// Score stories. An article with a blank label is alone
    #[arg(long, conflicts_with = "teach", requires = "labels")]
    stories: bool,
    /// Cross-validate teaching on the labelled rows. A SOURCE here takes the place of --labels
    #[arg(long, value_name = "SOURCE")]
    teach: Option<Option<String>>,
    /// How many seeds to run, counting up from --seed [default: 5 for topics]
    #[arg(long, value_name = "N")]
    pub seeds: Option<u32>,
}

impl TaskFlags {
    pub fn task(&self) -> Task {
        match (self.stories, &self.teach) {
            (true, _) => Task::Stories,
            (_, Some(_)) => Task::Teach,
            _ => Task::Topics,
        }
    }

    pub fn labels(&self) -> Result<Option<String>> {
        let taught = self.teach.clone().flatten();
        if let (Some(labels), Some(taught)) = (&self.labels, &taught) {
            anyhow::ensure!(
                labels == taught,
                "--labels {labels} and --teach {taught} name two sources of labels; give one, and put PATH before --teach"
            );
        }
        Ok(taught.or(self.labels.clone()))
    }
}

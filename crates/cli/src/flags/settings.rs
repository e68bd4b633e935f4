//! The config, and the flags that are laid over it.

use crate::{BuiltIn, Context};
use anyhow::{Context as _, Result, bail};
use clap::Args;
use shiwake_clustering::K;
use shiwake_pipeline::Config;
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub struct ClusterCountFlags {
    /// The number of clusters: N, a range A..B, or auto
    #[arg(short, value_name = "K", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| half_width(text).parse::<K>())]
    pub k: Option<K>,
    /// The seed of every random choice [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
}

impl ClusterCountFlags {
    pub fn apply(&self, settings: &mut shiwake_clustering::Settings) {
        settings.k = self.k.unwrap_or(settings.k);
        settings.seed = self.seed.unwrap_or(settings.seed);
    }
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

/// Digits and signs as they are typed with a Japanese input method, in their ASCII forms.
pub fn half_width(text: &str) -> String {
    shiwake_tokenizer::Settings::default().normalize(text)
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once(['=', '＝']).ok_or("there is no = in it")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

impl OverrideFlags {
    pub fn apply(&self, mut config: Config) -> Result<Config> {
        for (key, value) in &self.set {
            config.set(key, value).context("--set")?;
        }
        self.count.apply(&mut config.clustering);
        if let Some(vectors) = &self.vectors {
            config.embedding.vectors = vectors.into();
        }
        Ok(config)
    }

    /// Whether the user gave `key`, even if only at its default.
    pub fn gives(&self, key: &str) -> bool {
        let by_flag = [
            ("clustering.k", self.count.k.is_some()),
            ("clustering.seed", self.count.seed.is_some()),
        ];
        by_flag.contains(&(key, true)) || self.set.iter().any(|(given, _)| given == key)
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
    pub fn load(&self, context: &Context) -> Result<Config> {
        self.load_or(Config::default(), context)
    }

    /// As [`Self::load`], starting from `base` unless a config is named.
    pub fn load_or(&self, base: Config, context: &Context) -> Result<Config> {
        let named = self.config.as_deref().map(|name| load_config(name, &context.built_in));
        let config = self.overrides.apply(named.transpose()?.unwrap_or(base))?;
        config.check()?;
        Ok(config)
    }
}

/// A config file, or else the preset of that name.
pub fn load_config(name: &Path, built_in: &BuiltIn) -> Result<Config> {
    let preset = built_in.presets.iter().find(|(preset, _)| Path::new(preset) == name);
    match preset {
        Some((_, text)) if !name.is_file() => Ok(Config::from_toml(text)?),
        _ if name.exists() => Ok(Config::from_file(name)?),
        _ => bail!(
            "{}: no such config file or preset; the presets are {}",
            name.display(),
            built_in.preset_names()
        ),
    }
}

impl BuiltIn {
    pub(crate) fn preset_names(&self) -> String {
        self.presets.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ")
    }
}

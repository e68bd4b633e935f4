//! `desk.toml`: the sources, and any keys of a config.

use crate::{Config, Error};
use serde::Deserialize;
use shiwake_files::DESK_CONFIG;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a new desk's file says. Every line is a comment, so that a script can add to it.
pub(super) const TEMPLATE: &str = include_str!("desk.toml");

const OWN_KEYS: [&str; 2] = ["sources", "timeout_seconds"];
const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
struct Own {
    #[serde(default)]
    sources: Vec<String>,
    timeout_seconds: Option<std::num::NonZeroU16>,
}

pub(super) struct DeskSettings {
    pub config: Config,
    /// Addresses as they are, and paths from the desk's folder.
    pub sources: Vec<PathBuf>,
    pub timeout: Duration,
}

impl DeskSettings {
    /// A desk with no such file has the defaults.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(DESK_CONFIG);
        if !path.exists() {
            return Ok(Self {
                config: Config::default(),
                sources: Vec::new(),
                timeout: USUAL_TIMEOUT,
            });
        }
        let (config, own): (_, Own) = Config::from_file_with(&path, &OWN_KEYS)?;
        let located = |source: &String| {
            let source = source.trim();
            match source.strip_prefix("~/").zip(std::env::home_dir()) {
                _ if is_url(source.as_ref()) => source.into(),
                Some((below, home)) => home.join(below),
                None => folder.join(source),
            }
        };
        Ok(Self {
            config,
            sources: own
                .sources
                .iter()
                .filter(|source| !source.trim().is_empty())
                .map(located)
                .collect(),
            timeout: own
                .timeout_seconds
                .map_or(USUAL_TIMEOUT, |s| Duration::from_secs(s.get().into())),
        })
    }
}

pub(super) fn is_url(source: &Path) -> bool {
    let scheme = source.to_str().and_then(|source| source.split_once("://"));
    scheme.is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
}

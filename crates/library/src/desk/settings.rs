//! `desk.toml`: the sources, the watches, and any keys of a config.

use super::watches::{Rules, Watch};
use crate::{Config, Error, fold};
use serde::Deserialize;
use shiwake_files::DESK_CONFIG;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a new desk's file says. Every line is a comment, so that a script can add to it.
pub(super) const TEMPLATE: &str = include_str!("desk.toml");

pub(super) const SOURCES: &str = "sources";
pub(super) const WATCH: &str = "watch";
const OWN_KEYS: [&str; 3] = [SOURCES, "timeout_seconds", WATCH];
const USUAL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
struct Own {
    #[serde(default)]
    sources: Vec<String>,
    timeout_seconds: Option<std::num::NonZeroU16>,
    #[serde(default)]
    watch: toml::Table,
}

pub(super) struct DeskSettings {
    pub config: Config,
    /// Each as it is written, and as it is read: an address as it is, and a path from the desk's folder.
    pub sources: Vec<(String, PathBuf)>,
    pub timeout: Duration,
    /// In the user's order.
    pub watches: Vec<Rules>,
}

impl DeskSettings {
    /// A desk with no such file has the defaults.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(DESK_CONFIG);
        Self::parse(&path, &Self::text(&path)?)
    }

    pub fn text(path: &Path) -> Result<String, Error> {
        Ok(if path.exists() { shiwake_corpus::read_text(path, None)? } else { String::new() })
    }

    /// `text` is, or is to be, the file at `path`.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        if text.lines().any(|line| line.trim_start().starts_with("[watches")) {
            return Err(Error::Config(format!(
                "{}: write [watch.\"name\"], not [watches.…]",
                path.display()
            )));
        }
        let (config, own): (_, Own) = Config::from_file_with(path, text, &OWN_KEYS)?;
        let folder = path.parent().unwrap_or(path);
        let sources =
            own.sources.iter().map(|source| source.trim()).filter(|source| !source.is_empty());
        Ok(Self {
            config,
            sources: sources.map(|source| (source.to_owned(), located(source, folder))).collect(),
            timeout: own
                .timeout_seconds
                .map_or(USUAL_TIMEOUT, |s| Duration::from_secs(s.get().into())),
            watches: watches(own.watch)
                .map_err(|cause| Error::Config(format!("{}: {cause}", path.display())))?,
        })
    }
}

fn watches(tables: toml::Table) -> Result<Vec<Rules>, String> {
    let mut all: Vec<Rules> = Vec::new();
    for (name, keys) in tables {
        if all.iter().any(|other| fold(&other.watch.name) == fold(&name)) {
            return Err(format!("two watches are named {name}"));
        }
        let rules = Watch::from_toml(&name, keys).and_then(Rules::new);
        all.push(rules.map_err(|cause| format!("watch {name}: {cause}"))?);
    }
    Ok(all)
}

pub(super) fn located(source: &str, folder: &Path) -> PathBuf {
    match source.strip_prefix("~/").zip(std::env::home_dir()) {
        _ if is_url(source.as_ref()) => source.into(),
        Some((below, home)) => home.join(below),
        None => folder.join(source),
    }
}

pub(super) fn is_url(source: &Path) -> bool {
    let scheme = source.to_str().and_then(|source| source.split_once("://"));
    scheme.is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
}

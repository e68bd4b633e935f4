//! Flags that several commands share, and how they become checked settings.

use crate::output::{Format, Output};
use crate::{BuiltIn, Context};
use anyhow::{Context as _, Result, bail};
use clap::{Args, ValueEnum};
use shiwake_clustering::K;
use shiwake_corpus::{Article, Corpus, Encoding, ReadOptions};
use shiwake_pipeline::Config;
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct FileFlags {
    /// The format of every input: text, lines, jsonl, csv, tsv or xlsx
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<shiwake_corpus::Format>,
    /// The encoding of every input, such as cp932 or euc-jp [default: found file by file]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The column that holds the id
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The sheet of a workbook to read, or `all`
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl FileFlags {
    pub fn options(&self, outputs: &[PathBuf]) -> ReadOptions {
        ReadOptions {
            format: self.input_format,
            encoding: self.encoding,
            id_column: self.id_column.clone(),
            sheet: self.sheet.clone(),
            outputs: outputs.to_vec(),
            ..ReadOptions::default()
        }
    }
}

#[derive(Debug, Args)]
pub struct InputFlags {
    /// Folders, files, globs, or - for standard input [default: news; for assign, -]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    files: FileFlags,
    /// The column that holds the text
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,
    /// The column that holds the title
    #[arg(long, value_name = "NAME")]
    title_column: Option<String>,
    /// The column that holds the date
    #[arg(long, value_name = "NAME")]
    date_column: Option<String>,
    /// List unreadable files and lines, and go on without them
    #[arg(long)]
    skip_bad: bool,
}

impl InputFlags {
    fn paths_or(&self, default: &str) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![default.into()] } else { self.paths.clone() }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.paths_or("news")
    }

    fn options(&self, outputs: &[PathBuf]) -> ReadOptions {
        ReadOptions {
            text_column: self.text_column.clone(),
            title_column: self.title_column.clone(),
            date_column: self.date_column.clone(),
            skip_bad: self.skip_bad,
            ..self.files.options(outputs)
        }
    }

    /// The corpus, for any number of passes. None of `outputs` may be in it.
    pub fn open(&self, outputs: &[PathBuf], context: &Context) -> Result<Corpus> {
        context.status.stage("read");
        if self.paths.is_empty() && !Path::new("news").exists() {
            bail!(
                "no PATH was given, and there is no `news` folder here; name a folder or a file, or - for standard input"
            );
        }
        Ok(Corpus::open(&self.paths(), self.options(outputs))?)
    }

    /// The corpus, for one pass that does not wait for the end of a pipe.
    pub fn stream(&self, outputs: &[PathBuf]) -> Result<Corpus> {
        Ok(Corpus::stream(&self.paths_or("-"), self.options(outputs))?)
    }
}

/// Every article of `corpus`, in memory.
pub fn read_all(corpus: &Corpus, context: &Context) -> Result<Vec<Article>> {
    let mut articles = Vec::new();
    for batch in corpus.batches() {
        articles.extend(batch?);
    }
    context.status.note_skipped(&corpus.skipped());
    context.status.expect(articles.len());
    Ok(articles)
}

pub fn texts(articles: &[Article]) -> Vec<&str> {
    articles.iter().map(|article| article.text.as_str()).collect()
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Settings")]
pub struct ClusterCountFlags {
    /// The number of clusters: N, a range A..B, or auto
    #[arg(short, value_name = "K", allow_hyphen_values = true)]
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
    vectors: Option<PathBuf>,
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
            config.embedding.vectors.clone_from(vectors);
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

    /// The files that these flags have the run read.
    pub fn files(&self) -> [&Option<PathBuf>; 2] {
        [&self.config, &self.overrides.vectors]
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

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The format of the result [default: from the extension of -o, else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write the result to a file, which appears only when it is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlags {
    /// Every file that the run writes: this one and `others`. None may be written twice, or be
    /// among the settings and models in `read`.
    pub fn files(
        &self,
        others: &[&Option<PathBuf>],
        read: &[&Option<PathBuf>],
    ) -> Result<Vec<PathBuf>> {
        let written = others.iter().copied().chain([&self.output]).flatten();
        let written: Vec<PathBuf> =
            written.filter(|path| *path != Path::new("-")).cloned().collect();
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        for (index, path) in written.iter().enumerate() {
            if written[..index].iter().any(|other| real(other) == real(path)) {
                bail!("{}: two outputs would be written to this one file", path.display());
            }
            if path.exists()
                && read.iter().copied().flatten().any(|other| real(other) == real(path))
            {
                bail!("{}: this run reads this file, so it cannot also write it", path.display());
            }
        }
        Ok(written)
    }

    pub fn open(&self) -> Result<Output> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let extension =
            path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match (self.format, extension.as_str()) {
            (Some(format), _) => format,
            (None, "html" | "htm") => bail!("-o writes data; for a web page use --report"),
            (None, "xls" | "gz" | "parquet") => {
                bail!("-o cannot write .{extension}; use .xlsx, .csv, .tsv, .json, .jsonl or .txt")
            }
            (None, "ndjson") => Format::Jsonl,
            (None, extension) => Format::from_str(extension, true).unwrap_or(Format::Text),
        };
        Output::open(path, format)
    }
}

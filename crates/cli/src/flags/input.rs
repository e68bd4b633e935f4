//! What is read, and how.

use super::SelectionFlags;
use anyhow::{Result, bail};
use clap::Args;
use shiwake_library::{
    Embeddings, Encoding, Format, Input, ReadOptions, Separator, Settings, Zone,
};
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct FileFlags {
    /// The format of every input: text, lines, html, markdown, json, jsonl, rss, atom, csv, tsv or xlsx
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<Format>,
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
    pub fn options(&self, outputs: Vec<PathBuf>) -> ReadOptions {
        ReadOptions {
            format: self.input_format,
            encoding: self.encoding,
            id_column: self.id_column.clone(),
            sheet: self.sheet.clone(),
            outputs,
            ..ReadOptions::default()
        }
    }
}

#[derive(Debug, Args)]
pub struct InputFlags {
    /// Folders, files, desks, globs, or - for standard input [default: news; for assign, -]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Debug, Args)]
pub struct ReadingFlags {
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
    /// The column that holds the address
    #[arg(long, value_name = "NAME")]
    url_column: Option<String>,
    /// The column that names who published each article
    #[arg(long, value_name = "NAME")]
    outlet_column: Option<String>,
    /// The zone in which a time that has one gets its day, such as UTC [default: reading.zone, Asia/Tokyo]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    zone: Option<Zone>,
    /// A regular expression for the line that starts each article of a text file, or `none` for one article
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    separator: Option<Separator>,
    /// List unreadable files and lines, and go on without them
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    selection: SelectionFlags,
}

impl InputFlags {
    /// The input, or else the folder `news`. None of `outputs` may be in it.
    pub fn input(&self, outputs: &[PathBuf]) -> Result<Input> {
        if self.paths.is_empty() && !Path::new("news").exists() {
            bail!(
                "no PATH was given, and there is no folder named news here; name a folder or a file, or - for standard input"
            );
        }
        self.input_or("news", outputs)
    }

    pub fn input_or(&self, default: &str, outputs: &[PathBuf]) -> Result<Input> {
        let paths = if self.paths.is_empty() { vec![default.into()] } else { self.paths.clone() };
        self.reading.apply(Input::paths(paths), outputs)
    }

    /// These settings, over those of the desk that is read, if one is.
    pub fn settings(&self, settings: &Settings) -> Result<Settings> {
        Ok(Input::paths(&self.paths).settings(settings)?)
    }
}

impl ReadingFlags {
    pub fn apply(&self, input: Input, outputs: &[PathBuf]) -> Result<Input> {
        Ok(input.select(self.selection.selection()?).with(ReadOptions {
            text_column: self.text_column.clone(),
            title_column: self.title_column.clone(),
            date_column: self.date_column.clone(),
            url_column: self.url_column.clone(),
            outlet_column: self.outlet_column.clone(),
            zone: self.zone.clone(),
            separator: self.separator.clone(),
            skip_bad: self.skip_bad,
            ..self.files.options(outputs.to_vec())
        }))
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct EmbeddingFlags {
    /// Your own sentence embeddings, one row per article in input order, to use alone
    #[arg(long, value_name = "FILE.npy")]
    pub embeddings: Option<PathBuf>,
    /// Set those embeddings beside shiwake's own points
    #[arg(long, requires = "embeddings")]
    blend: bool,
}

impl EmbeddingFlags {
    pub fn load(&self) -> Result<Option<Embeddings>> {
        Ok(self
            .embeddings
            .as_deref()
            .map(Embeddings::read)
            .transpose()?
            .map(|rows| rows.blended(self.blend)))
    }
}

//! What is read, and how.

use crate::Context;
use anyhow::{Result, bail};
use clap::Args;
use shiwake_corpus::{Article, Corpus, Encoding, ReadOptions};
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

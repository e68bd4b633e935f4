//! `shiwake explain`, `search` and `similar`, which each ask one thing of a fit.

use crate::Context;
use crate::flags::{ConfigFlags, EmbeddingFlags, InputFlags, OutputFlags, Written};
use anyhow::Result;
use clap::Args;
use shiwake_export::Export;
use shiwake_library::{AssignOptions, ClusterOptions, Embeddings, Error, Fit, Model, Query};
use std::path::PathBuf;

#[derive(Debug, Args)]
struct FitFlags {
    /// Sort the articles by this model, in place of clustering them
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["config", "set", "k", "seed", "vectors"])]
    model: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl FitFlags {
    fn ask<T: Export>(
        &self,
        embeddings: Option<Embeddings>,
        context: &Context,
        ask: impl FnOnce(&Fit) -> Result<T, Error>,
    ) -> Result<()> {
        let settings = self.config.settings(context)?;
        let files = Written::new(&self.output).open(&settings.files(), context)?;
        let (session, input) = (&context.session, self.input.input(&files.paths)?);
        let fit = match &self.model {
            Some(path) => session.assign(
                input,
                &Model::load(path)?,
                &AssignOptions { embeddings, ..Default::default() },
            ),
            None => session
                .cluster(input, &ClusterOptions { settings, embeddings, ..Default::default() }),
        };
        files.write(&ask(&fit?)?)
    }
}

#[derive(Debug, Args)]
pub struct ExplainFlags {
    /// The article's id: its path, the end of its path, or its row's id
    id: String,
    #[command(flatten)]
    fit: FitFlags,
}

#[derive(Debug, Args)]
pub struct SearchFlags {
    /// The word or phrase, in any width and case. A dictionary form also finds its inflections
    word: String,
    #[command(flatten)]
    fit: FitFlags,
}

#[derive(Debug, Args)]
pub struct SimilarFlags {
    /// An article's id, or a text
    id: String,
    /// Take ID as a text, even if an article has that id
    #[arg(long)]
    text: bool,
    /// How many articles to list
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    fit: FitFlags,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
}

pub fn explain(flags: &ExplainFlags, context: &Context) -> Result<()> {
    flags.fit.ask(None, context, |fit| fit.explain(&flags.id))
}

pub fn search(flags: &SearchFlags, context: &Context) -> Result<()> {
    flags.fit.ask(None, context, |fit| fit.search(&flags.word))
}

pub fn similar(flags: &SimilarFlags, context: &Context) -> Result<()> {
    let (query, embeddings) = (
        if flags.text { Query::Text(&flags.id) } else { Query::Id(&flags.id) },
        flags.embeddings.load()?,
    );
    flags
        .fit
        .ask(embeddings.clone(), context, |fit| fit.similar(query, flags.top, embeddings.as_ref()))
}

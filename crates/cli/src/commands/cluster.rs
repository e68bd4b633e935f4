//! `shiwake cluster`

use crate::Context;
use crate::flags::{ConfigFlags, EmbeddingFlags, InputFlags, ListingFlags, OutputFlags, Written};
use anyhow::Result;
use clap::Args;
use shiwake_export::write_points;
use shiwake_library::{ClusterOptions, Lock, Model, Stored, fold};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// Write a model that `assign` can sort later articles with
    #[arg(long, value_name = "MODEL")]
    save: Option<PathBuf>,
    /// Carry this model on: correct it by --teach or --split, or else fit it again. Its topics stay
    #[arg(long = "continue", value_name = "MODEL")]
    previous: Option<PathBuf>,
    /// Learn your own categories from a column's filled cells, or from a folder's sub-folders
    #[arg(long, value_name = "COLUMN|FOLDER")]
    teach: Option<String>,
    /// Divide this cluster of the continued model in two
    #[arg(long, value_name = "NUMBER", value_parser = |text: &str| fold(text).parse::<usize>())]
    split: Vec<usize>,
    /// With 2, split large clusters into named sub-topics
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    depth: u8,
    #[command(flatten)]
    extras: ExtraFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    listing: ListingFlags,
}

/// What `cluster` and `assign` can add to their result.
#[derive(Debug, Args)]
pub struct ExtraFlags {
    /// Count the clusters against a column, or against folder, prefix, date, week, month or year
    #[arg(long, value_name = "COLUMN")]
    pub by: Option<String>,
    /// Also write each article's point, as a row of a NumPy array
    #[arg(long, value_name = "FILE.npy")]
    pub points: Option<PathBuf>,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let ExtraFlags { by, points } = &flags.extras;
    let lock = Lock::for_update(flags.previous.as_deref(), flags.save.as_deref())?;
    let options = ClusterOptions {
        settings: flags.config.settings(context)?,
        previous: flags.previous.as_ref().map(Model::load).transpose()?,
        teach: flags.teach.clone(),
        split: flags.split.clone(),
        subtopics: flags.depth > 1,
        by: by.clone(),
        embeddings: flags.embeddings.load()?,
        points: points.is_some(),
    };
    let read =
        [options.settings.files(), Vec::from_iter(flags.embeddings.embeddings.clone())].concat();
    let written = Written::new(&flags.output).with_listing(&flags.listing).and(points);
    let files =
        written.storing(Stored::Model, &flags.save, &flags.previous).open(&read, context)?;
    let fit = context.session.cluster(flags.input.input(&files.paths)?, &options)?;
    // Files come first, so that a closed pipe cannot cost the user a model.
    flags.save.iter().try_for_each(|path| fit.model().save(path))?;
    drop(lock);
    points.iter().try_for_each(|path| write_points(&fit, path))?;
    files.write_with_report(&fit)
}

//! `shiwake assign`

use super::cluster::ExtraFlags;
use crate::Context;
use crate::flags::{EmbeddingFlags, InputFlags, ListingFlags, OutputFlags, Written};
use anyhow::Result;
use clap::Args;
use shiwake_export::{AssignmentWriter, Format, write_points};
use shiwake_library::{AssignOptions, Model};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// A model that `cluster --save` wrote
    #[arg(long, value_name = "MODEL")]
    model: PathBuf,
    #[command(flatten)]
    extras: ExtraFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    listing: ListingFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let (model, ExtraFlags { by, points }) = (Model::load(&flags.model)?, &flags.extras);
    let options = AssignOptions {
        by: by.clone(),
        embeddings: flags.embeddings.load()?,
        points: points.is_some(),
    };
    let read = Vec::from_iter(flags.embeddings.embeddings.clone());
    let files = Written::new(&flags.output)
        .with_listing(&flags.listing)
        .and(points)
        .open(&read, context)?;
    let input = flags.input.input_or("-", &files.paths)?;
    let needs_all = by.is_some()
        || options.points
        || options.embeddings.is_some()
        || flags.listing.report.report.is_some();
    if needs_all
        || files.out.format == Format::Xlsx
        || files.out.format.is_table() && !input.is_piped()
    {
        let fit = context.session.assign(input, &model, &options)?;
        points.iter().try_for_each(|path| write_points(&fit, path))?;
        return files.write_with_report(&fit);
    }
    let mut writer = AssignmentWriter::new(files.into_output())?;
    context.session.assign_as_read(input, &model, |rows| writer.write_batch(rows))?;
    Ok(writer.finish()?)
}

//! `shiwake tokenize` and `shiwake vocab`

use crate::Context;
use crate::flags::{ConfigFlags, InputFlags, OutputFlags, Written};
use anyhow::Result;
use clap::Args;
use shiwake_export::{Dropped, TermWriter, write_matrix};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct TokenizeFlags {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Debug, Args)]
pub struct VocabFlags {
    /// List the terms that were removed, each with the filter that removed it
    #[arg(long)]
    dropped: bool,
    /// Also write the document-term matrix in Matrix Market format, gzipped if it ends in .gz
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    #[command(flatten)]
    terms: TokenizeFlags,
}

pub fn tokenize(flags: &TokenizeFlags, context: &Context) -> Result<()> {
    let config = flags.input.settings(&flags.config.settings(context)?)?.resolve()?;
    let files = Written::new(&flags.output).open(&config.files(), context)?;
    let (input, mut writer) =
        (flags.input.input(&files.paths)?, TermWriter::new(files.into_output())?);
    context.session.tokenize(input, &config, |row| writer.write(&row))?;
    Ok(writer.finish()?)
}

pub fn vocab(VocabFlags { dropped, matrix, terms }: &VocabFlags, context: &Context) -> Result<()> {
    let config = terms.input.settings(&terms.config.settings(context)?)?.resolve()?;
    let files = Written::new(&terms.output).and(matrix).open(&config.files(), context)?;
    let vocabulary = context.session.vocabulary(terms.input.input(&files.paths)?, &config)?;
    matrix.iter().try_for_each(|path| write_matrix(&vocabulary, path))?;
    if *dropped { files.write(&Dropped(&vocabulary)) } else { files.write(&vocabulary) }
}

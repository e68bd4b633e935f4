//! `shiwake compare`

use crate::Context;
use crate::flags::{
    EmbeddingFlags, InputFlags, OutputFlags, OverrideFlags, ReportFlags, TaskFlags, Written,
    key_and_value,
};
use anyhow::Result;
use clap::Args;
use shiwake_library::{CompareOptions, Metric};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// A config file or a preset to run; give it once for each
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// Values to try for one key, as in vocabulary.min_df=2,4,8. Several make a grid
    #[arg(long, value_name = "KEY=A,B,C", value_parser = key_and_value)]
    vary: Vec<(String, String)>,
    #[command(flatten)]
    task: TaskFlags,
    /// The score to rank by [default: v_measure; without labels, keyword coherence]
    #[arg(long, value_name = "METRIC")]
    rank_by: Option<Metric>,
    /// Write the winner's settings as a config file
    #[arg(long, value_name = "FILE")]
    write_best: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let options = CompareOptions {
        configs: CompareOptions::named_configs(&flags.config, context.built_in.presets)?,
        set: flags.overrides.entries(),
        vary: flags.vary.iter().map(|(key, values)| (key.clone(), split_values(values))).collect(),
        labels: flags.task.labels()?,
        task: flags.task.task(),
        rank_by: flags.rank_by,
        seeds: flags.task.seeds,
        embeddings: flags.embeddings.load()?,
    };
    let read = [options.files(), Vec::from_iter(flags.embeddings.embeddings.clone())].concat();
    let files = Written::new(&flags.output)
        .with_report(&flags.report)
        .and(&flags.write_best)
        .open(&read, context)?;
    let comparison = context.session.compare(flags.input.input(&files.paths)?, &options)?;
    flags.write_best.iter().try_for_each(|path| comparison.write_best(path))?;
    files.write_with_report(&comparison)
}

/// Splits at commas, but not at those inside a list.
fn split_values(values: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    };
    values.split(is_separator).map(String::from).collect()
}

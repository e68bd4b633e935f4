//! `shiwake eval`

use crate::flags::{
    ConfigFlags, EmbeddingFlags, InputFlags, OutputFlags, ReportFlags, TaskFlags, Written,
};
use crate::{Context, GATE_FAILED, SUCCESS, is_closed_pipe};
use anyhow::{Context as _, Result};
use clap::Args;
use shiwake_library::{EvaluateOptions, Minimum, Stored};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    #[command(flatten)]
    task: TaskFlags,
    /// Exit with 1 if a mean score is under this, as in v_measure=0.55
    #[arg(long, value_name = "METRIC=X")]
    min: Vec<Minimum>,
    /// Exit with 1 if a score fell below this baseline's. Its k and seeds are used unless you set them
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How far a score may fall below the baseline's
    #[arg(long, value_name = "X", default_value_t = EvaluateOptions::new("").tolerance, value_parser = share)]
    tolerance: f64,
    /// Write this result as a baseline, unless the gate fails
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    embeddings: EmbeddingFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|x| (0.0..=1.0).contains(x)).ok_or("give a number from 0 to 1")
}

pub fn run(flags: &Flags, context: &Context) -> Result<u8> {
    let options = EvaluateOptions {
        labels: flags.task.labels()?.context(
            "say where the labels are with --labels: folder, prefix, or a column's name",
        )?,
        settings: flags.config.settings(context)?,
        task: flags.task.task(),
        seeds: flags.task.seeds,
        minimums: flags.min.clone(),
        baseline: flags.baseline.clone(),
        tolerance: flags.tolerance,
        embeddings: flags.embeddings.load()?,
    };
    let read =
        [options.settings.files(), Vec::from_iter(flags.embeddings.embeddings.clone())].concat();
    let written = Written::new(&flags.output).with_report(&flags.report);
    let files = written
        .storing(Stored::Baseline, &flags.save_baseline, &flags.baseline)
        .open(&read, context)?;
    let evaluation = context.session.evaluate(flags.input.input(&files.paths)?, &options)?;
    match &flags.save_baseline {
        Some(path) if evaluation.passed() => evaluation.save_baseline(path)?,
        Some(_) => context.status.warn("the gate failed, so no baseline was saved"),
        None => {}
    }
    let written = files.write_with_report(&evaluation);
    if evaluation.passed() {
        return written.map(|()| SUCCESS);
    }
    let failures = evaluation.summary.gate.iter().flat_map(|verdict| &verdict.failures);
    failures.for_each(|failure| context.status.warn(&format!("gate failed: {failure}")));
    // A closed pipe must not turn a failed gate into a success.
    written
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
        .map(|()| GATE_FAILED)
}

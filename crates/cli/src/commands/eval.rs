//! `shiwake eval`

use crate::flags::{
    ConfigFlags, EmbeddingFlags, InputFlags, OutputFlags, ReportFlags, TaskFlags, Written,
};
use crate::{Context, GATE_FAILED, SUCCESS, is_closed_pipe};
use anyhow::{Context as _, Result};
use clap::Args;
use shiwake_library::{
    Error, EvaluateOptions, Minimum, Settings, Stored, Task, Verdict, has_watches,
};
use std::path::{Path, PathBuf};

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
    let desk_settings = flags.config.config.as_deref().filter(|path| has_watches(path));
    let options = EvaluateOptions {
        labels: flags.task.labels()?.context(
            "say where the labels are with --labels: folder, prefix, or a column's name",
        )?,
        settings: match desk_settings {
            Some(_) => Settings { config: None, set: flags.config.overrides.entries() },
            None => flags.config.settings(context)?,
        },
        task: flags.task.task(),
        seeds: flags.task.seeds,
        minimums: flags.min.clone(),
        baseline: flags.baseline.clone(),
        tolerance: flags.tolerance,
        embeddings: flags.embeddings.load()?,
    };
    let others =
        flags.embeddings.embeddings.clone().into_iter().chain(desk_settings.map(Path::to_owned));
    let read = [options.settings.files(), others.collect()].concat();
    let written = Written::new(&flags.output).with_report(&flags.report);
    let files = written
        .storing(Stored::Baseline, &flags.save_baseline, &flags.baseline)
        .open(&read, context)?;
    let input = flags.input.input(&files.paths)?;
    let Some(desk_settings) = desk_settings else {
        let evaluation = context.session.evaluate(input, &options)?;
        let verdict = evaluation.summary.gate.as_ref();
        save_baseline(flags, verdict, context, |path| evaluation.save_baseline(path))?;
        return conclude(files.write_with_report(&evaluation), verdict, context);
    };
    anyhow::ensure!(
        options.task == Task::Topics
            && flags.report.report.is_none()
            && options.seeds.is_none()
            && options.embeddings.is_none(),
        "{} has watches, so they are what is scored; --stories, --teach, --seeds, --embeddings and --report do not apply",
        desk_settings.display()
    );
    let evaluation = context.session.evaluate_watches(input, desk_settings, &options)?;
    save_baseline(flags, evaluation.gate.as_ref(), context, |path| evaluation.save_baseline(path))?;
    conclude(files.write(&evaluation), evaluation.gate.as_ref(), context)
}

fn save_baseline(
    flags: &Flags,
    verdict: Option<&Verdict>,
    context: &Context,
    save: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<()> {
    match &flags.save_baseline {
        Some(path) if verdict.is_none_or(|verdict| verdict.passed) => save(path)?,
        Some(_) => context.status.warn("the gate failed, so no baseline was saved"),
        None => {}
    }
    Ok(())
}

/// The exit code, once the result is `written`.
fn conclude(written: Result<()>, verdict: Option<&Verdict>, context: &Context) -> Result<u8> {
    let Some(verdict) = verdict.filter(|verdict| !verdict.passed) else {
        return written.map(|()| SUCCESS);
    };
    let failures = verdict.failures.iter();
    failures.for_each(|failure| context.status.warn(&format!("gate failed: {failure}")));
    // A closed pipe must not turn a failed gate into a success.
    written
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
        .map(|()| GATE_FAILED)
}

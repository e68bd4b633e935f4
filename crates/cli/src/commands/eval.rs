//! `shiwake eval`

mod gate;
mod outcome;

use crate::Context;
use crate::flags::{ConfigFlags, InputFlags, OutputFlags, OverrideFlags, read_all, texts};
use crate::labels::read_labels;
use crate::output::Format;
use crate::output::report::{self, ReportFlags};
use crate::output::row::row;
use anyhow::{Context as _, Result};
use clap::Args;
use gate::{Gate, GateFlags};
use outcome::Outcome;
use shiwake_clustering::K;
use shiwake_evaluation::Labels;
use shiwake_pipeline::{AtomicFile, Bench, Config};
use shiwake_report::Page;
use std::path::PathBuf;
use std::process::ExitCode;

/// Enough for a spread that means something.
pub const DEFAULT_SEEDS: u32 = 5;

#[derive(Debug, Args)]
pub struct Flags {
    /// Where the labels are: folder, prefix (keizai_01.txt), or a column's name
    #[arg(long, value_name = "SOURCE")]
    labels: String,
    /// How many seeds to run, counting up from --seed [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    seeds: Option<u32>,
    #[command(flatten)]
    gate: GateFlags,
    /// Write this result as a baseline, unless the gate fails
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
}

/// Sets k to the number of labels, unless the flags or the config say otherwise.
pub fn default_k(config: &mut Config, overrides: &OverrideFlags, labels: &Labels) {
    if config.clustering.k == K::Auto && !overrides.gives("clustering.k") {
        config.clustering.k = K::Fixed(labels.names.len().max(config.topics.len()));
    }
}

pub fn run(flags: &Flags, context: &Context) -> Result<ExitCode> {
    let mut config = flags.config.load(context)?;
    // The baseline may be saved over, but nothing else may take its place.
    flags.output.files(&[&flags.report.report], flags.gate.baseline.as_slice())?;
    let outputs =
        flags.output.files(&[&flags.report.report, &flags.save_baseline], &config.files())?;
    let corpus = flags.input.open(&outputs, context)?;
    let (out, report) = (flags.output.open()?, flags.report.open()?);
    let baseline_file = flags.save_baseline.as_deref().map(AtomicFile::create).transpose()?;
    let articles = read_all(&corpus, context)?;
    let labels = read_labels(&flags.labels, &articles)?;
    let gate = Gate::new(&flags.gate, &articles, &labels)?;

    let overrides = &flags.config.overrides;
    let leaves_k = config.clustering.k == K::Auto && !overrides.gives("clustering.k");
    default_k(&mut config, overrides, &labels);
    if let Some(baseline) = &gate.baseline {
        if leaves_k {
            config.clustering.k =
                baseline.k.parse().map_err(anyhow::Error::msg).context("--baseline")?;
        }
        if config.clustering.seed == 0 && !overrides.gives("clustering.seed") {
            config.clustering.seed = baseline.seed;
        }
    }
    let seeds = flags
        .seeds
        .or(gate.baseline.as_ref().map(|baseline| baseline.seeds.get().into()))
        .unwrap_or(DEFAULT_SEEDS);

    let (texts, progress) = (texts(&articles), |progress| context.status.progress(progress));
    let mut bench = Bench::new(&texts);
    context.status.note_prepared(bench.prepare(&config, &progress)?);
    let outcome = Outcome::new(&articles, &labels, bench.run(&config, seeds, 1, &progress)?);
    context.status.clear();
    let now = gate.baseline_of(&outcome, &config.clustering);
    let verdict = gate.judge(&now, &outcome);

    let mut object = outcome.to_object();
    let run = report::run(
        &flags.input.paths(),
        config.clustering.seed,
        &corpus.skipped(),
        row! { "settings": config.to_toml() },
    );
    object.extend(row! { "gate": verdict, "run": run });
    if let Some(report) = report {
        report.write(Page::Eval, &object)?;
    }
    let failures = verdict.as_ref().map_or(&[][..], |verdict| &verdict.failures);
    match baseline_file {
        Some(file) if failures.is_empty() => file.commit_bytes(now.to_json().as_bytes())?,
        Some(_) => context.status.warn("the gate failed, so no baseline was saved"),
        None => {}
    }
    let written = match out.format {
        Format::Text => outcome.write_text(out, verdict.as_ref()),
        _ => out.write_data(object.into(), outcome.rows()),
    };
    if failures.is_empty() {
        return written.map(|()| ExitCode::SUCCESS);
    }
    failures.iter().for_each(|failure| context.status.warn(format!("gate failed: {failure}")));
    // A closed pipe must not turn a failed gate into a success.
    written.or_else(|error| if crate::is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(ExitCode::FAILURE)
}
